"""Random tables kept in cells: a spreadsheet's, or those of a table in a note."""

import datetime
import re

from pantheon_desktop.exchange.pipeline.fields.guesses import title_key
from pantheon_desktop.exchange.pipeline.files.grids import GridRow
from pantheon_desktop.exchange.tables.from_text import (
    DICE,
    ParsedTable,
    clean_dice,
    clean_result,
    is_sure,
    mark_gm_columns,
    runs_like_a_die,
)
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.ranges import Range, read_ranges

_NEAR_THE_TOP = 20  # rows, among which the first result is looked for
_ROLL_WORDS = re.compile("(?:roll|dice|die|d|range|result|total)*")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_DATE = re.compile(r"([0-9]{1,2})\.?[- ]([a-z]{3})|([a-z]{3})[- ]([0-9]{1,2})")
_NUMBERED_DATE = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})|([0-9]{1,2})[/.]([0-9]{1,2})[/.]([0-9]{2,4})")
_DAY_NUMBERS = range(36_526, 73_050)  # a spreadsheet's count of days, for this century


def _ranges_behind_date(cell: str) -> list[Range]:
    """List what may have been typed, if a spreadsheet made a date of it: 3 January was 1-3, January 1950 1-50."""
    if re.fullmatch("[0-9]{5}", cell) and int(cell) in _DAY_NUMBERS:
        cell = str(datetime.date(1899, 12, 30) + datetime.timedelta(int(cell)))
    if (named := _NAMED_DATE.fullmatch(cell.lower())) and (month := named[2] or named[3]) in _MONTHS:
        pairs = [(_MONTHS.index(month) + 1, int(named[1] or named[4]))]
    elif date := _NUMBERED_DATE.fullmatch(cell):
        year, *pair = map(int, (date[1], date[2], date[3]) if date[1] else (date[6], date[4], date[5]))
        pairs = [(pair[0], pair[1])]
        if min(pair) == 1:
            pairs.append((max(pair), year % 100 or 100))
    else:
        return []
    return [(min(pair), max(pair)) for pair in pairs]


def _readings(cell: str) -> list[list[Range]]:
    if dated := _ranges_behind_date(cell):
        return [[one] for one in dated]
    try:
        return [read_ranges(cell.strip("'*`").removesuffix("."))]
    except UserError:
        return []


def _is_roll_title(cell: str) -> bool:
    rest, dice = re.subn(DICE, "", cell[:100])
    words = title_key(rest)
    return _ROLL_WORDS.fullmatch(words) is not None and bool(dice or words not in ("", "result", "total"))


def _fill_ranged(table: ParsedTable, rows: list[GridRow], header: list[str]) -> None:
    rows = [row for row in rows if row.cells != header]
    readings, top = [_readings(row.cells[0]) for row in rows], 0
    for row, options, following in zip(rows, readings, [*readings[1:], []], strict=True):
        cell = row.cells[0]
        if not options:
            raise UserError(f"Row {row.number} starts with “{cell[:40]}”, which is not a range such as 3-5.")
        if _ranges_behind_date(cell):
            after = {option[0][0] - 1 for option in following}
            fits = [[option[0][1] in after, option[0][0] == top + 1].count(True) for option in options]
            if not max(fits):
                raise UserError(
                    f"Row {row.number} starts with the date “{cell}”. Spreadsheets turn ranges such as 1-3 into "
                    "dates. Format that column as text, and type its ranges again."
                )
            options = [options[fits.index(max(fits))]]
            table.notes = ["The spreadsheet had turned some ranges into dates, and they were read back."]
        table.add_row(options[0], "\t".join(row.cells[1:]))
        top = options[0][-1][1]


def _ranged(rows: list[GridRow], wanted: bool) -> ParsedTable | None:
    top = rows[:_NEAR_THE_TOP]
    first = next((at for at, row in enumerate(top) if row.cells[1:] and _readings(row.cells[0])), None)
    if first is None:
        return None
    header = rows[first - 1].cells if first and rows[first - 1].cells[1:] else []
    is_titled = bool(header) and _is_roll_title(header[0])
    if header and not is_titled and not wanted:
        return None
    dice = re.search(DICE, header[0][:100]) if header else None
    table = ParsedTable(dice=clean_dice(dice[0]) if dice else "")
    for row in rows[: first - 1 if header else first]:
        table.add_title(" ".join(row.cells))
    # A column called Range may be a weapon's.
    is_declared = wanted or (is_titled and title_key(header[0]) != "range")
    try:
        _fill_ranged(table, rows[first:], header)
    except UserError:
        if is_declared or is_sure(table):
            raise
        return None
    is_bare = all(len(row.cells) <= 2 for row in rows)  # so it is no list of records, with numbers for ids
    return (
        table
        if is_declared or is_sure(table) or ((is_titled or is_bare) and runs_like_a_die(table))
        else None
    )


def _weighted(rows: list[GridRow], wanted: bool) -> ParsedTable | None:
    titles = [[*map(title_key, row.cells)] for row in rows[:_NEAR_THE_TOP]]
    at = next((at for at, words in enumerate(titles) if len(words) == 2 and "weight" in words), None)
    if at is None or not (wanted or "result" in titles[at]):
        return None
    table = ParsedTable(" ".join(rows[0].cells) if at else "")
    for row in rows[at + 1 :]:
        cells = row.cells[::-1] if titles[at][0] == "weight" else row.cells
        name, weight = cells[:2] if cells[1:] else (cells[0], "1")
        if not (whole := re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", weight)):
            raise UserError(f"Row {row.number} has the weight “{weight[:40]}”, which is not a whole number.")
        table.rows.append({"name": clean_result(name), "weight": int(whole[1])})
    return table


def _rolls_first(rows: list[GridRow]) -> list[GridRow]:
    """Turn a table round if its header reads "Result, Roll"."""
    at = next((at for at, row in enumerate(rows[:-1][:_NEAR_THE_TOP]) if row.cells[1:]), None)
    if at is None or len(rows[at].cells) != 2 or not _readings(rows[at + 1].cells[-1]):
        return rows
    left, right = rows[at].cells
    is_result = title_key(left) == "result" or re.search(DICE, right[:100]) is not None
    if is_result and _is_roll_title(right) and not _is_roll_title(left) and not _readings(left):
        return rows[:at] + [GridRow(row.number, row.cells[::-1]) for row in rows[at:]]
    return rows


def from_cells(rows: list[GridRow], wanted: bool) -> ParsedTable | None:
    """Read rows of ranges or weights. Unless a table is `wanted`, only a sure sign makes them one."""
    hidden = zip(rows, mark_gm_columns([row.cells for row in rows]), strict=True)
    rows = [
        GridRow(row.number, kept) for row, cells in hidden if (kept := [*filter(None, map(str.strip, cells))])
    ]
    if not rows:
        return None
    if table := _weighted(rows, wanted) or _ranged(_rolls_first(rows), wanted):
        return table
    if not wanted or "rows" in map(title_key, rows[0].cells):  # Each row is a whole table, as we export them.
        return None
    if title_key(rows[0].cells[0]) in ("result", "name"):  # a header
        rows = rows[1:]
    return ParsedTable(rows=[{"name": clean_result("\t".join(row.cells))} for row in rows])
