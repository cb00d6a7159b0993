"""Everything that reads the campaign file."""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.former_kinds import former_kinds
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import Fields, Record, RecordSummary
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store import index, names, references
from pantheon_desktop.store.file import translate_errors
from pantheon_desktop.store.file_parts import FileStream, stored_size
from pantheon_desktop.store.log import Log
from pantheon_desktop.store.reader import ANY, as_list
from pantheon_desktop.store.shortlists import Shortlists

if TYPE_CHECKING:
    from pantheon_desktop.store.query.sql import Callbacks
    from pantheon_desktop.store.search import Search

WITH_BODIES = """SELECT r.id, kind, sheet, name, aliases, tags, parent, fields, coalesce(text, ''), shared, trashed
             FROM records r LEFT JOIN bodies USING (id)"""
_BODILESS = "SELECT id, kind, sheet, name, aliases, tags, parent, fields, '', shared, trashed FROM records r"
_ENTRY = "SELECT r.id, r.kind, r.name, r.shared FROM records r"
_LISTED = f"r.trashed = 0 AND r.shelf NOT IN {INTERNAL}"
_names = msgspec.json.Decoder(tuple[str, ...]).decode
_fields = msgspec.json.Decoder(Fields).decode


def _any_filled(keys: Sequence[str]) -> tuple[str, list[str]]:
    """Return the condition that a record has one of these fields, and its parameters."""
    filled = " OR ".join("json_extract(fields, ?) IS NOT NULL" for _ in keys) or "1"
    return f"({filled})", [f'$."{key}"' for key in keys]


class Queries:
    """The reads of one campaign file."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.connection = connection
        self.log = Log(self.select)
        self.shortlists = Shortlists(self)
        self.for_players = False  # It reads their copy.

    @cached_property
    def search(self) -> "Search":
        from pantheon_desktop.store.search import Search

        return Search(self)

    @cached_property
    def callbacks(self) -> "Callbacks":
        from pantheon_desktop.store.query.sql import Callbacks

        return Callbacks()

    @property
    def links_are_ready(self) -> bool:
        """Tell whether backlinks can be had at once. In the past, asking too early means a wait."""
        return True

    def select(self, sql: str, *parameters: object) -> list[Any]:
        with translate_errors(self.path):
            return self.connection.execute(sql, parameters).fetchall()

    def _records(self, clause: str, *parameters: object, source: str = WITH_BODIES) -> list[Record]:
        with translate_errors(self.path):
            return [
                Record(
                    r[0],
                    r[1],
                    r[2],
                    r[3],
                    _names(r[4]),
                    _names(r[5]),
                    r[6],
                    _fields(r[7]),
                    r[8],
                    bool(r[9]),
                    bool(r[10]),
                )
                for r in self.select(f"{source} {clause}", *parameters)
            ]

    def _summaries(self, clause: str, *parameters: object) -> list[RecordSummary]:
        return [
            RecordSummary(row[0], row[1], row[2], bool(row[3]))
            for row in self.select(f"{_ENTRY} {clause}", *parameters)
        ]

    def get(self, record_id: str) -> Record | None:
        return next(iter(self._records("WHERE r.id = ?", record_id)), None)

    def several(self, ids: Iterable[str]) -> list[Record]:
        return self._records(f"WHERE r.id IN {ANY}", as_list(ids))

    def summary(self, record_id: str) -> RecordSummary | None:
        """Return a record's summary, or None if it is gone or in the trash."""
        return next(iter(self._summaries("WHERE r.id = ? AND NOT trashed", record_id)), None)

    def records(self, shelves: Sequence[str] = ()) -> list[Record]:
        if not shelves:
            return self._records(f"WHERE {_LISTED} ORDER BY sort_key, r.number")
        return self._records(
            f"WHERE trashed = 0 AND shelf IN {ANY} ORDER BY sort_key, r.number", as_list(shelves)
        )

    def without_bodies(self, shelf: str) -> list[Record]:
        """List a shelf's records, with their texts left out."""
        clause = "WHERE trashed = 0 AND shelf = ? ORDER BY sort_key"
        return self._records(clause, shelf, source=_BODILESS)

    def names_on(self, shelves: Sequence[str]) -> set[str]:
        sql = f"SELECT name FROM records WHERE +trashed = 0 AND +shelf IN {ANY}"
        return {row[0] for row in self.select(sql, as_list(shelves))}

    def kinds_and_sheets(self) -> list[tuple[str, str]]:
        """List each kind with each sheet that its records are on, or lately were."""
        return self.shortlists.rows(self.connection, "SELECT DISTINCT kind, sheet FROM records WHERE {among}")

    def on_sheet(self, sheet_id: str, keys: Sequence[str] = ()) -> list[Record]:
        """List the records on a sheet, with templates and those in the trash. `keys` are as in `with_any`."""
        filled, paths = _any_filled(keys)
        return self._records(f"WHERE sheet = ? AND {filled}", sheet_id, *paths)

    def with_any(self, kind: str, sheet_id: str, keys: Sequence[str]) -> list[Record]:
        """List the records that have one of these fields, or all if none is named: oldest first, without texts."""
        filled, paths = _any_filled(keys)
        clause = f"WHERE kind = ? AND sheet = ? AND NOT trashed AND {filled}"
        listed = self.shortlists.rows(
            self.connection, f"SELECT id FROM records {clause} AND {{among}}", kind, sheet_id, *paths
        )
        clause, ids = f"{clause} AND id IN {ANY} ORDER BY +number", as_list(row[0] for row in listed)
        return self._records(clause, kind, sheet_id, *paths, ids, source=_BODILESS)

    def summaries(self, shelves: Sequence[str], limit: int = -1) -> list[RecordSummary]:
        clause = f"WHERE trashed = 0 AND shelf IN {ANY} ORDER BY sort_key LIMIT ?"
        return self._summaries(clause, as_list(shelves), limit)

    def oldest_first(self, shelf: str) -> list[str]:
        """List the ids on a shelf in the order in which they were added."""
        sql = "SELECT id FROM records WHERE trashed = 0 AND shelf = ? ORDER BY +number"
        return [row[0] for row in self.select(sql, shelf)]

    def shared_ids(self) -> list[str]:
        return [row[0] for row in self.select("SELECT id FROM records WHERE shared AND NOT trashed")]

    def shared_texts(self) -> list[str]:
        """Return the texts of the records that players may see, with their secrets still in them."""
        shown = f"r.shared AND {_LISTED} AND r.kind NOT IN ('template', 'draft')"
        return [
            row[0] for row in self.select(f"SELECT text FROM records r JOIN bodies USING (id) WHERE {shown}")
        ]

    def trash(self) -> list[RecordSummary]:
        return self._summaries("WHERE trashed = 1 ORDER BY sort_key")

    def count(self, shelf: str) -> int:
        return int(self.select("SELECT count(*) FROM records WHERE trashed = 0 AND shelf = ?", shelf)[0][0])

    def roots(self, shelf: str, limit: int) -> list[RecordSummary]:
        """List the shelf's records that are not nested under another record of the same shelf."""
        return self._summaries(
            """WHERE r.trashed = 0 AND r.shelf = ? AND NOT EXISTS
               (SELECT 1 FROM records p WHERE p.id = r.parent AND p.shelf = r.shelf AND NOT p.trashed)
               ORDER BY r.sort_key LIMIT ?""",
            shelf,
            limit,
        )

    def children(self, parent: str, limit: int = -1) -> list[RecordSummary]:
        return self._summaries("WHERE parent = ? AND trashed = 0 ORDER BY sort_key LIMIT ?", parent, limit)

    def parents_among(self, ids: Iterable[str]) -> set[str]:
        sql = """SELECT value FROM json_each(?) WHERE EXISTS
                 (SELECT 1 FROM records WHERE parent = value AND trashed = 0)"""
        return {row[0] for row in self.select(sql, as_list(ids))}

    def named(self, name: str) -> list[RecordSummary]:
        """List the records of this name, oldest first; failing that, those with this alias."""
        clause = "JOIN names n ON n.record = r.id WHERE n.key = ? AND n.is_alias = ? ORDER BY r.number"
        return self._summaries(clause, name_key(name), 0) or self._summaries(clause, name_key(name), 1)

    def resolve(self, link: Link) -> RecordSummary | None:
        if link.short_id:
            clause = "WHERE r.id >= ? AND r.id < ? || 'g' AND NOT trashed"
            return next(iter(self._summaries(clause, link.short_id, link.short_id)), None)
        return next(iter(self.named(link.name)), None)

    def former_names(self, record_id: str) -> set[str]:
        return names.former_names(self, record_id)

    def all_names(self) -> dict[str, str]:
        """Return each name key with the id that it leads to."""
        sql = "SELECT key, record FROM names JOIN records ON id = record ORDER BY is_alias DESC, number DESC"
        return dict(self.select(sql))

    def dangling(self) -> dict[RecordSummary, set[str]]:
        """Return the link targets that lead to nothing, by the record that holds them."""
        sql = """SELECT r.id, r.kind, r.name, r.shared, target FROM links JOIN records r ON r.id = source
                 WHERE NOT r.trashed AND CASE substr(target, 1, 1)
                     WHEN 'n' THEN substr(target, 3) NOT IN (SELECT key FROM names)
                     WHEN 'w' THEN 0
                     WHEN 'h' THEN 0
                     ELSE NOT EXISTS (SELECT 1 FROM records t WHERE NOT t.trashed
                                      AND t.id >= substr(target, 3) AND t.id < substr(target, 3) || 'g') END
                 ORDER BY r.sort_key"""
        found: dict[RecordSummary, set[str]] = {}
        for row in self.select(sql):
            found.setdefault(RecordSummary(row[0], row[1], row[2], bool(row[3])), set()).add(row[4])
        for holder, named in references.unresolved(self):
            entry = RecordSummary(holder.id, holder.kind, holder.name, holder.shared)
            found.setdefault(entry, set()).update(named.targets)
        return found

    def sources(self, targets: Iterable[str]) -> list[str]:
        """List every record that holds one of these link targets, those in the trash included."""
        targets = list(targets)
        table = "links" if any(map(index.is_wikilink_target, targets)) else index.FIELD_LINKS
        sql = f"SELECT DISTINCT source FROM {table} WHERE target IN {ANY}"
        return [row[0] for row in self.select(sql, as_list(targets))]

    def targets_of(self, record: Record) -> list[str]:
        """List the link targets that lead to this record."""
        kinds = (record.kind, "", *(former.kind for former in former_kinds(record.fields)))
        by_name, in_fields = [], []
        for name in (record.name, *record.aliases):
            for kind in kinds:
                found = [entry.id for entry in references.candidates(self, name, (kind,) if kind else ())]
                if found == [record.id]:
                    in_fields.append(references.target(kind, name))
                if name and not kind and found[:1] == [record.id]:  # A link means the oldest of any kind.
                    by_name.append(index.by_name(name))
        return [index.by_reference(record.id), index.by_id(record.short_id), *by_name, *in_fields]

    def referring(self, kind: str, key: str, record_id: str, oldest_first: bool = False) -> list[Record]:
        """List the records of a kind that refer to this one somewhere in the field `key`, by name unless told."""
        order = "r.number" if oldest_first else "sort_key"
        clause = f"""WHERE r.id IN (SELECT source FROM {index.FIELD_LINKS} WHERE target = ?) AND +r.kind = ?
                    AND NOT r.trashed AND instr(json_extract(r.fields, ?), ?) ORDER BY {order}"""
        return self._records(clause, index.by_reference(record_id), kind, f'$."{key}"', record_id)

    def backlinks(self, record: Record, limit: int = -1) -> list[RecordSummary]:
        return self._summaries(
            f"""WHERE r.id IN (SELECT source FROM links WHERE target IN {ANY})
                AND r.id != ? AND NOT r.trashed AND +r.shelf NOT IN {INTERNAL} ORDER BY sort_key LIMIT ?""",
            as_list(self.targets_of(record)),
            record.id,
            limit,
        )

    def table(self, shelf: str, text: str = "", order: str = "name", descending: bool = False) -> list[str]:
        """Return the ids of a shelf's records that a query finds, in its order or else by the field `order`."""
        from pantheon_desktop.markup.query import SortKey
        from pantheon_desktop.store.query.sql import QueryRun

        with QueryRun(self, shelf=shelf) as run:
            query, doubt = run.parse(text)
            ids = run.ids(run.where(query.terms), query.order or [SortKey(order, descending)])
        if doubt and not ids:
            raise doubt
        return ids[: query.limit or None]

    def values(self, shelf: str, key: str) -> list[tuple[str, Any]]:
        sql = "SELECT id, json_extract(fields, ?) FROM records WHERE trashed = 0 AND shelf = ?"
        return self.select(sql, f'$."{key}"', shelf)

    def having(self, shelves: Sequence[str], key: str, value: str) -> list[str]:
        """Return the ids of the records whose field has this value."""
        sql = f"""SELECT id FROM records WHERE trashed = 0 AND shelf IN {ANY}
                  AND json_extract(fields, ?) = ? COLLATE NOCASE ORDER BY sort_key"""
        return [row[0] for row in self.select(sql, as_list(shelves), f'$."{key}"', value)]

    def fogged_maps(self, digest: str) -> list[Record]:
        """List the maps whose fog lies on this picture, with those in the trash. Their texts are left out."""
        clause = """WHERE trashed IN (0, 1) AND shelf = 'map' AND instr(fields, '"fog"')
                    AND json_extract(fields, '$.fog') NOT NULL
                    AND instr(json_extract(fields, '$.portrait', '$.fog_pictures'), ?) ORDER BY id"""
        return self._records(clause, f'"{digest}"', source=_BODILESS)

    def thumbnail(self, digest: str) -> bytes | None:
        found = self.select("SELECT thumbnail FROM pictures WHERE digest = ?", digest)
        return bytes(found[0][0]) if found else None

    def picture(self, digest: str) -> tuple[bytes, bytes] | None:
        """Return the original and its thumbnail."""
        return next(iter(self.select("SELECT data, thumbnail FROM pictures WHERE digest = ?", digest)), None)

    def open_file(self, digest: str) -> FileStream | None:
        """Open the contents of an attached file, if they are here."""
        size = stored_size(self, digest)
        return None if size is None else FileStream(self.select, digest, size)

    def first_session(self, ended: bool, descending: bool, other_than: str | None) -> str | None:
        sql = f"""SELECT id FROM records WHERE trashed = 0 AND shelf = 'session' AND id IS NOT ?
                  AND coalesce(json_extract(fields, '$.ended'), 0) = ?
                  ORDER BY json_extract(fields, '$.number') {"DESC" if descending else "ASC"} LIMIT 1"""
        return next((str(row[0]) for row in self.select(sql, other_than, ended)), None)

    def sessions_attended(self, record_id: str, limit: int) -> list[str]:
        sql = f"""SELECT id FROM records WHERE trashed = 0 AND shelf = 'session'
                 AND EXISTS (SELECT 1 FROM {index.FIELD_LINKS} WHERE source = id AND target = 'r:' || ?)
                 AND instr(json_extract(fields, '$.present'), ?) ORDER BY sort_key DESC LIMIT ?"""
        return [row[0] for row in self.select(sql, record_id, record_id, limit)]
