"""The one write path: a labelled transaction that journals what it changed."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.errors import DamagedError, FileError, UnreachableError, UserError
from pantheon_desktop.model.history import ChangeSet, LogEntry, Step
from pantheon_desktop.model.records import Record
from pantheon_desktop.store import diff, file
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.marks import Marks
from pantheon_desktop.store.open_file import OpenFile
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.transaction import Transaction

if TYPE_CHECKING:
    from sqlite_utils import Database


__all__ = ["Store", "Transaction", "Written"]


class Written(Struct, frozen=True):
    """An edit of this run, kept so that it can be made again on a backup if the file is lost.

    One that another process made has no `changes`, and no time.
    """

    label: str
    scope: str
    at: float
    replays: int | None
    changes: dict[str, list[diff.Change]]
    entries: list[LogEntry]


class Store:
    """An open campaign file: its queries, its journal, and the one way to write to it."""

    why_read_only = ""  # when there is more to say than that it is
    is_lent = False  # to another process, which is making a long edit
    _has_file = False  # A store in memory has no file to look after.

    def __init__(self, path: Path, write: bool, new: bool = False) -> None:
        self.path = path = path.resolve()
        self.listeners: list[Callable[[ChangeSet], None]] = []
        if not new:
            file.check_format(path)
        self.writable = write and file.is_writable(path)
        self.written: dict[int, Written] = {}
        self.new_pictures: dict[str, tuple[bytes, bytes]] = {}
        self.open_file = OpenFile(path, self.writable)
        self._closing = ExitStack()
        self._closing.callback(lambda: self.open_file.close())
        self.close = self._closing.close
        with ExitStack() as opened, file.translate_errors(path):
            opened.callback(self.close)
            self.queries = Queries(path, self.open_file.connection)
            self.journal = Journal(self.queries)
            if new:
                from pantheon_desktop.store.schema import migrate

                migrate(self.db)
            elif self.writable and file.version(self.open_file.connection) < file.FORMAT_VERSION:
                self._upgrade()
            if (version := file.version(self.open_file.connection)) < file.FORMAT_VERSION:
                from pantheon_desktop.store.schema import upgraded_copy

                self.queries.connection = upgraded_copy(path, version)
                self._closing.callback(self.queries.connection.close)
                vars(self).pop("db", None)
            self.opened_at = self.journal.position()
            self.open_file.remember_state()
            self._has_file = self.writable
            opened.pop_all()

    def before_closing(self, action: Callable[[], object]) -> None:
        self._closing.callback(action)

    @property
    def _is_writing(self) -> bool:
        return self.queries.connection.in_transaction

    def verify(self) -> None:
        """Raise MovedError if the file is gone, or is no longer the one that was last saved."""
        if self._has_file and not (self._is_writing or self.is_lent or self.open_file.is_undisturbed()):
            self._use_file(self.open_file.reopen())

    def lend(self, backup: Path) -> None:
        """Let another process write to the file. Until it is taken back, read this backup and refuse all writes.

        Take it back before closing.
        """
        self.verify()
        with ExitStack() as opened, file.translate_errors(backup):
            connection = opened.enter_context(closing(file.connect(backup)))
            if file.state(connection) != self.open_file.state:
                raise UserError("The campaign was edited meanwhile. Nothing was changed, so try again.")
            opened.pop_all()
        self.queries.connection, self.is_lent = connection, True
        self.open_file.release_lock()
        self.open_file.forget_stat()

    def take_back(self) -> None:
        """Read and write the lent file again."""
        self.queries.connection.close()
        self.queries.connection, self.is_lent = self.open_file.connection, False
        with suppress(FileError):  # The next check or write finds the same, and says so.
            self.verify()

    def take_back_changed(self, state: object, changes: ChangeSet, replays: int | None) -> None:
        """Take back the lent file, in which one edit has been saved, and announce that."""
        self.open_file.state = state
        self.written[changes.edit] = Written("", "", 0, replays, {}, [])
        self.take_back()
        self.queries.search.forget_names()
        self._announce(changes)

    def move_to(self, path: Path) -> None:
        """Go on in a copy of the campaign, and leave the old file alone."""
        fresh = OpenFile(path.resolve(), write=True)
        self.open_file.close()
        self._use_file(fresh)

    def _use_file(self, open_file: OpenFile) -> None:
        self.open_file, self.queries.connection = open_file, open_file.connection
        self.path = self.queries.path = open_file.path
        vars(self).pop("db", None)
        with file.translate_errors(self.path):
            open_file.remember_state()

    def mark_for_backup(self) -> Callable[[], None]:
        """Return a function to call once a backup begun now is made.

        It forgets the edits and pictures that the backup holds.
        """
        position, pictures = self.journal.position(), set(self.new_pictures)

        def forget() -> None:
            self.written = {edit: written for edit, written in self.written.items() if edit >= position}
            self.new_pictures = {key: data for key, data in self.new_pictures.items() if key not in pictures}

        return forget

    def _upgrade(self) -> None:
        """Back up, then migrate. Where there is no room for either, the campaign still opens for reading."""
        from pantheon_desktop.store.backups import backups
        from pantheon_desktop.store.schema import migrate

        try:
            backups.take(self.path, "upgrade")
            with file.translate_errors(self.path):
                migrate(self.db, self.path)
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
        """Wrap the connection on first use: importing sqlite-utils takes half as long as painting a bare window."""
        from sqlite_utils import Database

        return Database(self.queries.connection, execute_plugins=False)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Open a write. Every write passes through here, whether or not it is journalled."""
        if not self.writable:
            refusal = f"“{self.path.name}” is open for reading only, so nothing was changed."
            raise FileError(f"{refusal} {self.why_read_only}".strip())
        if self.is_lent:
            raise UserError("A long edit is still being saved. Try again when it is done.")
        if not self._has_file or self._is_writing:
            with file.translate_errors(self.path), self.db.atomic():
                yield
            return
        self.verify()
        try:
            with file.translate_errors(self.path):
                with self.db.atomic():
                    yield
                self.open_file.remember_state()
        except UnreachableError:
            self.open_file.forget_stat()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Open a transaction, which on its own journals nothing."""
        assert not self._is_writing, "edits do not nest"
        with self.writing():
            yield (transaction := Transaction(self.db, self.queries))
            transaction.finish()
        if self._has_file:
            self.new_pictures |= transaction.pictures

    @contextmanager
    def edit(self, label: str, scope: str, extends: int | None) -> Iterator[Transaction]:
        """Open a journalled transaction.

        `extends` names a typing step, which is updated in place if it is still the latest edit.
        """
        with self.transaction() as transaction:
            yield transaction
            before = transaction.before
            if before == transaction.after and not transaction.entries:
                return
            at = time.time()
            if extends is not None and extends == self.journal.position():
                # A little later, so that a backup of the step half done differs, yet is known for the same step.
                at = self.journal.step(extends).at + 1e-6
                before = self._reopen(extends, transaction)
            edit, written = self._record(transaction, before, label, scope, at, None)
        self._notify(edit, written, transaction, bool(transaction.entries))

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
        at: float,
        replays: int | None,
    ) -> tuple[int, Written]:
        edit = self.journal.position() + 1
        written = Written(label, scope, at, replays, {}, transaction.entries)
        standing = (None, None) if replays else (False, edit)
        execute = self.db.execute
        execute(
            "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)",
            [edit, label, scope, written.at, replays, *standing],
        )
        for record_id, old in before.items():
            new = (
                transaction.after[record_id]
                if record_id in transaction.after
                else self.queries.get(record_id)
            )
            if changes := diff.difference(old, new):
                written.changes[record_id] = changes
        self.db.conn.executemany(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
            ((edit, key, *change) for key, changes in written.changes.items() for change in changes),
        )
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
        return edit, written

    def replay(self, step: Step) -> None:
        """Undo a standing edit, or redo an undone one, as a new entry in the journal."""
        undoing = not step.undone
        verb = "Undo" if undoing else "Redo"
        with self.transaction() as transaction:
            try:
                transaction.apply(self.journal.changes(step.id), backwards=undoing)
            except diff.Mismatch as clash:
                raise UserError(
                    f"“{step.label}” cannot be {verb.lower()}ne, because a later edit changed the same thing: "
                    f"“{self.journal.last_label(clash.record, clash.key)}”. Undo that one first, "
                    "in Edit ▸ History. Nothing was changed."
                ) from clash
            edit, written = self._record(
                transaction, transaction.before, f"{verb} {step.label}", "", time.time(), step.id
            )
            self.db.execute(
                "UPDATE edits SET undone = ?, position = ? WHERE id = ?", [undoing, edit, step.id]
            )
        self._notify(edit, written, transaction, True)

    def _notify(self, edit: int, written: Written, transaction: Transaction, logged: bool) -> None:
        if self._has_file:
            begun = self.written.get(edit)  # A typing step keeps what it has logged so far.
            self.written[edit] = (
                replace(written, entries=begun.entries + written.entries) if begun else written
            )
        keys, shelves = {}, set()
        alike = cache(lambda parts: parts)  # One set for many records is far quicker to send to the window.
        for record_id, old in transaction.before.items():
            new = transaction.after[record_id]
            was, now = diff.to_parts(old), diff.to_parts(new)
            changed = {key for key in was | now if was.get(key) != now.get(key)}
            if old and new and old.shelf != new.shelf:
                changed.add("shelf")
            if changed:
                keys[record_id] = alike(frozenset(changed))
                shelves |= {record.shelf for record in (old, new) if record}
        self._announce(ChangeSet(edit, keys, frozenset(shelves), logged))

    def _announce(self, changes: ChangeSet) -> None:
        for listener in list(self.listeners):
            listener(changes)
