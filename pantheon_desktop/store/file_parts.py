"""The contents of attached files, kept in parts so that none is ever in memory whole.

Parts are written in order, and a file counts as there only once its last part is.
"""

import io
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pantheon_desktop.model.attached_files import PART_BYTES
from pantheon_desktop.model.errors import DamagedError
from pantheon_desktop.store.file import connect, translate_errors
from pantheon_desktop.store.reader import SqlReader

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

WHOLE = "SELECT digest, size FROM file_parts WHERE start + length(data) = size"


def stored_size(read: SqlReader, digest: str) -> int | None:
    """Return the size of a file, or None if the campaign does not hold all of it."""
    found = read.select(f"{WHOLE} AND digest = ?", digest)
    return int(found[0][1]) if found else None


class FileStream(io.RawIOBase):
    """A stored file, open for reading. It holds no lock between reads."""

    def __init__(self, select: Callable[..., list[Any]], digest: str, size: int) -> None:
        super().__init__()
        self._select, self._digest, self.size = select, digest, size
        self._position, self._start, self._part = 0, -1, b""
        self.bytes_read = 0

    def for_any_thread(self, path: Path) -> "FileStream":
        """Open it again, to read from the campaign's file with a short connection for each part."""

        def select(sql: str, *parameters: object) -> list[Any]:
            with translate_errors(path), closing(connect(path)) as connection:
                return connection.execute(sql, parameters).fetchall()

        return FileStream(select, self._digest, self.size)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(offset + (0, self._position, self.size)[whence], 0)
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        target, done = memoryview(buffer).cast("B"), 0
        while done < len(target) and self._position < self.size:
            within = self._position % PART_BYTES
            piece = memoryview(self._part_at(self._position - within))[within : within + len(target) - done]
            target[done : done + len(piece)] = piece
            done += len(piece)
            self._position += len(piece)
        self.bytes_read += done
        return done

    def _part_at(self, start: int) -> bytes:
        if start != self._start:
            sql = "SELECT CAST(data AS BLOB) FROM file_parts WHERE digest = ? AND start = ?"
            found = self._select(sql, self._digest, start)
            if not found or len(found[0][0] or b"") != min(PART_BYTES, self.size - start):
                raise DamagedError("Part of an attached file is missing. Use File ▸ Check the campaign.")
            self._start, self._part = start, found[0][0]
        return self._part

    def parts(self) -> Iterator[bytes]:
        """Yield all of the file, a part at a time."""
        for start in range(0, self.size, PART_BYTES):
            yield self._part_at(start)


def rows_of(connection: sqlite3.Connection, digest: str) -> sqlite3.Cursor:
    sql = "SELECT digest, start, size, CAST(data AS BLOB) FROM file_parts WHERE digest = ? ORDER BY start"
    return connection.execute(sql, [digest])


def is_intact(connection: sqlite3.Connection, digest: str) -> bool:
    import hashlib  # It loads OpenSSL, which the start can do without.

    hashed, parts = hashlib.sha256(), 0
    for *_, data in rows_of(connection, digest):
        hashed.update(data or b"")
        parts += 1
    return bool(parts) and hashed.hexdigest() == digest


def spoilt_files(connection: sqlite3.Connection) -> list[str]:
    """List the files that no longer have their hash. A campaign of an earlier format has none."""
    if not connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'file_parts'").fetchall():
        return []
    return [digest for digest, _ in connection.execute(WHOLE).fetchall() if not is_intact(connection, digest)]
