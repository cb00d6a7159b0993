"""The file format. Each later format version is one more migration, which also migrates the journal."""

from sqlite_utils import Database, Migrations

from pantheon_desktop.store.file import APPLICATION_ID, FORMAT_VERSION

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


def migrate(db: Database) -> None:
    with db.atomic():
        migrations.apply(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
