"""A campaign in memory, which borrows its pictures and attached files from a real file."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from pantheon_desktop.store import file
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.schema import migrate
from pantheon_desktop.store.store import Store


class ScratchStore(Store):
    """A store in memory that starts empty.

    The file is attached read-only as `live`, and stands in for any table that is dropped.
    """

    def __init__(self, path: Path, queries: type[Queries] = Queries) -> None:
        connection = sqlite3.connect("file::memory:", uri=True, isolation_level=None, timeout=2)
        self.path, self.writable, self.opened_at, self.listeners = path, True, 0, []
        self._closing = ExitStack()
        self._closing.callback(connection.close)
        self._closing.callback(self.listeners.clear)  # They would keep a whole closed window in memory.
        self.close = self._closing.close
        self.queries = queries(path, connection)
        self.journal = Journal(self.queries)
        migrate(self.db)
        with file.translate_errors(path):
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.execute("ATTACH ? AS live", [file.uri(path, "mode=ro")])
            connection.execute("DROP TABLE main.pictures")
            if connection.execute("SELECT 1 FROM live.sqlite_schema WHERE name = 'file_parts'").fetchall():
                connection.execute("DROP TABLE main.file_parts")
