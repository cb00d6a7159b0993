"""A database's table, which says what its columns are, and holds the rows whose pages were not exported."""

from pantheon_desktop.exchange.pipeline.files.grids import read_grids
from pantheon_desktop.exchange.pipeline.files.source import SourceFile


class Database:
    """The first column holds the titles."""

    def __init__(self, file: SourceFile) -> None:
        header, *rows = read_grids(file)[0].rows
        self.file = file
        self.columns = dict.fromkeys(cell.strip() for cell in header.cells[1:])
        self.rows: list[tuple[str, dict[str, str]]] = []
        self._line_counts: dict[tuple[str, str], dict[str, int]] = {}  # by a value's first line
        for row in rows:
            title = " ".join(row.cells[0].split())
            pairs = zip(header.cells[1:], row.cells[1:], strict=False)
            cells = {column.strip(): cell.strip() for column, cell in pairs if cell.strip()}
            self.rows.append((title, cells))
            for column, cell in cells.items():
                counts, first = (
                    self._line_counts.setdefault((title or "Untitled", column), {}),
                    cell.partition("\n")[0],
                )
                counts[first.strip()] = max(counts.get(first.strip(), 1), cell.count("\n") + 1)

    def count_lines(self, title: str, column: str, first_line: str) -> int:
        """Return how many lines a row's value has. Its page may set in bold what the table has plain."""
        counts = self._line_counts.get((title, column), {})
        return counts.get(first_line.strip()) or (next(iter(counts.values())) if len(counts) == 1 else 1)
