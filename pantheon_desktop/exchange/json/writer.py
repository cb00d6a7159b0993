"""A whole campaign as one JSON document. docs/json.md describes it."""

from typing import Any

import msgspec
from msgspec import Struct

from pantheon_desktop.exchange.pipeline.output.export_contents import ExportContents, Files
from pantheon_desktop.model.records import Record

FORMAT, VERSION = "pantheon-campaign", 1
SETUP_FILE = "Campaign.json"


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
    has_factions: bool = False  # Without them, a team is a word on each member.


def _document(contents: ExportContents, records: list[Record], log: list[ExportedLogEntry]) -> bytes:
    pictures = dict(contents.pictures(records))
    encoded = msgspec.json.encode(
        JsonDocument(FORMAT, VERSION, records, log, pictures, True), order="deterministic"
    )
    return msgspec.json.format(encoded, indent=1) + b"\n"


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
