"""Where backups lie, and what their names say.

In each place, a campaign's folder ends in its key: a tag for its file, then one for the moment that it began.
"""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from pantheon_desktop.model.folders import data_folder
from pantheon_desktop.store.file import BACKUP_SUFFIX

_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(
    rf"(.*) (\d{{4}}-\d\d-\d\d \d\d\.\d\d\.\d\d) UTC (\w+)(?: (\d+))?{re.escape(BACKUP_SUFFIX)}", re.DOTALL
)


class Backup(Struct, frozen=True):
    """A backup file, as its name describes it."""

    path: Path
    name: str  # of the campaign's file
    at: datetime
    reason: str  # working, closing, import, upgrade, asked, purged, displaced
    size: int
    number: int = 0  # counts a campaign's backups, since the clock may have been wrong; 0 before format 3

    @property
    def key(self) -> str:
        return key_of(self.path.parent)


def first_place() -> Path:
    return data_folder() / "Backups"


def second_place_note() -> Path:
    return data_folder() / "second place.txt"


def second_place() -> Path | None:
    try:
        return Path(os.fsdecode(second_place_note().read_bytes()))
    except OSError:
        return None


def places() -> list[Path]:
    return [place for place in (first_place(), second_place()) if place]


def tag(value: object) -> str:
    """Return a short hash for use in a folder's name."""
    return hashlib.sha256(os.fsencode(str(value))).hexdigest()[:8]


def key_of(folder: Path) -> str:
    return folder.name.rpartition(" ")[2]


def described(path: Path) -> Backup | None:
    """Parse a backup's file name. Return None for any other file."""
    with suppress(OSError, ValueError):
        if match := _NAME.fullmatch(path.name):
            at = datetime.fromisoformat(match[2].replace(".", ":")).replace(tzinfo=UTC)
            return Backup(path, match[1], at, match[3], path.stat().st_size, int(match[4] or 0))
    return None


def matching(folder: Path, pattern: str) -> list[Path]:
    """List the paths that match, or none if the drive cannot be read."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def folders(key: str) -> list[Path]:
    """List a key's folders in every place. The key may be a glob pattern."""
    return [folder for place in places() for folder in matching(place, f"* {key}")]


def newest_first(backups: Iterable[Backup]) -> list[Backup]:
    """Order one campaign's backups."""
    return sorted(backups, key=lambda backup: (backup.number, backup.at), reverse=True)


def list_backups(keys: Iterable[str]) -> list[Backup]:
    """List the backups with these keys, newest first."""
    paths = (path for key in keys for folder in folders(key) for path in matching(folder, "*"))
    return newest_first(filter(None, map(described, paths)))


def next_path(path: Path, key: str, place: Path, reason: str, earlier: list[Backup]) -> Path:
    """Name the backup that follows `earlier`, which are the campaign's own in every place."""
    folder = next(iter(matching(place, f"* {key}")), place / f"{path.stem[:40]} {key}")
    here = [backup for backup in earlier if backup.path.parent.parent == place]
    number = max([1, *(backup.number for backup in earlier), *(backup.number + 1 for backup in here)])
    at, taken = datetime.now(UTC).replace(microsecond=0), {backup.at for backup in here}
    while at in taken:
        at += timedelta(seconds=1)
    return folder / f"{path.stem[:40]} {at:{_STAMP}} UTC {reason} {number}{BACKUP_SUFFIX}"
