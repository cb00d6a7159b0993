"""Telling the GM that a campaign's file has gone back in time. Every command loads this, so it stays light."""

from pathlib import Path

from pantheon_desktop.store.backups import backup_owners
from pantheon_desktop.store.backups.backup_files import Backup
from pantheon_desktop.store.backups.backup_owners import acknowledge_lost_work
from pantheon_desktop.store.file import BACKUP_SUFFIX

__all__ = ["acknowledge_lost_work", "explain", "lost_work", "when"]


def when(backup: Backup) -> str:
    local = backup.at.astimezone()
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}"


def lost_work(path: Path) -> Backup | None:
    """Find a backup with edits that the file lacks. It also notes where the file is now, if it was moved."""
    return None if path.suffix == BACKUP_SUFFIX else backup_owners.lost_work(path)


def explain(path: Path, backup: Backup) -> str:
    return (
        f"“{path.name}” lacks work that it once had: a sync tool may have put an older copy in its place. "
        f"That work is safe in the backup of {when(backup)}, which will be kept."
    )
