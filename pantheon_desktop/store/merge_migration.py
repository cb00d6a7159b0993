"""Format 3: remember the words of the links that earlier merges re-aimed.

Those merges stored `[[Thief|a stranger]]` as `[[Duke|a stranger]]`, which players could follow to the Duke.
"""

from collections import defaultdict
from itertools import groupby

import msgspec
from sqlite_utils import Database

from pantheon_desktop.markup.links import Link, find_links
from pantheon_desktop.model.records import Record
from pantheon_desktop.store import diff
from pantheon_desktop.store.names import MERGED_LABELS
from pantheon_desktop.store.queries import Queries


def remember_merged_labels(db: Database, read: Queries) -> None:
    sql = """SELECT edit, record FROM edits JOIN changes ON edit = id
             WHERE label LIKE 'Merge % into %' AND key = 'aliases' AND replays IS NULL AND NOT undone"""
    kept_by_edit: dict[int, str] = dict(read.select(sql))
    sql = "SELECT DISTINCT record FROM changes WHERE edit IN (SELECT value FROM json_each(?))"
    labels: dict[str, set[str]] = defaultdict(set)
    for source in read.several(row[0] for row in read.select(sql, diff.encode(list(kept_by_edit)))):
        for edit, label in _moved_labels(read, source, set(kept_by_edit)):
            labels[kept_by_edit[edit]].add(label)
    db.table("marks").insert_all(
        {"key": MERGED_LABELS + record_id, "value": diff.encode(sorted(own))}
        for record_id, own in labels.items()
    )


def _links(record: Record | None) -> set[Link]:
    return {link for text in diff.to_texts(record).values() for link in find_links(text)}


def _moved_labels(read: Queries, source: Record, merges: set[int]) -> list[tuple[int, str]]:
    """List the labels that each merge took from one target to another, as far back as the journal adds up."""
    sql = "SELECT edit, key, old, new FROM changes WHERE record = ? AND edit >= ? ORDER BY edit DESC"
    moved: list[tuple[int, str]] = []
    after: Record | None = source
    for edit, rows in groupby(read.select(sql, source.id, min(merges)), lambda row: row[0]):
        try:
            before = diff.apply(source.id, after, [row[1:] for row in rows], backwards=True)
        except (diff.Mismatch, msgspec.MsgspecError):
            break
        if edit in merges:
            moved += [(edit, link.label) for link in _links(before) - _links(after) if link.label]
        after = before
    return moved
