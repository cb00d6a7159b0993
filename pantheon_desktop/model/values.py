"""Field values: reading what the GM types, and showing what is stored."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import msgspec

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.former_kinds import FORMER_KINDS
from pantheon_desktop.model.records import Fields, is_id
from pantheon_desktop.model.sheet_definitions import NUMERIC, Field, Sheet
from pantheon_desktop.model.text import fold, key_of, listed

LARGEST_NUMBER = 1_000_000_000
SECRET_ROW = "secret"
HEARD = "heard"  # the tick of a clue or a rumour
# The keys of fields that are GM-only on this one record, with "inside" for its parent. No sheet has it, so it
# shows under Other fields, where the GM can clear it.
SECRET_FIELDS = "kept_from_players"
INSIDE = "inside"
FOLDER = "folder"  # where a record is filed, as in "World/Towns"
_LIST_PART = re.compile(r"(?:\[\[[^\[\]\n]*\]\]|[^,;\n])+")
_MOST_COMMAS = 4  # in one name of a list
_SUM = re.compile(r"([^+-]*)([+-])([^+-]+)")
_MODIFIER = re.compile(r"\bmod|bonus|penalty|adjust")
_WHOLE = re.compile(r"([+-]?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12}))(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_DECIMAL = re.compile(r"([+-]?(?:[0-9]{1,12}\.?[0-9]{0,20}|\.[0-9]{1,20}))(?: ?/ ?([1-9][0-9]{0,5}))?")
_FLAGS = dict.fromkeys(("yes", "y", "true", "on", "1", "x"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0"), False
)


def parse_number(text: str, title: str) -> int:
    """Read a whole number, or raise a UserError that names `title`."""
    match = _WHOLE.fullmatch(text.strip().replace("−", "-"))
    if not match:
        raise UserError(f"{title} needs a whole number, not “{text}”.")
    number = int(match[1].replace(",", ""))
    if abs(number) > LARGEST_NUMBER:
        raise UserError(f"{title} cannot go beyond {LARGEST_NUMBER:,}.")
    return number


def parse_decimal(text: str, title: str) -> float:
    """Read a number such as 2.5, 2,5 or 1/4. A whole one is returned as an int."""
    plain = text.strip().replace("−", "-")
    if _GROUPED.fullmatch(plain):
        plain = plain.replace(",", "")
    if not (match := _DECIMAL.fullmatch(plain.replace(",", "."))):
        raise UserError(f"{title} needs a number, such as 2.5 or 1/4, not “{text}”.")
    number = round(float(match[1]) / int(match[2] or 1), 6)
    if abs(number) > LARGEST_NUMBER:
        raise UserError(f"{title} cannot go beyond {LARGEST_NUMBER:,}.")
    return int(number) if number.is_integer() else number


def _has_own_sign(field: Field, current: int) -> bool:
    """Tell whether "+2" or "-1" is a value of this field, as it is of a modifier, and not a change to it."""
    if field.signed:
        return True
    if field.pencil or field.ledger:
        return False
    if field.min is not None:
        return field.min < 0
    return current < 0 or bool(_MODIFIER.search(fold(field.title)))


def parse_change(field: Field, text: str, current: object) -> int:
    """Read a number typed over `current`: "+20" and "-20" change it, "125+20" is a sum, and "=-20" is exact."""
    plain = text.strip().replace("−", "-")
    if not (typed := _SUM.fullmatch(plain)) or plain.startswith("="):
        return parse_number(plain.removeprefix("="), field.title)
    try:
        change = parse_number(typed[2] + typed[3].strip(), field.title)
        start = parse_number(typed[1], field.title) if typed[1] else None
    except UserError:
        return parse_number(text, field.title)  # It names all that was typed.
    if start is None:
        start = current if type(current) is int and not _has_own_sign(field, current) else 0
    return parse_number(str(start + change), field.title)


def secret_fields(fields: Fields) -> list[str]:
    """Return the keys that are GM-only on this record alone."""
    if SECRET_FIELDS not in fields:
        return []
    return [key_of(word) for word in split_words(show_value(fields[SECRET_FIELDS]))]


def _choice(field: Field, text: str, choices: Sequence[str]) -> str:
    wanted = fold(text)
    choice = next((choice for choice in choices if fold(choice) == wanted), None)
    if field.closed and choice is None:
        raise UserError(f"{field.title} takes {listed(choices, 20, 'or')}, not “{text}”.")
    return choice or text


def parse_value(
    field: Field,
    text: str,
    choices: Callable[[Field], Sequence[str]],
    find: Callable[[Field, str], str | None],
    date: Callable[[str], str] = str,
) -> Any:
    """Turn typed text into a stored value. Empty text clears the field."""
    if not text.strip():
        return None
    if field.type == "prose":
        return text
    text = text.strip()
    if field.type in NUMERIC:
        return parse_number(text, field.title)
    match field.type:
        case "decimal":
            return parse_decimal(text, field.title)
        case "flag":
            if text.lower() not in _FLAGS:
                raise UserError(f"{field.title} needs yes or no, not “{text}”.")
            return _FLAGS[text.lower()]
        case "choice":
            return _choice(field, text, choices(field))
        case "words":
            return [_choice(field, word, choices(field)) for word in split_words(text)]
        case "date":
            return date(text)
        case "reference":
            return find(field, text) or text
        case "references":
            return _parse_references(text, partial(find, field)) or None
        case "table":
            parse = partial(parse_value, choices=choices, find=find, date=date)
            return [_parse_row(field, row, parse) for row in re.split(r"[;\n]", text) if row.strip()]
        case "derived" | "picture":
            raise UserError(f"{field.title} cannot be typed in.")
    return text


def _parse_references(text: str, find: Callable[[str], str | None]) -> list[str]:
    """Read names with commas between. A record's own name may have commas too, so the longest that fits wins."""
    parts, found, at = [part for part in _LIST_PART.finditer(text) if part[0].strip()], [], 0
    while at < len(parts):
        for last in reversed(range(at, min(at + _MOST_COMMAS + 1, len(parts)))):
            name = text[parts[at].start() : parts[last].end()].strip()
            if (record_id := find(name)) or last == at:
                break
        found.append(record_id or name)
        at = last + 1
    return list(dict.fromkeys(found))


def _parse_row(field: Field, text: str, parse: Callable[[Field, str], Any]) -> Fields:
    cells = (
        re.split(r"\|(?![^\[]*\]\])", text, maxsplit=len(field.columns) - 1) if field.columns[1:] else [text]
    )
    parsed = {c.key: parse(c, cell) for c, cell in zip(field.columns, cells, strict=False)}
    return {key: value for key, value in parsed.items() if value is not None}


def split_words(text: str) -> list[str]:
    """Split at commas and semicolons, dropping blanks and repeats."""
    return list(dict.fromkeys(word.strip() for word in re.split("[,;]", text) if word.strip()))


def fits(field: Field, value: object) -> bool:
    """Tell whether the value has the field's shape. One that does not is kept, and shown as an oddity."""
    if field.type in NUMERIC:
        return type(value) is int
    match field.type:
        case "flag":
            return isinstance(value, bool)
        case "references" if isinstance(value, str):  # A field may have held one before it held several.
            return True
        case "words" | "references":
            return isinstance(value, list) and all(isinstance(word, str) for word in value)
        case "table":
            return isinstance(value, list) and all(isinstance(row, dict) for row in value)
        case "decimal":
            return type(value) in (int, float)
        case "roll":
            return type(value) in (int, str)
        case "derived":
            return False
    return isinstance(value, str)


def extras(sheet: Sheet, fields: Fields) -> Fields:
    """Return the values that the sheet has no place for."""
    own = ((key, value) for key, value in fields.items() if key != FORMER_KINDS)
    return {k: v for k, v in own if k not in sheet.fields or not fits(sheet.fields[k], v)}


def range_notes(sheet: Sheet, fields: Fields) -> list[str]:
    """Return a sentence for each value that is of the wrong type or out of range."""
    notes = []
    for key, field in sheet.fields.items():
        value = fields.get(key)
        if value is None:
            continue
        if field.type == "derived" and field.formula:
            continue  # What it held before it was calculated is among the other fields.
        if not fits(field, value):
            notes.append(f"{field.title} holds “{show_value(value)}”, which the rules cannot read.")
        elif field.type in (*NUMERIC, "decimal") and field.min is not None and value < field.min:
            notes.append(f"{field.title} is {value}; the rules start at {field.min}.")
        elif field.type in (*NUMERIC, "decimal") and field.max is not None and value > field.max:
            notes.append(f"{field.title} is {value}; the rules stop at {field.max}.")
    return notes


def show_value(value: object, name_of: Callable[[str], str] = str) -> str:
    """Format a stored value as text. `name_of` turns a record's id into its name."""
    match value:
        case None:
            return ""
        case bool():
            return "Yes" if value else "No"
        case str():
            return name_of(value) if is_id(value) else value
        case list():
            return ", ".join(show_value(item, name_of) for item in value)
        case dict():
            return msgspec.json.encode(value).decode()
    return str(value)


def show_field(field: Field, value: object, name_of: Callable[[str], str] = str) -> str:
    """Format a value as its field shows it: a modifier with its sign, and a computed one to two places."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return show_value(value, name_of)
    if field.type == "decimal":
        for choice in field.choices:  # such as 1/4
            with suppress(UserError):
                if parse_decimal(choice, "") == value:
                    return choice
    if field.formula and isinstance(value, float):
        value = int(value) if (value := round(value, 2)).is_integer() else value
    return f"{value:+}".replace("-", "−") if field.signed else str(value)


def column_totals(field: Field, rows: Sequence[Fields]) -> list[str]:
    """Return the cells of the line that adds up a table, or none if it has no such line."""

    def total(column: Field) -> str:
        cells = (row.get(column.key) for row in rows)
        added = round(sum(cell for cell in cells if isinstance(cell, int | float)), 2)
        return f"{added:.2f}".rstrip("0").rstrip(".") if column.total else ""

    if not rows or not any(column.total for column in field.columns[1:]):
        return []
    return ["Total", *map(total, field.columns[1:])]


@lru_cache(maxsize=1024)  # An imported record may have dozens, and an edit walks them several times.
def _unknown_field(key: str) -> Field:
    return Field(key)


def _mapped(known: dict[str, Field], values: Fields, change: Callable[[Field, str], Any]) -> Fields:
    changed = dict(values)
    for key, value in values.items():
        if isinstance(value, str):
            changed[key] = change(known.get(key) or _unknown_field(key), value)
        elif isinstance(value, list) and value:
            field = known.get(key) or _unknown_field(key)
            columns = {column.key: column for column in field.columns} if field.columns else {}
            changed[key] = [
                _mapped(columns, item, change)
                if isinstance(item, dict)
                else change(field, item)
                if isinstance(item, str)
                else item
                for item in value
            ]
    return changed


def map_values(sheet: Sheet, fields: Fields, change: Callable[[Field, str], Any]) -> Fields:
    """Apply `change` to every string, in fields, lists and table cells. A field that no sheet knows counts as text."""
    return _mapped(sheet.fields, fields, change)
