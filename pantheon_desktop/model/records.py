"""The record, in which everything in a campaign is stored, and typed access to its fields."""

import re
from collections.abc import Iterator, Mapping
from os import urandom
from typing import Any, Protocol, TypeGuard

from msgspec import Struct
from msgspec.structs import replace

Fields = dict[str, Any]

UNCLAIMED = "Unclaimed"  # the player of a hero whom nobody has taken yet
GM_ONLY_TAG = "gm-only"  # A record that has it is shared only by itself, never among several.
SHORT_ID_LENGTH = 10
_ID = re.compile(r"[0-9a-f]{24}")


def new_id() -> str:
    return urandom(12).hex()


def is_id(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


class Record(Struct, frozen=True):
    """One character, place, note or other thing in a campaign. Its sheet defines its fields."""

    id: str
    kind: str
    sheet: str
    name: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    parent: str | None = None
    fields: Fields = {}
    body: str = ""
    shared: bool = False
    trashed: bool = False

    @property
    def title(self) -> str:
        return self.name or f"Unnamed {self.kind}"

    @property
    def short_id(self) -> str:
        return self.id[:SHORT_ID_LENGTH]

    @property
    def shelf(self) -> str:
        """Return where the record is listed: its kind, except that player characters stand apart."""
        if self.kind != "character" or not self.fields.get("player"):
            return self.kind
        return "party" if str(self.fields.get("status", "active")).lower() == "active" else "former"

    def with_fields(self, changes: Mapping[str, Any]) -> "Record":
        """Return a copy with these fields changed. None removes a field; 0 and False are values."""
        merged = {**self.fields, **changes}
        return replace(self, fields={key: value for key, value in merged.items() if value is not None})


class RecordSummary(Struct, frozen=True):
    """Just enough of a record to list it."""

    id: str
    kind: str
    name: str
    shared: bool

    @property
    def title(self) -> str:
        return self.name or f"Unnamed {self.kind}"


class FileContents(Protocol):
    """The stored contents of an attached file."""

    size: int

    def parts(self) -> Iterator[bytes]: ...


class RecordReader(Protocol):
    """Read access to records and their pictures."""

    def get(self, record_id: str) -> Record | None: ...

    def former_names(self, record_id: str) -> set[str]: ...

    def fogged_maps(self, digest: str) -> list[Record]: ...

    def thumbnail(self, digest: str) -> bytes | None: ...

    def picture(self, digest: str) -> tuple[bytes, bytes] | None: ...

    def open_file(self, digest: str) -> FileContents | None: ...


def int_field(fields: Mapping[str, Any], key: str, default: int = 0) -> int:
    """Return a field as a whole number, or the default if it holds anything else."""
    value = fields.get(key)
    return value if type(value) is int else default


def rows_field(fields: Mapping[str, Any], key: str) -> list[Fields]:
    """Return the rows of a table field, skipping whatever is not a row."""
    return as_rows(fields.get(key))


def as_rows(value: object) -> list[Fields]:
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def words_field(fields: Mapping[str, Any], key: str) -> list[str]:
    """Return the strings in a list field, skipping whatever is not a string."""
    value = fields.get(key)
    return [word for word in value if isinstance(word, str)] if isinstance(value, list) else []
