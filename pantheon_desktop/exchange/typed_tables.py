"""Random tables as people type them, paste them from a book, or keep them in a spreadsheet."""

import re
from itertools import pairwise

from msgspec import Struct

from pantheon_desktop.exchange import vault_import
from pantheon_desktop.exchange.batch import Batch, Draft
from pantheon_desktop.exchange.grids import Grid
from pantheon_desktop.exchange.guesses import letters
from pantheon_desktop.exchange.parts import Parts
from pantheon_desktop.exchange.report import LEAVE_OUT, Group
from pantheon_desktop.exchange.source import File
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.tables import table_notes

MOST_ROWS = 10_000
_RANGE = r"([0-9]{1,9})(?:\s?(?:[-–—−]|to|\.\.)\s?([0-9]{1,9})|(\+))?"
_ROW = re.compile(rf"[-*•|\s]*+{_RANGE}(?:[.:)]\s*|\s*[|,;\t]\s*|\s+(?:[-–—:] )?)(\S.*)")
_ONLY_RANGE = re.compile(rf"'?{_RANGE}\.?")
_DICE = r"[0-9]{0,3}d(?:[0-9]{1,4}|%)(?:[-+][0-9]{1,4})?"
_TITLE = re.compile(rf"[#|\s]*+(?:({_DICE})\b[|:\s]*)?(.*?)(?:\s\(({_DICE})\))?", re.IGNORECASE)
_ROLL_TITLES = re.compile(rf"{_DICE}|roll|range|dice|die|d", re.IGNORECASE)
_BULLET = re.compile(r"[-*•]\s+")


class Typed(Struct):
    name: str = ""
    dice: str = ""
    about: str = ""
    rows: list[Fields] = []


def span(low: str, high: str | None, endless: str | None) -> str:
    """On percentile dice, 00 is a hundred."""
    first, last = (100 if number == "00" else int(number) for number in (low, high or low))
    return f"{first}+" if endless else str(first) if first == last else f"{first}-{last}"


def _result(text: str) -> str:
    """ "Rope ### Fifty feet" and "Rope | Fifty feet" are a name with its description."""
    return ": ".join(
        filter(None, (" ".join(piece.split()) for piece in re.split(r"###|\t|\|(?![^\[\]|]*+\]\])", text)))
    )


def _titled(table: Typed, line: str) -> None:
    title = _TITLE.fullmatch(" ".join(line.strip("| \t")[:500].split()))
    assert title
    table.dice = table.dice or (title[1] or title[3] or "").lower()
    if not table.name:
        table.name = _result(title[2])
    elif not title[1]:
        table.about += "\n".join(" ".join(part.split()) for part in line.lstrip("# ").split("\\n")) + "\n"


def parse(text: str) -> list[Typed]:
    """A line that starts with dice or "#" after some rows begins another table."""
    lines = [line.strip() for line in text.split("\n") if line.strip("-=|: \t")]
    ranged, tables = _is_ranged(lines), [table := Typed()]
    bulleted = any(map(_BULLET.match, lines))
    for at, line in enumerate(lines):
        heads = line.startswith("#") or re.match(rf"[|\s]*{_DICE}\b", line, re.IGNORECASE) is not None
        if ranged and (row := _ROW.fullmatch(line)):
            table.rows.append({"name": _result(row[4]), "range": span(*row.groups()[:3])})
        elif (
            not ranged
            and not line.startswith("#")
            and (_BULLET.match(line) if bulleted else at or not (heads or line.endswith(":")))
        ):
            table.rows.append({"name": _result(_BULLET.sub("", line, count=bulleted or -1))})
        elif table.rows and not (heads and _starts_again(lines[at + 1 : at + 4], table, ranged)):
            table.rows[-1]["name"] += f" {_result(line)}"  # A book's line was too narrow for it.
        else:
            if table.rows:
                tables.append(table := Typed())
            _titled(table, line.removesuffix(":"))
    return [table for table in tables if table.rows]


def _starts_again(lines: list[str], table: Typed, ranged: bool) -> bool:
    following = next(filter(None, map(_ROW.fullmatch, lines)), None)
    last = re.match("[0-9]*", table.rows[-1].get("range", ""))
    return not ranged or (following is not None and last is not None and int(following[1]) <= int(last[0]))


def _is_ranged(lines: list[str]) -> bool:
    """Whether about half the lines start with numbers, and those mostly rise."""
    starts = [int(row[1]) for line in lines if (row := _ROW.fullmatch(line))]
    rising = sum(first < second for first, second in pairwise(starts))
    return len(starts) > 1 and 5 * len(starts) >= 2 * len(lines) and 2 * rising >= len(starts) - 1


def add_table(batch: Batch, file: File, group: Group, table: Typed, key: str = "") -> None:
    if len(table.rows) > MOST_ROWS:
        raise UserError(f"A random table has at most {MOST_ROWS:,} rows.")
    name = " ".join((table.name or file.stem).split())

    def fill(_: Draft) -> Parts:
        fields = {"dice": table.dice or None, "rows": table.rows}
        for fault in table_notes(fields):
            batch.report.say(file.path, "value", f"{name}: {fault}")
        return fields | {"@body": table.about.strip()}

    # Each table that is pasted is a new one, even if it has the same name as the last.
    origin = file.stem if file.origin else repr(table)
    batch.add(Draft(file.path, group, origin, key or name, "table", name, fill))


def read(batch: Batch, file: File) -> None:
    """A text file is a table if it looks like one, or if the GM says so. Otherwise it is a note."""
    text = file.lines()
    lines = [line.strip() for line in text.split("\n", 2 * MOST_ROWS)[: 2 * MOST_ROWS] if line.strip()]
    group = batch.group(file.path, "table" if _is_ranged(lines) else "note")
    if group.kind != "table":
        vault_import.read(batch, file, group)
    elif text.count("\n") > 10 * MOST_ROWS:
        raise UserError(f"A random table has at most {MOST_ROWS:,} rows.")
    elif not (tables := parse(text)) or "\0" in text:
        raise UserError("It has no rows. Put each result on a line of its own, such as “1-3 A wolf”.")
    else:
        for at, table in enumerate(tables):
            add_table(batch, file, group, table, f"{at}/{table.name}")


def _from_grid(grid: Grid, wanted: bool) -> Typed | None:
    rows = [[cell.strip() for cell in row.cells if cell.strip()] for row in grid.rows]
    if len(rows[0]) == 2 and letters(rows[0][0]) == "result" and _ROLL_TITLES.fullmatch(rows[0][1]):
        rows = [cells[::-1] for cells in rows]
    first = next(
        (at for at, cells in enumerate(rows[:20]) if cells[1:] and _ONLY_RANGE.fullmatch(cells[0])), None
    )
    header = rows[first - 1] if first and rows[first - 1][1:] else []
    if first is not None and (wanted or not header or _ROLL_TITLES.fullmatch(header[0])):
        table = Typed(dice=header[0].lower() if header and re.fullmatch(_DICE, header[0].lower()) else "")
        for line in rows[: first - bool(header)]:
            _titled(table, " ".join(line))
        for row, cells in zip(grid.rows[first:], rows[first:], strict=True):
            if ranged := _ONLY_RANGE.fullmatch(cells[0]):
                table.rows.append(
                    {"name": _result("\t".join(cells[1:])) or "Nothing", "range": span(*ranged.groups())}
                )
            elif wanted or header or 2 * len(table.rows) > len(rows):
                if cells != header:
                    raise UserError(
                        f"Row {row.number} starts with “{cells[0][:40]}”, which is not a range such as 3-5."
                    )
            else:
                return None
        return table
    at = next(
        (at for at, cells in enumerate(rows[:20]) if len(cells) == 2 and "weight" in map(letters, cells)),
        None,
    )
    if at is not None and (wanted or "result" in map(letters, rows[at])):
        weights_first = letters(rows[at][0]) == "weight"
        table = Typed(" ".join(rows[0]) if at else "")
        for row, cells in zip(grid.rows[at + 1 :], rows[at + 1 :], strict=True):
            name, weight = (cells[::-1] if weights_first else cells)[:2] if cells[1:] else (cells[0], "1")
            if not (whole := re.fullmatch(r"([0-9]{1,9})(?:[.,]0{1,2})?", weight)):
                raise UserError(
                    f"Row {row.number} has the weight “{weight[:40]}”, which is not a whole number."
                )
            table.rows.append({"name": _result(name), "weight": int(whole[1])})
        return table
    if not wanted or "rows" in map(letters, rows[0]):
        return None
    return Typed(
        rows=[
            {"name": _result("\t".join(cells))} for cells in rows[letters(rows[0][0]) in ("result", "name") :]
        ]
    )


def read_grid(batch: Batch, file: File, grid: Grid, title: str) -> bool:
    """False if the spreadsheet is not a random table."""
    chosen = batch.chosen_kind(title)
    table = _from_grid(grid, chosen == "table") if chosen in ("", "table", LEAVE_OUT) else None
    if table:
        table.name = table.name or (grid.title if title != file.path else "")
        add_table(batch, file, batch.group(title, "table"), table, grid.title)
    return table is not None
