"""The files of a folder, a ZIP or a drop. No name in an archive reaches the disk, and nothing outside them is read."""

import os
import re
import shutil
import stat
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.report import ImportReport
from pantheon_desktop.model import attached_files
from pantheon_desktop.model.errors import UserError

MOST_FILES = 200_000
MOST_FOLDERS_DEEP = 40
MOST_MEGABYTES = 2_000  # of all that is read, once unpacked
MOST_ARCHIVES_DEEP = 3
DEEPEST_VALUE = 30
NOTES, GRIDS, BOOKS = ("md", "markdown"), ("csv", "tsv", "tab"), ("xlsx", "xlsm")
WORD, PAGES = ("docx", "docm", "dotx"), ("html", "htm", "xhtml", "mht", "mhtml")
NOTION_NAME = re.compile(r"(?P<name>(?:.* )?)(?P<id>[0-9a-f]{32})(?P<all>_all)?\.(?:md|html|csv)")
PICTURES = attached_files.PICTURES
MEGABYTES = {
    **dict.fromkeys((*NOTES, "txt"), 20),
    **dict.fromkeys((*GRIDS, *BOOKS, *PICTURES, *PAGES, "db"), 100),
    **dict.fromkeys(WORD, 300),
    "json": MOST_MEGABYTES,
}
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
# The only hidden files that are read: a vault's calendar and its maps' markers.
_PLUGIN_DATA = tuple(
    f".obsidian/plugins/{name}/data.json" for name in ("calendarium", "obsidian-leaflet-plugin")
)
_CODE_PAGES = [
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "mac_roman",
]
_CODE_PAGES += ["cp932", "gb18030", "cp949"]
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class SourceLocation(Struct, frozen=True):
    """Where something lies on this computer. It is empty for what was pasted."""

    root: str = ""  # the whole of its source: a folder of notes, or a spreadsheet
    place: str = ""  # its own file
    node: str = ""  # the disk's number for it, which a move keeps

    def part(self, title: str = "") -> "SourceLocation":
        """Make the file, or one sheet of it, a source by itself."""
        if not self.root:
            return self
        return SourceLocation(f"{self.place}#{title}", f"{self.place}#{title}", self.node)


class SourceFile(Struct, frozen=True, eq=False):
    """A file to import, on disk or in an archive. It is read only when needed."""

    origin: str  # the name of its folder or archive
    path: str  # within that, with "/"
    size: int
    load: Callable[[], bytes]
    location: SourceLocation = SourceLocation()
    alone: bool = False  # chosen by itself, without its folder
    prefix: str = ""  # tells it from a file with the same path in another source
    on_disk: tuple[str, ...] = ()  # its path, or its archive's and its name in that; to read it as a stream
    open_member: Callable[[], IO[bytes]] | None = None  # if it is in an archive

    @property
    def title(self) -> str:
        return self.prefix + self.path

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    @property
    def ending(self) -> str:
        return self.name.rpartition(".")[2].lower() if "." in self.name else ""

    @property
    def is_within_its_limit(self) -> bool:
        return self.size <= MEGABYTES.get(self.ending, 0) << 20

    def read(self, load: Callable[[], bytes] | None = None) -> bytes:
        """Return its bytes, or what `load` makes of them."""
        if not self.is_within_its_limit:
            most = MEGABYTES.get(self.ending, 0)
            raise UserError(f"It is larger than {most:,} MB, the limit for a file of its type.")
        try:
            return (load or self.load)()
        except OSError as error:
            raise UserError(f"It cannot be read: {error.strerror or error}.") from error
        except UNREADABLE as error:
            raise UserError("Its part of the archive is damaged, or needs a password.") from error

    def text(self) -> str:
        return decode(self.read())

    def lines(self) -> str:
        """Return its text, with every line ended as Pantheon ends them."""
        text = self.text()
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode(data: bytes) -> str:
    try:  # Guessing takes a millisecond or more for each file, which a vault cannot spare.
        if b"\0" not in data[:4]:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    from charset_normalizer import from_bytes

    matches = list(from_bytes(data, cp_isolation=_CODE_PAGES, threshold=0.5))
    if not matches:
        raise UserError("It is not text in any encoding that Pantheon knows. Save it as UTF-8.")
    # A few names are too little to tell "è" from "č" by, and Western Europe's is by far the likeliest.
    near = (m for m in matches if m.chaos <= matches[0].chaos and m.coherence + 0.1 >= matches[0].coherence)
    return str(next((m for m in near if "cp1252" in m.could_be_from_charset), matches[0])).removeprefix(
        "\ufeff"
    )


def check_depth(value: object) -> None:
    """Raise UserError if lists and dicts are nested too deeply."""
    level = [value]
    for _ in range(DEEPEST_VALUE):
        inner = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, list | dict)
        )
        if not (level := [item for items in inner for item in items]):
            return
    raise UserError(f"Its values are nested more than {DEEPEST_VALUE} deep.")


def _tidy(name: str) -> str:
    """Normalise a file's name.

    macOS writes accents apart from their letters, and a name on disk need not be text at all.
    """
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _CLUTTER


def _leads_to_plugin_data(path: str) -> bool:
    """Tell whether a path is a plugin's data file, or one of the hidden folders that hold it."""
    above, found, within = f"/{path}/".partition("/.obsidian/")
    is_near = bool(found) and not any(map(_is_clutter, above.split("/")))
    return is_near and any(f"{data}/".startswith(f".obsidian/{within}") for data in _PLUGIN_DATA)


def _too_deep(source: Path) -> UserError:
    return UserError(f"“{source.name}” has folders more than {MOST_FOLDERS_DEEP} deep. Nothing was imported.")


def _location(root: str, path: str, node: str) -> SourceLocation:
    return SourceLocation(root, f"{root}/{path}", node and f"{node}/{path}")


def _address(path: Path) -> str:
    return _tidy(path.as_posix()).rstrip("/") or "."


def _node(path: Path) -> str:
    about = path.stat()
    return f"{about.st_dev}:{about.st_ino}" if about.st_ino else ""


def _in_folder(root: Path, report: ImportReport) -> Iterator[SourceFile]:
    waiting, origin = [(str(root), "")], _tidy(root.resolve().name)
    address, node = _address(root.resolve()), _node(root)
    while waiting:
        folder, within = waiting.pop()
        if within.count("/") > MOST_FOLDERS_DEEP:
            raise _too_deep(root)
        try:
            with os.scandir(folder) as entries:
                found = [(entry, entry.stat(follow_symlinks=False)) for entry in entries]
        except OSError as error:
            report.skipped(within or origin, f"The folder cannot be read: {error.strerror}.")
            continue
        for entry, about in found:
            path = within + _tidy(entry.name)
            if (_is_clutter(entry.name) or "/.obsidian/" in f"/{within}") and not _leads_to_plugin_data(path):
                continue
            if (
                stat.S_ISDIR(about.st_mode) and not getattr(about, "st_reparse_tag", 0) & 1 << 29
            ):  # a junction
                waiting.append((entry.path, f"{path}/"))
            elif stat.S_ISREG(about.st_mode):
                yield SourceFile(
                    origin,
                    path,
                    about.st_size,
                    Path(entry.path).read_bytes,
                    _location(address, path, node),
                    on_disk=(str(Path(entry.path).absolute()),),
                )
            else:
                report.skipped(path, "It is a link to somewhere else, and only the folder itself is read.")


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & 0x800:  # Many programs write UTF-8 without saying so.
        try:
            name = name.encode("cp437").decode()
        except UnicodeError:
            return name
    return _tidy(name)


def _in_archive(
    path: Path, report: ImportReport, opened: ExitStack, inner: IO[bytes] | None = None
) -> Iterator[SourceFile]:
    """List an archive's files. For one that is `inner`, `path` is where unpacking the outer one would put it."""
    try:
        archive = opened.enter_context(zipfile.ZipFile(inner or path))
    except UNREADABLE as error:
        raise UserError(f"“{path.name}” is not a whole ZIP archive.") from error
    members, plugin_data = [], []
    for member in archive.infolist():
        name = _member_name(member)
        parts = [part for part in name.split("/") if part != "."]
        if len(parts) > MOST_FOLDERS_DEEP + 1:
            raise _too_deep(path)
        if (
            name.startswith("/")
            or ".." in parts
            or name[1:3] == ":/"
            or stat.S_ISLNK(member.external_attr >> 16)
        ):
            report.skipped(name, "It points outside the archive.")
        elif parts and parts[-1] and not any(map(_is_clutter, parts)):
            members.append((parts, member))
        elif name.endswith(_PLUGIN_DATA) and _leads_to_plugin_data("/".join(parts)):
            plugin_data.append((parts, member))
    tops = {parts[0] if parts[1:] else "" for parts, _ in members}
    top = tops.pop() if len(tops) == 1 else ""
    # An archive counts as the folder that unpacking it there would make.
    unpacked, node = (path, "") if inner else (path.resolve(), _node(path))
    unpacked = unpacked.with_suffix("")
    address = _address(unpacked if top == _tidy(path.stem) else unpacked / top)
    for parts, member in (*members, *plugin_data):
        within = "/".join(parts[1:] if parts[0] == top and parts[1:] else parts)
        load = partial(archive.read, member)
        yield SourceFile(
            top or _tidy(path.stem),
            within,
            member.file_size,
            load,
            _location(address, within, node),
            on_disk=() if inner else (str(path.absolute()), member.filename),
            open_member=partial(archive.open, member),
        )


def _in_inner_archive(file: SourceFile, report: ImportReport, opened: ExitStack) -> Iterator[SourceFile]:
    try:
        if not file.open_member:
            yield from _in_archive(Path(file.on_disk[0]), report, opened)
            return
        # A packed stream can go back only by starting again, so a nameless copy is read instead.
        copy = opened.enter_context(tempfile.SpooledTemporaryFile(50 << 20))  # noqa: SIM115
        with file.open_member() as stream:
            shutil.copyfileobj(stream, copy)
        yield from _in_archive(Path(file.location.place), report, opened, copy)
    except UserError as error:
        report.skipped(file.path, str(error))
    except (OSError, *UNREADABLE):
        report.skipped(file.path, "It is an archive that is damaged, or needs a password.")


def _with_inner_files(
    files: Iterator[SourceFile], report: ImportReport, opened: ExitStack, depth: int = 1
) -> Iterator[tuple[SourceFile, bool]]:
    """Yield each file, and whether it is an archive that is about to be opened. A vault's are only attached."""
    archives, has_notes = list[SourceFile](), False
    for file in files:
        has_notes |= file.ending in NOTES
        if file.ending == "zip" and depth < MOST_ARCHIVES_DEEP and len(archives) < MOST_FILES:
            archives.append(file)
        else:
            yield file, False
    for file in archives:
        yield file, not has_notes
        if not has_notes:
            yield from _with_inner_files(_in_inner_archive(file, report, opened), report, opened, depth + 1)


def _files(source: Path, report: ImportReport, opened: ExitStack) -> Iterator[SourceFile]:
    try:
        if stat.S_ISDIR((about := source.stat()).st_mode):
            yield from _in_folder(source, report)
        elif not stat.S_ISREG(about.st_mode):
            raise UserError(f"“{source}” is neither a file nor a folder.")
        elif source.suffix.lower() == ".zip":
            yield from _in_archive(source, report, opened)
        else:
            folder, name = source.resolve().parent, _tidy(source.name)
            location = replace(_location(_address(folder), name, ""), node=_node(source))
            yield SourceFile(
                _tidy(folder.name),
                name,
                about.st_size,
                source.read_bytes,
                location,
                alone=True,
                on_disk=(str(source.absolute()),),
            )
    except OSError as error:
        raise UserError(f"“{source}” cannot be read: {error.strerror or error}.") from error


def list_files(sources: list[Path], report: ImportReport, opened: ExitStack) -> list[SourceFile]:
    """List the files in these folders, archives and files. Archives stay open until `opened` closes."""
    files: list[SourceFile] = []
    size = count = 0
    for source in dict.fromkeys(sources):
        found = []
        try:
            for file, is_opened in _with_inner_files(_files(source, report, opened), report, opened):
                if not is_opened:
                    found.append(file)
                count += 1
                size += file.size if is_opened or file.is_within_its_limit else 0
                if count > MOST_FILES or size > MOST_MEGABYTES << 20:
                    break
        except UserError as error:
            if len(sources) == 1:
                raise
            report.skipped(_tidy(source.name), str(error))
            continue
        files += sorted(found, key=lambda file: file.path)
        if count > MOST_FILES or size > MOST_MEGABYTES << 20:
            raise UserError(
                f"One import takes at most {MOST_FILES:,} files and {MOST_MEGABYTES:,} MB, and “{source.name}” "
                "goes beyond that. Import it a folder at a time."
            )
    return _with_unique_titles(files)


def _with_unique_titles(files: list[SourceFile]) -> list[SourceFile]:
    """Take once a file that was chosen twice, and name by their folders those that have the same path."""
    once: dict[str, SourceFile] = {}
    for file in sorted(files, key=lambda file: -file.path.count("/")):
        once.setdefault(file.location.place, file)
    files = [file for file in files if once[file.location.place] is file]
    roots: dict[str, list[str]] = {}
    for file in files:
        roots.setdefault(file.path.casefold(), []).append(file.location.root)

    def with_prefix(file: SourceFile) -> SourceFile:
        others = set(roots[file.path.casefold()]) - {file.location.root}
        if not others:
            return file
        folders = file.location.root.split("/")
        endings = ("/".join(folders[-depth:]) for depth in range(1, len(folders)))
        own = (ending for ending in endings if not any(other.endswith(f"/{ending}") for other in others))
        return replace(file, prefix=f"{next(own, file.origin)}/")

    return [*map(with_prefix, files)]
