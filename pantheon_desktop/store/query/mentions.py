"""The few records whose fields may name a given one, as the indexes find them."""

from collections.abc import Callable

from pantheon_desktop.markup.query import Words
from pantheon_desktop.model.records import Record
from pantheon_desktop.store.query.words import FINDS, word_search
from pantheon_desktop.store.reader import ANY, SqlReader, as_list

LINKING = f"SELECT source FROM links WHERE target IN {ANY}"


class Mentions:
    """Looks up the records that a query names. It caches its answers, so make a new one after any change."""

    def __init__(self, read: SqlReader, targets_of: Callable[[Record], list[str]]) -> None:
        self._read, self._targets_of = read, targets_of
        self._records: dict[str, Record | None] = {}
        self._targets: dict[str, list[str]] = {}
        self._ids: dict[tuple[str, bool], list[str]] = {}

    def record(self, record_id: str) -> Record | None:
        if record_id not in self._records:
            self._records[record_id] = self._read.get(record_id)
        return self._records[record_id]

    def targets(self, record: Record) -> list[str]:
        """List the link targets that lead to this record."""
        if record.id not in self._targets:
            self._targets[record.id] = self._targets_of(record)
        return self._targets[record.id]

    def ids(self, record: Record, with_members: bool) -> list[str]:
        """List the records that link to this one, or have its name in a field. Members are those that it links to."""
        if (key := (record.id, with_members)) not in self._ids:
            selects = {LINKING: as_list(self.targets(record))}
            if with_members:
                selects["SELECT substr(target, 3) FROM links WHERE source = ?"] = record.id
            if named := word_search([Words(record.name, True)]).expression():
                selects[f"SELECT id FROM records WHERE number IN ({FINDS})"] = f"{{names fields}}: {named}"
            self._ids[key] = [row[0] for row in self._read.select(" UNION ".join(selects), *selects.values())]
        return self._ids[key]
