"""Where an export goes. It appears whole or not at all, and replaces nothing but an untouched earlier export."""

import hashlib
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

from pantheon_desktop.exchange.contents import Files
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.outputs import spare_databases

MANIFEST = ".pantheon-export"  # a checksum for each file that was written


def _sum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _visible(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if not entry.name.startswith(".")]


def _is_only_an_export(folder: Path) -> bool:
    waiting, manifest = _visible(folder), folder / MANIFEST
    written = set(manifest.read_bytes().decode(errors="replace").split()) if manifest.is_file() else set()
    while waiting and written:
        if (entry := waiting.pop()).is_symlink():
            return False
        if entry.is_dir():
            waiting += (inner for inner in entry.iterdir() if inner.name != ".DS_Store")
        elif not entry.is_file() or _sum(entry.read_bytes()) not in written:
            return False
    return not waiting


def _check(out: Path, one_file: bool) -> None:
    if out.is_dir():
        if one_file:
            raise UserError(f"“{out}” is a folder, and this export is one file. Give it a name of its own.")
        if not _is_only_an_export(out):
            raise UserError(
                f"The folder “{out}” holds files that no export wrote, or that have been edited since. "
                "Choose a new or empty one."
            )
    elif out.exists():
        if not out.is_file() or not (one_file or out.suffix.lower() == ".zip"):
            raise UserError(f"“{out}” exists already, and is not a folder. Choose another name.")
        spare_databases(out, "the export")


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _draft_of(out: Path) -> Path:
    return out.absolute().parent / f".{out.absolute().name[:60]}.pantheon-part"


def discard_draft(out: Path) -> None:
    """Also for whoever cancels an export."""
    with suppress(OSError):
        _remove(_draft_of(out))


def _write_folder(folder: Path, files: Files) -> None:
    folder.mkdir()
    sums = set()
    for name, data in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        sums.add(_sum(data))
    (folder / MANIFEST).write_bytes("\n".join(sorted(sums)).encode())


def save(out: Path, files: Files, one_file: bool) -> None:
    """Many files make a folder, or an archive if the name ends in .zip."""
    draft = _draft_of(out)
    try:
        _check(out, one_file)
        discard_draft(out)
        if one_file:
            draft.write_bytes(next(files)[1])
        elif out.suffix.lower() == ".zip" and not out.is_dir():
            with zipfile.ZipFile(draft, "w") as archive:
                for name, data in files:
                    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # undated
        else:
            _write_folder(draft, files)
        if out.is_dir():  # Obsidian's and git's own folders stay. A page that has been hidden since must go.
            for old in _visible(out):
                _remove(old)
            for made in list(draft.iterdir()):
                shutil.move(made, out / made.name)
        else:
            draft.replace(out)
    except OSError as error:
        raise UserError(f"“{out}” cannot be written: {error.strerror or error}.") from error
    finally:
        discard_draft(out)
