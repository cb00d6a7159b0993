"""Small notes that travel with the file but stand outside undo, such as when a sheet was last printed."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager

from pantheon_desktop.store.queries import Queries

HISTORY_FROM = "history.from"  # the mark that holds the oldest journal position that can be rebuilt


class Marks:
    """Keys and values outside undo. A file that is open only for reading remembers new ones until it closes."""

    def __init__(
        self, queries: Queries, writing: Callable[[], AbstractContextManager[object]] | None
    ) -> None:
        self._queries, self._writing = queries, writing
        self._unwritten: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        select = self._queries.select
        if key in self._unwritten:
            return self._unwritten[key]
        return next((str(row[0]) for row in select("SELECT value FROM marks WHERE key = ?", key)), None)

    def update(self, marks: Mapping[str, str]) -> None:
        if not self._writing:
            self._unwritten.update(marks)
            return
        with self._writing():
            self._queries.connection.executemany("INSERT OR REPLACE INTO marks VALUES (?, ?)", marks.items())
