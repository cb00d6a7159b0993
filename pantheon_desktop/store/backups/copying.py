"""Whole, verified copies of a campaign file. One appears under its name only when it is complete."""

import hashlib
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pantheon_desktop.model.errors import DamagedError, FileError, UnwritableError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.whole_files import refuse_existing, writing
from pantheon_desktop.store import file
from pantheon_desktop.store.file_parts import spoilt_files

PAGES_PER_STEP = 128  # The writer waits for one step at most.
SPARE_BYTES = 256 * 2**20  # A copy never takes the last room, which the campaign itself may need.
PATIENCE = 30  # seconds for which one writer may hold up a copy

_UNREADABLE = {
    "records": """SELECT count(*) FROM records
                  WHERE NOT (json_valid(fields) AND json_valid(aliases) AND json_valid(tags)
                             AND ltrim(fields) LIKE '{%' AND ltrim(aliases) LIKE '[%' AND ltrim(tags) LIKE '[%'
                             AND (typeof(kind), typeof(sheet), typeof(name)) = ('text', 'text', 'text'))""",
    "texts": "SELECT count(*) FROM bodies WHERE typeof(text) != 'text'",
    "steps of history": """SELECT count(DISTINCT edit) FROM changes
                           WHERE NOT (json_valid(coalesce(old, 0)) AND json_valid(coalesce(new, 0)))""",
    "log entries": "SELECT count(*) FROM log WHERE NOT json_valid(data)",
}


def spoilt_pictures(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT digest, CAST(data AS BLOB) FROM pictures")
    return [digest for digest, data in rows if hashlib.sha256(data or b"").hexdigest() != digest]


def _is_scrambled(connection: sqlite3.Connection) -> bool:
    """Run SQLite's own check, and pass over what it says of a search index, which is only stale and can be rebuilt.

    SQLite checks those from 3.44 on. It still names a broken page in one as a fault of the file.
    """
    with closing(connection.execute("PRAGMA integrity_check")) as findings:
        return any(finding != "ok" and "fts5" not in finding.lower() for (finding,) in findings)


def faults(connection: sqlite3.Connection) -> list[str]:
    """List what is wrong with the file itself, in sentences. SQLite does nearly all the work, outside the GIL."""
    if file.has_triggers_or_views(connection):
        return ["It holds database instructions, which no campaign has."]
    if _is_scrambled(connection):
        return ["Part of the file is scrambled or missing."]
    found = [
        f"Some {what} cannot be read ({count})."
        for what, sql in _UNREADABLE.items()
        if (count := connection.execute(sql).fetchone()[0])
    ]
    if not connection.execute("SELECT 1 FROM records WHERE id = ?", [SETTINGS_ID]).fetchall():
        found.append("The campaign’s settings are missing.")
    if spoilt := spoilt_pictures(connection):
        found.append(f"Some pictures are spoilt ({len(spoilt)}).")
    if spoilt := spoilt_files(connection):
        found.append(f"Some attached files are spoilt ({len(spoilt)}).")
    return found


@contextmanager
def new_campaign_file(target: Path) -> Iterator[Path]:
    """Yield the draft of a new campaign file, which only its owner can read. It replaces nothing."""
    with suppress(OSError):  # `writing` says what is wrong.
        target.parent.mkdir(parents=True, exist_ok=True)
    with writing(target, refuse_existing, 0o600) as draft:
        yield draft


def copy_in_steps(
    source: sqlite3.Connection, copy: sqlite3.Connection, path: Path, progress: Progress = ignore_progress
) -> None:
    """Copy a database a few pages at a time.

    Edits may go on meanwhile: SQLite then starts again, so the copy is of one moment.
    """
    last_step = time.monotonic()

    def stepped(status: int, remaining: int, total: int) -> None:
        nonlocal last_step
        if status != sqlite3.SQLITE_BUSY:
            last_step = time.monotonic()
        elif time.monotonic() - last_step > PATIENCE:
            raise FileError(f"Another program is using “{path.name}”. Close it and try again.")
        progress(total - remaining, total)

    source.backup(copy, pages=PAGES_PER_STEP, progress=stepped, sleep=0.02)


def is_sound(path: Path) -> bool:
    try:
        file.check_format(path)
        with closing(file.connect(path)) as connection:
            return not faults(connection)
    except (FileError, sqlite3.Error):
        return False


def copy(source: sqlite3.Connection, path: Path, target: Path, progress: Progress = ignore_progress) -> None:
    """Copy the campaign at `path` through a connection to it."""
    with file.translate_errors(path):
        size = source.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        ).fetchone()[0]
    with new_campaign_file(target) as draft, closing(sqlite3.connect(draft)) as made:
        disk = shutil.disk_usage(draft)
        if disk.free < size + min(SPARE_BYTES, disk.total // 20):
            raise UnwritableError(f"There is no room for a copy in “{target.parent}”. Free some space there.")
        with file.translate_errors(path, written=target.parent):
            made.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA trusted_schema = OFF"
            )
            copy_in_steps(source, made, path, progress)
            if found := faults(made):
                raise DamagedError(f"“{path.name}” is damaged. {' '.join(found)} It was left as it is.")
