"""Whatever can still be read of a damaged campaign, put into a new file. The damaged one is only read."""

import hashlib
import mmap
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from statistics import mode
from typing import Any

import msgspec
from msgspec import Struct

from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.model.attached_files import file_of
from pantheon_desktop.model.errors import FileError
from pantheon_desktop.model.kinds import DESIGN, INTERNAL, SETTINGS_ID
from pantheon_desktop.model.progress import Progress
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import learn_design, load_sheet
from pantheon_desktop.model.values import map_values
from pantheon_desktop.rules.systems import FALLBACK_GAME
from pantheon_desktop.store import diff, file, file_parts, schema
from pantheon_desktop.store.backups import copying
from pantheon_desktop.store.maintenance import checking, purging, replaying
from pantheon_desktop.store.maintenance.raw_pages import RawPages
from pantheon_desktop.store.marks import HISTORY_FROM
from pantheon_desktop.store.queries import Queries
from pantheon_desktop.store.store import Store

# A table is known by its columns' types: Integer, Real, Text, Blob or Null. A rowid's own column is null.
_SHAPES = {
    "records": re.compile("NIIT{10}[TN]T"),
    "pairs": re.compile("TT"),  # bodies, marks and links
    "pictures": re.compile("TBB"),
    "file_parts": re.compile("TIIB"),
    "edits": re.compile("NTT[RI][IN]{3}"),
    "changes": re.compile("ITT[TN]{2}"),
    "log": re.compile("NII[IN]ITT[TN]{3}T"),
}
_LETTERS = {int: "I", float: "R", str: "T", bytes: "B", type(None): "N"}
_LINK_TARGET = re.compile(r"n:.*|i:[0-9a-f]+|r:[0-9a-f]{24}")
Tables = dict[str, dict[int, list[Any]]]


class Salvaged(Struct):
    """What a salvage saved, rebuilt and lost."""

    records: int = 0
    rebuilt: list[str] = []  # titles of records whose own rows were gone, but whose history was not
    borrowed: list[str] = []  # titles of records that are as a backup had them
    lost: list[str] = []  # titles of records known to be missing, or to have lost their text
    without_pictures: list[str] = []
    without_files: list[str] = []
    history_cut: bool = False
    new_settings: bool = False


def _is_json(*texts: str | None) -> bool:
    try:
        for text in texts:
            msgspec.json.decode(text if text is not None else "0")
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def _rows(path: Path, progress: Progress) -> Iterator[tuple[str, int, list[Any]]]:
    try:
        with path.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
            for rows in RawPages(data).leaves():
                shaped = [
                    ("".join(_LETTERS[type(value)] for value in row), rowid, row) for rowid, row in rows
                ]
                if all(shape == "TT" and _LINK_TARGET.fullmatch(row[1]) for shape, _, row in shaped):
                    continue
                for shape, rowid, row in shaped:
                    table = next((table for table, known in _SHAPES.items() if known.fullmatch(shape)), "")
                    if table == "pairs":
                        table = "bodies" if is_id(row[0]) or row[0] in INTERNAL else "marks"
                    if table and 0 < rowid < 2**53:
                        yield table, rowid, row
    except (OSError, ValueError) as error:
        raise FileError(f"Nothing in “{path.name}” can be read.") from error
    progress(1, 4)


def _from_history(record_id: str, rows: list[list[Any]]) -> Record | None:
    """Rebuild a record by replaying its history. Raise if a part of that is missing."""
    texts: diff.Texts = {}
    for _, _, key, old, new in rows:
        texts[key] = diff.apply_to_text(record_id, texts.get(key, ""), (key, old, new), backwards=False)
    return diff.from_texts(record_id, texts)


def _records(tables: Tables, spare: dict[str, Record], result: Salvaged) -> list[Record]:
    bodies = {row[0]: row[1] for row in tables["bodies"].values()}
    found: dict[str, Record] = {}
    for _, (_, shared, trashed, *_, key, kind, sheet, name, aliases, tags, parent, fields) in sorted(
        tables["records"].items()
    ):
        with suppress(msgspec.MsgspecError, RecursionError):
            parts = {
                "id": key,
                "kind": kind,
                "sheet": sheet,
                "name": name,
                "parent": parent,
                "body": bodies.get(key, ""),
            }
            coded = zip(
                ("aliases", "tags", "fields"), map(msgspec.json.decode, (aliases, tags, fields)), strict=True
            )
            found[key] = msgspec.convert(
                {**parts, **dict(coded), "shared": bool(shared), "trashed": bool(trashed)}, Record
            )
    histories, settled = defaultdict(list), set()
    for row in sorted(tables["changes"].values(), key=lambda row: row[0]):
        histories[row[1]].append(row)
    for key, rows in histories.items():
        if key in found and (key in bodies or all(row[2] != "body" for row in rows)):
            continue
        try:
            if record := _from_history(key, rows):
                found[key] = msgspec.structs.replace(found[key], body=record.body) if key in found else record
                result.rebuilt.append(record.title)
            settled.add(key)
        except replaying.NOT_ADDING_UP:
            if key in spare:
                continue
            names = [str(msgspec.json.decode(row[4])) for row in rows if row[2] == "name" and row[4]]
            result.lost.append(
                found[key].title if key in found else names[-1] if names else "an unnamed record"
            )
    for key, record in spare.items():
        if key in settled or (key in found and (key in bodies or not record.body)):
            continue
        found[key] = msgspec.structs.replace(found.get(key, record), body=bodies.get(key, record.body))
        result.borrowed.append(record.title)
    for key in bodies.keys() - found.keys() - set(INTERNAL):
        if bodies[key]:
            found[key] = Record(key, "note", "note", "Salvaged text", body=bodies[key])
    if found and SETTINGS_ID not in found:
        system = mode(
            [s for record in found.values() if (s := load_sheet(record.sheet).system)] or [FALLBACK_GAME]
        )
        found[SETTINGS_ID] = Record(SETTINGS_ID, SETTINGS_ID, SETTINGS_ID, fields={"system": system})
        result.new_settings = True
    return sorted(found.values(), key=lambda record: record.kind != DESIGN)


def _spare_records(backups: list[Path]) -> dict[str, Record]:
    if not (newest := next(filter(copying.is_sound, backups), None)):
        return {}
    with closing(file.connect(newest)) as spare:  # As they are: an upgrade would make records of its own.
        return {record.id: record for record in schema.all_records(Queries(newest, spare))}


def _spare_picture(digest: str, backups: list[Path]) -> tuple[bytes, bytes] | None:
    for backup in backups:
        with suppress(sqlite3.Error), closing(file.connect(backup)) as spare:
            for data, thumbnail in spare.execute(
                "SELECT data, thumbnail FROM pictures WHERE digest = ?", [digest]
            ):
                if hashlib.sha256(data).hexdigest() == digest:
                    return data, thumbnail
    return None


def _mend_file(connection: sqlite3.Connection, digest: str, backups: list[Path]) -> bool:
    """Keep a file if it is intact, or else take it from a backup. Return False if it is lost."""
    if file_parts.is_intact(connection, digest):
        return True
    connection.execute("DELETE FROM file_parts WHERE digest = ?", [digest])
    for backup in backups:
        with suppress(sqlite3.Error), closing(file.connect(backup)) as spare:
            if file_parts.is_intact(spare, digest):
                connection.executemany(
                    "INSERT INTO file_parts VALUES (?, ?, ?, ?)", file_parts.rows_of(spare, digest)
                )
                return True
    return False


def _mend_files(store: Store, records: list[Record], backups: list[Path], result: Salvaged) -> None:
    named = {record.id: attached.digest for record in records if (attached := file_of(record))}
    digests = {*named.values(), *(row[0] for row in store.queries.select("SELECT digest FROM file_parts"))}
    lost = {digest for digest in digests if not _mend_file(store.queries.connection, digest, backups)}
    result.without_files = [record.title for record in records if named.get(record.id) in lost]


def _put_history(store: Store, tables: Tables, result: Salvaged) -> None:
    """Write the history, from the last point at which any of it is missing."""
    many, edits = store.queries.connection.executemany, tables["edits"]
    log = [(rowid, *row[1:]) for rowid, row in tables["log"].items() if _is_json(row[-1])]
    changes = [row for _, row in sorted(tables["changes"].items())]
    unknown = {1, *(row[0] for row in changes), *(row[1] for row in log)} - edits.keys()
    many("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)", [(key, *row[1:]) for key, row in edits.items()])
    many("INSERT INTO edits VALUES (?, '', '', 0, 0, 0, NULL)", [(key,) for key in unknown])
    many("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", changes)
    many(f"INSERT INTO log VALUES ({', '.join('?' * 11)})", log)
    purging.add_blank_edit(store, store.journal.position() + 1)
    traced = {row[0] for row in changes} | {row[1] for row in log}
    known_from = int(store.marks.get(HISTORY_FROM) or 0)
    hollow = [key for key, row in edits.items() if row[4] is None and key > known_from and key not in traced]
    journal = store.queries.connection.execute(replaying.NEWEST_FIRST)
    breaks = replaying.history_breaks(schema.all_records(store.queries), journal)
    if until := max([*unknown, *hollow, *breaks.values()], default=0):
        purging.forget_history(store, until, log_too=False)
        result.history_cut = True


def _is_current_format(path: Path) -> bool:
    try:
        return file.check_format(path) == file.FORMAT_VERSION
    except FileError:
        return False


def salvage(path: Path, target: Path, backups: list[Path], progress: Progress) -> Salvaged:
    """Copy what is readable into `target`. What is gone without trace is taken from `backups`, newest first."""
    result, tables, pictures = Salvaged(), defaultdict[str, dict[int, list[Any]]](dict), set()
    with copying.new_campaign_file(target) as draft, closing(Store(draft, write=True, new=True)) as store:
        with store.transaction() as transaction:
            for table, rowid, row in _rows(path, progress):
                if table == "pictures" and hashlib.sha256(row[2]).hexdigest() == row[0]:
                    transaction.add_picture(row[0], row[2], row[1])
                    pictures.add(row[0])
                elif table == "file_parts":
                    transaction.add_file_part(*row)
                elif table != "pictures" and (table != "changes" or _is_json(*row[3:])):
                    tables[table][rowid] = row
            if not tables or not (records := _records(tables, _spare_records(backups), result)):
                raise FileError(f"Nothing of a campaign can be read in “{path.name}”.")
            progress(2, 4)
            for record in records:
                learn_design(record)
                shown = checking.pictures_in_fields(record) | set(
                    PICTURE.findall(f"{record.body} {record.fields}")
                )
                for digest in shown - pictures:
                    if spare := _spare_picture(digest, backups):
                        transaction.add_picture(digest, *spare)
                        pictures.add(digest)
                transaction.put(record)
                if shown - pictures:
                    result.without_pictures.append(record.title)
            _mend_files(store, records, backups, result)
            progress(3, 4)
            store.marks.update({row[0]: row[1] for row in tables["marks"].values()})
            _put_history(store, tables, result)
        if result.borrowed or not _is_current_format(path):
            with store.writing():
                schema.format_3(store.db)
                schema.rebuild_derived(store.db, store.queries)
            records = schema.all_records(store.queries)
        with store.edit("Leave out the pictures that were lost", "", None) as transaction:
            for record in (r for r in records if checking.pictures_in_fields(r) - pictures):
                fields = map_values(
                    load_sheet(record.sheet),
                    record.fields,
                    lambda field, value: None if field.type == "picture" and value not in pictures else value,
                )
                transaction.put(record.with_fields(fields))
    result.records = sum(record.kind not in INTERNAL and not record.trashed for record in records)
    return result
