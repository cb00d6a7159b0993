"""Whether one campaign file carries on from another, told by the times of their edits."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from pantheon_desktop.model.errors import FileError
from pantheon_desktop.store import file

_EDIT = "SELECT id, at, label FROM edits WHERE id <= ? ORDER BY id DESC LIMIT 1"
_SAME_STEP = 0.01  # seconds; a typing step's time creeps on by far less as it grows
_Edit = tuple[int, float, str]


def birth_of(path: Path) -> object:
    """Return when the campaign began, or None for a file that is gone or cannot be read."""
    with suppress(FileError):
        file.check_format(path)
        with file.translate_errors(path), closing(file.connect(path)) as connection:
            return file.birth(connection)
    return None


def continues(path: Path, backup: Path) -> bool | None:
    """Return whether the file has every edit that the backup has. None if damage or a purge hides the answer."""
    try:
        is_old = file.check_format(backup) < 3
        file.check_format(path)
        with closing(file.connect(path)) as ours, closing(file.connect(backup)) as theirs:
            last = theirs.execute(_EDIT, [2**62]).fetchone()
            if ours.execute(_EDIT, [2**62]).fetchone()[0] < last[0]:
                return False
            own = ours.execute(_EDIT, [last[0]]).fetchone()
            if own[0] == last[0]:
                return _is_same(own, last, is_old)
            other = theirs.execute(_EDIT, [own[0]]).fetchone()
            return False if other[0] == own[0] and not _is_same(own, other, is_old) else None
    except (FileError, sqlite3.Error, TypeError):
        return None


def _is_same(own: _Edit, theirs: _Edit, is_old: bool) -> bool:
    later_by = own[1] - theirs[1]
    if is_old and own[2] == theirs[2]:  # Before format 3, a typing step took the time of its last key.
        return 0 <= later_by < 600
    return 0 <= later_by < _SAME_STEP
