"""Walking the journal back from the present, and finding where it stops adding up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import msgspec

from pantheon_desktop.model.records import Record
from pantheon_desktop.store import diff
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.queries import Queries

NOT_ADDING_UP = (diff.Mismatch, msgspec.MsgspecError, AssertionError, TypeError, ValueError, LookupError)
NEWEST_FIRST = """SELECT edit, record, key, old, new FROM changes CROSS JOIN edits ON edits.id = edit
                  ORDER BY edit DESC, changes.rowid DESC"""
JournalRow = tuple[int, str, str, str | None, str | None]


class BrokenHistory(Exception):
    """Raised at the edit where a record's history stops leading to its present."""


def _undo(record_id: str, texts: diff.Texts, change: diff.Change) -> bool:
    """Undo one change in place. Return whether the parts may no longer make a record."""
    key = change[0]
    if text := diff.apply_to_text(record_id, texts.pop(key, ""), change, True):
        texts[key] = text
    return "kind" not in texts or diff.is_own_part(key)


def past_texts(read: Queries, record_id: str) -> Iterator[tuple[int, diff.Texts]]:
    """Yield each edit of the record, newest first, with its parts before that. The one dict changes at every step.

    Raises BrokenHistory where the journal does not add up.
    """
    texts = diff.to_texts(read.get(record_id))
    for step, changes in Journal(read).of_record(record_id):
        try:
            doubts = [_undo(record_id, texts, change) for change in changes]
            if any(doubts):
                diff.from_texts(record_id, texts)  # It raises if they make no record.
        except NOT_ADDING_UP as error:
            raise BrokenHistory from error
        yield step.id, texts


def history_breaks(records: Iterable[Record], journal: Iterable[JournalRow]) -> dict[str, int]:
    """Return the records whose history does not lead to their present, each with the edit where it stops.

    `journal` holds the rows of NEWEST_FIRST. One pass through it costs half as much as a look at each record's.
    """
    texts = defaultdict(dict, {record.id: diff.to_texts(record) for record in records})
    breaks: dict[str, int] = {}
    for edit, rows in groupby(journal, itemgetter(0)):
        in_doubt = set()
        for _, record_id, key, old, new in rows:
            try:
                if _undo(record_id, texts[record_id], (key, old, new)):
                    in_doubt.add(record_id)
            except NOT_ADDING_UP:
                breaks.setdefault(record_id, edit)
        for record_id in in_doubt:
            try:
                diff.from_texts(record_id, texts[record_id])
            except NOT_ADDING_UP:
                breaks.setdefault(record_id, edit)
    return breaks
