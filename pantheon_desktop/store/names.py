"""Whom a link means, now or in another state of the campaign, and what records used to be called."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby

import msgspec
from msgspec.structs import replace

from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store import diff, index
from pantheon_desktop.store.reader import SqlReader

MERGED_LABELS = "merged labels."  # with a record's id, the key of a mark: see merge_migration.py
_ANY = "(SELECT value FROM json_each(?))"
_NAMING = "key IN ('kind', 'name', 'aliases', 'trashed')"
_aliases = msgspec.json.Decoder(tuple[str, ...]).decode
# Whether it is only an alias, the record's number, and its id. The least has the best claim to a name.
_Claim = tuple[bool, float, str]


def keys_of(record: Record | None) -> dict[str, bool]:
    """Return name keys like `index.name_keys`, but for a record in the trash too."""
    return index.name_keys(replace(record, trashed=False) if record and record.trashed else record)


class Names:
    """The campaign's names as they would be with `overlay` in place of those records. None stands for no record.

    It remembers what it has looked up, so make a new one after any change to a name.
    """

    def __init__(self, read: SqlReader, overlay: Mapping[str, Record | None] = {}) -> None:
        self._read, self._overlay = read, overlay
        self._live: dict[str, list[_Claim]] = {}
        self._by_short_id: dict[str, str | None] = {}
        self._records: dict[str, Record | None] = dict(overlay)

    def record(self, record_id: str) -> Record | None:
        if record_id not in self._records:
            self._records[record_id] = self._read.get(record_id)
        return self._records[record_id]

    def look_up(self, keys: Iterable[str]) -> None:
        """Fetch many name keys in one statement, ahead of the questions about them."""
        if not (wanted := [key for key in keys if key not in self._live]):
            return
        self._live |= {key: list(self._overlaid[False].get(key, ())) for key in wanted}
        sql = f"SELECT key, is_alias, number, id FROM names JOIN records ON id = record WHERE key IN {_ANY}"
        for key, is_alias, number, record_id in self._read.select(sql, diff.encode(wanted)):
            if record_id not in self._overlay:
                self._live[key].append((bool(is_alias), number, record_id))

    def holders(self, key: str) -> list[str]:
        """Return the ids that `Queries.named` would find."""
        self.look_up([key])
        claims = sorted(self._live[key])
        return [record_id for is_alias, _, record_id in claims if is_alias == claims[0][0]]

    def called(self, key: str) -> list[str]:
        """Return the ids of all who have this name or alias."""
        self.look_up([key])
        return [record_id for *_, record_id in sorted(self._live[key])]

    def claimants(self, key: str) -> list[str]:
        """Return the name's holders. While nobody else has it, it still means whoever took it to the trash."""
        return self.holders(key) or [record_id for *_, record_id in sorted(self._trash.get(key, ()))]

    def meaning(self, link: Link) -> str | None:
        """Return the id of the record that the link means, which may be in the trash."""
        if not link.short_id:
            return next(iter(self.claimants(name_key(link.name))), None)
        if link.short_id not in self._by_short_id:
            sql = "SELECT id FROM records WHERE id >= ? AND id < ?"
            stored = [row[0] for row in self._read.select(sql, link.short_id, link.short_id + "g")]
            found = self._overlaid_ids.get(link.short_id) or next(iter(stored), None)
            self._by_short_id[link.short_id] = found if found and self.record(found) else None
        return self._by_short_id[link.short_id]

    @cached_property
    def _overlaid_ids(self) -> dict[str, str]:
        return {record_id[:SHORT_ID_LENGTH]: record_id for record_id in self._overlay}

    @cached_property
    def _overlaid(self) -> dict[bool, dict[str, list[_Claim]]]:
        """Return the overlay's claims, by whether they are made from the trash."""
        claims: dict[bool, dict[str, list[_Claim]]] = {False: defaultdict(list), True: defaultdict(list)}
        present = [record for record in self._overlay.values() if record]
        sql = f"SELECT id, number FROM records WHERE id IN {_ANY}"
        numbers = dict(self._read.select(sql, diff.encode([record.id for record in present])))
        for record in present:
            for key, is_alias in keys_of(record).items():
                claims[record.trashed][key].append(
                    (is_alias, numbers.get(record.id, float("inf")), record.id)
                )
        return claims

    @cached_property
    def _trash(self) -> dict[str, list[_Claim]]:
        claims = defaultdict(list, {key: list(own) for key, own in self._overlaid[True].items()})
        sql = "SELECT number, id, kind, name, aliases FROM records WHERE trashed = 1"
        for number, record_id, kind, name, aliases in self._read.select(sql):
            if record_id not in self._overlay:
                for key, is_alias in keys_of(Record(record_id, kind, "", name, _aliases(aliases))).items():
                    claims[key].append((is_alias, number, record_id))
        return claims


def _earlier(read: SqlReader, record_id: str, position: int) -> Iterator[Record | None]:
    """Yield the record before each edit after `position` that touched its names, the newest first.

    Only its names, and whether it is in the trash, are filled in.
    """
    now = read.get(record_id)
    state = now and Record(now.id, now.kind, "-", now.name, now.aliases, trashed=now.trashed)
    sql = f"SELECT edit, key, old, new FROM changes WHERE record = ? AND edit > ? AND {_NAMING} ORDER BY edit DESC"
    for _, rows in groupby(read.select(sql, record_id, position), lambda row: row[0]):
        changes = [row[1:] for row in rows]
        kinds = [(old, new) for key, old, new in changes if key == "kind"]
        if any(None in kind for kind in kinds):  # A record comes and goes with its sheet.
            changes.append(("sheet", *(kind and '"-"' for kind in kinds[0])))
        try:
            state = diff.apply(record_id, state, changes, backwards=True)
        except diff.Mismatch:  # The file was changed by another program, so what came before is unknown.
            return
        yield state


def former_names(read: SqlReader, record_id: str) -> set[str]:
    """Return every name and alias that the history knows the record to have had."""
    names = {name for then in _earlier(read, record_id, 0) if then for name in (then.name, *then.aliases)}
    marks = read.select("SELECT value FROM marks WHERE key = ?", MERGED_LABELS + record_id)
    return names.union(*(_aliases(labels) for (labels,) in marks))


def names_at(read: SqlReader, position: int) -> Names:
    """Return the names as they stood at a place in the journal. Its records hold nothing but their names."""
    sql = f"SELECT DISTINCT record FROM changes WHERE edit > ? AND {_NAMING}"
    changed = (row[0] for row in read.select(sql, position))
    return Names(read, {key: then for key in changed for then in _earlier(read, key, position)})
