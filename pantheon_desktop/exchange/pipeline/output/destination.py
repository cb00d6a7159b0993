"""Where an export goes. It replaces nothing but an earlier export that nobody has edited."""

import hashlib
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pantheon_desktop.exchange.pipeline.output.export_contents import Files
from pantheon_desktop.model import whole_files
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.folders import data_folder

MANIFEST = ".pantheon-export"  # in a folder: the checksum and name of each file that was written
EXPORT_LIST = "exports.txt"  # on this computer: the checksum of each export that is one file
_LITTER = (".ds_store", "desktop.ini", "thumbs.db")  # what file managers leave in a folder


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _lines(path: Path) -> set[str]:
    try:
        return set(path.read_text("utf-8", "replace").splitlines())
    except OSError:
        return set()


def _manifest_line(folder: Path, file: Path) -> str:
    return f"{_checksum(file)} {unicodedata.normalize('NFC', file.relative_to(folder).as_posix())}"


def _earlier_export(folder: Path) -> list[Path]:
    """List an earlier export's files, which all go since a page may have been hidden.

    Obsidian's and git's folders stay.
    """
    entries = [e for e in folder.iterdir() if not e.name.startswith(".") and e.name.lower() not in _LITTER]
    written, waiting = _lines(folder / MANIFEST), entries.copy()
    while waiting:
        entry = waiting.pop()
        if written and entry.is_dir() and not entry.is_symlink():
            waiting += (inner for inner in entry.iterdir() if inner.name.lower() not in _LITTER)
            continue
        line = _manifest_line(folder, entry) if written and entry.is_file() and not entry.is_symlink() else ""
        if not line or not {line, line[:16]} & written:  # The first manifests held no names.
            raise UserError(
                f"The folder “{folder}” holds files that no export wrote, or that have been edited since, "
                f"such as “{entry.relative_to(folder)}”. Choose a new or empty one."
            )
    return [*entries, *folder.glob(MANIFEST)]


def _spare_all_but_exports(path: Path) -> None:
    whole_files.refuse_databases(path)
    if path.stat().st_size and _checksum(path) not in _lines(data_folder() / EXPORT_LIST):
        raise UserError(
            f"“{path}” exists already. No export on this computer wrote it, or it has been edited since, "
            "so it was left as it is. Choose another name, or delete it first."
        )


def _remember_export(path: Path) -> None:
    """Record the export's checksum. If this fails, the export is merely never replaced."""
    with suppress(OSError):
        if (checksum := _checksum(path)) not in _lines(data_folder() / EXPORT_LIST):
            data_folder().mkdir(parents=True, exist_ok=True)
            with (data_folder() / EXPORT_LIST).open("a", encoding="utf-8") as listing:
                listing.write(f"{checksum}\n")


def _parts(data: bytes | Iterator[bytes]) -> Iterable[bytes]:
    return [data] if isinstance(data, bytes) else data


def _write(path: Path, data: bytes | Iterator[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(_parts(data))


def _save_folder(out: Path, files: Files) -> None:
    with whole_files.writing_folder(out, _earlier_export) as draft:
        lines = []
        for name, data in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            _write(draft / name, data)
            lines.append(_manifest_line(draft, draft / name))
        (draft / MANIFEST).write_bytes("\n".join(sorted(lines)).encode())


def save(out: Path, files: Files, one_file: bool) -> None:
    """Write an export. Many files make a folder, or an archive if the name ends in .zip."""
    if not one_file and (out.suffix.lower() != ".zip" or out.is_dir()):
        _save_folder(out, files)
        return
    whole_files.discard_drafts(out)
    with whole_files.writing(out, _spare_all_but_exports) as draft:
        if one_file:
            _write(draft, next(files)[1])
        else:
            with zipfile.ZipFile(draft, "w") as archive:
                for name, data in files:
                    entry = zipfile.ZipInfo(name)  # undated
                    entry.compress_type = zipfile.ZIP_DEFLATED
                    with archive.open(entry, "w") as member:
                        member.writelines(_parts(data))
        _remember_export(draft)
