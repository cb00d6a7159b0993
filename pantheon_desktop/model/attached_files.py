"""Attached files. Each is a record that names its contents by their hash, and lies inside its holder."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

from msgspec import Struct

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.records import Fields, Record, int_field

FILE = "file"
MOST_MEGABYTES = 1000
PART_BYTES = 3 * 2**18  # A multiple of three, so that each part is whole in base64.
PICTURES = ("png", "jpg", "jpeg", "webp", "gif", "bmp", "tif", "tiff", "avif", "svg")
_SOUNDS = ("mp3", "wav", "ogg", "oga", "opus", "flac", "m4a", "aac", "aiff", "wma", "mid")
_VIDEOS = ("mp4", "m4v", "mov", "webm", "mkv", "avi", "ogv")
_DOCUMENTS = ("pdf", "txt", "md", "docx", "xlsx", "pptx", "odt", "ods", "odp", "epub", "psd", "heic")
# These are named one by one, since no list of what can run is ever complete. An SVG can hold a script.
_INERT = {*PICTURES, *_SOUNDS, *_VIDEOS, *_DOCUMENTS} - {"svg"}
_DIGEST = re.compile(r"[0-9a-f]{64}")
_ENDING = re.compile(r"[0-9a-z_-]{1,20}")
_PAGE = re.compile(r"(?:^|&)page=([0-9]{1,6})")


class AttachedFile(Struct, frozen=True):
    """What a record says of its file."""

    digest: str
    ending: str
    size: int

    @property
    def fields(self) -> Fields:
        return {FILE: self.digest, "size": self.size} | ({"ending": self.ending} if self.ending else {})

    @property
    def could_run(self) -> bool:
        """Whether opening it might run a program, a macro or a script."""
        return self.ending not in _INERT

    @property
    def about(self) -> str:
        """Its type and size, as in "PDF · 12 MB"."""
        megabytes = self.size / 2**20
        size = f"{megabytes:,.{megabytes < 10:d}f} MB" if megabytes >= 1 else f"{-(-self.size // 1024)} KB"
        return f"{self.ending.upper() or 'File'} · {size}"

    def stem(self, name: str) -> str:
        """Return a name without this file's ending."""
        suffix = f".{self.ending}"
        return name[: -len(suffix)] if self.ending and name.lower().endswith(suffix) else name

    def file_name(self, stem: str) -> str:
        """Add the ending. Where there is none, the stem's own dots must not give it one."""
        return f"{stem}.{self.ending}" if self.ending else stem.replace(".", " ")


def ending_of(name: str) -> str:
    ending = name.rpartition(".")[2].lower() if "." in name else ""
    return ending if _ENDING.fullmatch(ending) else ""


def file_of(record: Record | None) -> AttachedFile | None:
    """Return the file that a record stands for, if it is an attached file."""
    if not record or record.kind != ATTACHED_FILE or not _DIGEST.fullmatch(str(record.fields.get(FILE))):
        return None
    ending = ending_of(f".{record.fields.get('ending', '')}")
    return AttachedFile(record.fields[FILE], ending, int_field(record.fields, "size"))


def digests_in(records: Iterable[Record]) -> set[str]:
    return {file.digest for record in records if (file := file_of(record))}


def parts_in(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, PART_BYTES), b"")


def check_size(name: str, size: int) -> None:
    if size > MOST_MEGABYTES << 20:
        raise UserError(f"“{name}” is larger than {MOST_MEGABYTES:,} MB, the limit for an attached file.")


def page_in(heading: str) -> int | None:
    """Return the page that a link such as `[[Book.pdf#page=12]]` leads to."""
    return int(found[1]) if (found := _PAGE.search(heading.strip().lower())) else None
