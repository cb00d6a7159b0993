"""Comparing and ordering the values of a field, as people write them."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from pantheon_desktop.markup.links import WIKILINK, parse_link, plain_words
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record, is_id
from pantheon_desktop.model.settings import Settings
from pantheon_desktop.model.text import fold, name_key, searchable, sort_key
from pantheon_desktop.model.values import FOLDER, show_value
from pantheon_desktop.rules.calendar import Calendar, calendar_of
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.store import index
from pantheon_desktop.store.query.fields import QueryField
from pantheon_desktop.store.reader import ANY, SqlReader, as_list

Item = str | int | float | bool
Test = Callable[[Item], bool]
Rank = tuple[int, float, str]

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,3}(?:,[0-9]{3})++|[0-9]{1,18})(?:\.[0-9]++)?")
_WORD = re.compile(r"[^\W_]+")
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def items_in(value: object, whole_rows: bool = True) -> Iterator[Item]:
    """Yield the single values in a field. Of a table, those of every cell, or else each row's name."""
    if isinstance(value, list):
        for item in value:
            yield from items_in(item, whole_rows)
    elif isinstance(value, dict):
        cells = [cell for cell in value.values() if not isinstance(cell, bool)]
        named = [value[key] for key in ("name", "who", "other", "record") if key in value]
        yield from items_in(cells if whole_rows else (named or cells)[:1], whole_rows)
    elif isinstance(value, str | int | float) and value != "":
        yield value


def as_number(item: Item) -> float | None:
    if not isinstance(item, str):
        return None if isinstance(item, bool) else item
    text = item.strip().replace("−", "-")
    return float(text.replace(",", "")) if _NUMBER.fullmatch(text) else None


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(searchable(text)))} "


class ValueReader:
    """Reads values for one query. It caches names, so make a new one after any change."""

    def __init__(self, read: SqlReader) -> None:
        self._read = read
        self._names: dict[str, str] = {}

    @cached_property
    def _settings(self) -> Fields:
        return settings.fields if (settings := self._read.get(SETTINGS_ID)) else {}

    @cached_property
    def calendar(self) -> Calendar:
        return calendar_of(self._settings)

    @cached_property
    def rules(self) -> Rulebook:
        return Rulebook(Settings(self._settings).house_rules)

    def words(self, item: Item) -> str:
        """Return a value as it reads, with names for ids and links."""
        if not is_id(item):
            return plain_words(show_value(item))
        if item not in self._names:
            found = self._read.select("SELECT name FROM records WHERE id = ? AND NOT trashed", item)
            self._names[item] = (found[0][0] or "Unnamed") if found else ""
        return self._names[item]

    def learn_names(self, ids: Iterable[str]) -> None:
        """Look up the names of many records at once."""
        found = self._read.select(
            f"SELECT id, name FROM records WHERE id IN {ANY} AND NOT trashed", as_list(ids)
        )
        self._names.update((key, name or "Unnamed") for key, name in found)

    def rank(self, field: QueryField, item: Item) -> Rank:
        """Return a key for ordering: numbers and dates by their size, and then words as names sort."""
        day = self.calendar.day_of(item) if field.is_date else None
        number = as_number(item) if day is None else day
        return (1, 0, sort_key(self.words(item))) if number is None else (0, number, "")

    def text_test(self, field: QueryField, sign: str, wanted: str) -> Test:
        """Return the test of one value against what the query wrote."""
        words, folded = self.words, fold(wanted)
        if sign in _COMPARE:
            compare, bound = _COMPARE[sign], self.rank(field, wanted)
            return lambda item: (rank := self.rank(field, item))[0] == bound[0] and compare(rank, bound)
        if sign == "~":
            mark = "#" if field.name == "tag" else ""
            return lambda item: wanted in mark + words(item)
        if field.name == "tag":  # `npc` takes in `npc/drow`
            tag = folded.removeprefix("#")
            return lambda item: (
                fold(str(item)) == tag or (sign == ":" and fold(str(item)).startswith(f"{tag}/"))
            )
        if field.name == FOLDER and sign == ":":
            return lambda item: f"/{folded.strip('/')}/" in f"/{fold(str(item))}/"
        if (number := as_number(wanted)) is not None and sign == "=":
            return lambda item: as_number(item) == number
        flag = {"true": True, "false": False}.get(folded)
        if sign == "=":
            return lambda item: item is flag or fold(words(item)) == folded
        if not (phrase := _spaced(wanted)).strip():  # a symbol, such as ✅
            return lambda item: folded in fold(words(item))

        def holds(item: Item) -> bool:
            if number is not None and (own := as_number(item)) is not None:
                return own == number
            return item is flag or phrase in _spaced(words(item))

        return holds


def record_test(record: Record, link_targets: list[str]) -> Test:
    """Return the test of whether a value means this record: by its id, by a link, or by being just its name."""
    targets, name = set(link_targets), name_key(record.name)

    def means(item: Item) -> bool:
        if not isinstance(item, str):
            return False
        if "[[" in item:
            return any(index.target_of(parse_link(inside)) in targets for inside in WIKILINK.findall(item))
        return item == record.id or name_key(item) == name

    return means
