"""Testing a campaign file from end to end, and rebuilding what can be derived from its records."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.model.attached_files import file_of
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import map_values
from pantheon_desktop.store import diff, file, index, schema
from pantheon_desktop.store.backups import copying
from pantheon_desktop.store.journal import Journal
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.schema import all_records
from pantheon_desktop.store.store import Store
from pantheon_desktop.store.transaction import derived_columns

NOT_ADDING_UP = (diff.Mismatch, msgspec.MsgspecError, AssertionError, TypeError, ValueError, LookupError)


class Findings(Struct):
    """What a check of the file found."""

    faults: list[str] = []  # With any of these, nothing else was looked at.
    records: int = 0
    pictures: int = 0
    files: int = 0
    edits: int = 0
    stale: bool = False  # The indexes differ from a rebuild.
    lost_pictures: list[str] = []  # This and the next four hold titles of records.
    lost_files: list[str] = []
    lost_in_text: list[str] = []
    broken_links: list[str] = []
    broken_history: list[str] = []


def past_texts(read: Queries, record_id: str) -> Iterator[tuple[int, diff.Texts]]:
    """Yield each edit of the record, newest first, with its parts before that. The one dict changes at every step.

    Raises BrokenHistory where the journal does not add up.
    """
    texts = diff.to_texts(read.get(record_id))
    for step, changes in Journal(read).of_record(record_id):
        try:
            for change in changes:
                key = change[0]
                if text := diff.apply_to_text(record_id, texts.pop(key, ""), change, backwards=True):
                    texts[key] = text
            if "kind" not in texts or any(diff.is_own_part(key) for key, _, _ in changes):
                diff.from_texts(record_id, texts)  # It raises if they make no record.
        except NOT_ADDING_UP as error:
            raise BrokenHistory(step.id) from error
        yield step.id, texts


class BrokenHistory(Exception):
    """Raised at the edit where a record's history stops leading to its present."""

    def __init__(self, edit: int) -> None:
        self.edit = edit


def history_breaks(read: Queries) -> dict[str, int]:
    """Return the records whose history does not lead to their present, each with the edit where it stops."""
    breaks = {}
    for (record_id,) in read.select("SELECT DISTINCT record FROM changes"):
        try:
            for _ in past_texts(read, record_id):
                pass
        except BrokenHistory as broken:
            breaks[record_id] = broken.edit
    return breaks


def indexes_match(read: Queries, everything: list[Record]) -> bool:
    def holds(sql: str, rows: list[tuple[object, ...]]) -> bool:
        stored = read.select(sql)
        return len(stored) == len(rows) and set(stored) == set(rows)

    searched = [(r.id, index.search_rows(r)) for r in everything]
    return (
        holds(
            "SELECT id, shelf, sort_key, words, tag_keys FROM records",
            [(r.id, *derived_columns(r).values()) for r in everything],
        )
        and holds(
            "SELECT record, key, is_alias FROM names",
            [(r.id, *name) for r in everything for name in index.name_keys(r).items()],
        )
        and holds(
            "SELECT source, target FROM links", [(r.id, t) for r in everything for t in index.link_targets(r)]
        )
        and all(
            holds(
                f"SELECT id, s.{', s.'.join(columns)} FROM {table} s LEFT JOIN records ON number = s.rowid",
                [(key, *map(index.search_text, rows[table])) for key, rows in searched if rows],
            )
            for table, columns in index.SEARCH_COLUMNS.items()
        )
    )


def _search_is_sound(connection: sqlite3.Connection) -> bool:
    try:
        for table in index.SEARCH_COLUMNS:
            connection.execute(f"INSERT INTO {table} ({table}) VALUES ('integrity-check')")
    except sqlite3.DatabaseError:
        return False
    return True


def pictures_in_fields(record: Record) -> set[str]:
    found: set[str] = set()

    def collect(field: Field, value: str) -> None:
        if field.type == "picture":
            found.add(value)

    map_values(load_sheet(record.sheet), record.fields, collect)
    return found


def examine(path: Path, progress: Progress = ignore_progress) -> Findings:
    """Check a temporary copy, so that the file is only read, and a window that has it open is not held up."""
    file.check_format(path)
    with file.translate_errors(path), closing(sqlite3.connect("", isolation_level=None)) as copy:
        copy.execute("PRAGMA trusted_schema = OFF")
        copy.execute("PRAGMA cache_size = -150000")  # 150 MB at most: the journal is read out of order.
        with closing(file.connect(path)) as source:
            copying.copy_in_steps(source, copy, path)
        progress(1, 5)
        read = Queries(path, copy)
        if faults := copying.faults(copy):
            return Findings(faults)
        if file.version(copy) < file.FORMAT_VERSION:
            schema.migrate(Database(copy, execute_plugins=False), path)
        progress(2, 5)
        everything = all_records(read)
        found = Findings()
        found.stale = bool(schema.missing_parts(read)) or not (
            _search_is_sound(copy) and indexes_match(read, everything)
        )
        progress(3, 5)
        kept = {row[0] for row in read.select("SELECT digest FROM pictures")}
        for record in (record for record in everything if not record.trashed):
            if record.kind not in INTERNAL:
                found.records += 1
            if attached := file_of(record):
                found.files += 1
                if not read.open_file(attached.digest):
                    found.lost_files.append(record.title)
            if pictures_in_fields(record) - kept:
                found.lost_pictures.append(record.title)
            elif set(PICTURE.findall(f"{record.body} {record.fields}")) - kept:
                found.lost_in_text.append(record.title)
        if not found.stale:
            found.broken_links = [entry.title for entry in read.dangling()]
        progress(4, 5)
        breaks = history_breaks(read)
        found.broken_history = [record.title for record in everything if record.id in breaks]
        found.pictures, found.edits = (
            len(kept),
            read.select("SELECT count(*) FROM edits WHERE replays IS NULL")[0][0],
        )
        return found


def rebuild_indexes(store: Store) -> None:
    """Rebuild the indexes in one transaction, which changes no record and is no undo step."""
    with store.writing():
        schema.rebuild_derived(store.db, store.queries)
