"""Opening a campaign file: who may write to it, and whether it is ours at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec

from pantheon_desktop.model.errors import (
    DamagedError,
    FileError,
    InUseError,
    UnreachableError,
    UnwritableError,
    UserError,
)
from pantheon_desktop.model.permissions import can_write_in

APPLICATION_ID = int.from_bytes(b"PNTH")
MAGIC = b"SQLite format 3\0"
FORMAT_VERSION = 4
BACKUP_SUFFIX = ".pantheon-backup"


@contextmanager
def translate_errors(path: Path, written: Path | None = None) -> Iterator[None]:
    """Turn SQLite's errors into sentences for the GM. `written` is the folder that a copy is going to."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise
    except UnicodeEncodeError as error:
        raise UserError("That text holds bytes that are not characters. Nothing was changed.") from error
    except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _explain(path, written, error) from error


def _explain(path: Path, written: Path | None, error: Exception) -> FileError:
    name = f"“{path.name}”"
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return DamagedError(f"{name} is not a Pantheon campaign, or is damaged. It was left as it is.")
        case sqlite3.SQLITE_FULL:
            return UnwritableError(
                f"The disk that holds “{written or path.name}” is full. Free some space and try again."
            )
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return FileError(f"Another program is using {name}. Close it and try again.")
        case sqlite3.SQLITE_READONLY:
            return UnwritableError(f"{name} cannot be written: it is read-only, or was moved while open.")
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_PERM:
            what = f"{name} cannot be copied to “{written}”" if written else f"{name} cannot be reached"
            return UnreachableError(
                f"{what}. Check that the drive is connected, has room, and may be written to."
            )
    return DamagedError(f"{name} is damaged: part of it is scrambled or missing. It was left as it is.")


class WriterLock:
    """An OS lock that dies with its process: an open transaction on an empty file beside the campaign."""

    def __init__(self, path: Path) -> None:
        self._path = path.with_name(f".{path.name}.lock")
        self._holder = sqlite3.connect(self._path, timeout=0.25, isolation_level=None)
        try:
            self._holder.execute("PRAGMA journal_mode = OFF")
            self._holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            self._holder.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise InUseError(
                f"“{path.name}” is open in another Pantheon window. Make the change there, or close it first."
            ) from error

    def release(self) -> None:
        self._holder.close()
        with suppress(OSError):  # On Windows the next writer may hold it already.
            self._path.unlink()


def is_writable(path: Path) -> bool:
    return path.suffix != BACKUP_SUFFIX and os.access(path, os.W_OK) and can_write_in(path.parent)


def uri(path: PurePath, options: str) -> str:
    """Return the address by which SQLite opens a file, with options such as `mode=ro`.

    The path is quoted whole. `Path.as_uri` makes a network drive's server a host, which SQLite refuses.
    """
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def connect(path: Path) -> sqlite3.Connection:
    # Readers open it read-write too where they may, so that they can roll back after a crash.
    connection = sqlite3.connect(uri(path, "mode=rw"), uri=True, isolation_level=None, timeout=2)
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # On a Mac, a plain sync stops at the disk's cache.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA cache_size = -16000")  # 16 MB, taken only as it is needed
        connection.execute("PRAGMA trusted_schema = OFF")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def has_triggers_or_views(connection: sqlite3.Connection) -> bool:
    """Return whether the file has a trigger or a view: a stranger's SQL, which reading or writing would run."""
    return bool(
        connection.execute("SELECT 1 FROM sqlite_schema WHERE type IN ('trigger', 'view')").fetchall()
    )


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def birth(connection: sqlite3.Connection) -> object:
    """Return when the campaign began, which tells it from all others but its own copies."""
    return connection.execute("SELECT at FROM edits ORDER BY id LIMIT 1").fetchone()


def state(connection: sqlite3.Connection) -> object:
    """Return a value that is equal for two files that hold the same campaign at the same moment."""
    return version(connection), connection.execute(
        "SELECT id, at FROM edits ORDER BY id DESC LIMIT 1"
    ).fetchall()


def check_format(path: Path) -> int:
    """Return the file's format version, or raise a FileError. The file is never changed, whoever's it is.

    Only SQLite may open a campaign: on POSIX, closing it any other way drops every lock that this process has on it.
    """
    try:
        with closing(sqlite3.connect(uri(path, "mode=ro&immutable=1"), uri=True)) as connection:
            connection.execute(
                "PRAGMA writable_schema = ON"
            )  # The length may be wrong until a crash is rolled back.
            is_ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            found = version(connection)
    except sqlite3.DatabaseError:
        is_ours = False
    if not is_ours:
        raise _refusal(path)
    if found > FORMAT_VERSION:
        raise FileError(
            f"“{path.name}” was saved by a newer version of Pantheon Desktop. Update the program to open it. "
            "The file was left as it is."
        )
    return found


def _refusal(path: Path) -> FileError:
    try:
        with path.open("rb") as file:
            header, size = file.read(100), path.stat().st_size
    except FileNotFoundError:
        return FileError(f"There is no campaign at “{path}”.")
    except OSError as error:
        return FileError(f"“{path}” cannot be opened: {error.strerror}.")
    if header.startswith(MAGIC) and len(header) == 100:
        may_be_ours = int.from_bytes(header[68:72]) == APPLICATION_ID
    else:  # A campaign that has lost its header still comes in whole pages, or was cut off within the header.
        may_be_ours = size % 4096 == 0 or MAGIC.startswith(header[: len(MAGIC)])
    if may_be_ours:
        return DamagedError(f"“{path.name}” is not a Pantheon campaign, or is damaged. It was left as it is.")
    return FileError(f"“{path.name}” is not a Pantheon campaign. It was left as it is.")
