"""The campaign as it stood at a place in its journal, worked out backward from the present."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import learn_design
from pantheon_desktop.store import diff, index, patches
from pantheon_desktop.store.file import FORMAT_VERSION, translate_errors
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.scratch import ScratchStore
from pantheon_desktop.store.store import Transaction

# What a record was and what it is now. Either is None where it does not exist.
Differing = dict[str, tuple[Record | None, Record | None]]


def _later_changes(
    read: Queries, position: int
) -> dict[tuple[str, str], list[tuple[str | None, str | None]]]:
    """Return each part's changes after a position, oldest first, as far as the first that holds its whole value."""
    changes: dict[tuple[str, str], list[tuple[str | None, str | None]]] = {}
    sql = "SELECT record, key, old, new FROM changes WHERE edit > ? ORDER BY edit"
    for record_id, key, old, new in read.connection.execute(sql, [position]):
        if (own := changes.get((record_id, key))) is None:
            changes[record_id, key] = [(old, new)]
        elif diff.is_patch(key, own[-1][0]):
            own.append((old, new))
    return changes


def differing(read: Queries, position: int) -> Differing:
    """Return the records that have changed since a journal position."""
    with translate_errors(read.path):
        changes = _later_changes(read, position)
        now = {record.id: record for record in read.several({record_id for record_id, _ in changes})}
        parts = {record_id: diff.to_parts(record) for record_id, record in now.items()}
        for (record_id, key), own in changes.items():
            own_parts = parts.setdefault(record_id, {})
            text = diff.to_text(key, own_parts) if diff.is_patch(key, own[-1][0]) else ""
            for old, new in reversed(own):
                if diff.is_patch(key, old):
                    text = patches.apply(text, patches.read(new or ""), patches.read(old or ""))
                else:
                    text = old or ""
            diff.set_text(own_parts, key, text)
        then = {key: diff.from_parts(key, own) if "kind" in own else None for key, own in parts.items()}
    return {key: (record, now.get(key)) for key, record in then.items() if record != now.get(key)}


class _PastQueries(Queries):
    """Queries that build each search index on first use, since a look back seldom searches."""

    def __init__(self, path: Path, connection: Any) -> None:
        super().__init__(path, connection)
        self.unbuilt: dict[str, Callable[[], object]] = {}

    def select(self, sql: str, *parameters: object) -> list[Any]:
        for table in [table for table in self.unbuilt if table in sql.replace("name_words", "name_search")]:
            self.unbuilt.pop(table)()
        return super().select(sql, *parameters)


class PastStore(ScratchStore):
    """A read-only store in memory that holds the campaign as it was at a journal position."""

    def __init__(self, present: Queries, position: int) -> None:
        super().__init__(present.path, _PastQueries)
        assert isinstance(self.queries, _PastQueries)
        self.writable, self.opened_at = False, position
        self.differing = differing(present, position)
        with translate_errors(self.path):
            self._copy_present(present, position)
            self._go_back()
        self.queries.unbuilt = {table: partial(self._build_search, table) for table in index.SEARCH_COLUMNS}

    def _copy_present(self, present: Queries, position: int) -> None:
        execute, source = self.db.execute, "live"
        if execute("PRAGMA live.user_version").fetchone()[0] < FORMAT_VERSION:  # It was upgraded in memory.
            source = "upgraded"
            execute("ATTACH ':memory:' AS upgraded")
            self.queries.connection.deserialize(present.connection.serialize(), name=source)
        for table in ("records", "bodies", "names", "links"):
            columns = ", ".join(self.db.table(table).columns_dict)
            execute(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source}.{table}")
        for table in ("log", "changes"):
            execute(f"DROP TABLE main.{table}")
            execute(f"CREATE TEMP VIEW {table} AS SELECT * FROM {source}.{table} WHERE +edit <= {position:d}")
        execute("DROP TABLE main.edits")
        execute(
            f"""CREATE TEMP VIEW edits AS SELECT id, label, scope, at, replays, position,
                (SELECT count(*) % 2 FROM {source}.edits r WHERE r.replays = e.id AND r.id <= {position:d}) AS undone
                FROM {source}.edits e WHERE id <= {position:d}"""
        )

    def _go_back(self) -> None:
        """Write the earlier records through the usual path, without its last step, which fills the search index."""
        transaction = Transaction(self.db, self.queries)
        for then, _ in self.differing.values():
            if then:
                learn_design(then)
        with self.db.atomic():
            for record_id, (then, now) in self.differing.items():
                if then and now:
                    transaction.rewrite(now, then)
                else:
                    transaction.write(record_id, then)

    def _build_search(self, table: str) -> None:
        columns = index.SEARCH_COLUMNS[table]
        numbers = dict(self.queries.select("SELECT id, number FROM records"))
        rows = [
            (numbers[record.id], *map(index.search_text, texts))
            for record in self.queries.records()
            if (texts := index.search_rows(record).get(table))
        ]
        with self.db.atomic():
            sql = f"INSERT INTO {table} (rowid, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
            self.queries.connection.executemany(sql, sorted(rows))
