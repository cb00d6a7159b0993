"""Reading a few fields of many records, without their texts."""

from collections.abc import Callable, Iterable

import msgspec

from pantheon_desktop.model.clocks import CLOCKS
from pantheon_desktop.model.former_kinds import FORMER_KINDS
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import Record, RecordSummary
from pantheon_desktop.store import index
from pantheon_desktop.store.file import translate_errors
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.reader import ANY, as_list

KeysOf = Callable[[str], Iterable[str]]

_UNREAL = (*INTERNAL, "template", "draft")
_undecoded = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def summaries(read: Queries, ids: Iterable[str]) -> dict[str, RecordSummary]:
    """Return summaries by id, leaving out records that are gone or in the trash."""
    sql = f"SELECT id, kind, name, shared FROM records WHERE id IN {ANY} AND NOT trashed"
    return {
        row[0]: RecordSummary(row[0], row[1], row[2], bool(row[3])) for row in read.select(sql, as_list(ids))
    }


def _partial_records(
    read: Queries, keys_of: KeysOf, clause: str, *parameters: object, with_former: bool = False
) -> list[Record]:
    """Read records with only the fields that `keys_of` their sheet names. Those with none of them are left out.

    With `with_former`, one whose kind has changed is read whole, since a former sheet's fields may count too.
    """
    sql = (
        f"SELECT id, kind, sheet, name, shared, fields FROM records WHERE {clause} ORDER BY sort_key, number"
    )
    found, keys = [], dict[str, list[str]]()
    with translate_errors(read.path):
        for key, kind, sheet, name, shared, text in read.select(sql, *parameters):
            if sheet not in keys:
                keys[sheet] = list(keys_of(sheet))
            raw = _undecoded(text) if keys[sheet] else {}
            wanted = raw if with_former and FORMER_KINDS in raw else keys[sheet]
            if fields := {field: msgspec.json.decode(raw[field]) for field in wanted if field in raw}:
                found.append(Record(key, kind, sheet, name, fields=fields, shared=bool(shared)))
    return found


def near(read: Queries, ids: Iterable[str], keys_of: KeysOf) -> list[Record]:
    """Read these records, and all that refer to one of them."""
    ids = list(ids)
    clause = f"""NOT trashed AND +kind NOT IN {_UNREAL} AND id IN
                 (SELECT source FROM {index.FIELD_LINKS} WHERE target IN {ANY} UNION SELECT value FROM json_each(?))"""
    return _partial_records(
        read, keys_of, clause, as_list(map(index.by_reference, ids)), as_list(ids), with_former=True
    )


def ends_of_references(read: Queries, shelves: Iterable[str]) -> list[str]:
    """List the records on these shelves that refer to a record by its id, or are referred to so."""
    references = f"FROM {index.FIELD_LINKS} WHERE target > 'r:' AND target < 'r;'"
    sql = f"""SELECT id FROM records WHERE +trashed = 0 AND +shelf IN {ANY}
              AND id IN (SELECT source {references} UNION SELECT substr(target, 3) {references})"""
    return [row[0] for row in read.select(sql, as_list(shelves))]


def among(read: Queries, ids: Iterable[str], keys_of: KeysOf) -> list[Record]:
    return _partial_records(read, keys_of, f"id IN {ANY}", as_list(ids))


def on_shelf(read: Queries, shelf: str, keys_of: KeysOf) -> list[Record]:
    return _partial_records(read, keys_of, "trashed = 0 AND shelf = ?", shelf)


def with_clocks(read: Queries) -> list[Record]:
    """Read the records that have clocks, with that field alone."""
    clause = f"""+trashed = 0 AND +kind NOT IN {_UNREAL}
                 AND id IN (SELECT source FROM {index.FIELD_LINKS} WHERE target = ?)"""
    return _partial_records(read, lambda _: [CLOCKS], clause, index.HOLDS_CLOCKS)


def stored_keys(read: Queries, shelves: Iterable[str]) -> list[tuple[str, str]]:
    """List each sheet on these shelves with each key that a record of it has."""
    sql = f"SELECT DISTINCT sheet, key FROM records, json_each(fields) WHERE trashed = 0 AND shelf IN {ANY}"
    return read.select(sql, as_list(shelves))


def keys_on_sheet(read: Queries, sheet_id: str) -> set[tuple[str, bool]]:
    """Return each key that a record on this sheet has, with whether that record is shared."""
    rows = read.select("SELECT fields, shared FROM records WHERE sheet = ?", sheet_id)
    with translate_errors(read.path):
        return {(key, bool(shared)) for text, shared in rows for key in _undecoded(text)}


def cells(read: Queries, key: str, column: str) -> list[str]:
    """List the different texts in one column of a table that any record may have."""
    sql = """SELECT DISTINCT json_extract(row.value, ?) FROM records, json_each(fields, ?) AS row
             WHERE NOT trashed AND instr(fields, ?) AND row.type = 'object'"""
    found = read.select(sql, f'$."{column}"', f'$."{key}"', f'"{key}"')
    return [row[0] for row in found if isinstance(row[0], str)]
