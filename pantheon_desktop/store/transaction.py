"""Writing records, and with them all that is derived from them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import learn_design
from pantheon_desktop.store import diff, index
from pantheon_desktop.store.queries import Queries

if TYPE_CHECKING:
    from sqlite_utils import Database


def derived_columns(record: Record) -> dict[str, str]:
    return {
        "shelf": record.shelf,
        "sort_key": index.order_key(record),
        "words": index.filter_words(record),
        "tag_keys": index.tag_keys(record),
    }


def _row(record: Record) -> dict[str, object]:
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


def _changed_texts(old: tuple[str, ...] | None, new: tuple[str, ...]) -> list[str | None]:
    """Fold a search row's texts. Those that the index has already are None."""
    return [None if old and old[at] == text else index.search_text(text) for at, text in enumerate(new)]


_NAMES = "id kind sheet name aliases tags parent fields shared trashed shelf sort_key words tag_keys"
_COLUMNS = _NAMES.split()
_WRITE_ROW = f"""INSERT INTO records ({", ".join(_COLUMNS)}) VALUES ({", ".join(f":{key}" for key in _COLUMNS)})
    ON CONFLICT (id) DO UPDATE SET {", ".join(f"{key} = :{key}" for key in _COLUMNS[1:])}"""


class Transaction:
    """The writes of one edit. They go to the file at once, so that queries inside the edit see them."""

    def __init__(self, db: "Database", queries: Queries) -> None:
        self._db = db
        self._queries = queries
        self.before: dict[str, Record | None] = {}
        self.after: dict[str, Record | None] = {}
        self._indexed: dict[str, Record | None] = {}  # as search has them, where that is not `before`
        self.entries: list[LogEntry] = []
        self.pictures: dict[str, tuple[bytes, bytes]] = {}

    def put(self, record: Record) -> None:
        self.write(record.id, record)

    def rewrite(self, old: Record, new: Record) -> None:
        """Put a record that the caller has only just read, without reading it again."""
        self.before.setdefault(old.id, old)
        self.after[old.id] = old
        self.put(new)

    def log(self, entry: LogEntry) -> None:
        self.entries.append(entry)

    def add_picture(self, digest: str, data: bytes, thumbnail: bytes) -> None:
        self._db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", [digest, thumbnail, data])
        self.pictures[digest] = data, thumbnail

    def add_file_part(self, digest: str, start: int, size: int, data: bytes) -> None:
        self._db.execute("INSERT OR REPLACE INTO file_parts VALUES (?, ?, ?, ?)", [digest, start, size, data])

    def drop_file(self, digest: str) -> None:
        self._db.execute("DELETE FROM file_parts WHERE digest = ?", [digest])

    def apply(self, changes: dict[str, list[diff.Change]], backwards: bool) -> None:
        old = {key: self._queries.get(key) for key in changes}
        new = {key: diff.apply(key, old[key], own, backwards) for key, own in changes.items()}
        self._leave_search({key: old[key] for key in new if new[key] is None})
        for record_id, record in new.items():
            self.write(record_id, record)

    def remove(self, records: list[Record]) -> None:
        self._leave_search({record.id: record for record in records})
        for record in records:
            self.write(record.id, None)

    def _leave_search(self, gone: Mapping[str, Record | None]) -> None:
        """Remove records from the search index together, since an import has thousands."""
        self._index_text(
            {key: (self._indexed.get(key, self.before.get(key, old)), None) for key, old in gone.items()}
        )
        self._indexed |= dict.fromkeys(gone)

    def write(self, record_id: str, new: Record | None) -> None:
        old = self.after[record_id] if record_id in self.after else self._queries.get(record_id)
        self.before.setdefault(record_id, old)
        self.after[record_id] = new
        if new is None:
            self._index_text({record_id: (self._indexed.get(record_id, self.before[record_id]), None)})
            self._indexed[record_id] = None
            self._db.execute("DELETE FROM records WHERE id = ?", [record_id])
            self._db.execute("DELETE FROM bodies WHERE id = ?", [record_id])
        else:
            learn_design(new)
            if old is None or diff.encode(replace(old, body="")) != diff.encode(replace(new, body="")):
                self._write_row(new)
            if new.body != (old.body if old else ""):
                self._db.conn.execute("INSERT OR REPLACE INTO bodies VALUES (?, ?)", [record_id, new.body])
        self._reindex(record_id, old, new)

    def add_new(self, records: list[Record]) -> None:
        """Insert records that the file does not have yet, with one statement for each table."""
        many = self._db.conn.executemany
        many(_WRITE_ROW, map(_row, records))
        many("INSERT INTO bodies VALUES (?, ?)", ((r.id, r.body) for r in records if r.body))
        names = ((key, r.id, is_alias) for r in records for key, is_alias in index.name_keys(r).items())
        many("INSERT INTO names VALUES (?, ?, ?)", names)
        many("INSERT INTO links VALUES (?, ?)", ((r.id, to) for r in records for to in index.link_targets(r)))
        self._index_text({record.id: (None, record) for record in records})
        for record in records:
            self.before[record.id] = None
            self.after[record.id] = self._indexed[record.id] = record

    def _write_row(self, record: Record) -> None:
        self._db.conn.execute(_WRITE_ROW, _row(record))

    def index_afresh(self, records: list[Record]) -> None:
        """Index the records into indexes that are empty."""
        for record in records:
            self._write_row(record)
            self._reindex(record.id, None, record)
        self._index_text({record.id: (None, record) for record in records})

    def finish(self) -> None:
        indexed = self.before | self._indexed
        self._index_text(
            {key: (indexed[key], new) for key, new in self.after.items() if new is not indexed[key]}
        )

    def _index_text(self, changes: dict[str, tuple[Record | None, Record | None]]) -> None:
        """Update the search index in one statement, since FTS5 flushes it after each."""
        rows = {key: (index.search_rows(old), index.search_rows(new)) for key, (old, new) in changes.items()}
        numbered = "FROM json_each(?) j CROSS JOIN records ON records.id = j.key"
        for table, columns in index.SEARCH_COLUMNS.items():
            pairs = {key: (old.get(table), new.get(table)) for key, (old, new) in rows.items()}
            if not (stale := {key: (old, new) for key, (old, new) in pairs.items() if old != new}):
                continue
            if gone := {key: None for key, (_, new) in stale.items() if not new}:
                sql = f"DELETE FROM {table} WHERE rowid IN (SELECT number {numbered})"
                self._db.execute(sql, [diff.encode(gone)])
            if fresh := {key: _changed_texts(old, new) for key, (old, new) in stale.items() if new}:
                values = ", ".join(
                    f"coalesce(json_extract(j.value, '$[{at}]'), (SELECT {name} FROM {table} WHERE rowid = number))"
                    for at, name in enumerate(columns)
                )
                self._db.execute(
                    f"""INSERT OR REPLACE INTO {table} (rowid, {", ".join(columns)})
                        SELECT number, {values} {numbered} ORDER BY number""",
                    [diff.encode(fresh)],
                )
            if table == "name_search":
                self._queries.search.forget_names()

    def _reindex(self, record_id: str, old: Record | None, new: Record | None) -> None:
        execute = self._db.conn.execute
        if (names := index.name_keys(new)) != index.name_keys(old):
            execute("DELETE FROM names WHERE record = ?", [record_id])
            for key, is_alias in names.items():
                execute("INSERT INTO names VALUES (?, ?, ?)", [key, record_id, is_alias])
        targets = index.link_targets(new)
        stored = {row[0] for row in execute("SELECT target FROM links WHERE source = ?", [record_id])}
        for target in stored - targets:
            execute("DELETE FROM links WHERE source = ? AND target = ?", [record_id, target])
        for target in targets - stored:
            execute("INSERT INTO links VALUES (?, ?)", [record_id, target])
