"""Reading the log. A correction is a later row that `replaces` an earlier one, so it is undone like anything else."""

from collections.abc import Callable
from typing import Any

import msgspec

from pantheon_desktop.model.history import LogEntry

STANDS = """(SELECT NOT undone FROM edits WHERE id = log.edit) AND NOT EXISTS
             (SELECT 1 FROM log later CROSS JOIN edits e ON e.id = later.edit
              WHERE later.replaces = log.id AND NOT e.undone)"""


class Log:
    """Queries on the log. They leave out rows that are undone, corrected or struck out."""

    def __init__(self, select: Callable[..., list[Any]]) -> None:
        self._select = select

    def _entries(self, condition: str, limit: int, *values: object) -> list[LogEntry]:
        """List matching rows, newest first. A corrected row keeps the place of the original."""
        sql = f"""SELECT topic, text, record, other, data, shared, session, id, place FROM log
                  WHERE {condition} AND text != '' AND {STANDS} ORDER BY place DESC LIMIT ?"""
        return [
            LogEntry(r[0], r[1], r[2], r[3], msgspec.json.decode(r[4]), bool(r[5]), r[6], r[7], r[8])
            for r in self._select(sql, *values, limit)
        ]

    def latest(self, limit: int = -1) -> list[LogEntry]:
        return self._entries("1", limit)

    def shared(self, limit: int) -> list[LogEntry]:
        return self._entries("shared", limit)

    def ledger(self, record_id: str, limit: int) -> list[LogEntry]:
        """List the rows of a record's ledger that players know of."""
        return self._entries("record = ? AND topic = 'ledger' AND shared", limit, record_id)

    def of_edit(self, edit: int) -> list[LogEntry]:
        return self._entries("edit = ?", -1, edit)

    def about(self, record_id: str, topic: str) -> list[LogEntry]:
        return self._entries("record = ? AND topic = ?", -1, record_id, topic)

    def during(self, session_id: str | None, limit: int = -1) -> list[LogEntry]:
        """List a game session's rows or, with None, those written while none was running."""
        return self._entries("session IS ?", limit, session_id)

    def sessions_with(self, record_id: str, limit: int) -> list[str]:
        """Return the ids of the latest game sessions whose log names the record."""
        sql = f"""SELECT r.id FROM records r WHERE trashed = 0 AND shelf = 'session' AND
                  (EXISTS (SELECT 1 FROM log WHERE record = ? AND session = r.id AND {STANDS}) OR
                   EXISTS (SELECT 1 FROM log WHERE other = ? AND session = r.id AND {STANDS}))
                  AND (EXISTS (SELECT 1 FROM log WHERE record = ?) OR EXISTS (SELECT 1 FROM log WHERE other = ?))
                  ORDER BY sort_key DESC LIMIT ?"""
        return [row[0] for row in self._select(sql, record_id, record_id, record_id, record_id, limit)]
