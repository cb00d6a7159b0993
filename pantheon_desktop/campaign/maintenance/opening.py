"""What must be known of a file before it is opened. The window loads this at every start."""

from pathlib import Path

from pantheon_desktop.model.errors import FileError
from pantheon_desktop.store import file
from pantheon_desktop.store.file import BACKUP_SUFFIX

__all__ = ["BACKUP_SUFFIX", "is_slow_to_upgrade"]

QUICK_BYTES = 4 * 2**20


def is_slow_to_upgrade(path: Path) -> bool:
    """Return whether opening it means a backup and a migration that are long enough to be noticed."""
    try:
        is_older = file.check_format(path) < file.FORMAT_VERSION
    except FileError:
        return False
    return is_older and file.is_writable(path) and path.stat().st_size > QUICK_BYTES
