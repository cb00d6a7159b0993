"""Backups: whole campaign files, in a folder for each campaign.

A folder is named for the file's path and for the moment that the campaign began. So a damaged file's backups
are found by its path, a moved file's by its beginning, and no campaign ever thins another's.
"""

import hashlib
import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from pantheon_desktop.model.errors import FileError
from pantheon_desktop.model.folders import data_folder
from pantheon_desktop.model.history import Step
from pantheon_desktop.model.kinds import INTERNAL, SETTINGS_ID
from pantheon_desktop.model.outputs import Progress, quietly
from pantheon_desktop.store import copying, file, thinning
from pantheon_desktop.store.custody import Custody
from pantheon_desktop.store.file import BACKUP_SUFFIX
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.queries import Queries

_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(
    rf"(.*) (\d{{4}}-\d\d-\d\d \d\d\.\d\d\.\d\d) UTC (\w+){re.escape(BACKUP_SUFFIX)}", re.DOTALL
)
ABANDONED = 3600  # seconds after which an unfinished copy has no one working on it


class Backup(Struct, frozen=True):
    path: Path
    name: str  # of the campaign's file
    at: datetime
    reason: str  # working, closing, import, upgrade, asked, purged, displaced
    size: int


class Contents(Struct, frozen=True):
    title: str
    shelves: dict[str, int]
    pictures: int
    latest: list[Step]


def first_place() -> Path:
    return data_folder() / "Backups"


def tag(value: object) -> str:
    return hashlib.sha256(os.fsencode(str(value))).hexdigest()[:8]


def path_tag(path: Path) -> str:
    return tag(path.resolve())


def described(path: Path) -> Backup | None:
    with suppress(OSError, ValueError):
        if match := _NAME.fullmatch(path.name):
            at = datetime.strptime(match[2], _STAMP).replace(tzinfo=UTC)
            return Backup(path, match[1], at, match[3], path.stat().st_size)
    return None


def found(folder: Path, pattern: str = "*") -> list[Backup]:
    """Newest first."""
    try:
        backups = [backup for path in folder.glob(pattern) if (backup := described(path))]
    except OSError:
        return []
    return sorted(backups, key=lambda backup: backup.at, reverse=True)


def folder_for(path: Path, birth: object, place: Path) -> Path:
    return place / f"{path.stem[:40]} {path_tag(path)}-{tag(birth)}"


def next_path(path: Path, folder: Path, reason: str) -> Path:
    """Its time is later than the last one's, even within one second or when the clock has been put back."""
    at = max([datetime.now(UTC), *(backup.at + timedelta(seconds=1) for backup in found(folder)[:1])])
    return folder / f"{path.stem[:40]} {at:{_STAMP}} UTC {reason}{BACKUP_SUFFIX}"


def contents(path: Path) -> Contents:
    file.check_format(path)
    with closing(Custody(path, write=False)) as held:  # A Store would upgrade an older one first.
        read = Queries(path, held.connection)
        settings = read.get(SETTINGS_ID)
        sql = f"SELECT shelf, count(*) FROM records WHERE trashed = 0 AND shelf NOT IN {INTERNAL} GROUP BY shelf"
        pictures = read.select("SELECT count(*) FROM pictures")[0][0]
        return Contents(
            settings.name if settings else "", dict(read.select(sql)), pictures, Journal(read).history(5)
        )


def _holds(backup: Backup, state: object) -> bool:
    try:
        with closing(file.connect(backup.path)) as connection:
            return file.state(connection) == state
    except sqlite3.Error:
        return False


def take(path: Path, reason: str, place: Path | None = None, progress: Progress = quietly) -> Backup:
    """Any thread or process may call this. A routine backup is skipped if the newest already holds the same."""
    file.check_format(path)
    with file.explained(path), closing(file.connect(path)) as source:
        folder = folder_for(path, file.birth(source), place or first_place())
        earlier = found(folder)
        is_routine = reason in ("working", "closing")
        if (
            earlier
            and is_routine
            and _holds(earlier[0], file.state(source))
            and (
                reason == "working" or copying.is_sound(earlier[0].path)  # One last look, before a long wait.
            )
        ):
            return earlier[0]
        target = next_path(path, folder, reason)
        copying.copy(source, path, target, progress)
    _thin(folder)
    if not (made := described(target)):
        raise FileError(f"The backup in “{folder}” vanished as soon as it was made.")
    return made


def _thin(folder: Path) -> None:
    """Runs only after a new backup has been verified, so a damaged file displaces nothing."""
    backups = found(folder)
    kept = thinning.kept([(backup.at, backup.size) for backup in backups])
    # The last of each of these is the only way back from what came after it.
    for reason in ("upgrade", "import", "displaced"):
        kept.update([backup.at for backup in backups if backup.reason == reason][:1])
    with suppress(OSError):
        for backup in backups:
            if backup.at not in kept:
                backup.path.unlink()
        for draft in folder.glob(f".*{copying.UNFINISHED}"):
            if time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()
