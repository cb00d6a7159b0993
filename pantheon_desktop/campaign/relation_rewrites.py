"""What becomes of pins and relations when records are merged or passed on."""

from collections.abc import Callable, Container

from pantheon_desktop.model.fog import FOG
from pantheon_desktop.model.maps import PINS
from pantheon_desktop.model.records import Fields, Record, as_rows, is_id, rows_field, words_field
from pantheon_desktop.model.regions import REGIONS
from pantheon_desktop.model.relations import (
    RELATIONS,
    columns_of,
    distinct_relations,
    own_relations,
    relation_fields,
)
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.values import SECRET_FIELDS, SECRET_ROW, secret_fields

LOOSE = {
    RELATIONS: "other",
    PINS: "record",
    REGIONS: "record",
}  # the tables that no sheet shows, and the column of their far end


def _tables(record: Record) -> dict[str, str]:
    sheet = load_sheet(record.sheet)
    declared = {field.key: columns_of(field)[0] for field in relation_fields(sheet) if field.type == "table"}
    return declared | {key: far for key, far in LOOSE.items() if key in sheet.fields}


def _rewritten(
    record: Record, tables: dict[str, str], change: Callable[[Fields, object], Fields | None]
) -> Record:
    return record.with_fields(
        {
            key: [new for row in table if (new := change(row, row.get(far)))] or None
            for key, far in tables.items()
            if (table := rows_field(record.fields, key))
        }
    )


def with_secret_fields(record: Record, keys: list[str]) -> Record:
    return record.with_fields({SECRET_FIELDS: sorted({*secret_fields(record.fields), *keys}) or None})


def with_references_hidden(record: Record, target_id: str) -> Record:
    """Return the record with all that points at the target made secret.

    The target's being unshared is about to stop hiding those values.
    """
    tables: Fields = {}
    keys = []
    for key, field in load_sheet(record.sheet).fields.items():
        value = record.fields.get(key)
        if table := as_rows(value):
            if not field.gm_only or field.locked:  # The rules copy from a locked table to a public one.
                tables[key] = [
                    row | {SECRET_ROW: True} if target_id in row.values() else row for row in table
                ]
        elif not field.gm_only and (value == target_id or target_id in words_field(record.fields, key)):
            keys.append(key)
    return with_secret_fields(record.with_fields(tables), keys)


def without_redundant_rows(record: Record) -> Record:
    """Return the record without duplicate relations, or a pin or relation that points at itself."""
    record = _rewritten(record, _tables(record), lambda row, far: None if far == record.id else row)
    lists = (key for key, field in load_sheet(record.sheet).fields.items() if field.type == "references")
    record = record.with_fields(
        {key: list(dict.fromkeys(items)) for key in lists if (items := words_field(record.fields, key))}
    )
    held = [r for r in own_relations(load_sheet(record.sheet), record.fields, record.id) if r.row is not None]
    kept = distinct_relations(held)
    # A second row with a note of its own is the GM's writing, and stays.
    notes = {(relation.identity, relation.note) for relation in kept}
    spare = {(r.key, r.row) for r in held if r not in kept and (not r.note or (r.identity, r.note) in notes)}
    return record.with_fields(
        {
            key: [row for at, row in enumerate(rows_field(record.fields, key)) if (key, at) not in spare]
            or None
            for key, _ in spare
        }
    )


def for_adventure_file(record: Record, travelling: Container[str]) -> Record:
    """Return the record with only the pins and relations whose far end is copied too.

    All become secret, since other players have learned nothing yet, and all fog returns.
    """
    if fog := rows_field(record.fields, FOG):
        record = record.with_fields({FOG: [row for row in fog if not row.get("clears")] or None})
    tables = {key: far for key, far in _tables(record).items() if key in LOOSE}
    return _rewritten(
        record,
        tables,
        lambda row, far: None if is_id(far) and far not in travelling else row | {SECRET_ROW: True},
    )
