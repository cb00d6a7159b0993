"""The one write path: a labelled transaction that journals what it changed."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pantheon_desktop.model.errors import DamagedError, FileError, UserError
from pantheon_desktop.model.history import ChangeSet, LogEntry, Step
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import learn_design
from pantheon_desktop.store import diff, file, index
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.marks import Marks
from pantheon_desktop.store.queries import Queries

if TYPE_CHECKING:
    from sqlite_utils import Database


class Transaction:
    """Writes go to the file at once, so that queries inside an edit see them."""

    def __init__(self, db: "Database", queries: Queries) -> None:
        self._db = db
        self._queries = queries
        self.before: dict[str, Record | None] = {}
        self.after: dict[str, Record | None] = {}
        self.entries: list[LogEntry] = []

    def put(self, record: Record) -> None:
        self.write(record.id, record)

    def log(self, entry: LogEntry) -> None:
        self.entries.append(entry)

    def add_picture(self, digest: str, data: bytes, thumbnail: bytes) -> None:
        self._db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", [digest, thumbnail, data])

    def apply(self, changes: dict[str, list[diff.Change]], backwards: bool) -> None:
        for record_id, own in changes.items():
            self.write(record_id, diff.apply(record_id, self._queries.get(record_id), own, backwards))

    def write(self, record_id: str, new: Record | None) -> None:
        old = self.after[record_id] if record_id in self.after else self._queries.get(record_id)
        self.before.setdefault(record_id, old)
        self.after[record_id] = new
        if new is None:
            self._index_text({record_id: (self.before[record_id], None)})
            self._db.execute("DELETE FROM records WHERE id = ?", [record_id])
            self._db.execute("DELETE FROM bodies WHERE id = ?", [record_id])
        else:
            learn_design(new)
            self._write_row(new)
            if new.body != (old.body if old else ""):
                self._db.execute("INSERT OR REPLACE INTO bodies VALUES (?, ?)", [record_id, new.body])
        self._reindex(record_id, old, new)

    def _write_row(self, record: Record) -> None:
        row = {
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
            "shelf": record.shelf,
            "sort_key": index.order_key(record),
            "words": index.filter_words(record),
            "tag_keys": index.tag_keys(record),
        }
        self._db.execute(
            f"""INSERT INTO records ({", ".join(row)}) VALUES ({", ".join(f":{key}" for key in row)})
                ON CONFLICT (id) DO UPDATE SET {", ".join(f"{key} = :{key}" for key in list(row)[1:])}""",
            row,
        )

    def finish(self) -> None:
        self._index_text({key: (self.before[key], new) for key, new in self.after.items() if new})

    def _index_text(self, changes: dict[str, tuple[Record | None, Record | None]]) -> None:
        """All in one statement, since FTS5 flushes its index after each."""
        rows = {key: (index.search_rows(old), index.search_rows(new)) for key, (old, new) in changes.items()}
        for table, columns in index.SEARCH_COLUMNS.items():
            stale = {
                key: new.get(table) for key, (old, new) in rows.items() if old.get(table) != new.get(table)
            }
            if not stale:
                continue
            fresh = {key: [*map(index.search_text, texts)] for key, texts in stale.items() if texts}
            numbered = "FROM json_each(?) j CROSS JOIN records ON records.id = j.key ORDER BY number"
            values = ", ".join(f"json_extract(j.value, '$[{at}]')" for at in range(len(columns)))
            self._db.execute(
                f"DELETE FROM {table} WHERE rowid IN (SELECT number {numbered})",
                [diff.encode(dict.fromkeys(stale))],
            )
            self._db.execute(
                f"INSERT INTO {table} (rowid, {', '.join(columns)}) SELECT number, {values} {numbered}",
                [diff.encode(fresh)],
            )
            if table == "name_search":
                self._queries.search.forget_names()

    def _reindex(self, record_id: str, old: Record | None, new: Record | None) -> None:
        execute = self._db.execute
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


class Store:
    why_read_only = ""  # when there is more to say than that it is

    def __init__(self, path: Path, write: bool, new: bool = False) -> None:
        self.path = path = path.resolve()
        self.listeners: list[Callable[[ChangeSet], None]] = []
        if not new:
            file.check_format(path)
        self.writable = write and file.is_writable(path)
        with ExitStack() as opened, file.explained(path):
            if self.writable:
                opened.callback(file.WriterLock(path).release)
            connection = file.connect(path)
            opened.callback(connection.close)
            self.queries = Queries(path, connection)
            self.journal = Journal(self.queries)
            if new:
                from pantheon_desktop.store.schema import migrate

                migrate(self.db)
            elif self.writable and file.version(connection) < file.FORMAT_VERSION:
                self._upgrade()
            self.opened_at = self.journal.position()
            self.close = opened.pop_all().close

    def _upgrade(self) -> None:
        """Back up, then migrate. Where there is no room for either, the campaign still opens for reading."""
        from pantheon_desktop.store import backups
        from pantheon_desktop.store.schema import migrate

        try:
            backups.take(self.path, "upgrade")
            with file.explained(self.path):
                migrate(self.db)
        except DamagedError:
            raise
        except FileError as error:
            self.writable = False
            self.why_read_only = f"It needs a backup and an upgrade before it can be changed. {error}"

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.queries, self.writing if self.writable else None)

    @cached_property
    def db(self) -> "Database":
        """Made on first use: importing sqlite-utils takes half as long as painting a bare window."""
        from sqlite_utils import Database

        return Database(self.queries.connection, execute_plugins=False)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Every write passes through here, whether or not it is journalled."""
        if not self.writable:
            refusal = f"“{self.path.name}” is open for reading only, so nothing was changed."
            raise FileError(f"{refusal} {self.why_read_only}".strip())
        with file.explained(self.path), self.db.atomic():
            yield

    @contextmanager
    def _transaction(self) -> Iterator[Transaction]:
        assert not self.queries.connection.in_transaction, "edits do not nest"
        with self.writing():
            yield (transaction := Transaction(self.db, self.queries))
            transaction.finish()

    @contextmanager
    def edit(self, label: str, scope: str, origin: object, extends: int | None) -> Iterator[Transaction]:
        """`extends` names a typing step, which is updated in place if it is still the latest edit."""
        with self._transaction() as transaction:
            yield transaction
            before = transaction.before
            if before == transaction.after and not transaction.entries:
                return
            if extends is not None and extends == self.journal.position():
                before = self._reopen(extends, transaction)
            edit = self._record(transaction, before, label, scope, None)
        self._announce(edit, transaction, bool(transaction.entries), origin)

    def _reopen(self, edit: int, transaction: Transaction) -> dict[str, Record | None]:
        before = dict(transaction.before)
        for record_id, changes in self.journal.changes(edit).items():
            then = before[record_id] if record_id in before else self.queries.get(record_id)
            before[record_id] = diff.apply(record_id, then, changes, backwards=True)
        self.db.execute("DELETE FROM changes WHERE edit = ?", [edit])
        self.db.execute("DELETE FROM edits WHERE id = ?", [edit])
        return before

    def _record(
        self,
        transaction: Transaction,
        before: dict[str, Record | None],
        label: str,
        scope: str,
        replays: int | None,
    ) -> int:
        edit = self.journal.position() + 1
        standing = (None, None) if replays else (False, edit)
        execute = self.db.execute
        execute(
            "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)",
            [edit, label, scope, time.time(), replays, *standing],
        )
        for record_id, old in before.items():
            new = (
                transaction.after[record_id]
                if record_id in transaction.after
                else self.queries.get(record_id)
            )
            for change in diff.difference(old, new):
                execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", [edit, record_id, *change])
        for e in transaction.entries:
            execute(
                """INSERT INTO log (edit, topic, text, record, other, data, shared, session, replaces, place)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, (SELECT max(id) + 1 FROM log), 1))""",
                [
                    edit,
                    e.topic,
                    e.text,
                    e.record,
                    e.other,
                    diff.encode(e.data),
                    e.shared,
                    e.session,
                    e.id,
                    e.place,
                ],
            )
        return edit

    def replay(self, step: Step) -> None:
        """Undo a standing edit, or redo an undone one, as a new entry in the journal."""
        undoing = not step.undone
        verb = "Undo" if undoing else "Redo"
        with self._transaction() as transaction:
            try:
                transaction.apply(self.journal.changes(step.id), backwards=undoing)
            except diff.Mismatch as clash:
                raise UserError(
                    f"“{step.label}” cannot be {verb.lower()}ne, because a later edit changed the same thing: "
                    f"“{self.journal.last_label(clash.record, clash.key)}”. Undo that one first, "
                    "in Edit ▸ History. Nothing was changed."
                ) from clash
            edit = self._record(transaction, transaction.before, f"{verb} {step.label}", "", step.id)
            self.db.execute(
                "UPDATE edits SET undone = ?, position = ? WHERE id = ?", [undoing, edit, step.id]
            )
        self._announce(edit, transaction, True, None)

    def _announce(self, edit: int, transaction: Transaction, logged: bool, origin: object) -> None:
        keys, shelves = {}, set()
        for record_id, old in transaction.before.items():
            new = transaction.after[record_id]
            was, now = diff.to_parts(old), diff.to_parts(new)
            changed = {key for key in was | now if was.get(key) != now.get(key)}
            if old and new and old.shelf != new.shelf:
                changed.add("shelf")
            if changed:
                keys[record_id] = frozenset(changed)
                shelves |= {record.shelf for record in (old, new) if record}
        changes = ChangeSet(edit, keys, frozenset(shelves), logged, origin)
        for listener in list(self.listeners):
            listener(changes)
