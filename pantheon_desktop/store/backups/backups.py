"""Making and thinning backups, which are whole campaign files."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from pantheon_desktop.model.errors import FileError
from pantheon_desktop.model.history import Step
from pantheon_desktop.model.kinds import INTERNAL, SETTINGS_ID
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.whole_files import UNFINISHED
from pantheon_desktop.store import file
from pantheon_desktop.store.backups import backup_files, backup_owners, copying, thinning
from pantheon_desktop.store.backups.backup_files import Backup
from pantheon_desktop.store.backups.backup_owners import Owner
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.open_file import OpenFile
from pantheon_desktop.store.queries import Queries

ABANDONED = 3600  # seconds after which an unfinished copy has no one working on it


class BackupContents(Struct, frozen=True):
    """A summary of what a backup holds."""

    title: str
    shelves: dict[str, int]
    pictures: int
    latest: list[Step]


def contents(path: Path) -> BackupContents:
    file.check_format(path)
    with closing(OpenFile(path, write=False)) as held:  # A Store would upgrade an older one first.
        read = Queries(path, held.connection)
        settings = read.get(SETTINGS_ID)
        sql = f"SELECT shelf, count(*) FROM records WHERE trashed = 0 AND shelf NOT IN {INTERNAL} GROUP BY shelf"
        pictures = read.select("SELECT count(*) FROM pictures")[0][0]
        return BackupContents(
            settings.name if settings else "", dict(read.select(sql)), pictures, Journal(read).history(5)
        )


def _holds(backup: Backup, state: object) -> bool:
    try:
        with closing(file.connect(backup.path)) as connection:
            return file.state(connection) == state
    except sqlite3.Error:
        return False


def take(path: Path, reason: str, place: Path | None = None, progress: Progress = ignore_progress) -> Backup:
    """Make a backup, from any thread or process. A routine one is skipped if the newest already holds the same."""
    file.check_format(path)
    place = place or backup_files.first_place()
    with file.translate_errors(path), closing(file.connect(path)) as source:
        owner = backup_owners.claim_backups(path, file.birth(source))
        earlier = _thinnable(owner, place)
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
        target = backup_files.next_path(path, owner.key, place, reason, owner.backups())
        copying.copy(source, path, target, progress)
    _thin(owner, target.parent)
    if not (made := backup_files.described(target)):
        raise FileError(f"The backup in “{target.parent}” vanished as soon as it was made.")
    return made


def _thinnable(owner: Owner, place: Path) -> list[Backup]:
    """List the backups in a place, without the inherited, whose own file may yet turn up."""
    return [backup for backup in backup_files.list_backups([owner.key]) if backup.path.parent.parent == place]


def _thin(owner: Owner, folder: Path) -> None:
    """Delete surplus backups.

    Call it only after a new one is verified, so that a damaged file displaces nothing.
    """
    backups = [one for one in _thinnable(owner, folder.parent) if one.path.name not in owner.note.ahead]
    kept = thinning.kept([(one.at, one.size) for one in backups], {one.at: one.number for one in backups})
    # The last of each of these is the only way back from what came after it.
    for reason in ("upgrade", "import", "displaced"):
        kept.update([backup.at for backup in backups if backup.reason == reason][:1])
    with suppress(OSError):
        for backup in backups:
            if backup.at not in kept:
                backup.path.unlink()
        for draft in folder.glob(f".*{UNFINISHED}"):
            if time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()


def remove_earlier(keys: list[str], place: Path) -> None:
    """Leave only the newest backup of these folders in a place. Unfinished ones go too."""
    for backup in [one for one in backup_files.list_backups(keys) if one.path.parent.parent == place][1:]:
        backup.path.unlink()
    for key in keys:
        for draft in backup_files.matching(place, f"* {key}/.*{UNFINISHED}"):
            draft.unlink()
