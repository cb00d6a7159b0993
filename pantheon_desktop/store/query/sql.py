"""A query as SQL with parameters. No text of the query is ever part of a statement.

Indexes narrow the records, by kind, word and link. SQLite calls back to compare a field's values, since it knows
neither accents nor links, and each different value is compared once.
"""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any, Protocol, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.markup.query import (
    COMPARISONS,
    Condition,
    Not,
    Query,
    QueryError,
    QueryParser,
    SortKey,
    Term,
    This,
    Value,
    Words,
)
from pantheon_desktop.model.factions import MEMBERS
from pantheon_desktop.model.kinds import INTERNAL, SHELVES
from pantheon_desktop.model.records import Record, RecordSummary, is_id
from pantheon_desktop.model.relations import MEMBER, RELATIONS, read_type
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import fold, key_of, name_key, sort_key
from pantheon_desktop.model.values import show_value
from pantheon_desktop.store import index
from pantheon_desktop.store.query.fields import HAS, LINKED_FROM, LINKS, PARTS, QueryField, query_field
from pantheon_desktop.store.query.mentions import LINKING, Mentions
from pantheon_desktop.store.query.values import Item, Test, ValueReader, items_in, record_test
from pantheon_desktop.store.query.words import FINDS, word_search
from pantheon_desktop.store.reader import ANY, SqlReader, as_list

_decode = msgspec.json.Decoder().decode
_NO_PATH = """'$.""'"""  # With a second path, json_extract gives JSON even for a text.
# GLOB spares a record without any underscore the walk through its keys.
_PATH_BY_LETTERS = f"""coalesce(CASE WHEN r.fields GLOB '*_*'
    THEN (SELECT fullkey FROM json_each(r.fields) WHERE replace(key, '_', '') = ?) END, {_NO_PATH})"""
_MEMBERSHIP = f"""(SELECT json_group_array(faction) FROM (
    SELECT json_extract(row.value, '$.other') AS faction FROM json_each(r.fields, '$.{RELATIONS}') AS row
    WHERE row.type = 'object' AND query_call(?, json_extract(row.value, '$.type'))
    UNION SELECT f.id FROM links CROSS JOIN records f ON f.id = source
    WHERE target = 'r:' || r.id AND ? IN ('', source)
    AND NOT f.trashed AND instr(json_extract(f.fields, '$.{MEMBERS}'), r.id)))"""


class Sql(Struct, frozen=True):
    """Part of a statement, with its parameters."""

    text: str
    parameters: tuple[object, ...] = ()
    narrows: bool = False  # An index finds its few records.


_NOTHING = Sql("0", narrows=True)


def _among(ids: Sequence[str]) -> Sql:
    return Sql(f"r.id IN {ANY}", (as_list(ids),), True) if ids else _NOTHING


def joined(parts: Iterable[Sql], either: bool = False) -> Sql:
    if not (parts := [part for part in parts if not (either and part is _NOTHING)]):
        return _NOTHING if either else Sql("1")
    if len(parts) == 1:
        return parts[0]
    return Sql(
        f"({(' OR ' if either else ' AND ').join(part.text for part in parts)})",
        tuple(value for part in parts for value in part.parameters),
        (all if either else any)(part.narrows for part in parts),
    )


_NO_ENDING = Sql("")


class Callbacks:
    """The Python functions that the running statements may call, by number, as `query_call`."""

    def __init__(self) -> None:
        self.functions: list[Callable[..., object]] = []
        self._connection: sqlite3.Connection | None = None

    def install(self, connection: sqlite3.Connection) -> None:
        if connection is not self._connection:  # Each installation makes SQLite prepare all statements again.
            functions, self._connection = self.functions, connection
            connection.create_function("query_call", -1, lambda at, *values: functions[at](*values))


class QueryReader(SqlReader, Protocol):
    """What a query needs of `Queries`."""

    connection: sqlite3.Connection
    for_players: bool

    @property
    def callbacks(self) -> Callbacks: ...

    def resolve(self, link: Link) -> RecordSummary | None: ...

    def targets_of(self, record: Record) -> list[str]: ...


def _shelves(kind: str) -> list[str]:
    """Return the shelves that a kind's name, or the start of one, means."""
    value = fold(kind)
    named = (
        s for s in SHELVES.values() if any(fold(n).startswith(value) for n in (s.kind, s.title, s.singular))
    )
    return [*(shelf.id for shelf in named), key_of(value)]


def _cost(term: Term) -> int:
    """Rank a term: what names a record rules out the most, and tags are the quickest to compare."""
    if not isinstance(term, Condition):
        return 2
    if all(isinstance(value, Link) or value == This() for value in term.values):
        return 0
    return 1 if term.field == "tag" else 2


class QueryRun:
    """Builds and runs the SQL of queries. It caches what it reads, so make a new one after any edit.

    Use it in a `with`, as often as need be. `this` is the record that holds a list. With a `shelf`, it is that
    shelf's table, whose words are looked for in names and fields and not in texts.
    """

    def __init__(self, read: QueryReader, this: str = "", shelf: str = "") -> None:
        self._read, self._this, self._shelf = read, this, shelf
        self._values, self._functions = ValueReader(read), read.callbacks.functions
        self._first_function, self.words = 0, self._values.words
        self._mentions = Mentions(read, read.targets_of)
        self._namers: dict[tuple[object, ...], Sql] = {}

    def __enter__(self) -> Self:
        self._read.callbacks.install(self._read.connection)
        self._first_function = len(self._functions)
        return self

    def __exit__(self, *_: object) -> None:
        del self._functions[self._first_function :]

    def _callback(self, function: Callable[..., object]) -> int:
        self._functions.append(function)
        return len(self._functions) - 1

    def _source(self, field: QueryField) -> Sql:
        """Return the expression that gives a field's values as JSON."""
        if field.is_part:
            return Sql(PARTS[field.name][1] if field.name in PARTS else "'[]'")
        last, letters = (_PATH_BY_LETTERS, (field.letters,)) if field.letters else (_NO_PATH, ())
        source = Sql(
            f"json_extract(r.fields, {'?, ' * len(field.keys)}{last})",
            (*(f'$."{k}"' for k in field.keys), *letters),
        )
        known = (pair for pair in field.defined if not (pair[1].gm_only and self._read.for_players))
        if derived := {sheet: own.key for sheet, own in known if own.type == "derived" or own.formula}:
            text = f"iif(r.sheet IN {ANY}, query_call(?, r.sheet, r.fields), {source.text})"
            call = self._callback(partial(self._worked_out, derived))
            source = Sql(text, (as_list(derived), call, *source.parameters))
        if field.is_membership:
            call = self._callback(cache(lambda name: read_type(str(name)) == read_type(MEMBER)))
            text = f"('[' || {source.text} || ',' || {_MEMBERSHIP} || ']')"
            source = Sql(text, (*source.parameters, call, field.listed_by))
        return source

    def _worked_out(self, keys: dict[str, str], sheet: str, fields: str) -> str:
        from pantheon_desktop.rules.reading import read_sheet

        reading = read_sheet(load_sheet(sheet), _decode(fields), self._values.rules)
        return msgspec.json.encode(reading.fields.get(keys[sheet])).decode()

    def _items(self, field: QueryField, source: str, whole_rows: bool = True) -> list[Item]:
        """Return a field's different values. A reference to a record that is gone is none."""
        found = dict.fromkeys(items_in(_decode(source), whole_rows))
        items = [item for item in found if not is_id(item) or self._values.words(item)]
        return items[:1] if field.first_only else items

    def _passing(self, field: QueryField, test: Callable[[list[Item]], bool]) -> Sql:
        source = self._source(field)
        call = self._callback(cache(lambda text: test(self._items(field, text))))
        return Sql(f"query_call(?, {source.text})", (call, *source.parameters))

    def _any_item(self, field: QueryField, test: Test) -> Sql:
        return self._passing(field, lambda items: any(map(test, items)))

    def _meaning(self, field: QueryField, record: Record) -> Sql:
        """Return the condition that a field names this record.

        Those that do are found at once, and kept: a record's lists mostly ask about the same few fields.
        """
        targets = self._mentions.targets(record)
        if field.name == LINKS:
            return Sql(f"(r.id IN ({LINKING}) AND r.id != ?)", (as_list(targets), record.id), True)
        if field.name == LINKED_FROM:
            found = (m if isinstance(m, str) else self._read.resolve(m) for m in set(index.mentions(record)))
            ids = (one if isinstance(one, str) else one.id for one in found if one)
            return _among(list(ids))
        if field.name in ("name", "inside"):
            return Sql(f"r.{'id' if field.name == 'name' else 'parent'} = ?", (record.id,), True)
        if (key := (record.id, field.name, field.keys, field.first_only)) not in self._namers:
            near = _among(self._mentions.ids(record, field.is_membership))
            field = field if field.first_only else replace(field, listed_by=record.id)
            naming = joined([near, self._any_item(field, record_test(record, targets))])
            if field.is_membership:  # It is slow to work out, so SQLite tries the other terms first.
                return naming
            self._namers[key] = _among([row[0] for row in self._select((), naming)])
        return self._namers[key]

    def _own_values(self, field: str) -> list[Value]:
        """Return the values in a field of the record that holds the list."""
        found = self.cells([self._this], [field]).get(self._this, [[]])[0]

        def as_value(item: Item) -> Value:
            if is_id(item):
                return Link("", item)
            return parse_link(link[1]) if (link := WIKILINK.fullmatch(str(item))) else show_value(item)

        return [*map(as_value, found[:100])]

    def _value(self, field: QueryField, sign: str, value: Value) -> Sql:
        if isinstance(value, This) and value.field:
            return joined((self._value(field, sign, own) for own in self._own_values(value.field)), True)
        if isinstance(value, str) and field.name in (LINKS, LINKED_FROM):
            value = Link(value)
        if not isinstance(value, str):
            entry = self._read.resolve(value) if isinstance(value, Link) else None
            if record := self._mentions.record(
                self._this if isinstance(value, This) else entry.id if entry else ""
            ):
                return self._meaning(field, record)
            if isinstance(value, This) or value.short_id or not value.name:
                return _NOTHING
            if field.name == LINKS:
                return Sql(
                    "r.id IN (SELECT source FROM links WHERE target = ?)", (index.target_of(value),), True
                )
            name = name_key(value.name)  # Nothing has the name yet, but fields may hold it already.
            return self._any_item(field, lambda item: name_key(self._values.words(item)) == name)
        if field.name == HAS:
            return self._passing(query_field(value), lambda items: any(item is not False for item in items))
        if field.name == "kind" and sign not in COMPARISONS:
            exact = [shelf.id for shelf in SHELVES.values() if shelf.kind == key_of(value)] or [key_of(value)]
            return Sql(f"{{plus}}r.shelf IN {ANY}", (as_list(exact if sign == "=" else _shelves(value)),))
        if not value:
            return self._passing(field, lambda items: not items)
        test = self._values.text_test(field, sign, value)
        if fold(value) in ("no", "false") and any(known.type == "flag" for _, known in field.defined):
            return self._passing(field, lambda items: not items or any(map(test, items)))  # never ticked
        if field.name == "tag" and sign not in COMPARISONS and (tag := fold(value).removeprefix("#")):
            return joined([Sql("instr(r.tag_keys, ?)", (tag,)), self._any_item(field, test)])
        return self._any_item(field, test)

    def _words(self, words: Words) -> Sql:
        if not (expression := word_search([words]).expression()):
            return Sql("instr(r.words, ?)", (fold(words.text),)) if self._shelf else Sql("1")
        if not self._shelf:
            return Sql(f"r.number IN ({FINDS})", (expression,), True)
        parts = [Sql("instr(r.words, ?)", (word := fold(words.text),))]
        if len(word) > 2:  # One or two letters would match nearly everything.
            referring = """r.id IN (SELECT source FROM links WHERE target IN
                           (SELECT 'r:' || record FROM names WHERE instr(key, ?)))"""
            parts += [Sql(f"r.number IN ({FINDS})", (f"fields: {expression}",)), Sql(referring, (word,))]
        return joined(parts, True)

    def _term(self, term: Term) -> Sql:
        match term:
            case Words():
                return self._words(term)
            case Condition(name, sign, values):
                return joined((self._value(query_field(name), sign, value) for value in values), True)
            case Not(inner):
                sql = self._term(inner)
                return Sql(f"NOT coalesce({sql.text}, 0)", sql.parameters)
        return joined(map(self._term, term.terms), term.either)

    def where(self, terms: Sequence[Term], unlisted: Sequence[str] = (), narrowed: bool = False) -> Sql:
        """Return the condition on `records r`. The `unlisted` shelves count only if a term asks for them."""
        kinds: list[Term] = [t for t in terms if isinstance(t, Condition) and t.field.lower() == "kind"]
        by_cost = sorted(terms[:200], key=_cost)
        others = []
        for term in by_cost:
            if term not in kinds:
                others.append(self._term(term))
                if others[-1] is _NOTHING:  # Most lists that come from a template end here.
                    return _NOTHING
        # The cheap conditions come first, and SQLite stops at one that fails.
        parts = [Sql("{plus}r.trashed = 0"), *sorted(others, key=lambda sql: not sql.narrows)]
        if kinds:  # No record is of two kinds, so several mean any of them.
            parts.insert(1, joined(map(self._term, kinds), True))
        if self._shelf:
            parts.insert(1, Sql("{plus}r.shelf = ?", (self._shelf,)))
        else:
            parts.insert(
                1, Sql(f"+r.shelf NOT IN {ANY}", (as_list([*INTERNAL, *(() if kinds else unlisted)]),))
            )
        sql = joined(parts)
        # A plus keeps SQLite from preferring the index of shelves to a better one.
        return Sql(sql.text.replace("{plus}", "+" if sql.narrows or narrowed else ""), sql.parameters)

    def ids(self, where: Sql, order: Sequence[SortKey] = ()) -> list[str]:
        """Return the ids of the records that pass, in order. Those that lack a value come last, and ties go by name."""
        if where is _NOTHING:
            return []
        by_name = next((at for at, key in enumerate(order) if key.field == "name"), len(order))
        direction = "DESC" if order[by_name:] and order[by_name].descending else "ASC"
        fields = [query_field(key.field) for key in order[:by_name]]
        by = Sql("r.sort_key")
        if not self._shelf:  # Only their own table has game sessions as they were played.
            by = Sql(
                "iif(r.kind = 'session', query_call(?, r.name), r.sort_key)", (self._callback(sort_key),)
            )
        rows = self._select(fields, where, Sql(f"ORDER BY {by.text} {direction}, r.number", by.parameters))
        for at in reversed(range(by_name)):
            rows = self._sorted(rows, at + 1, fields[at], order[at].descending)
        return [row[0] for row in rows]

    def _select(self, fields: Sequence[QueryField], where: Sql, ending: Sql = _NO_ENDING) -> list[Any]:
        sources = [*map(self._source, fields)]
        columns = ", ".join(["r.id", *(source.text for source in sources)])
        parameters = (value for part in (*sources, where, ending) for value in part.parameters)
        return self._read.select(
            f"SELECT {columns} FROM records r WHERE {where.text} {ending.text}", *parameters
        )

    def _sorted(self, rows: list[Any], column: int, field: QueryField, descending: bool) -> list[Any]:
        ranks = {
            source: tuple(self._values.rank(field, item) for item in self._items(field, source, False))
            for source in {row[column] for row in rows}
        }
        places = {rank: at for at, rank in enumerate(sorted(set(ranks.values()), reverse=descending))}
        places[()] = len(places)
        by_source = {source: places[rank] for source, rank in ranks.items()}
        return sorted(rows, key=lambda row: by_source[row[column]])

    def sheets_of(self, ids: Sequence[str]) -> set[str]:
        sql = f"SELECT DISTINCT sheet FROM records WHERE id IN {ANY}"
        return {row[0] for row in self._read.select(sql, as_list(ids))}

    def cells(self, ids: Sequence[str], names: Sequence[str]) -> dict[str, list[list[Item]]]:
        """Return by id the values of these fields. A table gives the name of each row."""
        # An import may keep a date both as it was written and in the sheet's field. The one that is named shows.
        fields = [replace(f, first_only=True) if f.is_date else f for f in map(query_field, names)]
        self._values.learn_names(ids)
        return {
            row[0]: [self._items(field, source, False) for field, source in zip(fields, row[1:], strict=True)]
            for row in self._select(fields, Sql(f"r.id IN {ANY}", (as_list(ids),)))
        }

    def _is_field(self, name: str) -> bool:
        field = query_field(name)
        sql = f"SELECT 1 FROM records WHERE shelf NOT IN {INTERNAL} AND instr(replace(fields, '_', ''), ?) LIMIT 1"
        designed = bool(field.defined) and not self._read.for_players
        bare = {key.replace("_", "") for key in field.keys}
        return field.is_built_in or designed or any(self._read.select(sql, f'"{key}":') for key in bare)

    def parse(self, text: str) -> tuple[Query, QueryError | None]:
        """Read a query that was typed. Also return what to say if it finds nothing: a name in it may be no field."""
        parser = QueryParser(text, cache(self._is_field))
        query = parser.parse()
        for condition, at in parser.places.items():
            field = query_field(condition.field)
            for value in condition.values if condition.operator in COMPARISONS else ():
                is_sized = field.is_number or field.is_date
                if is_sized and isinstance(value, str) and self._values.rank(field, value)[0]:
                    wanted = "a date" if field.is_date else "a number"
                    raise parser.error(f"{field.title} is compared with {wanted}, and “{value}” is none.", at)
        doubts = (parser.error(f"no record has a field called “{name}”.", at) for name, at in parser.unknown)
        return query, next(doubts, None)
