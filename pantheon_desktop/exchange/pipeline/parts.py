"""A record as a flat set of parts, which is how imports compare records and tables lay them out."""

from typing import Any

from msgspec.structs import replace

from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field

# "@name", "@body" and so on, and the record's fields by their keys. None is an empty part.
Parts = dict[str, Any]
PARTS = {
    field.key: field
    for field in (
        Field("@name", label="Name"),
        Field("@body", "prose", "Text"),
        Field("@aliases", "words", "Aliases"),
        Field("@tags", "words", "Tags"),
        Field("@parent", "reference", "Inside"),
    )
}
_EMPTY: dict[str, Any] = {"name": "", "aliases": (), "tags": (), "parent": None, "body": ""}


def parts_of(record: Record) -> Parts:
    own = {
        f"@{key}": list(value) if isinstance(value, tuple) else value
        for key in _EMPTY
        if (value := getattr(record, key))
    }
    return {"@kind": [record.kind, record.sheet], **own, **record.fields}


def with_parts(record: Record, parts: Parts) -> Record:
    own = {key: parts[f"@{key}"] or empty for key, empty in _EMPTY.items() if f"@{key}" in parts}
    own |= {key: tuple(own[key]) for key in ("aliases", "tags") if key in own}
    own |= dict(zip(("kind", "sheet"), parts.get("@kind", ()), strict=False))
    return replace(record, **own).with_fields({k: v for k, v in parts.items() if not k.startswith("@")})
