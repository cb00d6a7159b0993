"""Making, finding and restoring backups. These work on paths, so that any thread or process may call them."""

from pathlib import Path

from pantheon_desktop.store import backups
from pantheon_desktop.store.backups import Backup
from pantheon_desktop.store.copying import Progress, quietly


def back_up(path: Path, reason: str, progress: Progress = quietly) -> Backup:
    """A verified backup of the campaign as it stands, or a FileError that says why there is none."""
    return backups.take(path, reason, progress=progress)
