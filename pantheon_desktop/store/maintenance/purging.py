"""Removing things for good. What is left of the journal still replays, from the present back to `history.from`."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.kinds import FIGHT_ID, INTERNAL
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Sheet, load_sheet
from pantheon_desktop.store import diff, file, index
from pantheon_desktop.store.log import STANDS
from pantheon_desktop.store.maintenance.name_redaction import NameRedactor
from pantheon_desktop.store.maintenance.replaying import NOT_ADDING_UP, BrokenHistory, past_texts
from pantheon_desktop.store.marks import HISTORY_FROM
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.reader import ANY
from pantheon_desktop.store.store import Store
from pantheon_desktop.store.transaction import Transaction

_WITH_CHOSEN = f"WITH chosen AS {ANY}"
_ABOUT = "(record IN chosen OR other IN chosen OR session IN chosen)"
# A row and its corrections share a place and go together, unless the one that stands is about someone else.
_LOG_ABOUT = f"""({_ABOUT} OR place IN (SELECT place FROM log WHERE {_ABOUT}
                  EXCEPT SELECT place FROM log WHERE {_ABOUT} IS NOT TRUE AND {STANDS}))"""
_ID, _DIGEST = re.compile("[0-9a-f]{24}"), re.compile("[0-9a-f]{64}")


class Loss(Struct, frozen=True):
    """What a purge would remove or change."""

    edits: int
    log_entries: int  # that go or change
    pointing: tuple[str, ...] = ()  # the titles of records that will lose a reference
    reworded: int = 0  # those of the log entries that stay, without the name


def _pointing(read: Queries, ids: set[str]) -> list[Record]:
    rows = read.select("SELECT id, fields || coalesce(parent, '') FROM records")
    found = (key for key, text in rows if key not in ids and not ids.isdisjoint(_ID.findall(text)))
    return [record for key in found if (record := read.get(key))]


def _refuse_if_fighting(pointing: list[Record]) -> None:
    if any(record.id == FIGHT_ID for record in pointing):
        raise UserError("The fight that is going on involves something in the trash. End the fight first.")


def loss_of_records(read: Queries, ids: set[str]) -> Loss:
    pointing, chosen = _pointing(read, ids), diff.encode(sorted(ids))
    _refuse_if_fighting(pointing)
    sql = f"{_WITH_CHOSEN} SELECT id, {_LOG_ABOUT} FROM log WHERE text != '' AND {STANDS}"
    shown = dict(read.select(sql, chosen))
    going = {row for row, goes in shown.items() if goes}
    reworded = (NameRedactor(read, read.several(ids)).log_rows().keys() & shown.keys()) - going
    return Loss(
        read.select(f"SELECT count(DISTINCT edit) FROM changes WHERE record IN {ANY}", chosen)[0][0],
        len(going) + len(reworded),
        tuple(record.title for record in pointing if not record.trashed and record.kind not in INTERNAL),
        len(reworded),
    )


def last_edit_before(read: Queries, moment: float) -> int:
    """Return the last edit before a time. It stops at the first later edit, in case the clock was once wrong."""
    sql = "SELECT coalesce((SELECT min(id) - 1 FROM edits WHERE at >= ?), max(id)) FROM edits"
    return int(read.select(sql, moment)[0][0])


def loss_of_history(read: Queries, until: int) -> Loss:
    return Loss(
        read.select("SELECT count(*) FROM edits WHERE id > 1 AND id <= ? AND replays IS NULL", until)[0][0],
        read.select(f"SELECT count(*) FROM log WHERE text != '' AND edit <= ? AND {STANDS}", until)[0][0],
    )


def _without(sheet: Sheet, key: str, value: Any, ids: set[str]) -> Any:
    """Return a field's value with these references gone. A table row goes whole if its first cell is one."""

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
    """Remove references from the present and from every past value, so that each still leads to the next."""
    read, pointing = store.queries, _pointing(store.queries, ids)
    keys: dict[str, set[str]] = defaultdict(set)  # the parts that ever held one, by record
    last_in_fight = 0
    # A patch never cuts an id, so one that was ever in a part is in its present or in a row.
    sql = "SELECT edit, record, key, old, new FROM changes WHERE key = 'parent' OR key LIKE 'field:%'"
    for edit, record_id, key, *values in read.select(sql):
        if ids.isdisjoint(_ID.findall(f"{key} {values}")):
            continue
        if record_id == FIGHT_ID:
            last_in_fight = max(last_in_fight, edit)
        else:
            keys[record_id].add(key)
    for record in pointing:
        held = diff.to_texts(replace(record, body="")).items()
        keys[record.id].update(key for key, text in held if not ids.isdisjoint(_ID.findall(text)))
    # A record that has been undone has its sheet only in the journal.
    sql = "SELECT record, json_extract(new, '$') FROM changes WHERE key = 'sheet' AND new NOT NULL"
    sheets = dict(read.select(sql)) | dict(read.select("SELECT id, sheet FROM records"))
    for record_id, own in keys.items():
        _rewrite_history(store, record_id, load_sheet(sheets.get(record_id, "")), own, ids)
    for record in pointing:
        fields = {k: _without(load_sheet(record.sheet), k, v, ids) for k, v in record.fields.items()}
        transaction.put(
            replace(record.with_fields(fields), parent=None if record.parent in ids else record.parent)
        )
    # A fight holds copies of its combatants, so fights up to their last can no longer be stepped through.
    store.db.execute("DELETE FROM changes WHERE record = ? AND edit <= ?", [FIGHT_ID, last_in_fight])


def _rewrite_history(store: Store, record_id: str, sheet: Sheet, keys: set[str], ids: set[str]) -> None:
    """Walk these parts back from the present, and journal each step again without the references."""

    @lru_cache(maxsize=2)  # One step's old value is the next one's new.
    def cleaned(key: str, text: str) -> str:
        value = _without(sheet, key.removeprefix(diff.FIELD), msgspec.json.decode(text or "null"), ids)
        return "" if value is None else diff.encode(value)

    texts = diff.to_texts(store.queries.get(record_id))
    sql = "SELECT rowid, key, old, new FROM changes WHERE record = ? ORDER BY edit DESC"
    for row, key, old, new in store.queries.select(sql, record_id):
        if key not in keys:
            continue
        now = texts.get(key, "") if diff.is_patch(key, new) else new or ""
        try:
            texts[key] = was = diff.apply_to_text(record_id, now, (key, old, new), backwards=True)
            now, was = cleaned(key, now), cleaned(key, was)
        except NOT_ADDING_UP:  # This patch leads nowhere, and may hold a piece of what must go.
            was = now
        if was == now:
            store.db.execute("DELETE FROM changes WHERE rowid = ?", [row])
        else:
            _, old, new = diff.change_between(key, was, now)
            store.db.execute("UPDATE changes SET old = ?, new = ? WHERE rowid = ?", [old, new, row])


def _redact_names(store: Store, purged: list[Record]) -> None:
    redactor, many = NameRedactor(store.queries, purged), store.queries.connection.executemany
    many(
        "UPDATE edits SET label = ? WHERE id = ?", [(text, edit) for edit, text in redactor.labels().items()]
    )
    many(
        "UPDATE log SET text = ?, data = ? WHERE id = ?",
        [(text, data, row) for row, (text, data) in redactor.log_rows().items()],
    )


def _drop_log_rows(store: Store, ids: set[str]) -> None:
    sql = f"{_WITH_CHOSEN} SELECT id FROM log WHERE {_LOG_ABOUT} ORDER BY id"
    for (row,) in store.queries.select(sql, diff.encode(sorted(ids))):
        # A correction that stays must still hide what this row hid.
        store.db.execute(
            "UPDATE log SET replaces = (SELECT replaces FROM log WHERE id = ?) WHERE replaces = ?", [row, row]
        )
        store.db.execute("DELETE FROM log WHERE id = ?", [row])


def purge_records(store: Store, ids: set[str]) -> None:
    """Remove trashed records as if they had never been. Words that the GM wrote in other records stay."""
    read, execute, chosen = store.queries, store.db.execute, [diff.encode(sorted(ids))]
    purged = [record for key in ids if (record := read.get(key)) and record.trashed]
    if len(purged) != len(ids):
        raise UserError("Only what is in the trash can be purged. Nothing was changed.")
    _refuse_if_fighting(_pointing(read, ids))
    with _purging(store) as transaction:
        _redact_names(store, purged)
        _drop_log_rows(store, ids)
        execute(f"DELETE FROM changes WHERE record IN {ANY}", chosen)
        for key, value in read.select("SELECT key, value FROM marks"):
            if not ids.isdisjoint(_ID.findall(f"{key} {value}" if key == "typing" else key)):
                execute("DELETE FROM marks WHERE key = ?", [key])
        transaction.remove(purged)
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
    """Delete the journal up to an edit.

    Call it inside a transaction. Log rows that stay keep a bare row of `edits`, which is listed nowhere.
    """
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


def add_blank_edit(store: Store, edit: int) -> None:
    """Add a bare row of `edits`, by which backups see that the file has changed, and no number is used twice."""
    store.db.execute("INSERT INTO edits VALUES (?, '', '', ?, 0, NULL, NULL)", [edit, time.time()])


@contextmanager
def _purging(store: Store) -> Iterator[Transaction]:
    with store.writing():
        add_blank_edit(store, store.journal.position() + 1)
        yield (transaction := Transaction(store.db, store.queries))
        transaction.finish()
        _drop_unused_blobs(store)
        for table in index.SEARCH_COLUMNS:  # Deleting a row only hides its words.
            store.db.execute(f"INSERT INTO {table} ({table}) VALUES ('rebuild')")
    try:
        with file.translate_errors(store.path):
            store.queries.connection.execute("VACUUM")
    except FileError as error:
        raise FileError(f"The purge is done, but the file could not be made smaller. {error}") from error
    store.open_file.remember_state()


def _drop_unused_blobs(store: Store) -> None:
    """Delete the pictures and attached files that no record has, nor would after any undo."""
    read = store.queries
    unused = {
        row[0] for row in read.select("SELECT digest FROM pictures UNION SELECT digest FROM file_parts")
    }
    sql = """SELECT fields FROM records UNION ALL SELECT text FROM bodies
             UNION ALL SELECT old FROM changes WHERE old NOT NULL
             UNION ALL SELECT new FROM changes WHERE new NOT NULL"""
    for (text,) in read.connection.execute(sql):
        unused.difference_update(_DIGEST.findall(text))
    # A patch of format 1 or 2 may hold only a part of a picture's name.
    if unused:
        for (record_id,) in read.select("SELECT DISTINCT record FROM changes WHERE key = 'body'"):
            with suppress(BrokenHistory):
                for _, texts in past_texts(read, record_id):
                    unused.difference_update(_DIGEST.findall(texts.get("body", "")))
    for table in ("pictures", "file_parts"):
        store.db.execute(f"DELETE FROM {table} WHERE digest IN {ANY}", [diff.encode(sorted(unused))])
