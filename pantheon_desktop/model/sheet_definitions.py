"""What a sheet is made of, and the built-in ones. Outside `model`, import these from `sheets`."""

from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.resource_files import read_toml_file, resource

FieldType = Literal[
    "text", "prose", "number", "rating", "tally", "choice", "words",
    "flag", "date", "reference", "references", "table", "picture", "derived", "decimal", "roll",
]  # fmt: skip
Refresh = Literal["round", "short rest", "long rest"]  # from the shortest pause to the longest
# What a field means to a fight and a stat block.
Role = Literal[
    "main defence", "save", "temporary hit points", "resistances", "immunities", "vulnerabilities",
    "condition immunities", "traits", "actions", "bonus actions", "reactions", "legendary actions",
    "legendary uses", "spell list", "spell slots", "descending defence", "roll to hit zero",
]  # fmt: skip
PARTY_TYPE = "Party"  # of the faction that keeps the common purse and pack
USES, USED = "uses", "used"  # the columns of a table whose rows run out
LONG_COLUMN = 12  # the weight of a column that holds sentences
NUMERIC = ("number", "rating", "tally")

_SHORT_WORDS = (
    "am", "an", "as", "at", "be", "by", "de", "do", "go", "he", "if", "in", "is", "it",
    "la", "le", "me", "my", "no", "of", "on", "or", "so", "to", "up", "us", "we",
)  # fmt: skip


@lru_cache(maxsize=4096)
def _title_of(key: str) -> str:
    """Give each word a capital, and both letters of an abbreviation, so that a heading XP reads as it did."""
    return " ".join(
        word.upper() if len(word) == 2 and word.isascii() and word not in _SHORT_WORDS else word.title()
        for word in key.split("_")
    )


class Field(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The definition of one value on a sheet, or of one column of a table."""

    key: str
    type: FieldType = "text"
    label: str = ""
    hint: str = ""
    default: Any = None
    min: int | None = None
    max: int | None = None
    choices: tuple[str, ...] = ()
    choices_from: str = ""  # a list in the rulebook
    closed: bool = False  # only the choices make sense to the rules
    kinds: tuple[str, ...] = ()  # what a reference may point at
    columns: tuple["Field", ...] = ()
    weight: int = 2  # a column's share of its table's width
    gm_only: bool = False
    pencil: bool = False  # changes hourly, so it prints blank
    quiet: bool = False  # prints only when it has a value
    searched: bool = True  # false for what is not words, such as the corners of a shape
    listed: bool = False  # a column in the table of its kind
    locked: bool = False  # written by the rules' procedures, not typed
    rolls: bool = False
    dice: str = ""  # what it rolls, in notation that may name the sheet's numbers
    progress: bool = False  # records play, so it stays behind when an adventure is passed on
    ledger: bool = False  # every change is logged with its reason
    relation: str = ""  # what it points at is related to the record in this way
    purpose: Purpose | None = None  # of its dice; if none is given, its name tells
    formula: str = ""  # computes a derived field, or a number while nothing is typed in it
    signed: bool = False  # shown as +2
    total: bool = False  # a column that is added up under its table
    refresh: Refresh | None = None  # when it goes back to its start
    rolled: str = ""  # the dice that give a rolled character its value; for a choice, "any"
    role: Role | None = None
    dummy_value: str = ""  # It only keeps the place: typing replaces it, and no output shows it
    headed: bool = False  # a table whose cells would read as one remark without their headings
    currency: bool = False  # a column that prints under the name of what the game pays in, such as Glory

    @property
    def title(self) -> str:
        return self.label or _title_of(self.key)

    @property
    def refers(self) -> bool:
        """Whether it holds a record, or a list of them."""
        return self.type in ("reference", "references")

    @property
    def is_described(self) -> bool:
        """Whether it is a table whose last column is a long text, which runs under the other cells."""
        last = self.columns[-1] if self.columns[3:] else None
        return last is not None and last.type == "text" and last.weight >= LONG_COLUMN

    def boxes(self, count: int) -> int:
        """Return how many boxes a tally shows. One without a highest value always has one to spare."""
        return max(3, count + 1) if self.max is None else max(self.max, count)


class Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A group of fields that are laid out together."""

    layout: Literal["header", "facts", "ratings", "track", "table", "prose"]
    fields: tuple[Field, ...]
    title: str = ""
    width: Literal["full", "two thirds", "half", "third"] = "full"
    lines: int = 0  # ruled lines to print, at least
    when: Literal["always", "divine", "no player", "retired", "party", "filled", "never"] = (
        "always"  # otherwise shown only if filled in
    )
    after_body: bool = False
    printed: bool = True
    step: str = ""  # of guided creation, on a draft

    @property
    def heading(self) -> str:
        return self.title or self.fields[0].title

    @property
    def gm_only(self) -> bool:
        return bool(self.fields) and all(field.gm_only for field in self.fields)

    def applies(self, fields: dict[str, Any], divine: bool) -> bool:
        """Tell whether to show the section on a record with these fields."""
        if self.when == "never":  # Its page shows these in its own way.
            return False
        offered = {
            "always": True,
            "filled": False,
            "divine": divine,
            "no player": not fields.get("player"),
            "retired": fields.get("status") in ("Retired", "Dead"),
            "party": fields.get("type") == PARTY_TYPE,
        }
        return offered[self.when] or any(fields.get(field.key) not in (None, []) for field in self.fields)

    @property
    def span(self) -> int:
        """The width in sixths of the page."""
        return {"full": 6, "two thirds": 4, "half": 3, "third": 2}[self.width]


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """The definition of a record's fields and their layout."""

    id: str
    title: str
    system: str = ""
    own_kind: str = ""  # where the id does not say
    body_title: str = ""
    body_lines: int = 0
    empty_is_zero: bool = False  # dice notation reads a number that is left empty as 0
    crib: bool = False  # print the system's way of rolling at the foot
    sections: tuple[Section, ...] = ()

    @property
    def kind(self) -> str:
        return self.own_kind or self.id.removeprefix(f"{self.system}-")

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.key: field for section in self.sections for field in section.fields}

    @cached_property
    def calculates(self) -> bool:
        """Whether any field or column is computed, or is a roll that is shown by its result."""
        parts = (own for field in self.fields.values() for own in (field, *field.columns))
        return any(own.formula or own.type == "roll" for own in parts)

    @cached_property
    def referring(self) -> list[Field]:
        """The fields that hold records, themselves or in a column."""
        return [f for f in self.fields.values() if any(own.refers for own in (f, *f.columns))]

    @cached_property
    def running_out(self) -> list[Field]:
        """The fields that hold uses which come back."""
        return [f for f in self.fields.values() if f.refresh or {USES, USED} <= {c.key for c in f.columns}]

    @cached_property
    def _by_role(self) -> dict[Role | None, list[Field]]:
        found: dict[Role | None, list[Field]] = {}
        for field in self.fields.values():
            found.setdefault(field.role, []).append(field)
        return found

    def with_role(self, role: Role) -> list[Field]:
        return self._by_role.get(role, [])

    @cached_property
    def defence(self) -> Field | None:
        """The field that attacks are rolled against."""
        return next(iter(self.with_role("main defence") + self.with_role("descending defence")), None)

    def defaults(self) -> dict[str, Any]:
        return {key: field.default for key, field in self.fields.items() if field.default is not None}


_FOLDERS = [resource("sheets")]


def add_sheet_folder(folder: Path) -> None:
    """Count the sheets in this folder among the built-in ones."""
    _FOLDERS.append(folder)
    sheet_ids.cache_clear()


def remove_sheet_folder(folder: Path) -> None:
    _FOLDERS.remove(folder)
    sheet_ids.cache_clear()


@cache
def sheet_ids() -> frozenset[str]:
    return frozenset(path.stem for folder in _FOLDERS for path in folder.glob("*.toml")) - {"_parts"}


@cache
def _read(name: str) -> dict[str, Any]:
    paths = (folder / f"{name}.toml" for folder in _FOLDERS)
    return read_toml_file(next(path for path in paths if path.exists()))


def _expand(section: dict[str, Any]) -> dict[str, Any]:
    if "use" in section:
        section = _read("_parts")[section.pop("use")] | section
    if section.pop("gm_only", False):
        section["fields"] = [field | {"gm_only": True} for field in section["fields"]]
    return section


@cache
def built_in_sheet(sheet_id: str) -> Sheet:
    """Load a sheet from the resources. Its id must be among `sheet_ids()`."""
    data = _read(sheet_id)
    common = [{"use": "clocks"}, {"use": "relations"}]
    if data.get("own_kind", sheet_id.rpartition("-")[2]) in ("character", "creature", "deity", "faction"):
        common.insert(0, {"use": "memberships"})
    sections = [_expand(dict(section)) for section in (*data.get("sections", ()), *common)]
    return msgspec.convert({**data, "id": sheet_id, "sections": sections}, Sheet)


def shared_section(name: str) -> Section:
    """Load one of the sections that sheets share, from `_parts.toml`."""
    return msgspec.convert(_expand({"use": name}), Section)
