"""Rules and rulings as data, with a campaign's house rules laid over them."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import fits, split_words
from pantheon_desktop.resource_files import read_toml_file, resource

SHARED_BOOKS = ("divine", "world", "contest", "adventures", "fights")
# Registering a game fills these.
BOOK_FOLDERS: dict[str, Path] = {}  # of the books that are not in `resources`
CHOICES: dict[str, tuple[str, ...]] = {}  # fixed lists, by the name in a field's `choices_from`
PARTY_SKILLS = "party skills"  # a `choices_from` that the heroes' sheets answer, and no rulebook


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """One passage of a game's rules, with the settings that house rules can change."""

    topic: str
    title: str
    text: str
    ruling: bool = False
    settings: tuple[Field, ...] = ()


class RuleText(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of one rules file."""

    title: str
    credit: str
    rules: tuple[Rule, ...]


@cache
def book(name: str) -> RuleText:
    """Load a rules file by name."""
    folder = BOOK_FOLDERS.get(name) or resource("rules")
    return msgspec.convert(read_toml_file(folder / f"{name}.toml"), RuleText)


@cache
def setting(key: str) -> Field:
    """Return the definition of `book.name`, with that as its key and a table's default rows read."""
    name, _, own_key = key.partition(".")
    field = next(field for rule in book(name).rules for field in rule.settings if field.key == own_key)
    default = field.default
    if field.type == "table":
        default = [_read_row(field, line) for line in default.strip().splitlines()]
    elif field.type == "words":
        default = split_words(default)
    return msgspec.structs.replace(field, key=key, label=field.title, default=default)


def _read_row(field: Field, line: str) -> Fields:
    readers: dict[str, Any] = {"number": int, "words": split_words}
    cells = zip(field.columns, map(str.strip, line.split("|")), strict=False)
    return {column.key: readers.get(column.type, str)(cell) for column, cell in cells if cell}


class Rulebook:
    """The values and tables in force in one campaign."""

    def __init__(self, house_rules: Fields | None = None) -> None:
        self.house_rules = house_rules or {}
        self._values: Fields = {}
        self._by_name: dict[str, dict[str, Fields]] = {}

    def value(self, key: str) -> Any:
        """Return the house rule, or the default if there is none that the rules can use."""
        if key not in self._values:
            field = setting(key)
            own: Any = self.house_rules.get(key)
            usable = fits(field, own) and own != [] and not (field.closed and own not in field.choices)
            if usable and field.min is not None:
                own = max(own, field.min)
            self._values[key] = own if usable else field.default
        return self._values[key]

    def number(self, key: str) -> int:
        return int(self.value(key))

    def rows(self, key: str) -> list[Fields]:
        """Return the rows that have a name."""
        return list(self._named(key).values())

    def _named(self, key: str) -> dict[str, Fields]:
        if key not in self._by_name:
            named = [row for row in self.value(key) if isinstance(row.get("name"), str)]
            self._by_name[key] = {fold(row["name"]): row for row in named or setting(key).default}
        return self._by_name[key]

    def row(self, key: str, name: object) -> Fields:
        """Return the row of that name, or an empty one."""
        return self._named(key).get(fold(name), {}) if isinstance(name, str) else {}

    def rolled(self, key: str, roll: int) -> Fields:
        """Return the row for a roll. A gap in a house table falls back on the printed one."""
        named = (row for row in (*self.value(key), *setting(key).default) if isinstance(row.get("name"), str))
        found: Fields = next(row for row in named if row.get("roll") == roll)
        return found

    def describe_choice(self, field: Field, choice: str) -> str:
        """Return a choice with what it covers, where its list says."""
        is_listed = field.choices_from not in ("", PARTY_SKILLS, *CHOICES)
        covers = self.row(field.choices_from, choice).get("covers") if is_listed else None
        return f"{choice}: {covers}" if covers else choice

    def choices(self, field: Field) -> tuple[str, ...]:
        if field.choices_from in ("", PARTY_SKILLS):
            return field.choices
        return CHOICES.get(field.choices_from) or tuple(row["name"] for row in self.rows(field.choices_from))
