"""Random tables as people type them, or paste them from a book."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from pantheon_desktop.dice import notation
from pantheon_desktop.markup.foreign.words import is_mark
from pantheon_desktop.markup.secrets import without_secrets
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.ranges import ENDLESS, RANGES, Range, read_ranges, write_ranges

MOST_ROWS = 10_000
_POOL = r"[0-9]{0,3}d(?:[0-9]{1,4}|%|f)(?:k[hl]?[0-9]{1,2})?"
DICE = rf"(?i:(?<!\w){_POOL}(?:\s?[-+−]\s?(?:{_POOL}|[0-9]{{1,4}})){{0,5}}(?!\w))"
_ROLL = rf"(?i:(?:roll|dice:)\s?)?({DICE})(?i:\sroll\b)?"
_DICE_IN_TITLE = re.compile(
    rf"^{_ROLL}(?:\s[-–—])?[|:.\s]*|\s?[(\[]{_ROLL}[)\]]|(?:\s[-–—|]|[:,])?\s{_ROLL}$"
)
_SECRET_CELL = re.compile(r"(%%|\[secret\])(?:(?!%%).)*(?:%%|\[/secret\])")
_MARKS = r"(?:[-*•](?=\s)|[•|\s])*+"
_ONLY_ROLL = re.compile(rf"(?:{RANGES})[.:)]?")
_ROW = re.compile(
    rf"{_MARKS}[*(\[]*+({RANGES})\**+([.:)\]]\**\s*|\s*[|,;\t]\s*|\s+[-–—:]\s+|[-–—]\s+|\s+)(\S.*)"
)
_FIRST_NUMBER = re.compile(rf"{_MARKS}([0-9]{{1,9}})(\s[-–—]\s|,\s?|\s(?=[-−–][0-9]))(\S.*)")
_CELL_EDGE = re.compile(r"\t|(?<!\\)\|(?![^\[\]|]*+\]\])")
_BULLET = re.compile(r"[-*•]\s+")
_MOST_TITLES = 10  # lines above the rows, among which the dice are looked for


class ParsedTable(Struct):
    """A random table as it was read, before it becomes a record."""

    name: str = ""
    dice: str = ""
    about: str = ""
    rows: list[Fields] = []
    notes: list[str] = []  # for the report

    def add_row(self, ranges: list[Range], result: str) -> None:
        if ranges == [(100, 100)] and not self.rows:
            ranges = [(0, 0)]  # 00 at the top of the table
        self.rows.append({"name": clean_result(result) or "Nothing", "range": write_ranges(ranges)})

    def add_title(self, line: str) -> None:
        """Take a line above the rows: the first is the name, and any may give the dice."""
        words = " ".join(line.strip("#*| \t").removesuffix(":")[:500].replace("`", "").split())
        found = _DICE_IN_TITLE.search(words)
        if found and not self.dice:
            self.dice = clean_dice(found[found.lastindex or 0])
        if not self.name:
            self.name = clean_result(_DICE_IN_TITLE.sub("", words, count=1))
        elif not (found and found.start() == 0) or words.endswith("."):  # and not a header, like "d8 Find"
            self.add_about([line.lstrip("# ")])

    def add_titles(self, lines: list[str]) -> None:
        for line in lines[:_MOST_TITLES]:
            self.add_title(line)
        self.add_about(lines[_MOST_TITLES:])

    def add_about(self, lines: list[str]) -> None:
        self.about += "".join(" ".join(part.split()) + "\n" for line in lines for part in line.split("\\n"))


class _Row(Struct, frozen=True):
    """A line that starts with a number."""

    ranges: list[Range]
    separator: str
    result: str

    @property
    def low(self) -> int:
        return self.ranges[0][0]

    @property
    def high(self) -> int:
        return self.ranges[-1][1]


def clean_dice(text: str) -> str:
    return "".join(text.lower().split()).replace("−", "-").replace("df", "dF")


def clean_result(text: str) -> str:
    """Join a name to its description, as in "Rope ### Fifty feet" and "Rope | Fifty feet"."""
    pieces = _CELL_EDGE.split(text.replace("###", "\t"))
    result = ""
    for piece in filter(None, (" ".join(piece.replace("\\|", "|").split()) for piece in pieces)):
        secret = _SECRET_CELL.fullmatch(piece)
        if secret and result[-1:] not in ("", "%", "\\"):  # Players get no colon with nothing after it.
            result += f"{secret[1]}: {piece[secret.end(1) :]}"
        else:
            result += f": {piece}" if result else piece
    return result


def _gm_titles(cells: list[str], near_the_top: bool) -> set[int]:
    """Give the positions of titles such as "GM notes", if these cells are a header."""
    filled = {at: cell.strip() for at, cell in enumerate(cells) if cell.strip()}
    if len(filled) < 2 or not (near_the_top or re.match(DICE, filled[min(filled)])):
        return set()
    if any(map(_ONLY_ROLL.fullmatch, filled.values())):
        return set()
    return {at for at in list(filled)[1:] if is_mark(filled[at])}


def mark_gm_columns(rows: list[list[str]]) -> list[list[str]]:
    """Mark each cell in a column for the GM as a secret, since a result's cells are about to be joined."""
    secret: set[int] = set()
    marked = []
    for number, cells in enumerate(rows):
        if titles := _gm_titles(cells, number < 2 * _MOST_TITLES):
            secret = titles
            others = [cell for at, cell in enumerate(cells) if at not in titles and cell.strip()]
            marked.append(others if others[1:] else cells)
        else:
            marked.append(
                [
                    f"[secret]{c.strip()}[/secret]" if at in secret and without_secrets(c) else c
                    for at, c in enumerate(cells)
                ]
            )
    return marked


def _row(match: re.Match[str] | None) -> _Row | None:
    try:
        return _Row(read_ranges(match[1]), match[2].strip(" "), match[3]) if match else None
    except UserError:
        return None


def _numbered(lines: list[str]) -> dict[int, _Row]:
    """Read the lines that start with a number, by their positions."""
    rows = {at: row for at, line in enumerate(lines) if (row := _row(_ROW.fullmatch(line)))}
    dashed = [at for at, row in rows.items() if re.match(rf"{_MARKS}[0-9]+[-–]\s", lines[at])]
    # "6- A miss" is six or less, unless that is how the rows are punctuated.
    if len(dashed) == 1 and rows[dashed[0]].low == min(row.low for row in rows.values()):
        rows[dashed[0]] = _Row([(-ENDLESS, rows[dashed[0]].high)], "", rows[dashed[0]].result)
    # "2 - 3 wolves" is row 2 if its neighbours are punctuated so.
    short = {at: row for at in rows if (row := _row(_FIRST_NUMBER.fullmatch(lines[at])))}
    plain = {row.separator for at, row in short.items() if row == rows[at]}
    for at, following in pairwise([*rows, None]):
        if at in short and not rows[at].separator:
            is_next = following is not None and rows[following].low == short[at].low + 1
            is_sign = short[at].separator != "," and (is_next or rows[at].low < short[at].low)
            if short[at].separator in plain or is_sign:
                rows[at] = short[at]
    return rows


def _wrapped(rows: dict[int, _Row]) -> set[int]:
    """Find the lines that only carry on the result above, as "3 gallons of wine" may. The order tells."""
    order, wrapped = list(rows.items()), set()
    descends = 2 * sum(a.low > b.low for a, b in pairwise(rows.values())) > len(rows)

    def follows(first: _Row, second: _Row) -> bool:
        return second.high + 1 == first.low if descends else first.high + 1 == second.low

    previous, lows = order[0][1], Counter(row.low for row in rows.values())
    highs = {row.high for row in rows.values()}
    for place, (at, row) in enumerate(order[1:], 1):
        below = order[place + 1][1] if place + 1 < len(order) else None
        out_of_style = (row.result[0].islower() and not previous.result[0].islower()) or (
            previous.separator in (".", ")") and not row.separator
        )
        resumes = below is not None and follows(previous, below)
        if row.separator:
            is_wrapped = False
        elif follows(previous, row):
            is_wrapped = out_of_style and resumes and below is not None and not below.result[0].islower()
        elif out_of_style:
            is_wrapped = resumes or not (below and follows(row, below) and row.low > previous.high)
        else:
            is_out_of_order = lows[row.low] == 1 and row.low - 1 in highs and row.high + 1 in lows
            is_wrapped = resumes and not is_out_of_order and (row.result[0].islower() or lows[row.low] > 1)
        if is_wrapped:
            wrapped.add(at)
        else:
            previous = row
    return wrapped


def _is_ranged(rows: dict[int, _Row], lines: int) -> bool:
    """Tell whether a good part of the lines start with numbers, and those mostly run one way."""
    steps = [second.low - first.low for first, second in pairwise(rows.values())]
    one_way = max(sum(step > 0 for step in steps), sum(step < 0 for step in steps))
    chained = all(first.high + 1 == second.low for first, second in pairwise(rows.values()))
    return bool(steps) and (chained or 5 * len(rows) >= 2 * lines) and 2 * one_way >= len(steps)


def _starts_again(first: _Row, last: _Row, following: _Row) -> bool:
    """Tell whether the numbers turn back, as they do where another table begins."""
    if first.low > last.low:
        return following.low > last.low
    return following.low < last.low or following.low <= first.high


def _parse_ranged(lines: list[str], after_gap: set[int], rows: dict[int, _Row]) -> list[ParsedTable]:
    wrapped = _wrapped(rows)
    starts = [at for at in rows if at not in wrapped]
    tables = [table := ParsedTable()]
    table.add_titles(lines[: starts[0]])
    first = rows[starts[0]]
    for at, end in pairwise([*starts, len(lines)]):
        row, between = rows[at], range(at + 1, end)
        again = end in rows and _starts_again(first, row, rows[end])
        foot = end
        if again or end == len(lines):
            foot = next((i for i in between if i in after_gap or (again and _is_title(lines[i]))), end)
        table.add_row(row.ranges, " ".join([row.result, *lines[at + 1 : foot]]))  # A book's lines are narrow.
        for i in wrapped.intersection(range(at + 1, foot)):
            table.notes.append(f"“{lines[i][:40]}” is read as the rest of row {table.rows[-1]['range']}.")
        title = next((i for i in range(foot, end) if _is_title(lines[i])), foot) if again else end
        table.add_about(lines[foot:title])
        if title < end:
            tables.append(table := ParsedTable())
            first = rows[end]
            table.add_titles(lines[title:end])
    return tables


def _is_title(line: str) -> bool:
    return line.startswith("#") or _DICE_IN_TITLE.search(line.strip("| \t:")[:500]) is not None


def _parse_list(lines: list[str]) -> list[ParsedTable]:
    bulleted = any(map(_BULLET.match, lines))
    titles: list[str] = []
    results: list[list[str]] = []  # the lines of each
    lists = [(titles, results)]
    for at, line in enumerate(lines):
        is_title = line.startswith("#") or ((bulleted or not at) and (_is_title(line) or line.endswith(":")))
        if bullet := _BULLET.match(line):
            results.append([line[bullet.end() :]])
        elif is_title or (bulleted and not results):
            if results:
                lists.append((titles := [], results := []))
            titles.append(line)
        elif bulleted:
            results[-1].append(line)
        else:
            results.append([line])
    tables = []
    for titles, results in lists:
        if results:
            tables.append(ParsedTable(rows=[{"name": clean_result(" ".join(result))} for result in results]))
            tables[-1].add_titles(titles)
    return tables


def _rejoined(lines: list[str]) -> list[str]:
    """Put each roll back beside its result, if a copy from a PDF or web page gave each cell a line."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    alone = {at for at in filled if _ONLY_ROLL.fullmatch(lines[at].strip())}
    pairs = [(at, below) for at, below in pairwise(filled) if at in alone and below not in alone]
    if len(pairs) > 1 and len(pairs) == len(alone):
        for at, below in pairs:
            lines[at], lines[below] = "-", f"{lines[at].strip().rstrip('.:)')}\t{lines[below]}"
    return lines


def parse(text: str) -> list[ParsedTable]:
    """Read a text that is known to hold tables. Without numbers, each line or bullet is a result."""
    lines, after_gap = [], set()
    cells = mark_gm_columns([_CELL_EDGE.split(line) for line in text.split("\n")])
    for line in _rejoined(["\t".join(row) for row in cells]):
        if line.strip("-=: \t"):
            lines.append(line.strip())
        elif not line.strip():
            after_gap.add(len(lines))
    rows = _numbered(lines)
    is_one_row = list(rows) == [1] and len(lines) == 2 and rows[1].low < rows[1].high
    if is_one_row or _is_ranged(rows, len(lines)):
        return _parse_ranged(lines, after_gap, rows)
    return _parse_list(lines)


class _HighestFaces:
    def roll(self, sides: int, /) -> int:
        return sides

    def finish(self) -> None:
        pass


def _highest_total(dice: str) -> int:
    try:
        return notation.roll(notation.parse(dice), _HighestFaces()).total
    except UserError:
        return ENDLESS


def runs_like_a_die(table: ParsedTable) -> bool:
    """Tell whether the rows start where dice do, and nearly all carry on from the one before."""
    ranges = sorted(one for row in table.rows if "range" in row for one in read_ranges(row["range"]))
    joins = sum(0 <= second[0] - first[1] <= 1 for first, second in pairwise(ranges))
    return (
        len(ranges) > 1
        and ranges[0][0] in (-ENDLESS, *range(-4, 4), 11)
        and 5 * joins >= 3 * (len(ranges) - 1)
    )


def is_sure(table: ParsedTable) -> bool:
    """Tell a random table from a numbered list: it names dice that its rows fit, or its rows are ranges."""
    ranges = [one for row in table.rows if "range" in row for one in read_ranges(row["range"])]
    has_spans = any(low < high for low, high in ranges)
    if table.dice and ranges:
        top = max(high for _, high in ranges)
        if min(ranges)[0] == 0:  # A d10 may be read from 0 to 9.
            top += 1
        return has_spans or top >= _highest_total(table.dice)
    return has_spans and runs_like_a_die(table)
