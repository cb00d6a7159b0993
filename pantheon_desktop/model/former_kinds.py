"""What a record remembers of the kinds that it has been, so that changing back gives the same record."""

from typing import Any

import msgspec
from msgspec import Struct

from pantheon_desktop.model.records import Fields

FORMER_KINDS = "former_kinds"  # a field that no sheet has, and that is never shown


class FormerKind(Struct, frozen=True, omit_defaults=True):
    """How a record stood when it left a kind. It holds none of the record's values."""

    kind: str
    sheet: str
    was_usual_sheet: bool = True
    was_shared: bool = False
    public: dict[str, int] = {}  # a checksum of each value that its sheet showed, by its key
    hidden: tuple[str, ...] = ()  # the keys that had to be kept from players on the next sheet


class _History(Struct):
    kinds: list[FormerKind]


def former_kinds(fields: Fields) -> list[FormerKind]:
    """List the kinds that the record has been, the earliest first."""
    try:
        return msgspec.convert(fields[FORMER_KINDS], _History).kinds if FORMER_KINDS in fields else []
    except msgspec.ValidationError:
        return []


def stored(kinds: list[FormerKind]) -> Any:
    """Return the field's value. It is a mapping, since search and links look only into texts and lists."""
    return msgspec.json.decode(msgspec.json.encode(_History(kinds))) if kinds else None
