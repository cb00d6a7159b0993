"""The difference between two states of a record, small enough to keep for ever."""

from typing import Any

import msgspec

from pantheon_desktop.model.records import Record
from pantheon_desktop.store import patches

Parts = dict[str, Any]
Texts = dict[str, str]  # each part as JSON, but the body as it is
# A part's key, then its old and new value as JSON, or the halves of a patch; None where it is absent.
Change = tuple[str, str | None, str | None]
FIELD = "field:"
LONG = 120  # characters of JSON, from which a value may be kept as a patch
_ALWAYS_WHOLE = ("name", "aliases")  # Purge and salvage read these from the journal.


class Mismatch(Exception):
    """The record is no longer as the change left it."""

    def __init__(self, record: str, key: str) -> None:
        self.record, self.key = record, key


def encode(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


def to_parts(record: Record | None) -> Parts:
    if record is None:
        return {}
    parts = msgspec.structs.asdict(record)
    del parts["id"], parts["fields"]
    return {k: v for k, v in parts.items() if v} | {FIELD + k: v for k, v in record.fields.items()}


def from_parts(record_id: str, parts: Parts) -> Record | None:
    if not parts:
        return None
    if "kind" not in parts:
        raise Mismatch(record_id, next(iter(parts)))
    fields = {k.removeprefix(FIELD): v for k, v in parts.items() if k.startswith(FIELD)}
    return msgspec.convert({**parts, "id": record_id, "fields": fields}, Record)


def to_text(key: str, parts: Parts) -> str:
    """Return a part as the journal compares it: empty where it is absent."""
    if key not in parts:
        return ""
    return str(parts[key]) if key == "body" else encode(parts[key])


def to_texts(record: Record | None) -> Texts:
    parts = to_parts(record)
    return {key: to_text(key, parts) for key in parts}


def set_text(parts: Parts, key: str, text: str) -> None:
    if not text:
        parts.pop(key, None)
    else:
        parts[key] = text if key == "body" else msgspec.json.decode(text)


def from_texts(record_id: str, texts: Texts) -> Record | None:
    parts: Parts = {}
    for key, text in texts.items():
        set_text(parts, key, text)
    return from_parts(record_id, parts)


def is_own_part(key: str) -> bool:
    """Return whether it is one of the short parts that every record has, and not its body or a field."""
    return key != "body" and not key.startswith(FIELD)


def is_patch(key: str, stored: str | None) -> bool:
    return key == "body" or (stored or "").startswith(patches.PREFIX)


def change_between(key: str, was: str, now: str) -> Change:
    """Keep only the stretches that changed, wherever that is shorter than both values."""
    if is_patch(key, was) or is_patch(key, now):  # A value that looks like a patch cannot be kept whole.
        return key, *patches.make(was, now)
    if was and now and max(len(was), len(now)) >= LONG and key not in _ALWAYS_WHOLE:
        old, new = patches.make(was, now)
        if len(old) + len(new) < len(was) + len(now):
            return key, old, new
    return key, was or None, now or None


def difference(old: Record | None, new: Record | None) -> list[Change]:
    before, after = to_parts(old), to_parts(new)
    touched = (key for key in before | after if before.get(key, ...) is not after.get(key, ...))
    pairs = ((key, to_text(key, before), to_text(key, after)) for key in touched)
    return [change_between(key, was, now) for key, was, now in pairs if was != now]


def apply_to_text(record_id: str, text: str, change: Change, backwards: bool) -> str:
    """Apply one change to one part. Raise Mismatch unless the part is as the change expects."""
    key, old, new = change
    expected, wanted = (new, old) if backwards else (old, new)
    if not is_patch(key, expected):
        if text != (expected or ""):
            raise Mismatch(record_id, key)
        return wanted or ""
    present = patches.read(expected or "")
    if patches.checksum(text) != present.checksum:
        raise Mismatch(record_id, key)
    return patches.apply(text, present, patches.read(wanted or ""))


def apply(record_id: str, record: Record | None, changes: list[Change], backwards: bool) -> Record | None:
    parts = to_parts(record)
    for change in changes:
        key = change[0]
        set_text(parts, key, apply_to_text(record_id, to_text(key, parts), change, backwards))
    return from_parts(record_id, parts)
