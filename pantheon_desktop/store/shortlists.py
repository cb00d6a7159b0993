"""Remembering what a look through every record found, so that the next reads only those written since."""

import sqlite3
from typing import Any

from pantheon_desktop.store.reader import ANY, SqlReader, as_list

MOST_WRITTEN = 2000  # With more than these, looking through every record is as quick.


class Shortlists:
    """Answers that miss nothing, but may keep a row that no longer holds. So no undo or rollback can spoil them."""

    def __init__(self, read: SqlReader) -> None:
        self._read = read
        self.written: set[str] = set()  # Whoever writes a record's row adds its id.
        self._found: dict[tuple[object, ...], dict[Any, None]] = {}
        self._state: object = None

    def rows(self, connection: sqlite3.Connection, sql: str, *parameters: object) -> list[Any]:
        """Return the rows of a query of `records`, which has `{among}` where a further condition can go."""
        select, key = self._read.select, (sql, *parameters)
        state = connection, select("PRAGMA data_version")  # That changes when another process writes.
        if state != self._state or len(self.written) > MOST_WRITTEN:
            self._found, self._state = {}, state
        if key not in self._found:
            self._found[key] = dict.fromkeys(select(sql.format(among="1"), *parameters))
        elif self.written:
            since = select(sql.format(among=f"id IN {ANY}"), *parameters, as_list(self.written))
            self._found[key] |= dict.fromkeys(since)
        return list(self._found[key])
