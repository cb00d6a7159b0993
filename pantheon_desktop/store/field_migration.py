"""Format 4: rename the other fields whose keys the built-in sheets have taken, in the journal too."""

from collections import defaultdict

from sqlite_utils import Database

from pantheon_desktop.model.older_records import new_keys, with_keys
from pantheon_desktop.model.records import Record
from pantheon_desktop.store import diff


def move_other_fields(db: Database, everything: list[Record]) -> None:
    """The caller must rebuild the indexes afterwards."""
    journalled: dict[str, set[str]] = defaultdict(set)
    sql = "SELECT DISTINCT record, key FROM changes WHERE key GLOB ?"
    for record_id, key in db.execute(sql, [diff.FIELD + "*"]):
        journalled[record_id].add(key.removeprefix(diff.FIELD))
    for record in everything:
        if moves := new_keys(record.sheet, journalled[record.id].union(record.fields)):
            fields = diff.encode(with_keys(record, moves).fields)
            db.execute("UPDATE records SET fields = ? WHERE id = ?", [fields, record.id])
            db.conn.executemany(
                "UPDATE changes SET key = ? WHERE record = ? AND key = ?",
                ((diff.FIELD + new, record.id, diff.FIELD + old) for old, new in moves.items()),
            )
