"""Testing a campaign file from end to end, and rebuilding what can be derived from its records."""

import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from sqlite_utils import Database

from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.model.attached_files import file_of
from pantheon_desktop.model.errors import DamagedError
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.records import Record, new_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import map_values
from pantheon_desktop.store import file, index, schema
from pantheon_desktop.store.backups import copying
from pantheon_desktop.store.maintenance.replaying import NEWEST_FIRST, history_breaks
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.rows import derived_columns
from pantheon_desktop.store.schema import all_records
from pantheon_desktop.store.store import Store

IndexRows = dict[str, list[tuple[object, ...]]]  # by the query that reads them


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


class _Derived(Struct):
    """What follows from the records and the journal alone."""

    records: list[Record]
    indexes: IndexRows
    breaks: dict[str, int]


def index_rows(everything: list[Record]) -> IndexRows:
    """Return the rows that each index should hold."""
    searched = [(r.id, index.search_rows(r)) for r in everything]
    return {
        "SELECT id, shelf, sort_key, words, tag_keys FROM records": [
            (r.id, *derived_columns(r).values()) for r in everything
        ],
        "SELECT record, key, is_alias FROM names": [
            (r.id, *name) for r in everything for name in index.name_keys(r).items()
        ],
        "SELECT source, target FROM links": [(r.id, t) for r in everything for t in index.link_targets(r)],
        **{
            f"SELECT id, s.{', s.'.join(columns)} FROM {table} s LEFT JOIN records ON number = s.rowid": [
                (key, *map(index.search_text, rows[table])) for key, rows in searched if rows
            ]
            for table, columns in index.SEARCH_COLUMNS.items()
        },
    }


def indexes_match(read: Queries, expected: IndexRows) -> bool:
    pairs = ((read.select(sql), rows) for sql, rows in expected.items())
    return all(len(stored) == len(rows) and set(stored) == set(rows) for stored, rows in pairs)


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


@contextmanager
def _in_memory(read: Queries, tables: dict[str, str]) -> Iterator[Queries]:
    """Yield a database with the results of these queries, for another thread, which cannot open a temporary copy."""
    address = f"file:{new_id()}?mode=memory&cache=shared"
    with closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as connection:
        read.select("ATTACH ? AS apart", address)
        for table, rows in tables.items():
            # The test of the file names any damage, or else the thread meets it.
            with suppress(DamagedError):
                read.select(f"CREATE TABLE apart.{table} AS {rows}")
        read.select("DETACH apart")
        yield Queries(read.path, connection)


@contextmanager
def _deriving(read: Queries) -> Iterator[Callable[[], _Derived]]:
    """Derive on a thread, while SQLite tests the file outside the GIL. Yield a function that waits for the result."""
    with ExitStack() as databases, ThreadPoolExecutor(1) as thread:
        tables = {table: f"SELECT * FROM {table}" for table in ("records", "bodies")}
        records = thread.submit(all_records, databases.enter_context(_in_memory(read, tables)))
        indexes = thread.submit(lambda: index_rows(records.result()))
        journal = databases.enter_context(_in_memory(read, {"journal": NEWEST_FIRST})).connection
        sql = "SELECT * FROM journal ORDER BY rowid"
        breaks = thread.submit(lambda: history_breaks(records.result(), journal.execute(sql)))
        yield lambda: _Derived(records.result(), indexes.result(), breaks.result())


def examine(path: Path, progress: Progress = ignore_progress) -> Findings:
    """Check a temporary copy, so that the file is only read, and a window that has it open is not held up."""
    file.check_format(path)
    with file.translate_errors(path), closing(sqlite3.connect("", isolation_level=None, uri=True)) as copy:
        copy.execute("PRAGMA trusted_schema = OFF")
        with closing(file.connect(path)) as source:
            copying.copy_in_steps(source, copy, path)
        progress(1, 4)
        copy.execute("PRAGMA cache_size = -50000")  # 50 MB at most: the indexes are read out of order.
        is_older = file.version(copy) < file.FORMAT_VERSION
        if (is_older or file.has_triggers_or_views(copy)) and (faults := copying.faults(copy)):
            return Findings(faults)
        if is_older:
            schema.migrate(Database(copy, execute_plugins=False), path)
        read = Queries(path, copy)
        with _deriving(read) as wait_for_derived:
            search_is_sound = _search_is_sound(copy)
            if faults := copying.faults(copy):
                return Findings(faults)
            progress(2, 4)
            derived = wait_for_derived()
        progress(3, 4)
        return _findings(read, derived, search_is_sound)


def _findings(read: Queries, derived: _Derived, search_is_sound: bool) -> Findings:
    found = Findings()
    found.stale = bool(schema.missing_parts(read)) or not (
        search_is_sound and indexes_match(read, derived.indexes)
    )
    kept = {row[0] for row in read.select("SELECT digest FROM pictures")}
    by_title = sorted(derived.records, key=lambda record: record.title)
    for record in (record for record in by_title if not record.trashed):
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
    found.broken_history = [record.title for record in by_title if record.id in derived.breaks]
    found.pictures = len(kept)
    found.edits = read.select("SELECT count(*) FROM edits WHERE replays IS NULL")[0][0]
    return found


def rebuild_indexes(store: Store) -> None:
    """Rebuild the indexes in one transaction, which changes no record and is no undo step."""
    with store.writing():
        schema.rebuild_derived(store.db, store.queries)
