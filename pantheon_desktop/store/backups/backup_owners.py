"""Which backups are a campaign file's own, through moves, copies and a sync tool's rollbacks.

Copies of a campaign are alike inside, so this computer keeps a note for each folder of backups: the path of the
file that owns it, and the number by which the drive knows that file, which a move keeps and a copy does not.
A move to another drive looks like a copy whose original has gone. Such a file only inherits the folder, and
gives it up if the original turns up.
"""

import os
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import msgspec
from msgspec import Struct

from pantheon_desktop.model.errors import FileError
from pantheon_desktop.model.folders import data_folder
from pantheon_desktop.model.permissions import can_reach
from pantheon_desktop.store.backups import backup_files
from pantheon_desktop.store.backups.backup_files import Backup, tag
from pantheon_desktop.store.backups.lineage import birth_of, continues

NEARBY_FOLDERS = 200


class OwnerNote(Struct):
    """This computer's note of which file owns a folder of backups."""

    path: bytes  # empty once another copy of the campaign has taken that path
    file_id: str
    inherited: list[str] = []  # the keys of other folders
    ahead: list[str] = []  # the names of backups with work that the file lost, which are never thinned
    untold: str = ""  # the one of those that the GM has yet to acknowledge


class Owner(Struct):
    """A campaign file, with the keys of the backup folders that it owns."""

    key: str
    note: OwnerNote
    inherited: list[str] = []  # those of the note's whose own file is still missing

    def backups(self) -> list[Backup]:
        """List the backups from every place, newest first."""
        return backup_files.list_backups([self.key, *self.inherited])


def _notes_folder() -> Path:
    return data_folder() / "Backup owners"


def _notes(pattern: str) -> dict[str, OwnerNote]:
    notes = {}
    for path in backup_files.matching(_notes_folder(), f"{pattern}.json"):
        with suppress(OSError, msgspec.DecodeError):
            notes[path.stem] = msgspec.json.decode(path.read_bytes(), type=OwnerNote)
    return notes


def _save(key: str, note: OwnerNote) -> None:
    from pantheon_desktop.model.whole_files import write_bytes

    with suppress(OSError):  # The write then says why it failed.
        _notes_folder().mkdir(parents=True, exist_ok=True)
    write_bytes(_notes_folder() / f"{key}.json", msgspec.json.encode(note))


def _file_id(path: Path) -> str:
    try:
        found = path.stat()
    except OSError:
        return ""
    return f"{found.st_dev}:{found.st_ino}" if found.st_ino else ""


def _path_in(note: OwnerNote) -> Path:
    return Path(os.fsdecode(note.path))


def _has_left(note: OwnerNote, birth: object, notes: dict[str, OwnerNote]) -> bool:
    """Return whether the note's path is empty now, or holds another campaign or another known copy."""
    path = _path_in(note)
    if not note.path or not can_reach(path):
        return True
    there = _file_id(path)
    if there and there != note.file_id and any(other.file_id == there for other in notes.values()):
        return True
    return birth_of(path) not in (birth, None)


def _continues(path: Path, key: str, note: OwnerNote | None) -> bool | None:
    ahead = note.ahead if note else []
    newest = next((one for one in backup_files.list_backups([key]) if one.path.name not in ahead), None)
    return continues(path, newest.path) if newest else None


def _is_nearby(path: Path, key: str, note: OwnerNote | None) -> bool:
    """Look around for the folder's own file, so that a copy that is opened first does not inherit from it."""
    folders = {path.parent, _path_in(note).parent} if note and note.path else {path.parent}
    # A Mac asks for permission before each of the home's folders is read.
    for above in (folders | {folder.parent for folder in folders}) - {Path.home()}:
        folders.update(islice(backup_files.matching(above, "*/"), NEARBY_FOLDERS), [above])
    others = (other for folder in folders for other in backup_files.matching(folder, "*.pantheon"))
    return any(
        other != path and (_file_id(other) == note.file_id if note else key.startswith(tag(other)))
        for other in others
    )


def _own_key(path: Path, birth: object, notes: dict[str, OwnerNote]) -> str:
    file_id, here = _file_id(path), os.fsencode(path)
    for key, note in notes.items():
        is_moved = file_id and note.file_id == file_id and note.path != here
        # A drive gives a deleted file's number to a new one, so the history must agree too.
        if is_moved and _has_left(note, birth, notes) and _continues(path, key, note) is not False:
            return key
    if noted := next((key for key, note in notes.items() if note.path == here), None):
        return noted
    keys = (f"{tag(f'{path} {tries}' if tries else path)}-{tag(birth)}" for tries in count())
    return next(key for key in keys if key not in notes)


def owner_of(path: Path, birth: object) -> Owner:
    """Work out what the file owns, and change nothing."""
    path, notes = path.resolve(), _notes(f"*-{tag(birth)}")
    key = _own_key(path, birth, notes)
    is_new = key not in notes
    note = notes.get(key) or OwnerNote(b"", "")
    note = msgspec.structs.replace(note, path=os.fsencode(path), file_id=_file_id(path))
    left = {other for other in notes.keys() - {key} if _has_left(notes[other], birth, notes)}
    present = notes.keys() - left - {key}
    claimed = {key, *note.inherited, *present, *(one for other in present for one in notes[other].inherited)}
    for other in sorted({*map(backup_files.key_of, backup_files.folders(f"*-{tag(birth)}"))} - claimed):
        theirs = notes.get(other)
        # A copy with a note of its own has been seen beside the other, so it is not that one, moved.
        if (is_new or not theirs) and _continues(path, other, theirs) and not _is_nearby(path, other, theirs):
            note.inherited = [*note.inherited, other, *(theirs.inherited if theirs else ())]
            note.ahead = [*note.ahead, *(theirs.ahead if theirs else ())]
    return Owner(key, note, sorted(set(note.inherited) - present - {key}))


def backups_of(path: Path) -> list[Backup]:
    """List a file's backups, newest first.

    A file that cannot say which campaign it is gets those of any at its path.
    """
    if birth := birth_of(path):
        return owner_of(path, birth).backups()
    path, notes = path.resolve(), _notes("*")
    keys = {key for key, note in notes.items() if note.path == os.fsencode(path)}
    keys |= {*map(backup_files.key_of, backup_files.folders(f"{tag(path)}-*"))} - notes.keys()
    if not keys and (file_id := _file_id(path)):
        keys = {
            key for key, note in notes.items() if note.file_id == file_id and not can_reach(_path_in(note))
        }
    inherited = {other for key in keys & notes.keys() for other in notes[key].inherited}
    keys |= {key for key in inherited if key not in notes or not can_reach(_path_in(notes[key]))}
    by_birth: dict[str, list[Backup]] = {}
    for backup in backup_files.list_backups(keys):
        by_birth.setdefault(backup.key.partition("-")[2], []).append(backup)
    campaigns = sorted(by_birth.values(), key=lambda own: own[0].at, reverse=True)
    return [backup for own in campaigns for backup in own]


def claim_backups(path: Path, birth: object) -> Owner:
    """Note that the file owns its backups, and set aside any with work that it has lost."""
    owner, notes = owner_of(path, birth), _notes(f"*-{tag(birth)}")
    backups, note = owner.backups(), owner.note
    for place in backup_files.places():
        here = (backup for backup in backups if backup.path.parent.parent == place)
        newest = next((backup for backup in here if birth_of(backup.path)), None)
        if newest and newest.path.name not in note.ahead and continues(path, newest.path) is False:
            is_known = any(one.path.name in note.ahead and one.number >= newest.number for one in backups)
            note.ahead = [*note.ahead, newest.path.name]
            if not is_known:
                note.untold = newest.path.name
    for key, other in notes.items():
        if key != owner.key and other.path == note.path:
            _save(key, msgspec.structs.replace(other, path=b""))
    if notes.get(owner.key) != note:
        _save(owner.key, note)
    return owner


def lost_work(path: Path) -> Backup | None:
    """Find the backup with work that the file has lost, unless the GM has acknowledged it."""
    birth = birth_of(path)
    if not birth or not backup_files.folders(f"*-{tag(birth)}"):
        return None
    with suppress(FileError):  # No backup can be made either, which is said when one is tried.
        owner = claim_backups(path, birth)
        if not owner.note.untold:
            return None
        for backup in owner.backups():
            if backup.path.name == owner.note.untold and not continues(path, backup.path):
                return backup
    return None


def acknowledge_lost_work(path: Path) -> None:
    if birth := birth_of(path):
        owner = owner_of(path, birth)
        _save(owner.key, msgspec.structs.replace(owner.note, untold=""))


def set_aside() -> set[str]:
    """Name every campaign's backups that hold work which its file lost."""
    return {name for note in _notes("*").values() for name in note.ahead}
