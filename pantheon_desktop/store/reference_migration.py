"""Format 3: teams become factions, and names in reference fields become links.

The journal is rewritten as if each link had been made when its record was, so that undo and the past still add up.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import msgspec
from sqlite_utils import Database

from pantheon_desktop.model.factions import factions_for_teams
from pantheon_desktop.model.kinds import DESIGN, FACTION
from pantheon_desktop.model.records import Record, RecordSummary
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store import diff, index, references
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.references import NamedReference
from pantheon_desktop.store.transaction import Transaction

Find = Callable[[NamedReference], str | None]
# An edit, with some of a record's fields as they were before it and after it.
FieldStep = tuple[int, Record, Record]


def link_names(db: Database, read: Queries, everything: list[Record]) -> None:
    """Turn names in reference fields into ids. The caller must rebuild the indexes afterwards."""
    own_sheets = (r.id for r in everything if r.kind == DESIGN and r.fields.get("current"))
    sheet_id = next((key for key in own_sheets if load_sheet(key).kind == FACTION), FACTION)
    factions = factions_for_teams(everything, sheet_id, everything)
    find = _finder([*everything, *factions])
    histories = []
    for record in everything:
        if (linked := references.replace_names(record, find)) is not record:
            keys = [key for key, value in record.fields.items() if value != linked.fields[key]]
            part = Record(record.id, record.kind, record.sheet, fields={k: record.fields[k] for k in keys})
            histories.append((part, _history(read, part)))
            db.table("records").update(_number(read, record.id), {"fields": diff.encode(linked.fields)})
    if not histories:
        return
    sql = "SELECT record, min(edit) FROM changes WHERE key = 'kind' AND old IS NULL GROUP BY record"
    made_in: dict[str, int] = dict(read.select(sql))
    first_named = _first_named(read, (step for _, steps in histories for step in steps), find)
    Transaction(db, read).add_new(factions)
    for faction in factions:
        if edit := first_named.get(faction.id):
            made_in[faction.id] = edit
            _journal(db, edit, faction.id, diff.difference(None, faction))
    for part, steps in histories:
        _rewrite(db, part, steps, find, made_in)


def _number(read: Queries, record_id: str) -> int:
    return int(read.select("SELECT number FROM records WHERE id = ?", record_id)[0][0])


def _finder(records: list[Record]) -> Find:
    """Match from the records themselves, since a salvaged file has no indexes yet."""
    by_name: dict[tuple[str, bool], list[RecordSummary]] = defaultdict(list)
    for record in records:
        for name in index.name_keys(record).items():
            by_name[name].append(RecordSummary(record.id, record.kind, record.name, record.shared))

    def find(named: NamedReference) -> str | None:
        for is_alias in (False, True):
            same = by_name.get((name_key(named.name), is_alias), ())
            if found := [e for e in same if not named.field.kinds or e.kind in named.field.kinds]:
                return found[0].id if len(found) == 1 and named.may_become(found[0]) else None
        return None

    return find


def _history(read: Queries, part: Record) -> list[FieldStep]:
    """List the edits of these fields, newest first, as far back as the journal adds up."""
    keys = {diff.FIELD + key for key in part.fields}
    by_edit: dict[int, list[diff.Change]] = defaultdict(list)
    sql = "SELECT edit, key, old, new FROM changes WHERE record = ? AND key != 'body' ORDER BY edit DESC"
    for edit, key, old, new in read.select(sql, part.id):
        if key in keys:
            by_edit[edit].append((key, old, new))
    steps, after = [], part
    for edit, changes in by_edit.items():
        try:
            before = diff.apply(part.id, after, changes, backwards=True)
        except (diff.Mismatch, msgspec.MsgspecError):
            break
        assert before
        steps.append((edit, before, after))
        after = before
    return steps


def _first_named(read: Queries, steps: Iterable[FieldStep], find: Find) -> dict[str, int]:
    """Find the first standing edit that names each record."""
    standing = {row[0] for row in read.select("SELECT id FROM edits WHERE replays IS NULL AND NOT undone")}
    first: dict[str, int] = {}
    for edit, _, after in steps:
        if edit not in standing:
            continue
        for record_id in filter(None, map(find, references.names_in(after))):
            first[record_id] = min(edit, first.get(record_id, edit))
    return first


def _journal(db: Database, edit: int, record_id: str, changes: list[diff.Change]) -> None:
    db.conn.executemany(
        "INSERT INTO changes (edit, record, key, old, new) VALUES (?, ?, ?, ?, ?)",
        ((edit, record_id, *change) for change in changes),
    )


def _rewrite(db: Database, part: Record, steps: list[FieldStep], find: Find, made_in: dict[str, int]) -> None:
    def as_of(state: Record, edit: int) -> Record:
        def find_made(named: NamedReference) -> str | None:
            found = find(named)
            return found if found and made_in.get(found, 0) <= edit else None

        return references.replace_names(state, find_made)

    own = {edit: (before, after) for edit, before, after in steps}
    states = (part, *(before for _, before, _ in steps))
    targets = {find(named) for state in states for named in references.names_in(state)}
    state = part
    for edit in sorted({*own, *(made_in[key] for key in targets if key in made_in)}, reverse=True):
        before, after = own.get(edit, (state, state))
        db.conn.executemany(
            "DELETE FROM changes WHERE record = ? AND edit = ? AND key = ?",
            ((part.id, edit, diff.FIELD + key) for key in part.fields),
        )
        _journal(db, edit, part.id, diff.difference(as_of(before, edit - 1), as_of(after, edit)))
        state = before
