"""The one way to write a file or a folder: it appears whole or not at all, and what was there stays until then."""

import os
import shutil
import stat
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pantheon_desktop.model.errors import FileError

UNFINISHED = ".unfinished"  # how the name of every draft ends
_FOLDER_DRAFT = f".pantheon{UNFINISHED}"

Guard = Callable[[Path], None]  # raises a UserError if the file at this path must not be replaced


def is_database(path: Path) -> bool:
    """Tell by the name first: a campaign may be damaged, and closing an open one drops SQLite's locks."""
    if path.resolve().name.lower().endswith((".pantheon", ".pantheon-journal")):
        return True
    with path.open("rb") as existing:
        return existing.read(15) == b"SQLite format 3"


def refuse_databases(path: Path) -> None:
    """Guard a name that the GM chose. One slip in a save dialog must not cost a campaign."""
    if is_database(path):
        raise FileError(f"“{path.name}” is a campaign or another database. Give the new file its own name.")


def refuse_existing(path: Path) -> None:
    """Refuse to replace any file."""
    raise FileError(f"“{path}” already exists. Choose another name.")


def is_stream(path: Path) -> bool:
    """Tell whether `path` leads to a pipe or a device."""
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def _as_file_errors(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = (
            " It may be read-only, or open in another program." if isinstance(error, PermissionError) else ""
        )
        raise FileError(f"“{target}” cannot be written: {error.strerror or error}.{advice}") from error


def check_target(target: Path, guard: Guard = refuse_databases) -> None:
    """Raise a UserError now if `writing` would refuse `target`."""
    with _as_file_errors(target):
        if guard is refuse_existing and os.path.lexists(target):
            guard(target)
        if target.is_dir():
            raise FileError(f"“{target}” cannot be written: it is a folder. Give the file its own name.")
        with suppress(FileNotFoundError):
            if stat.S_ISREG(target.stat().st_mode):
                guard(target)
                target.open("r+b").close()  # Renaming would get round a read-only mark.


def _real(target: Path) -> Path:
    return Path(os.path.realpath(target))


def _draft_prefix(real: Path) -> str:
    return f".{zlib.crc32(os.fsencode(real.name)):08x}-"


def _draft_beside(real: Path) -> Path:
    return real.parent / f"{_draft_prefix(real)}{os.urandom(4).hex()}{UNFINISHED}"


def _copy_permissions(old: Path, new: Path) -> None:
    """Do what the drive allows: some have no owners or modes."""
    with suppress(OSError):
        found = old.stat()
        if hasattr(os, "chown"):
            for owner in ((-1, found.st_gid), (found.st_uid, -1)):
                with suppress(OSError):
                    os.chown(new, *owner)
        new.chmod(stat.S_IMODE(found.st_mode))


def _remove_folder(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except (
        PermissionError
    ):  # Windows deletes nothing read-only, and marks a folder so when it has its own icon.
        for entry in folder.rglob("*"):
            if not entry.is_symlink():
                entry.chmod(stat.S_IRWXU)
        shutil.rmtree(folder)


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir() and not path.is_symlink():
            _remove_folder(path)
        else:
            path.unlink()


@contextmanager
def writing(target: Path, guard: Guard = refuse_databases, mode: int = 0o666) -> Iterator[Path]:
    """Yield an empty temporary file to fill, which becomes `target` if the block ends without an error.

    A file that is there already is replaced only if `guard` allows it, and hands on its permissions. A new one
    gets `mode`, less the umask. A symbolic link, pipe or device is written through, and stays what it is.
    """
    check_target(target, guard)
    with _as_file_errors(target):
        if is_stream(target):
            with tempfile.TemporaryDirectory() as folder:
                (draft := Path(folder, "draft")).touch()
                yield draft
                with draft.open("rb") as written, target.open("wb") as stream:
                    shutil.copyfileobj(written, stream)
            return
        real = _real(target)
        draft = _draft_beside(real)
        draft.touch(0o600 if real.exists() else mode, exist_ok=False)
        try:
            yield draft
            _flush_to_disk(draft)
            check_target(target, guard)  # The work may have taken minutes.
            _copy_permissions(real, draft)
            draft.replace(real)
        finally:
            _remove(draft)


def _flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, fsync stops at the disk's cache.
            import fcntl

            with suppress(OSError):  # Network drives refuse it.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def write_bytes(target: Path, data: bytes, guard: Guard = refuse_databases) -> None:
    with writing(target, guard) as draft:
        draft.write_bytes(data)


@contextmanager
def writing_folder(target: Path, outgoing: Callable[[Path], list[Path]]) -> Iterator[Path]:
    """Yield an empty folder to fill, whose contents go into `target` if the block ends without an error.

    If `target` is there already, `outgoing` names the entries in it that are to go, or raises a UserError.
    The others stay, as does the folder itself.
    """
    with _as_file_errors(target):
        discard_drafts(target)
        real = _real(target)
        if not os.path.lexists(real):
            (draft := _draft_beside(real)).mkdir()
            try:
                yield draft
                draft.rename(real)
            finally:
                _remove(draft)
            return
        if not real.is_dir():
            raise FileError(f"“{target}” exists already, and is not a folder. Choose another name.")
        old_entries = outgoing(target)
        try:
            (new := real / _FOLDER_DRAFT / "new").mkdir(parents=True)
            yield new
            _swap(real, old_entries)
        finally:
            discard_drafts(target)


def _names(folder: Path) -> set[str]:
    return {entry.name for entry in folder.iterdir()}


def _swap(folder: Path, old_entries: list[Path]) -> None:
    """Move the old entries out and the new ones in. While the list `incoming` exists, this can be undone."""
    draft = folder / _FOLDER_DRAFT
    for made in (draft / "new").rglob("*"):
        _copy_permissions(folder / made.relative_to(draft / "new"), made)
    names = _names(draft / "new")
    (draft / "old").mkdir()
    (draft / "incoming").write_bytes(b"\0".join(map(os.fsencode, names)))
    for entry in old_entries:
        entry.rename(draft / "old" / entry.name)
    for name in names:
        if os.path.lexists(folder / name):
            refuse_existing(folder / name)
        (draft / "new" / name).rename(folder / name)
    (draft / "incoming").unlink()


def _undo_swap(folder: Path) -> None:
    draft = folder / _FOLDER_DRAFT
    if not (draft / "incoming").is_file():
        return
    incoming = set(map(os.fsdecode, (draft / "incoming").read_bytes().split(b"\0")))
    for name in (incoming & _names(folder)) - _names(draft / "new"):
        (folder / name).rename(draft / "new" / name)
    for name in _names(draft / "old"):
        if not os.path.lexists(folder / name):
            (draft / "old" / name).rename(folder / name)


def discard_drafts(target: Path) -> None:
    """Clear up after work on `target` that failed or was killed, and put back whatever it had moved aside."""
    real = _real(target)
    with suppress(OSError):
        _undo_swap(real)
        _remove(real / _FOLDER_DRAFT)
    with suppress(OSError):
        for draft in real.parent.glob(f"{_draft_prefix(real)}*{UNFINISHED}"):
            _remove(draft)
