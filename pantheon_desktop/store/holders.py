"""Reading a few fields of many records, without their texts."""

from collections.abc import Callable, Iterable

import msgspec

from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import Entry, Record
from pantheon_desktop.store import index
from pantheon_desktop.store.file import explained
from pantheon_desktop.store.queries import Queries

_ANY = "(SELECT value FROM json_each(?))"
_UNREAL = (*INTERNAL, "template", "draft")
_undecoded = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def _json(values: Iterable[str]) -> str:
    return msgspec.json.encode(list(values)).decode()


def entries(read: Queries, ids: Iterable[str]) -> dict[str, Entry]:
    """Those that are not gone or in the trash."""
    sql = f"SELECT id, kind, name, shared FROM records WHERE id IN {_ANY} AND NOT trashed"
    return {row[0]: Entry(row[0], row[1], row[2], bool(row[3])) for row in read.select(sql, _json(ids))}


def near(read: Queries, ids: Iterable[str], keys_of: Callable[[str], Iterable[str]]) -> list[Record]:
    """These records and all that refer to one of them, each with only the fields that `keys_of` its sheet names."""
    ids = list(ids)
    sql = f"""SELECT id, kind, sheet, name, shared, fields FROM records WHERE NOT trashed AND +kind NOT IN {_UNREAL}
              AND id IN (SELECT source FROM links WHERE target IN {_ANY} UNION SELECT value FROM json_each(?))
              ORDER BY sort_key, number"""
    found, keys = [], dict[str, list[str]]()
    with explained(read.path):
        for key, kind, sheet, name, shared, text in read.select(
            sql, _json(map(index.by_reference, ids)), _json(ids)
        ):
            if sheet not in keys:
                keys[sheet] = list(keys_of(sheet))
            raw = _undecoded(text) if keys[sheet] else {}
            if fields := {field: msgspec.json.decode(raw[field]) for field in keys[sheet] if field in raw}:
                found.append(Record(key, kind, sheet, name, fields=fields, shared=bool(shared)))
    return found
