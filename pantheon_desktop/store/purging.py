"""Removing things for good. What is left of the journal still replays, from the present back to `history.from`."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.kinds import FIGHT_ID, INTERNAL
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.store import diff, file, index
from pantheon_desktop.store.checking import BrokenHistory, past_states
from pantheon_desktop.store.marks import HISTORY_FROM
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.store import Store
from pantheon_desktop.store.transaction import Transaction

STRUCK = "(purged)"
_ANY = "(SELECT value FROM json_each(?1))"
# A row and its corrections share a place, and go together.
_LOG_ABOUT = (
    f"place IN (SELECT place FROM log WHERE record IN {_ANY} OR other IN {_ANY} OR session IN {_ANY})"
)
_NAMED_IN_PLAY = ("character", "creature", "deity", "encounter")  # in log rows that are about others
_ID, _DIGEST = re.compile("[0-9a-f]{24}"), re.compile("[0-9a-f]{64}")


class Loss(Struct, frozen=True):
    edits: int
    log_entries: int
    pointing: tuple[str, ...] = ()  # the titles of records that will lose a reference


def _pointing(read: Queries, ids: set[str]) -> list[Record]:
    rows = read.select("SELECT id, fields || coalesce(parent, '') FROM records")
    found = (key for key, text in rows if key not in ids and not ids.isdisjoint(_ID.findall(text)))
    return [record for key in found if (record := read.get(key))]


def loss_of_records(read: Queries, ids: set[str]) -> Loss:
    pointing, chosen = _pointing(read, ids), diff.encode(sorted(ids))
    if any(record.id == FIGHT_ID for record in pointing):
        raise UserError("The fight that is going on involves something in the trash. End the fight first.")
    return Loss(
        read.select(f"SELECT count(DISTINCT edit) FROM changes WHERE record IN {_ANY}", chosen)[0][0],
        read.select(f"SELECT count(DISTINCT place) FROM log WHERE text != '' AND {_LOG_ABOUT}", chosen)[0][0],
        tuple(record.title for record in pointing if not record.trashed and record.kind not in INTERNAL),
    )


def last_edit_before(read: Queries, moment: float) -> int:
    """It stops at the first later edit, in case the clock was once wrong."""
    sql = "SELECT coalesce((SELECT min(id) - 1 FROM edits WHERE at >= ?), max(id)) FROM edits"
    return int(read.select(sql, moment)[0][0])


def loss_of_history(read: Queries, until: int) -> Loss:
    return Loss(
        read.select("SELECT count(*) FROM edits WHERE id > 1 AND id <= ? AND replays IS NULL", until)[0][0],
        read.select("SELECT count(DISTINCT place) FROM log WHERE text != '' AND edit <= ?", until)[0][0],
    )


def _without(sheet: Sheet, key: str, value: Any, ids: set[str]) -> Any:
    """A field's value with these references gone. A table row goes whole if its first cell is one."""

    def is_gone(item: object) -> bool:
        return isinstance(item, str) and item in ids

    if key in ids:  # What imports remember of a record is filed under its id.
        return None
    if not isinstance(value, list) or not value:
        return None if is_gone(value) else value
    columns = sheet.fields[key].columns if key in sheet.fields else ()
    first = columns[0].key if columns else None
    return [
        {name: cell for name, cell in item.items() if not is_gone(cell)} if isinstance(item, dict) else item
        for item in value
        if not is_gone(item.get(first) if isinstance(item, dict) else item)
    ] or None


def _drop_references(store: Store, transaction: Transaction, ids: set[str]) -> None:
    """From the present and from every past value alike, so that each still leads to the next."""
    read = store.queries
    for record in _pointing(read, ids):
        fields = {k: _without(load_sheet(record.sheet), k, v, ids) for k, v in record.fields.items()}
        transaction.put(
            replace(record.with_fields(fields), parent=None if record.parent in ids else record.parent)
        )
    # A record that has been undone has its sheet only in the journal.
    sql = "SELECT record, json_extract(new, '$') FROM changes WHERE key = 'sheet' AND new NOT NULL"
    sheets = dict(read.select(sql)) | dict(read.select("SELECT id, sheet FROM records"))
    sql = "SELECT rowid, edit, record, key, old, new FROM changes WHERE key = 'parent' OR key LIKE 'field:%'"
    last_in_fight = 0
    for row, edit, record_id, key, *values in read.select(sql):
        if ids.isdisjoint(_ID.findall(f"{key} {values}")):
            continue
        if record_id == FIGHT_ID:
            last_in_fight = max(last_in_fight, edit)
        sheet, name = load_sheet(sheets.get(record_id, "")), key.removeprefix(diff.FIELD)
        kept = (_without(sheet, name, msgspec.json.decode(value or "null"), ids) for value in values)
        old, new = (None if value is None else diff.encode(value) for value in kept)
        if old == new:
            store.db.execute("DELETE FROM changes WHERE rowid = ?", [row])
        else:
            store.db.execute("UPDATE changes SET old = ?, new = ? WHERE rowid = ?", [old, new, row])
    # A fight holds copies of its combatants, so fights up to their last can no longer be stepped through.
    store.db.execute("DELETE FROM changes WHERE record = ? AND edit <= ?", [FIGHT_ID, last_in_fight])


def _names_ever(read: Queries, record: Record) -> set[str]:
    sql = "SELECT old, new FROM changes WHERE record = ? AND key = 'name'"
    past = {msgspec.json.decode(name) for row in read.select(sql, record.id) for name in row if name}
    return (past | {record.name}) - {""}


def _strike_names(store: Store, doomed: list[Record]) -> None:
    """From the labels and log rows that stay. A name that is part of a living record's is left in that."""
    read, ids = store.queries, {record.id for record in doomed}
    names = {record.id: _names_ever(read, record) for record in doomed}
    living = {name for key, name in read.select("SELECT id, name FROM records") if key not in ids}
    everywhere = {name for record in doomed if record.kind in _NAMED_IN_PLAY for name in names[record.id]}

    def striker(struck: set[str]) -> Callable[[str], str]:
        if not (struck := struck - living):
            return str
        options = "|".join(map(re.escape, sorted(struck, key=len, reverse=True)))
        spared = sorted(filter(re.compile(options).search, living), key=len, reverse=True)
        pattern = re.compile(rf"(?<!\w)(?:({'|'.join(map(re.escape, spared)) or '(?!)'})|{options})(?!\w)")
        return lambda text: pattern.sub(lambda match: match[1] or STRUCK, text)

    sql = f"SELECT DISTINCT edit FROM changes WHERE record IN {_ANY} UNION SELECT edit FROM log WHERE {_LOG_ABOUT}"
    touching = {row[0] for row in read.select(sql, diff.encode(sorted(ids)))}
    widely, closely = striker(everywhere), striker(set().union(*names.values()))
    for edit, label, replays in read.select("SELECT id, label, replays FROM edits"):
        if (struck := (closely if edit in touching or replays in touching else widely)(label)) != label:
            store.db.execute("UPDATE edits SET label = ? WHERE id = ?", [struck, edit])
    for row, edit, text, data in read.select("SELECT id, edit, text, data FROM log"):
        strike, values = closely if edit in touching else widely, msgspec.json.decode(data)
        # Other values are read by the rules.
        told = {key: strike(values[key]) for key in ("public", "reason") if isinstance(values.get(key), str)}
        if (strike(text), values | told) != (text, values):
            store.db.execute(
                "UPDATE log SET text = ?, data = ? WHERE id = ?",
                [strike(text), diff.encode(values | told), row],
            )


def purge_records(store: Store, ids: set[str]) -> None:
    """As if they had never been. Words that the GM wrote in other records stay."""
    read, execute, chosen = store.queries, store.db.execute, [diff.encode(sorted(ids))]
    doomed = [record for key in ids if (record := read.get(key)) and record.trashed]
    if len(doomed) != len(ids):
        raise UserError("Only what is in the trash can be purged. Nothing was changed.")
    loss_of_records(read, ids)
    with _purging(store) as transaction:
        _strike_names(store, doomed)
        execute(f"DELETE FROM log WHERE {_LOG_ABOUT}", chosen)
        execute(f"DELETE FROM changes WHERE record IN {_ANY}", chosen)
        execute(
            """DELETE FROM marks WHERE EXISTS (
                   SELECT 1 FROM json_each(?) j
                   WHERE instr(marks.key, j.value) OR (marks.key = 'typing' AND instr(marks.value, j.value)))""",
            chosen,
        )
        for record in doomed:
            transaction.write(record.id, None)
        _drop_references(store, transaction, ids)
        execute(
            """DELETE FROM edits WHERE id > 1 AND replays IS NULL
               AND id NOT IN (SELECT edit FROM changes) AND id NOT IN (SELECT edit FROM log)"""
        )
        execute(
            """DELETE FROM edits WHERE replays > 0 AND id NOT IN (SELECT edit FROM changes)
               AND replays NOT IN (SELECT id FROM edits)"""
        )


def forget_history(store: Store, until: int, log_too: bool) -> None:
    """Inside a transaction. Log rows that stay keep a bare row of `edits`, which is listed nowhere."""
    execute = store.db.execute
    execute("DELETE FROM changes WHERE edit <= ?", [until])
    if log_too:
        execute("DELETE FROM log WHERE edit <= ?", [until])
    execute("DELETE FROM log WHERE edit IN (SELECT id FROM edits WHERE id <= ? AND undone)", [until])
    execute("DELETE FROM log WHERE id IN (SELECT replaces FROM log WHERE edit <= ?)", [until])
    execute("DELETE FROM edits WHERE id > 1 AND id <= ? AND id NOT IN (SELECT edit FROM log)", [until])
    execute(
        "UPDATE edits SET label = '', scope = '', replays = 0, position = NULL WHERE id > 1 AND id <= ?",
        [until],
    )
    store.marks.update({HISTORY_FROM: str(max(until, int(store.marks.get(HISTORY_FROM) or 0)))})


def purge_history(store: Store, until: int, log_too: bool) -> None:
    with _purging(store):
        forget_history(store, until, log_too)


def mark_the_moment(store: Store, edit: int) -> None:
    """A bare row of `edits`, by which backups see that the file has changed, and no number is used twice."""
    store.db.execute("INSERT INTO edits VALUES (?, '', '', ?, 0, NULL, NULL)", [edit, time.time()])


@contextmanager
def _purging(store: Store) -> Iterator[Transaction]:
    with store.writing():
        mark_the_moment(store, store.journal.position() + 1)
        yield (transaction := Transaction(store.db, store.queries))
        transaction.finish()
        _drop_unused_pictures(store)
        for table in index.SEARCH_COLUMNS:  # Deleting a row only hides its words.
            store.db.execute(f"INSERT INTO {table} ({table}) VALUES ('rebuild')")
    try:
        with file.explained(store.path):
            store.queries.connection.execute("VACUUM")
    except FileError as error:
        raise FileError(f"The purge is done, but the file could not be made smaller. {error}") from error
    store.custody.note()


def _drop_unused_pictures(store: Store) -> None:
    """Those that no record shows, nor would after any undo."""
    read = store.queries
    unused = {row[0] for row in read.select("SELECT digest FROM pictures")}
    sql = """SELECT fields FROM records UNION ALL SELECT text FROM bodies
             UNION ALL SELECT old FROM changes WHERE old NOT NULL
             UNION ALL SELECT new FROM changes WHERE new NOT NULL"""
    for (text,) in read.connection.execute(sql):
        unused.difference_update(_DIGEST.findall(text))
    # The journal holds only the stretch of a text that changed, which may be part of a picture's name.
    for (record_id,) in (
        read.select("SELECT DISTINCT record FROM changes WHERE key = 'body'") if unused else ()
    ):
        with suppress(BrokenHistory):
            for past in past_states(read, record_id):
                unused.difference_update(_DIGEST.findall(past.body if past else ""))
    store.db.execute(f"DELETE FROM pictures WHERE digest IN {_ANY}", [diff.encode(sorted(unused))])
