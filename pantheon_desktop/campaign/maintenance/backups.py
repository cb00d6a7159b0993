"""Making, finding and restoring backups. These work on paths, so that any thread or process may call them."""

import os
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from pantheon_desktop.campaign.campaign import SUFFIX, Campaign
from pantheon_desktop.campaign.maintenance.rollbacks import lost_work, when
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.folders import data_folder
from pantheon_desktop.model.kinds import SHELVES
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.model.whole_files import write_bytes
from pantheon_desktop.store import file
from pantheon_desktop.store.backups import backup_files, backup_owners, backups, copying
from pantheon_desktop.store.backups.backup_files import (
    Backup,
    described,
    first_place,
    newest_first,
    places,
    second_place,
    second_place_note,
)
from pantheon_desktop.store.backups.backups import BackupContents, contents
from pantheon_desktop.store.backups.lineage import birth_of
from pantheon_desktop.store.file import BACKUP_SUFFIX

__all__ = [
    "BACKUP_SUFFIX",
    "Backup",
    "BackupContents",
    "contents",
    "described",
    "first_place",
    "newest_first",
    "second_place",
    "when",
]

SECOND_FOLDER = "Pantheon Backups"
LOST_WORK = "Holds missing work"
REASONS = {
    "working": "While working",
    "closing": "On closing",
    "import": "Before an import",
    "upgrade": "Before an upgrade",
    "asked": "By hand",
    "purged": "After a purge",
    "displaced": "Yours, set aside",
}


def set_second_place(folder: Path | None) -> None:
    try:
        if folder is None:
            second_place_note().unlink(missing_ok=True)
            return
        place = folder.resolve() if folder.name == SECOND_FOLDER else folder.resolve() / SECOND_FOLDER
        if place.is_relative_to(data_folder()):
            raise UserError("The first backups are there already. Choose another drive, or a synced folder.")
        for made in (place, data_folder()):
            made.mkdir(parents=True, exist_ok=True)
        write_bytes(second_place_note(), os.fsencode(place))
    except OSError as error:
        raise FileError(f"Backups cannot be kept in “{folder}”: {error.strerror}.") from error


def is_reachable(place: Path) -> bool:
    return os.access(place, os.W_OK)


def back_up(
    path: Path, reason: str, progress: Progress = ignore_progress, place: Path | None = None
) -> Backup:
    """Make a verified backup, or raise a FileError that says why there is none."""
    return backups.take(path, reason, place, progress)


def back_up_to_second(path: Path, reason: str, place: Path) -> None:
    # The folder is never made here: on a drive that is not connected, it would land on this computer's own.
    if not is_reachable(place):
        raise FileError(f"“{place}” cannot be reached. Connect its drive, or choose another place.")
    backups.take(path, reason, place)


def back_up_everywhere(path: Path, reason: str, progress: Progress = ignore_progress) -> tuple[Backup, str]:
    """Back up to both places. Return the first place's backup, and the second place's error, if any."""
    made = back_up(path, reason, progress)
    try:
        if second := second_place():
            back_up_to_second(path, reason, second)
    except FileError as error:
        return made, str(error)
    return made, ""


def all_backups() -> list[Backup]:
    """List the backups of every campaign, newest first."""
    return sorted(backup_files.list_backups(["*"]), key=lambda backup: backup.at, reverse=True)


def of_file(path: Path) -> list[Backup]:
    """List the file's backups, newest first, with those made before it was moved or renamed."""
    return backup_owners.backups_of(path)


def follow(path: Path) -> None:
    """Tie its backups to the file where it is now. Call it before a purge removes the edits that prove them."""
    lost_work(path)


def inherited(path: Path) -> list[Backup]:
    """List the backups that the file took over from one that has gone. That one may only have been moved."""
    return backup_files.list_backups(backup_owners.owner_of(path, birth_of(path)).inherited)


def replace_all(path: Path, inherited_too: bool) -> str:
    """Make a new backup in each place, and remove the earlier ones there. Return the second place's error."""
    _, trouble = back_up_everywhere(path, "purged")
    owner = backup_owners.owner_of(path, birth_of(path))
    keys = [owner.key, *owner.inherited] if inherited_too else [owner.key]
    for place in places()[: 1 if trouble else 2]:
        backups.remove_earlier(keys, place)
    return trouble


def reasons(listed: list[Backup]) -> dict[Backup, str]:
    """Return why each backup was made, or is kept."""
    ahead = backup_owners.set_aside()
    return {
        one: LOST_WORK
        if one.path.name in ahead and one.reason != "displaced"
        else REASONS.get(one.reason, "")
        for one in listed
    }


def newest_good(path: Path) -> Backup | None:
    return next((backup for backup in of_file(path) if copying.is_sound(backup.path)), None)


def restore(backup: Path, target: Path, progress: Progress = ignore_progress) -> Path:
    """Restore a backup as a new file. Neither the backup nor any campaign is changed."""
    if target.suffix != SUFFIX:
        raise UserError(f"A campaign’s file name ends in {SUFFIX}.")
    file.check_format(backup)
    with file.translate_errors(backup), closing(file.connect(backup)) as source:
        copying.copy(source, backup, target, progress)
    return target


def as_backup(path: Path) -> Backup:
    """Describe any file that the GM offers as a backup, whatever it is called by now."""
    try:
        found = path.stat()
    except OSError:
        return Backup(path, path.stem, datetime.now(UTC), "", 0)
    return described(path) or Backup(
        path, path.stem, datetime.fromtimestamp(found.st_mtime, UTC), "", found.st_size
    )


def upgrade(path: Path) -> str:
    """Upgrade the file to the current format, and return a sentence for the GM."""
    with Campaign.open(path) as campaign:
        if not campaign.writable:
            return "The file is as an earlier version left it."
    return "The file has been brought up to date. The earlier one is kept in File ▸ Backups."


def in_numbers(held: BackupContents) -> str:
    """Summarise a backup, as in '16 records and 3 pictures'."""
    records = counted(sum(held.shelves.values()), "record")
    return f"{records} and {counted(held.pictures, 'picture')}" if held.pictures else records


def in_words(held: BackupContents) -> str:
    """Summarise a backup by shelf, as in '4 heroes, 12 notes and 3 pictures'."""
    parts = [
        counted(held.shelves[key], shelf.singular, shelf.title.lower())
        for key, shelf in SHELVES.items()
        if key in held.shelves and key != "draft"
    ]
    others = sum(count for key, count in held.shelves.items() if key not in SHELVES or key == "draft")
    if others:
        parts.append(counted(others, "other record"))
    if held.pictures:
        parts.append(counted(held.pictures, "picture"))
    return listed(parts, 30) or "no records"
