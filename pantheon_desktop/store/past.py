"""The campaign as it stood at a place in its journal, worked out backward from the present."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import learn_design
from pantheon_desktop.store import diff, index, patches
from pantheon_desktop.store.file import FORMAT_VERSION, translate_errors
from pantheon_desktop.store.past_bodies import PastBodies
from pantheon_desktop.store.past_search import PastSearch
from pantheon_desktop.store.queries import WITH_BODIES, Queries
from pantheon_desktop.store.reader import ANY, as_list
from pantheon_desktop.store.rows import derived_columns
from pantheon_desktop.store.scratch import ScratchStore
from pantheon_desktop.store.transaction import Transaction

# What a record was and what it is now. Either is None where it does not exist.
Differing = dict[str, tuple[Record | None, Record | None]]
# For each record and part, the old and new sides of the changes that must be undone, oldest first.
_Later = dict[str, dict[str, list[tuple[str | None, str | None]]]]

RECORDS_AT_ONCE = 100  # in `PastStore.catch_up`: about a frame's work
# A query that so much as names an unfilled table waits for it. A needless wait is better than a wrong answer.
_NEEDS_EVERY_BODY = re.compile(rf"\b(?!{index.FIELD_LINKS})(?:bodies|links)\b", re.IGNORECASE)
_NEEDS_SEARCH = re.compile("|".join([*index.SEARCH_COLUMNS, "name_words"]), re.IGNORECASE)


def _later_changes(read: Queries, position: int, table: str = "changes", condition: str = "1") -> _Later:
    """Return each part's changes after a position, as far as the first that holds its whole value."""
    later: _Later = defaultdict(dict)
    sql = f"SELECT record, key, old, new FROM {table} WHERE edit > ? AND {condition} ORDER BY edit"
    for record_id, key, old, new in read.connection.execute(sql, [position]):
        if (own := later[record_id].get(key)) is None:
            later[record_id][key] = [(old, new)]
        elif diff.is_patch(key, own[-1][0]):
            own.append((old, new))
    return later


def _made_since(later: _Later) -> set[str]:
    return {key for key, own in later.items() if "kind" in own and own["kind"][0][0] is None}


def _undone(record_id: str, now: Record | None, later: _Later) -> Record | None:
    parts = diff.to_parts(now)
    for key, own in later[record_id].items():
        text = diff.to_text(key, parts) if diff.is_patch(key, own[-1][0]) else ""
        for old, new in reversed(own):
            if diff.is_patch(key, old):
                text = patches.apply(text, patches.read(new or ""), patches.read(old or ""))
            else:
                text = old or ""
        diff.set_text(parts, key, text)
    return diff.from_parts(record_id, parts) if "kind" in parts else None


def _differing(read: Queries, later: _Later) -> Differing:
    now, made = {record.id: record for record in read.several(later)}, _made_since(later)
    then = {key: None if key in made else _undone(key, now.get(key), later) for key in later}
    return {key: (record, now.get(key)) for key, record in then.items() if record != now.get(key)}


def differing(read: Queries, position: int) -> Differing:
    """Return the records that have changed since a journal position."""
    with translate_errors(read.path):
        return _differing(read, _later_changes(read, position))


def _differs_in_numbers(then: Record, now: Record, keys: Iterable[str]) -> bool:
    """Return whether each of these parts is a field that holds a number or nothing, then and now."""
    return all(
        key.startswith(diff.FIELD)
        and isinstance(record.fields.get(key.removeprefix(diff.FIELD), 0), int | float)
        for key in keys
        for record in (then, now)
    )


class _PastQueries(Queries):
    """Queries that first have the bodies and the search index worked out, as far as they need them."""

    def __init__(self, path: Path, connection: Any) -> None:
        super().__init__(path, connection)
        self.bodies: PastBodies | None = None
        self.unsearched: PastSearch | None = None

    @property
    def links_are_ready(self) -> bool:
        return not (self.bodies and self.bodies.waiting)

    def _records(self, clause: str, *parameters: object, source: str = WITH_BODIES) -> list[Record]:
        if self.bodies and self.bodies.waiting and source == WITH_BODIES:
            self.bodies.restore(
                row[0] for row in self.select(f"SELECT r.id FROM records r {clause}", *parameters)
            )
        return super()._records(clause, *parameters, source=source)

    def select(self, sql: str, *parameters: object) -> list[Any]:
        # `_records` has restored the bodies that its own join reads.
        if self.bodies and self.bodies.waiting and _NEEDS_EVERY_BODY.search(sql.removeprefix(WITH_BODIES)):
            self.bodies.restore(self.bodies.waiting)
        if self.unsearched and self.unsearched.waiting and _NEEDS_SEARCH.search(sql):
            self.unsearched.add(len(self.unsearched.waiting))
        return super().select(sql, *parameters)


class PastStore(ScratchStore):
    """A read-only store in memory that holds the campaign as it was at a journal position.

    Bodies, the links in them and the search index are most of the work, so they wait until they are asked for.
    """

    def __init__(self, present: Queries, position: int) -> None:
        super().__init__(present.path, _PastQueries)
        assert isinstance(self.queries, _PastQueries)
        self.writable, self.opened_at = False, position
        with translate_errors(self.path):
            source = self._attach(present)
            with self.db.atomic():
                self._copy_present(source, position)
                self._go_back(source, position)
        plain = Queries(self.path, self.queries.connection)
        self._bodies = self.queries.bodies = PastBodies(plain, self.db.atomic, source, position)
        self._search = self.queries.unsearched = PastSearch(self.queries, self.db.atomic)

    def catch_up(self) -> bool:
        """Do a little of what no one has asked for yet: first the bodies, then search. Return whether all is done."""
        if self._bodies.waiting:
            self._bodies.restore(islice(self._bodies.waiting, RECORDS_AT_ONCE))
        else:
            self._search.add(RECORDS_AT_ONCE)
        return not self._search.waiting

    def _attach(self, present: Queries) -> str:
        """Return the name of the attached database that holds the present."""
        execute = self.db.execute
        if execute("PRAGMA live.user_version").fetchone()[0] >= FORMAT_VERSION:
            return "live"
        execute("ATTACH ':memory:' AS upgraded")  # It was upgraded in memory.
        self.queries.connection.deserialize(present.connection.serialize(), name="upgraded")
        return "upgraded"

    def _copy_present(self, source: str, position: int) -> None:
        execute = self.db.execute
        for table in ("records", "names", "links"):
            # With no list of columns, SQLite copies the indexes too instead of building them.
            execute(f"INSERT INTO {table} SELECT * FROM {source}.{table}")
        for table in ("log", "changes"):
            execute(f"DROP TABLE main.{table}")
            execute(f"CREATE TEMP VIEW {table} AS SELECT * FROM {source}.{table} WHERE +edit <= {position:d}")
        execute("DROP TABLE main.edits")
        execute(
            f"""CREATE TEMP VIEW edits AS SELECT id, label, scope, at, replays, position,
                (SELECT count(*) % 2 FROM {source}.edits r WHERE r.replays = e.id AND r.id <= {position:d}) AS undone
                FROM {source}.edits e WHERE id <= {position:d}"""
        )

    def _go_back(self, source: str, position: int) -> None:
        """Undo the later changes to all but the bodies, without `Transaction.finish`, which fills the search index."""
        execute = self.queries.connection.execute
        later = _later_changes(self.queries, position, f"{source}.changes", "key != 'body'")
        made = _made_since(later)
        for table, column in (("records", "id"), ("names", "record"), ("links", "source")):
            execute(f"DELETE FROM {table} WHERE {column} IN {ANY}", [as_list(made)])
        changed = _differing(self.queries, {key: own for key, own in later.items() if key not in made})
        for then, _ in changed.values():
            if then:
                learn_design(then)
        transaction = Transaction(self.db, self.queries)
        for record_id, (then, now) in changed.items():
            if not then or not now:
                transaction.write(record_id, then)
            elif _differs_in_numbers(then, now, later[record_id]):  # So its names and links are the same.
                row = {"fields": diff.encode(then.fields), **derived_columns(then)}
                columns = ", ".join(f"{column} = ?" for column in row)
                execute(f"UPDATE records SET {columns} WHERE id = ?", [*row.values(), record_id])
            else:
                transaction.rewrite(now, then)
