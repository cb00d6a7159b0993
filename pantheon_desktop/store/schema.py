"""The file format. Each later format version is one more migration, which also migrates the journal."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from sqlite_utils import Database, Migrations

from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import learn_design
from pantheon_desktop.store import file, index
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.transaction import Transaction

DERIVED = ("names", "links", *index.SEARCH_COLUMNS, "name_words")
migrations = Migrations("pantheon")


@migrations()
def format_1(db: Database) -> None:
    texts = ("id", "kind", "sheet", "name", "aliases", "tags", "parent", "fields")
    derived = ("shelf", "sort_key", "words", "tag_keys")
    records = db.create_table(
        "records",
        {"number": int, "shared": int, "trashed": int, **dict.fromkeys(derived + texts, str)},
        pk="number",
    )
    records.create_index(["id"], unique=True)
    records.create_index(["trashed", "shelf", "sort_key", "parent", "id"])
    records.create_index(["parent", "trashed", "sort_key"])
    db.create_table("bodies", {"id": str, "text": str}, pk="id")
    db.create_table("pictures", {"digest": str, "thumbnail": bytes, "data": bytes}, pk="digest")

    names = db.create_table("names", {"key": str, "record": str, "is_alias": int})
    names.create_index(["key"])
    names.create_index(["record"])
    links = db.create_table("links", {"source": str, "target": str}, pk=("source", "target"))
    links.create_index(["target", "source"])

    edits = db.create_table(
        "edits",
        {"id": int, "label": str, "scope": str, "at": float, "replays": int, "undone": int, "position": int},
        pk="id",
    )
    edits.create_index(["undone", "position"])
    edits.create_index(["scope", "undone", "position"])
    edits.create_index(["replays", "scope"])
    edits.create_index(["replays"])
    changes = db.create_table("changes", {"edit": int, "record": str, "key": str, "old": str, "new": str})
    changes.create_index(["edit"])
    changes.create_index(["record", "edit"])

    numbers = dict.fromkeys(("id", "edit", "shared", "replaces", "place"), int)
    log = db.create_table(
        "log", numbers | dict.fromkeys(("topic", "text", "record", "other", "session", "data"), str), pk="id"
    )
    for columns in (
        "edit",
        "place",
        "replaces",
        "session place",
        "record topic",
        "record session",
        "other session",
    ):
        log.create_index(columns.split())

    # sqlite-utils' own helpers for FTS have no prefix indexes. The text is folded before it gets here.
    options = """prefix = '1 2 3', tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M*'\""""
    db.execute(f"CREATE VIRTUAL TABLE name_search USING fts5(name, aliases, {options})")
    db.execute(f"CREATE VIRTUAL TABLE text_search USING fts5(names, fields, body, {options})")
    db.execute("CREATE VIRTUAL TABLE name_words USING fts5vocab(name_search, row)")


@migrations()
def format_2(db: Database) -> None:
    db.create_table("marks", {"key": str, "value": str}, pk="key")


@migrations()
def format_3(db: Database) -> None:
    """Turn teams into factions. The journal gains patches, and its older rows are read as they are."""
    from pantheon_desktop.store.merge_migration import remember_merged_labels
    from pantheon_desktop.store.reference_migration import link_names

    read = Queries(Path(), db.conn)
    if everything := all_records(read):
        remember_merged_labels(db, read)
        link_names(db, read, everything)
    _remake_white_thumbnails(db)


@migrations()
def format_4(db: Database) -> None:
    """Make room for attached files, and for the fields that the built-in sheets have gained."""
    from pantheon_desktop.store.field_migration import move_other_fields

    move_other_fields(db, all_records(Queries(Path(), db.conn)))
    db.create_table(
        "file_parts", {"digest": str, "start": int, "size": int, "data": bytes}, pk=("digest", "start")
    )


def _remake_white_thumbnails(db: Database) -> None:
    """Remake the blank thumbnails that earlier formats made of a 16-bit grey PNG, and perhaps of a TIFF."""
    sql = """SELECT digest FROM pictures
             WHERE substr(data, 13, 4) = CAST('IHDR' AS BLOB) AND substr(data, 25, 2) = x'1000'
                OR substr(data, 1, 2) IN (x'4949', x'4d4d')"""
    for (digest,) in db.execute(sql).fetchall():
        from PIL import Image

        from pantheon_desktop.model.pictures import THUMBNAIL_SIDE, clean_jpeg

        (data,) = db.execute("SELECT data FROM pictures WHERE digest = ?", [digest]).fetchone()
        with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError, Warning):
            thumbnail = clean_jpeg(data, THUMBNAIL_SIDE)
            db.execute("UPDATE pictures SET thumbnail = ? WHERE digest = ?", [thumbnail, digest])


def migrate(db: Database, path: Path = Path()) -> None:
    """Make a new file, or bring an older one up to date and derive its indexes again. `path` is for messages."""
    is_new = not file.version(db.conn)
    with db.atomic():
        migrations.apply(db)
        if not is_new:
            rebuild_derived(db, Queries(path, db.conn))
        db.execute(f"PRAGMA application_id = {file.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {file.FORMAT_VERSION}")


def upgraded_copy(path: Path, version: int) -> sqlite3.Connection:
    """Bring a file that may not be changed up to date in memory. Its pictures are read from the file."""
    connection = sqlite3.connect("file::memory:", uri=True, isolation_level=None, timeout=2)
    with ExitStack() as opened:
        opened.callback(connection.close)
        db = Database(connection, execute_plugins=False)
        migrations.apply(db, stop_before=f"format_{version + 1}")
        db.execute(f"PRAGMA user_version = {version:d}")
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("ATTACH ? AS live", [file.uri(path, "mode=ro")])
        with db.atomic():
            for table in {"records", "bodies", "edits", "changes", "log", "marks"} & set(db.table_names()):
                columns = ", ".join(db.table(table).columns_dict)
                db.execute(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM live.{table}")
        migrate(db, path)
        db.execute("DROP TABLE main.pictures")
        opened.pop_all()
    return connection


def missing_parts(read: Queries) -> list[tuple[str, str, str]]:
    """List the tables and indexes that a new file has and this one lacks: type, name and SQL."""
    sql = "SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL"
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
        migrate(Database(new, execute_plugins=False))
        present = {row[1] for row in read.select(sql)}
        return [row for row in new.execute(sql) if row[1] not in present]


def all_records(read: Queries) -> list[Record]:
    found = read.several(row[0] for row in read.select("SELECT id FROM records"))
    for record in found:
        learn_design(record)
    return found


def rebuild_derived(db: Database, read: Queries) -> None:
    """Derive every index and derived column from the records again. Call it inside a transaction."""
    for table in reversed(DERIVED):
        db.execute(f"DROP TABLE IF EXISTS main.{table}")
    for kind, name, sql in missing_parts(read):
        # A search table makes its own helpers, which are named after it.
        if kind == "index" or not name.startswith(tuple(f"{table}_" for table in DERIVED)):
            db.execute(sql)
    Transaction(db, read).index_afresh(all_records(read))
