"""Reading the journal: what can be undone, and what each edit changed.

Every transaction is a row of `edits`. An undo or redo is a new row that `replays` the original, whose
`undone` flag and `position` then say where it stands.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from pantheon_desktop.model.history import Step
from pantheon_desktop.store.diff import Change
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.reader import as_list

LONG_EDIT = 5000  # changed parts of records


class Journal:
    """Queries on the journal of edits."""

    def __init__(self, queries: Queries) -> None:
        self._select = queries.select

    def _steps(self, clause: str, *parameters: object) -> list[Step]:
        found = self._select(f"SELECT id, label, at, undone FROM edits {clause}", *parameters)
        return [Step(edit, label, at, bool(undone)) for edit, label, at, undone in found]

    def position(self) -> int:
        """Return the id of the latest edit."""
        return int(self._select("SELECT coalesce(max(id), 0) FROM edits")[0][0])

    def step(self, edit: int) -> Step:
        return self._steps("WHERE id = ?", edit)[0]

    def history(self, limit: int) -> list[Step]:
        return self._steps("WHERE replays IS NULL ORDER BY id DESC LIMIT ?", limit)

    def _latest(self, undone: bool, scope: str, after: int) -> Step | None:
        in_scope, parameters = ("scope = ? AND", [scope]) if scope else ("", [])
        clause = f"WHERE {in_scope} undone = ? AND position > ? ORDER BY position DESC LIMIT 1"
        return next(iter(self._steps(clause, *parameters, undone, after)), None)

    def next_undo(self, scope: str, after: int) -> Step | None:
        return self._latest(False, scope, after)

    def next_redo(self, scope: str, after: int) -> Step | None:
        """Return the edit last undone, unless something new was done in this scope since."""
        in_scope, parameters = ("AND scope = ?", [scope]) if scope else ("", [])
        sql = f"SELECT id FROM edits WHERE replays IS NULL {in_scope} ORDER BY id DESC LIMIT 1"
        newest = self._select(sql, *parameters)
        return self._latest(True, scope, max(after, newest[0][0])) if newest else None

    def changes(self, edit: int) -> dict[str, list[Change]]:
        by_record: dict[str, list[Change]] = {}
        for record, *change in self._select("SELECT record, key, old, new FROM changes WHERE edit = ?", edit):
            by_record.setdefault(record, []).append(tuple(change))
        return by_record

    def changed_keys(self, edit: int) -> dict[str, frozenset[str]]:
        """Return the parts that an edit changed, by record, without reading their values."""
        rows = self._select("SELECT record, key FROM changes WHERE edit = ? ORDER BY record", edit)
        return {record: frozenset(key for _, key in own) for record, own in groupby(rows, lambda row: row[0])}

    def replayed_by(self, edit: int) -> int | None:
        """Return the edit that this one undid or redid, if any."""
        return self._select("SELECT replays FROM edits WHERE id = ?", edit)[0][0] or None

    def is_long(self, edit: int) -> bool:
        """Tell whether an edit changed so much that undoing it is work for another process."""
        return bool(self._select("SELECT 1 FROM changes WHERE edit = ? LIMIT 1 OFFSET ?", edit, LONG_EDIT))

    def last_label(self, record_id: str, key: str) -> str:
        """Return the label of the last edit to touch this part of a record, or to remove the record."""
        sql = """SELECT label FROM changes JOIN edits ON edits.id = edit
                 WHERE record = ? AND key IN (?, 'kind') ORDER BY edit DESC LIMIT 1"""
        return str(self._select(sql, record_id, key)[0][0])

    def of_record(self, record_id: str) -> Iterator[tuple[Step, list[Change]]]:
        """Yield every edit that touched the record, undos and redos too, the newest first."""
        sql = """SELECT edit, label, at, key, old, new FROM changes JOIN edits ON edits.id = edit
                 WHERE record = ? ORDER BY edit DESC"""
        for (edit, label, at), own in groupby(self._select(sql, record_id), lambda row: row[:3]):
            yield Step(edit, label, at, False), [row[3:] for row in own]

    def standing_edits(self, record_id: str) -> set[int]:
        """Return the edits of a record that are not undone, and are not themselves an undo or a redo."""
        sql = """SELECT edit FROM changes JOIN edits ON edits.id = edit
                 WHERE record = ? AND replays IS NULL AND NOT undone"""
        return {row[0] for row in self._select(sql, record_id)}

    def when_set(self, record_id: str, key: str) -> int:
        """Return the last edit to give this part of a record a value, or 0. An undo or redo only restores one."""
        return self.when_each_set([record_id], key)[record_id]

    def when_each_set(self, ids: Iterable[str], key: str) -> dict[str, int]:
        sql = """SELECT value, coalesce((SELECT edit FROM changes CROSS JOIN edits ON edits.id = edit
                     WHERE record = value AND changes.key = ? AND new IS NOT NULL AND replays IS NULL AND NOT undone
                     ORDER BY edit DESC LIMIT 1), 0) FROM json_each(?)"""
        return dict(self._select(sql, key, as_list(ids)))
