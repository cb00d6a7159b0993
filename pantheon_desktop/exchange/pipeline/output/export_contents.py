"""What an export is made from. For players that is the filter's output, and nothing of the campaign itself."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

import msgspec
from msgspec import Struct
from pathvalidate import sanitize_filename

from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.progress import Progress
from pantheon_desktop.model.records import FileContents, Record, RecordSummary
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.svg import is_svg
from pantheon_desktop.model.text import name_key

Files = Iterator[tuple[str, bytes | Iterator[bytes]]]  # each with its path in the export; whole, or in parts
ORIGINALS = "Attached files/Originals"  # their folder in a vault
LONGEST_FILE_NAME = 120  # bytes
DIGEST = re.compile(r"\b[0-9a-f]{64}\b")
_encode = msgspec.json.Encoder(order="deterministic").encode
_LINK_SYNTAX = str.maketrans(dict.fromkeys('#^[]|/\\:%`"*?<>', " "))


class RecordSource(Protocol):
    """What an export reads records through: the campaign's reader, or the players' filtered copy."""

    def get(self, record_id: str) -> Record | None: ...

    def named(self, name: str) -> list[RecordSummary]: ...

    def resolve(self, link: Link) -> RecordSummary | None: ...

    def picture(self, digest: str) -> tuple[bytes, bytes] | None: ...

    def open_file(self, digest: str) -> FileContents | None: ...


class ExportContents(Struct, frozen=True):
    """The records to export, and all else that a format's writer may use."""

    records: list[Record]
    read: RecordSource
    folders: dict[str, str]  # the title of each kind
    for_players: bool
    progress: Progress
    # These are empty for players.
    setup: list[Record] = []  # the settings, with the calendar and house rules, and the GM's own sheets
    unlisted: list[Record] = []  # the trash and the fight
    log: list[LogEntry] = []
    choices: Callable[[Field], Sequence[str]] = lambda _: ()

    def records_with_progress(self) -> Iterator[Record]:
        """Yield the records, reporting progress."""
        for done, record in enumerate(self.records):
            if done % 100 == 0:
                self.progress(done, len(self.records))
            yield record

    def pictures(self, records: Sequence[Record]) -> Iterator[tuple[str, bytes]]:
        """Yield the digest and the bytes of each picture that the records use."""
        for digest in sorted(set(DIGEST.findall(msgspec.json.encode(records).decode()))):
            if found := self.read.picture(digest):
                yield digest, found[0]

    def folder(self, record: Record) -> str:
        return safe_name(self.folders.get(record.kind) or record.kind.capitalize())


def checksum(value: object) -> str:
    """Return a short checksum, which tells whether a value has changed since it was exported or imported."""
    return f"{zlib.crc32(_encode(value)):08x}"


def picture_ending(picture: bytes) -> str:
    if picture[8:12] == b"WEBP":
        return "webp"
    if picture[4:8] == b"ftyp":
        return "avif"
    if is_svg(picture):
        return "svg"
    return {b"\xff\xd8": "jpg", b"GI": "gif", b"BM": "bmp", b"II": "tif", b"MM": "tif"}.get(
        picture[:2], "png"
    )


def safe_name(name: str) -> str:
    """Return a name that every system takes for a file, and that Obsidian can link to."""
    plain = " ".join(unicodedata.normalize("NFC", name).translate(_LINK_SYNTAX).split()).lstrip(". ")
    short = plain.encode()[:LONGEST_FILE_NAME].decode(errors="ignore")
    safe = str(sanitize_filename(short, platform="universal")).strip(". ")
    return (f"{safe[:-3]} md".strip() if safe.lower().endswith(".md") else safe) or "Unnamed"


class FileNames:
    """Gives out each name once, whatever its letter case."""

    def __init__(self) -> None:
        self._used: dict[str, int] = {}

    def take(self, name: str) -> str:
        wanted = given = safe_name(name)
        while name_key(given) in self._used:
            self._used[name_key(wanted)] += 1
            given = f"{wanted} ({self._used[name_key(wanted)]})"
        self._used[name_key(given)] = 1
        return given
