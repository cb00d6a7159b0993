"""Writing records, and with them all that is derived from them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import learn_design
from pantheon_desktop.store import diff, index
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.rows import (
    NewRows,
    SearchUpdate,
    new_rows,
    record_row,
    search_updates,
)

if TYPE_CHECKING:
    from sqlite_utils import Database


_NAMES = "id kind sheet name aliases tags parent fields shared trashed shelf sort_key words tag_keys"
_COLUMNS = _NAMES.split()
_WRITE_ROW = f"""INSERT INTO records ({", ".join(_COLUMNS)}) VALUES ({", ".join(f":{key}" for key in _COLUMNS)})
    ON CONFLICT (id) DO UPDATE SET {", ".join(f"{key} = :{key}" for key in _COLUMNS[1:])}"""


def _rows_differ(old: Record, new: Record) -> bool:
    was, now = replace(old, body=""), replace(new, body="")
    return was != now or diff.encode(was) != diff.encode(now)  # Python takes 1 and True for the same.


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
            if old is None or _rows_differ(old, new):
                self._write_row(new)
            if new.body != (old.body if old else ""):
                self._db.conn.execute("INSERT OR REPLACE INTO bodies VALUES (?, ?)", [record_id, new.body])
        self._reindex(record_id, old, new)

    def add_new(self, records: list[Record], rows: NewRows | None = None) -> None:
        """Insert records that the file does not have yet, with one statement for each table.

        `rows` are their `new_rows`, if those have been worked out already.
        """
        rows, many = rows or new_rows(records), self._db.conn.executemany
        self._queries.shortlists.written.update(record.id for record in records)
        many(_WRITE_ROW, rows.records)
        many("INSERT INTO bodies VALUES (?, ?)", ((r.id, r.body) for r in records if r.body))
        many("INSERT INTO names VALUES (?, ?, ?)", rows.names)
        many("INSERT INTO links VALUES (?, ?)", rows.links)
        self._update_search(rows.search)
        for record in records:
            self.before[record.id] = None
            self.after[record.id] = self._indexed[record.id] = record

    def _write_row(self, record: Record) -> None:
        self._queries.shortlists.written.add(record.id)
        self._db.conn.execute(_WRITE_ROW, record_row(record))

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
        self._update_search(search_updates(changes))

    def _update_search(self, updates: list[SearchUpdate]) -> None:
        """Update each search table in one statement, since FTS5 flushes it after each."""
        numbered = "FROM json_each(?) j CROSS JOIN records ON records.id = j.key"
        for update in updates:
            table, columns = update.table, index.SEARCH_COLUMNS[update.table]
            if update.gone:
                sql = f"DELETE FROM {table} WHERE rowid IN (SELECT number {numbered})"
                self._db.execute(sql, [update.gone])
            if update.fresh:
                values = ", ".join(
                    f"coalesce(json_extract(j.value, '$[{at}]'), (SELECT {name} FROM {table} WHERE rowid = number))"
                    for at, name in enumerate(columns)
                )
                self._db.execute(
                    f"""INSERT OR REPLACE INTO {table} (rowid, {", ".join(columns)})
                        SELECT number, {values} {numbered} ORDER BY number""",
                    [update.fresh],
                )
            if table == "name_search":
                self._queries.search.forget_names()

    def _reindex(self, record_id: str, old: Record | None, new: Record | None) -> None:
        execute = self._db.conn.execute
        if (names := index.name_keys(new)) != index.name_keys(old):
            execute("DELETE FROM names WHERE record = ?", [record_id])
            for key, is_alias in names.items():
                execute("INSERT INTO names VALUES (?, ?, ?)", [key, record_id, is_alias])
        if not index.may_change_links(old, new):
            return
        targets = index.link_targets(new)
        stored = {row[0] for row in execute("SELECT target FROM links WHERE source = ?", [record_id])}
        for target in stored - targets:
            execute("DELETE FROM links WHERE source = ? AND target = ?", [record_id, target])
        for target in targets - stored:
            execute("INSERT INTO links VALUES (?, ?)", [record_id, target])
