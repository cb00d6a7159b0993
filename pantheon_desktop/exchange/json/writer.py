"""A whole campaign as one JSON document. docs/json.md describes it."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from pantheon_desktop.exchange.pipeline.output.export_contents import ExportContents, Files
from pantheon_desktop.model.attached_files import PART_BYTES, digests_in
from pantheon_desktop.model.records import Record

FORMAT, VERSION = "pantheon-campaign", 1
SHEETS_OF_FORMAT = 4
SETUP_FILE = "Campaign.json"
FILES_LINE = b' "files": {\n'


class ExportedLogEntry(Struct, frozen=True):
    """A log entry as it is exported."""

    topic: str
    text: str
    record: str | None = None
    other: str | None = None
    data: dict[str, Any] = {}
    shared: bool = False
    session: str | None = None


class JsonDocument(Struct, frozen=True):
    """The top level of an exported JSON file."""

    format: str
    version: int
    records: list[Record]
    log: list[ExportedLogEntry] = []
    pictures: dict[str, bytes] = {}
    files: dict[str, list[int | str]] = {}  # the parts of each, in base64
    has_factions: bool = False  # Without them, a team is a word on each member.
    sheets_of_format: int = 3  # the file format whose built-in sheets the records follow


def _pictures(contents: ExportContents, records: list[Record]) -> Iterator[bytes]:
    yield b' "pictures": {'
    for at, (digest, picture) in enumerate(contents.pictures(records)):
        yield b'%s\n  "%s": "' % (b"," if at else b"", digest.encode())
        for start in range(0, len(picture), PART_BYTES):
            yield b64encode(picture[start : start + PART_BYTES])
        yield b'"'
    yield b"\n },\n"


def _files(contents: ExportContents, records: list[Record]) -> Iterator[bytes]:
    """Write each part on a line of its own, by which an import finds it."""
    yield FILES_LINE
    separator = b""
    for digest in sorted(digests_in(records)):
        if file := contents.read.open_file(digest):
            yield b'%s  "%s": [' % (separator, digest.encode())
            for at, part in enumerate(file.parts()):
                yield b'%s\n   "%s"' % (b"," if at else b"", b64encode(part))
            yield b"\n  ]"
            separator = b",\n"
    yield b"\n }\n"


def _document(
    contents: ExportContents, records: list[Record], log: list[ExportedLogEntry]
) -> Iterator[bytes]:
    """Yield the document in pieces, so that only one picture is in memory at a time."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "records": records,
        "log": log,
        "has_factions": True,
        "sheets_of_format": SHEETS_OF_FORMAT,
    }
    encoded = msgspec.json.format(msgspec.json.encode(head, order="deterministic"), indent=1)
    yield encoded.removesuffix(b"\n}") + b",\n"
    yield from _pictures(contents, records)
    yield from _files(contents, records)
    yield b"}\n"


def write(contents: ExportContents) -> Files:
    log = [
        ExportedLogEntry(e.topic, e.text, e.record, e.other, e.data, e.shared, e.session)
        for e in contents.log
    ]
    yield SETUP_FILE, _document(contents, [*contents.setup, *contents.records, *contents.unlisted], log)


def setup_file(contents: ExportContents) -> Files:
    """Yield a file of what notes or tables cannot say: the calendar, house rules and the GM's own sheets."""
    if contents.setup:
        yield SETUP_FILE, _document(contents, contents.setup, [])
