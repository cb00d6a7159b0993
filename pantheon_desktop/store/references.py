"""Reference fields that hold a name in place of an id, and the records that those names mean."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.links import WIKILINK, parse_link
from pantheon_desktop.model.former_kinds import former_kinds
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record, RecordSummary, is_id
from pantheon_desktop.model.settings import Settings
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store.reader import SqlReader

PREFIX = "w:"  # of these names among the link targets


def target(kind: str, name: str) -> str:
    """Return the link target of a field that wants a record of this kind, or of any if it is empty."""
    return f"{PREFIX}{kind}:{name_key(name)}"


def targets_for(kind: str, names: Iterable[str]) -> list[str]:
    """List the link targets that a record of this kind answers to."""
    return [target(wanted, name) for name in names for wanted in (kind, "")]


class NamedReference(Struct, frozen=True):
    """A name that a reference field holds in place of an id."""

    field: Field
    name: str
    words: str  # as a reader sees them, which a link's label makes differ from the name
    gm_only: bool

    @property
    def targets(self) -> list[str]:
        return [target(kind, self.name) for kind in self.field.kinds or ("",)]

    def may_become(self, entry: RecordSummary) -> bool:
        """Return whether the name may be replaced by this record's id.

        An id reads as the record's own name, which would tell players who is behind an alias.
        """
        return self.gm_only or name_key(self.words) == name_key(entry.name)


def is_among(named: NamedReference, choices: Iterable[str]) -> bool:
    """Return whether the rules offer this name, as they do a patron's. Such a name needs no record."""
    return any(name_key(choice) == name_key(named.name) for choice in choices)


def read_name(field: Field, value: object, gm_only: bool) -> NamedReference | None:
    if not field.refers or not isinstance(value, str) or is_id(value) or not value.strip():
        return None
    if "[[" not in value:
        return NamedReference(field, value, value, gm_only)
    link = parse_link(match[1]) if (match := WIKILINK.fullmatch(value.strip())) else None
    if link and link.name and not link.short_id:
        return NamedReference(field, link.name, link.words, gm_only)
    return None


def _with_ids(
    fields: Iterable[Field], values: Fields, gm_only: bool, find: Callable[[NamedReference], str | None]
) -> Fields:
    changes: dict[str, Any] = {}
    for field in fields:
        value, hidden = values.get(field.key), gm_only or field.gm_only
        if value is None:
            continue
        if named := read_name(field, value, hidden):
            changes[field.key] = find(named) or value
        elif field.type == "references" and isinstance(value, list):
            names = (read_name(field, item, hidden) for item in value)
            changes[field.key] = [
                (named and find(named)) or item for named, item in zip(names, value, strict=True)
            ]
        elif isinstance(value, list) and (columns := [c for c in field.columns if c.type == "reference"]):
            changes[field.key] = [
                _with_ids(columns, row, hidden, find) if isinstance(row, dict) else row for row in value
            ]
    return values | changes if changes else values


def replace_names(record: Record, find: Callable[[NamedReference], str | None]) -> Record:
    """Put the id that `find` gives in place of each name, in fields and in rows."""
    fields = _with_ids(load_sheet(record.sheet).referring, record.fields, False, find)
    return record if fields == record.fields else replace(record, fields=fields)


def names_in(record: Record) -> list[NamedReference]:
    found: list[NamedReference] = []
    replace_names(record, found.append)
    return found


def link_targets(record: Record) -> set[str]:
    return {key for named in names_in(record) for key in named.targets}


def candidates(read: SqlReader, name: str, kinds: tuple[str, ...]) -> list[RecordSummary]:
    """List the records of these kinds with this name; failing that, those with this alias."""
    sql = """SELECT id, kind, name, shared, is_alias FROM names JOIN records ON id = record
             WHERE key = ? ORDER BY number"""
    rows = read.select(sql, name_key(name))
    fitting = [row for row in rows if not kinds or row[1] in kinds]
    if (
        kinds and not fitting
    ):  # An alias stays as words, and must still lead to a record whose kind has changed.
        aliased = {row[0]: row for row in rows if row[4]}
        for record in read.several(aliased) if aliased else ():
            if any(former.kind in kinds for former in former_kinds(record.fields)):
                fitting.append(aliased[record.id])
    by_name = [row for row in fitting if not row[4]]
    return [RecordSummary(row[0], row[1], row[2], bool(row[3])) for row in by_name or fitting]


class Resolver:
    """Finds the records that names mean. It caches its answers, so make a new one after a name has changed."""

    def __init__(self, read: SqlReader) -> None:
        self._read = read
        self._found: dict[tuple[str, tuple[str, ...]], list[RecordSummary]] = {}

    def candidates(self, named: NamedReference) -> list[RecordSummary]:
        if (key := (named.name, named.field.kinds)) not in self._found:
            self._found[key] = candidates(self._read, *key)
        return self._found[key]

    def entry(self, named: NamedReference) -> RecordSummary | None:
        found = self.candidates(named)
        return found[0] if len(found) == 1 else None

    def resolved(self, record: Record) -> Record:
        """Return the record with an id for every name that means one record.

        Never store it, or show it to players.
        """
        return replace_names(record, lambda named: entry.id if (entry := self.entry(named)) else None)


def resolved(read: SqlReader, record: Record) -> Record:
    return Resolver(read).resolved(record)


def unresolved(read: SqlReader) -> Iterator[tuple[Record, NamedReference]]:
    """Find the names that mean no record, or several."""
    from pantheon_desktop.rules.rulebook import Rulebook

    sql = """SELECT id FROM records WHERE NOT trashed AND id IN
             (SELECT source FROM links WHERE target >= ? AND target < ?) ORDER BY sort_key"""
    ids = [SETTINGS_ID, *(row[0] for row in read.select(sql, PREFIX, PREFIX.replace(":", ";")))]
    records, resolver = {record.id: record for record in read.several(ids)}, Resolver(read)
    rules = Rulebook(Settings(records[SETTINGS_ID].fields).house_rules if SETTINGS_ID in records else {})
    for record in filter(None, map(records.get, ids)):
        for named in names_in(record):
            if not resolver.entry(named) and not is_among(named, rules.choices(named.field)):
                yield record, named
