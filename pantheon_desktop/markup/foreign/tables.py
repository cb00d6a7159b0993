"""A table's columns and rows that are for the GM alone."""

import re
from collections.abc import Iterator

from pantheon_desktop.markup.foreign.marks import MASK, Range, SecrecyMark, line_end, line_start, prefix_at
from pantheon_desktop.markup.foreign.words import is_mark, is_sure_mark, is_yes

_RULER = re.compile(r"\n[> \t]*+(?=[-: \t]*+\|)[:| \t]*+-[-:| \t]*+(?=\n|\Z)")
_CELL = re.compile(r"(?:\[\[[^\[\]\n]*\]\]|\\\||[^|\n])*+")
# A spreadsheet puts a cell in quotes if it has several lines.
_TABBED_CELL = re.compile(r'"(?:[^"\t]|"")*+"(?=[\t\n]|\Z)|[^\t\n]*+')
_TAG = re.compile(r"#([\w/-]+)")


def _rows(text: str) -> Iterator[list[Range]]:
    """Yield each table as the ranges of its lines, without the ruler."""
    done = 0
    for ruler in _RULER.finditer(text):
        if ruler.start() < done:
            continue
        rows, done = [(line_start(text, ruler.start()), ruler.start())], ruler.end()
        while text.find("|", done + 1, end := line_end(text, done + 1)) >= 0:
            rows.append((done + 1, end))
            done = end
        yield rows


def table_ranges(text: str) -> list[Range]:
    return [(rows[0][0], rows[-1][1]) for rows in _rows(text)]


def _cells(text: str, row: Range) -> list[Range]:
    at, cells = prefix_at(text, row[0]).end(), []
    if text.startswith("|", at):
        at += 1
    while at < row[1] and (cell := _CELL.match(text, at, row[1])):
        cells.append(cell.span())
        at = cell.end() + 1
    return cells


def _tabbed_tables(text: str) -> Iterator[list[list[Range]]]:
    """Yield the cells of each run of lines that were copied from a spreadsheet. An indent makes no table."""
    rows: list[list[Range]] = []
    at = 0
    while at <= len(text):
        cells: list[Range] = []
        while (not cells or text[at - 1 : at] == "\t") and (cell := _TABBED_CELL.match(text, at)):
            cells.append(cell.span())
            at = cell.end() + 1
        is_head = sum(any(map(str.isalpha, text[start:end])) for start, end in cells) > 1
        if cells[1:] and (rows or is_head):
            rows.append(cells)
        elif rows:
            yield rows
            rows = []
    if rows:
        yield rows


def _tables(text: str, lines: set[int]) -> Iterator[list[list[Range]]]:
    """Yield the cells of the tables that hold one of these lines."""
    for rows in _rows(text):
        if not lines.isdisjoint(start for start, _ in rows):
            yield [_cells(text, row) for row in rows]
    if "\t" in text:
        for cells in _tabbed_tables(text):
            if cells[1:] and not lines.isdisjoint(row[0][0] for row in cells):
                yield cells


def _row_label(cells: list[str], secret_columns: list[int]) -> str:
    """Return the words that make the whole row a secret, if any do."""
    for at, cell in enumerate(cells):
        if is_sure_mark(cell) or any(map(is_sure_mark, _TAG.findall(cell))):
            return cell
        if at == 0 and is_mark(cell) and any(map(is_sure_mark, re.split(r"[:(]", cell))):
            return cell
        if at in secret_columns and is_yes(cell):
            return "Secret"
    return ""


def find(text: str, lines: list[int]) -> Iterator[SecrecyMark]:
    """Yield a mark for each secret cell of the tables that hold one of these lines."""
    for ranges in _tables(text, set(lines)):
        head, *body = [[text[start:end].strip(" \t*_") for start, end in row] for row in ranges]
        columns = [at for at, title in enumerate(head) if is_mark(title)]
        if columns[:1] == [0]:  # The other columns are about the secret.
            start = prefix_at(text, line_start(text, ranges[0][0][0])).end()
            last = max(end for cells in ranges for _, end in cells)
            yield SecrecyMark(head[0], start, line_end(text, last))
            continue
        for cells, label in zip(ranges, ["", *(_row_label(row, columns) for row in body)], strict=True):
            for at, (start, end) in enumerate(cells):
                if (label or at in columns) and text[start:end].strip(f" \t{MASK}"):
                    yield SecrecyMark(head[at] if at in columns else label, start, end, inline=True)
