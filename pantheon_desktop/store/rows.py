"""What records become in each table. Working that out needs no file, so another process can do it."""

from collections.abc import Mapping

from msgspec import Struct

from pantheon_desktop.model.records import Record
from pantheon_desktop.store import diff, index


class SearchUpdate(Struct, frozen=True):
    """The changes to one search table, as JSON objects by record id. Each is empty if it has none."""

    table: str
    gone: str
    fresh: str


class NewRows(Struct, frozen=True):
    """The rows of some records that the file does not have yet, apart from their bodies."""

    records: list[dict[str, object]]
    names: list[tuple[str, str, bool]]
    links: list[tuple[str, str]]
    search: list[SearchUpdate]


def derived_columns(record: Record) -> dict[str, str]:
    return {
        "shelf": record.shelf,
        "sort_key": index.order_key(record),
        "words": index.filter_words(record),
        "tag_keys": index.tag_keys(record),
    }


def record_row(record: Record) -> dict[str, object]:
    return {
        "id": record.id,
        "kind": record.kind,
        "sheet": record.sheet,
        "name": record.name,
        "aliases": diff.encode(record.aliases),
        "tags": diff.encode(record.tags),
        "parent": record.parent,
        "fields": diff.encode(record.fields),
        "shared": record.shared,
        "trashed": record.trashed,
        **derived_columns(record),
    }


def _folded(row: list[str | None]) -> list[str | None]:
    return [text and index.search_text(text) for text in row]


def search_updates(changes: Mapping[str, tuple[Record | None, Record | None]]) -> list[SearchUpdate]:
    """Work out what search must learn of these records, each given as it was and as it is."""
    rows = {key: index.search_changes(old, new) for key, (old, new) in changes.items()}
    updates = []
    for table in index.SEARCH_COLUMNS:
        if stale := {key: own[table] for key, own in rows.items() if table in own}:
            gone = {key: None for key, row in stale.items() if not row}
            fresh = {key: _folded(row) for key, row in stale.items() if row}
            updates.append(SearchUpdate(table, *(diff.encode(own) if own else "" for own in (gone, fresh))))
    return updates


def new_rows(records: list[Record]) -> NewRows:
    return NewRows(
        [*map(record_row, records)],
        [(key, r.id, is_alias) for r in records for key, is_alias in index.name_keys(r).items()],
        [(r.id, target) for r in records for target in index.link_targets(r)],
        search_updates({record.id: (None, record) for record in records}),
    )
