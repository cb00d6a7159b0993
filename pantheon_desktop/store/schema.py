"""The file format. Each later format version is one more migration, which also migrates the journal."""

from sqlite_utils import Database, Migrations

from pantheon_desktop.store.file import APPLICATION_ID, FORMAT_VERSION

migrations = Migrations("pantheon")


@migrations()
def format_1(db: Database) -> None:
    texts = ("id", "kind", "sheet", "name", "aliases", "tags", "parent", "fields")
    derived = ("shelf", "sort_key", "words")
    records = db.create_table(
        "records",
        {**dict.fromkeys(texts + derived, str), "shared": int, "trashed": int},
        pk="id",
    )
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

    log = db.create_table(
        "log",
        {"id": int, "edit": int, "shared": int}
        | dict.fromkeys(("topic", "text", "record", "other", "data"), str),
        pk="id",
    )
    log.create_index(["edit"])
    log.create_index(["record", "topic"])


def migrate(db: Database) -> None:
    with db.atomic():
        migrations.apply(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
