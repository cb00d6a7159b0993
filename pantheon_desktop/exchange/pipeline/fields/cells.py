"""Values as the cells of a CSV file, in which text stays text and every value comes back as it was."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from pantheon_desktop.exchange.pipeline.fields.guesses import targets, title_key
from pantheon_desktop.exchange.pipeline.fields.values import own_key, plain_number
from pantheon_desktop.exchange.pipeline.files.source import check_depth
from pantheon_desktop.exchange.pipeline.parts import PARTS
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Sheet
from pantheon_desktop.model.values import parse_value

OWN_COLUMNS = KIND, SHARED, STAMP = "Kind", "Shared", "Pantheon id"
CALCULATED = " (calculated)"  # after the title of a column that holds a formula's results
EXACT = "json:"  # before a value that has no plainer spelling
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_TEXT = re.compile(
    rf"'*+(?:[\t\r]|\s*+(?:[-=+@＝＋－＠]|(?:true|false)\s*$"
    rf"|(?=[^0-9]{{0,12}}[0-9])(?:[-+0-9\s.,:/%$€£()e]|{_MONTH}|[ap]m)++$))",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{1,14})?")


def escape_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would convert or run. That is how they themselves mark text."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


def unescape_cell(cell: str) -> str:
    """Remove the apostrophe that `escape_cell` adds."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


def loose_value(cell: str) -> Any:
    """Read a cell that no sheet knows: as a number if that would read the same, and otherwise as text."""
    if (number := _NUMBER.fullmatch(cell)) and str(value := float(cell) if number[1] else int(cell)) == cell:
        return value
    return unescape_cell(cell)


def own_value(cell: str, separator: str) -> Any:
    """Read a cell where no number is due. Room 1.10, a bonus of +2 and the pair "3,5" stay as they were written."""
    if cell.startswith("+") or re.fullmatch(r"[-−]?[0-9]+[.,][0-9]*0", cell):
        grouped = plain_number(cell, separator)  # It objects to 120.000.
        return loose_value(grouped if re.fullmatch("[0-9]{1,3},[0-9]{3}", cell) else cell)
    if separator in (",", "") and re.fullmatch("[0-9]+,[0-9]{1,2}", cell):
        return cell
    return loose_value(plain_number(cell, separator))


def exported_key(title: str, sheet: Sheet) -> str:
    """Return the field or part that a column of an export stands for."""
    if title.startswith("[") and title.endswith("]") and (title[1:-1] in PARTS or title[1] != "@"):
        return title[1:-1]
    return targets(sheet).get(title_key(title)) or own_key(title, ())


def read_exported(
    field: Field | None,
    cell: str,
    choices: Callable[[Field], Sequence[str]],
    find: Callable[[Field, str], str | None],
) -> Any:
    """Read a cell of our own export back into its value."""
    if cell.startswith(EXACT):
        try:
            check_depth(value := msgspec.json.decode(cell[len(EXACT) :]))
        except (msgspec.DecodeError, RecursionError) as error:
            raise UserError(f"What follows “{EXACT}” is not valid JSON.") from error
        return value
    if not cell or field is None:
        return loose_value(cell) if cell else None
    if field.type in ("text", "prose", "date", "picture"):
        return unescape_cell(cell)
    return parse_value(field, unescape_cell(cell), choices, find)
