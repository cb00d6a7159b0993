"""The difference between two states of a record, small enough to keep for ever."""

import zlib
from typing import Any

import msgspec

from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import common_ends

Parts = dict[str, Any]
# A part's key, then its old and new value as JSON; None where it is absent.
Change = tuple[str, str | None, str | None]
FIELD = "field:"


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


def _splice(text: str, start: int, end: int) -> str:
    return encode([start, text[start : len(text) - end], zlib.crc32(text.encode())])


def difference(old: Record | None, new: Record | None) -> list[Change]:
    """A body is recorded as the stretch that changed, with a checksum of the whole."""
    before, after = to_parts(old), to_parts(new)
    changes: list[Change] = []
    for key in before | after:
        if key == "body":
            was, now = before.get(key, ""), after.get(key, "")
            if was != now:
                ends = common_ends(was, now)
                changes.append((key, _splice(was, *ends), _splice(now, *ends)))
            continue
        was, now = (encode(parts[key]) if key in parts else None for parts in (before, after))
        if was != now:
            changes.append((key, was, now))
    return changes


def apply(record_id: str, record: Record | None, changes: list[Change], backwards: bool) -> Record | None:
    parts = to_parts(record)
    for key, old, new in changes:
        expected, wanted = (new, old) if backwards else (old, new)
        if key == "body":
            assert expected and wanted
            body = parts.pop(key, "")
            start, removed, checksum = msgspec.json.decode(expected)
            if zlib.crc32(body.encode()) != checksum:
                raise Mismatch(record_id, key)
            if body := body[:start] + msgspec.json.decode(wanted)[1] + body[start + len(removed) :]:
                parts[key] = body
        elif (encode(parts[key]) if key in parts else None) != expected:
            raise Mismatch(record_id, key)
        elif wanted is None:
            del parts[key]
        else:
            parts[key] = msgspec.json.decode(wanted)
    return from_parts(record_id, parts)
