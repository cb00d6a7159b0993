"""A database's table, which says what its columns are, and holds the rows whose pages were not exported."""

from collections.abc import Container

from pantheon_desktop.exchange.pipeline.fields.guesses import title_key
from pantheon_desktop.exchange.pipeline.files.grids import read_grids
from pantheon_desktop.exchange.pipeline.files.source import SourceFile

_NEAR_THE_TOP = 20  # rows


def _header_at(rows: list[list[str]]) -> int:
    """Notion names every column in the first row. A spreadsheet may have put a title above it."""
    top = rows[:_NEAR_THE_TOP]
    width = max(at + 1 for row in top for at, cell in enumerate(row) if cell)
    return next((at for at, row in enumerate(top) if sum(map(bool, row)) == width), 0)


def _title_column(header: list[str], rows: list[list[str]], pages: Container[str]) -> int:
    """Find the column that holds the pages' names, or else the one called Name, or else the first."""

    def likelihood(at: int) -> tuple[int, bool]:
        return sum(row[at] in pages for row in rows[:_NEAR_THE_TOP] if row[at:]), title_key(
            header[at]
        ) == "name"

    return max(range(len(header)), key=likelihood)


class Database:
    """`pages` are the names of the pages in its folder."""

    def __init__(self, file: SourceFile, pages: Container[str]) -> None:
        rows = [[cell.strip() for cell in row.cells] for row in read_grids(file)[0].rows]
        header, *rows = rows[_header_at(rows) :]
        named = _title_column(header, rows, pages)
        self.file = file
        self.columns = dict.fromkeys(column for at, column in enumerate(header) if at != named)
        self.rows: list[tuple[str, dict[str, str]]] = []
        self._line_counts: dict[tuple[str, str], dict[str, int]] = {}  # by a value's first line
        for row in rows:
            title = " ".join("".join(row[named : named + 1]).split())
            pairs = enumerate(zip(header, row, strict=False))
            cells = {column: cell for at, (column, cell) in pairs if cell and at != named}
            self.rows.append((title, cells))
            for column, cell in cells.items():
                counts = self._line_counts.setdefault((title or "Untitled", column), {})
                first = cell.partition("\n")[0].strip()
                counts[first] = max(counts.get(first, 1), cell.count("\n") + 1)

    def count_lines(self, title: str, column: str, first_line: str) -> int:
        """Return how many lines a row's value has. Its page may set in bold what the table has plain."""
        counts = self._line_counts.get((title, column), {})
        return counts.get(first_line.strip()) or (next(iter(counts.values())) if len(counts) == 1 else 1)
