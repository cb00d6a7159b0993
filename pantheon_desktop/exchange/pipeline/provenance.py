"""What the campaign remembers of its imports: where each record came from, and a checksum of each part as it came.

It is one record, of kind `imports`, with a field for each imported record. It holds only digests, so no path or name.
"""

import hashlib
import re
import zlib
from functools import cache, cached_property, lru_cache

import msgspec
from msgspec import Struct

from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.model.kinds import IMPORTS_ID
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record, RecordReader

_SHORT_ID = re.compile(rb"\^[0-9a-f]{%d}(?=[\]|#\\])" % SHORT_ID_LENGTH)
_CARET = ord("^")  # `in` finds a number many times sooner than it does bytes.
_encode = msgspec.json.Encoder(order="deterministic").encode


class Provenance(Struct, array_like=True):
    """A record as one source gave it. Campaigns of format 2 hold only the first three of these."""

    origin: str  # the source's last name
    key: str  # the note's path in it, or the row's name
    sums: dict[str, str]
    source: str = ""  # the same for all records of one source, wherever that moves
    root: str = ""
    place: str = ""
    node: str = ""
    name: str = ""  # the record's, in the source
    content: str = ""  # a checksum of the note or row
    for_players: bool = False
    pictures: dict[str, str] = {}  # the start of each one's digest, by the token of its name
    kind: str = ""  # that the source suggested


@lru_cache(maxsize=1024)
def token(text: str) -> str:
    """Return a short digest, which is stored in place of a path or a name."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@cache
def part_key(key: str) -> str:
    """Hide a field's name, so that not even that is left behind when its record is purged."""
    return checksum(key)


def part_sum(value: object) -> str | None:
    """Sum a part without the ids that its links gain when a namesake arrives, which are no edit by the GM."""
    if value is None:
        return None
    data = _encode(value)
    return zlib.crc32(_SHORT_ID.sub(b"", data) if _CARET in data else data).to_bytes(4).hex()


def has_sum(value: object, remembered: str | None) -> bool:
    return part_sum(value) == remembered or (value is not None and checksum(value) == remembered)


def sums_of(parts: Parts) -> dict[str, str]:
    return {part_key(key): found for key, value in parts.items() if (found := part_sum(value))}


class ProvenanceIndex:
    """Reads the provenance of earlier imports, and collects that of this one."""

    def __init__(self, read: RecordReader) -> None:
        self._record = read.get(IMPORTS_ID) or Record(IMPORTS_ID, IMPORTS_ID, IMPORTS_ID)
        self._changed: dict[str, list[Provenance]] = {}

    @cached_property
    def provenances(self) -> dict[str, list[Provenance]]:
        """Each record's provenances by its id, as they were before this import."""
        found = {}
        for record_id, value in self._record.fields.items():
            if isinstance(value, list) and value:
                try:
                    listing = value if isinstance(value[0], list) else [value]
                    found[record_id] = msgspec.convert(listing, list[Provenance])
                except msgspec.ValidationError:
                    continue
        return found

    @cached_property
    def _by_place(self) -> dict[str, tuple[str, Provenance]]:
        return {m.place: (record_id, m) for record_id, listing in self.provenances.items() for m in listing}

    def sample_from(self, place: str) -> tuple[str, Provenance] | None:
        """Find one record that came from this place: its id, and how it came."""
        return self._by_place.get(token(place))

    def remember(self, record_id: str, new: Provenance, old: Provenance | None) -> None:
        if new != old:
            others = (
                provenance for provenance in self.provenances.get(record_id, ()) if provenance is not old
            )
            self._changed[record_id] = [*others, new]

    def updated(self) -> Record:
        """Return the `imports` record with this import's provenances in it."""
        return self._record.with_fields(msgspec.json.decode(msgspec.json.encode(self._changed)))
