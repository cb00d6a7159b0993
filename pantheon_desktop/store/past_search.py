"""The search index of a past campaign, built a few records at a time."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from pantheon_desktop.store import index
from pantheon_desktop.store.queries import Queries


class PastSearch:
    """Fills the search tables, which start empty."""

    def __init__(self, read: Queries, atomic: Callable[[], AbstractContextManager[object]]) -> None:
        self._read, self._atomic = read, atomic
        self.waiting: list[tuple[str, int]] = read.select("SELECT id, number FROM records ORDER BY number")

    def add(self, count: int) -> None:
        """Index this many of the records that are waiting."""
        numbers = dict(self.waiting[:count])
        found = sorted(
            (numbers[record.id], index.search_rows(record)) for record in self._read.several(numbers)
        )
        with self._atomic():
            for table, columns in index.SEARCH_COLUMNS.items():
                self._read.connection.executemany(
                    f"INSERT INTO {table} (rowid, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})",
                    ((number, *map(index.search_text, rows[table])) for number, rows in found if rows),
                )
        del self.waiting[:count]
