"""The GM's own sheets. A design adds sections to a built-in sheet, or to a bare one for a new kind or game."""

import hashlib
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.formula_plans import with_secrecy_inherited
from pantheon_desktop.model.kinds import DESIGN, FACTION, INTERNAL, KINDS, SHELVES
from pantheon_desktop.model.newer_fields import newer_keys
from pantheon_desktop.model.purposes import PURPOSE_COLUMN
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheet_definitions import (
    NUMERIC,
    Field,
    Section,
    Sheet,
    built_in_sheet,
    shared_section,
    sheet_ids,
)
from pantheon_desktop.model.text import key_of, listed
from pantheon_desktop.model.values import LARGEST_NUMBER, SECRET_ROW, fits

BARE = "bare"  # the sheet under a new kind; `bare-character` and `bare-creature` are under another game's
MOST_SECTIONS, MOST_FIELDS, MOST_COLUMNS, MOST_CHOICES, MOST_LINES, LONGEST_TEXT = 60, 400, 8, 500, 40, 200
TYPES = {
    "text": "Text",
    "number": "Number",
    "decimal": "Decimal number",
    "derived": "Calculated",
    "roll": "Dice",
    "rating": "Rating, with pips",
    "tally": "Tally of boxes",
    "flag": "Tick box",
    "choice": "Choice",
    "words": "Several words",
    "date": "Date",
    "reference": "Another record",
    "references": "Several records",
    "prose": "Long text",
    "table": "List or table",
}
_LINES = ("text", "number", "choice", "words", "date", "reference", "flag", "decimal", "derived", "roll")
# Each layout's name, and the types of field that it can show.
LAYOUTS = {
    "facts": ("Labelled lines", (*_LINES, "references")),
    "ratings": (
        "Ratings and scores",
        ("number", "rating", "tally", "flag", "text", "decimal", "derived", "roll"),
    ),
    "track": ("A large counter", ("number", "flag", "derived", "tally")),
    "table": ("A list or table", ("table",)),
    "prose": ("Long text", ("prose",)),
    "header": ("Under the name", _LINES),
}
# Keys that the program reads for itself, or that name a part of every record.
_RESERVED = ("name", "id", "kind", "tags", "aliases", "body", "shared", "parent", "portrait", SECRET_ROW)


def id_of(definition: object) -> str:
    """Hash a design's stored definition, so that its id is the same in any campaign and any later version."""
    return hashlib.sha256(msgspec.json.encode(definition, order="deterministic")).hexdigest()[:24]


class Design(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The sections that the GM adds to a base sheet."""

    kind: str
    title: str
    base: str
    plural: str = ""
    sections: tuple[Section, ...] = ()

    @property
    def definition(self) -> Any:
        # A default is left out only if it is the very same object, as it is once read back.
        as_read = msgspec.json.decode(msgspec.json.encode(self), type=Design)
        return msgspec.json.decode(msgspec.json.encode(as_read))

    @property
    def id(self) -> str:
        return id_of(self.definition)

    @property
    def fields(self) -> list[Field]:
        return [field for section in self.sections for field in section.fields]

    def as_record(self) -> Record:
        fields = {"design": self.definition, "current": True}
        return Record(self.id, DESIGN, DESIGN, self.title, fields=fields)


def _check_field(field: Field, allowed: tuple[str, ...]) -> None:
    title = f"“{field.title}”"
    if not field.key or field.key != key_of(field.key):
        raise UserError("Every field and column needs a name with a letter or a digit in it.")
    if field.type not in allowed:
        raise UserError(f"{title} must be {listed([TYPES[t].lower() for t in allowed], last='or')} there.")
    if (
        max(
            map(
                len,
                (field.key, field.label, field.hint, field.dice, field.formula, field.rolled, *field.choices),
            )
        )
        > LONGEST_TEXT
    ):
        raise UserError(f"A name, hint, formula, roll or choice has at most {LONGEST_TEXT} characters.")
    built_in_only = field.choices_from, field.locked, field.dummy_value, field.headed, field.currency
    if any(built_in_only) or field.key == SECRET_ROW:
        raise UserError(f"{title} uses something that only the built-in sheets can.")
    if len(field.choices) > MOST_CHOICES or not 0 < field.weight <= 20:
        raise UserError(f"{title} has more than {MOST_CHOICES} choices, or a width outside 1 to 20.")
    limits = [number for number in (field.min, field.max) if number is not None]
    if limits != sorted(limits) or any(abs(number) > LARGEST_NUMBER for number in limits):
        raise UserError(f"{title} needs a lowest value below its highest, and both within a billion.")
    if field.default is not None and not fits(field, field.default):
        raise UserError(f"{title} starts with a value that it cannot hold.")
    if (field.dice or field.rolls) and field.type not in (*NUMERIC, "derived", "table"):
        raise UserError(f"{title} cannot be rolled: only numbers, ratings and attacks can.")
    if field.type == "derived" and not field.formula:
        raise UserError(f"{title} is calculated, so it needs a formula.")
    if field.formula and field.type not in ("derived", "number", "decimal"):
        raise UserError(f"{title} cannot have a formula: only numbers and calculated fields can.")
    if field.refresh and field.type not in (*NUMERIC, "flag"):
        raise UserError(f"{title} cannot come back: only numbers, tallies and tick boxes can.")
    if field.rolled and not (field.choices if field.type == "choice" else field.type in NUMERIC):
        raise UserError(f"{title} cannot be rolled for a new character: only numbers and choices can.")
    keys = [column.key for column in field.columns]
    if (field.type == "table") != bool(keys) or len(keys) > MOST_COLUMNS or len(set(keys)) < len(keys):
        raise UserError(
            f"{title} needs 1 to {MOST_COLUMNS} columns if it is a table, each with its own name."
        )
    for column in field.columns:
        _check_field(column, _LINES)


def check(design: Design) -> Design:
    """Refuse whatever the editor, the table or the PDF could not show."""
    if design.base not in sheet_ids() or not 0 < len(design.title.strip()) <= LONGEST_TEXT:
        raise UserError("The sheet needs a name, and must build on a sheet that this version has.")
    if design.base == BARE:
        # GMs made a kind called Faction before there was one, and their sheets for it stay good.
        built_in = design.kind in (*SHELVES, *INTERNAL) and design.kind != FACTION
        taken = built_in or design.kind != key_of(design.kind)
        if taken or not 0 < len(design.kind) <= LONGEST_TEXT or len(design.plural) > LONGEST_TEXT:
            raise UserError(f"A new kind cannot be called “{design.title}”. Choose another name.")
    elif design.kind not in KINDS or built_in_sheet(design.base).kind != design.kind:
        raise UserError(f"The sheet that “{design.title}” builds on is not one for a {design.kind}.")
    if len(design.sections) > MOST_SECTIONS or len(design.fields) > MOST_FIELDS:
        raise UserError(f"A sheet has at most {MOST_SECTIONS} sections and {MOST_FIELDS} fields.")
    used = {*_RESERVED, *built_in_sheet(design.base).fields} - newer_keys(design.base)
    if is_bare(design.base):  # On another game's sheet, Charisma is an ability like the rest.
        used.discard("charisma")
    for section in design.sections:
        if not section.fields or not 0 <= section.lines <= MOST_LINES or len(section.title) > LONGEST_TEXT:
            raise UserError(
                f"Each section needs a field, a short title and at most {MOST_LINES} ruled lines."
            )
        if section.layout == "track" and section.fields[0].type != "number":
            raise UserError(f"“{section.heading}” is a counter, so it must begin with a number.")
        for field in section.fields:
            _check_field(field, LAYOUTS[section.layout][1])
            if field.key in used:
                raise UserError(f"The sheet already has something called “{field.title}”.")
            used.add(field.key)
    return design


def is_bare(sheet_id: str) -> bool:
    return sheet_id.startswith(BARE)


def read_design(definition: Any) -> Design:
    """Convert and check a stored definition. Raise a UserError if it is invalid."""
    try:
        return check(msgspec.convert(definition, Design))
    except (msgspec.ValidationError, RecursionError) as error:
        raise UserError(f"That is not a Pantheon sheet: {error}.") from error


def _titled(section: Section) -> Section:
    """Give a title to a section of several fields. It would otherwise take its first field's, which may be GM-only."""
    untitled = not section.title and len(section.fields) > 1 and section.layout != "header"
    is_counter = section.layout == "track" and not section.fields[0].gm_only
    return replace(section, title="Details") if untitled and not is_counter else section


def _with_purposes(field: Field) -> Field:
    """Give a table of rolls the column that says what each is for, if its design has none."""
    usual = shared_section("attacks").fields[0]
    if field.key != usual.key or not field.rolls or any(c.key == PURPOSE_COLUMN for c in field.columns):
        return field
    return replace(field, columns=(*field.columns, *(c for c in usual.columns if c.key == PURPOSE_COLUMN)))


def build(sheet_id: str, design: Design) -> Sheet:
    """Make the sheet for a design, whose sections follow those that the base always shows."""
    base, own = built_in_sheet(design.base), {field.key for field in design.fields}
    kept = [replace(s, fields=tuple(f for f in s.fields if f.key not in own)) for s in base.sections]
    kept = [section for section in kept if section.fields]
    at = max((n + 1 for n, s in enumerate(kept) if s.when == "always" and not s.after_body), default=0)
    added = (replace(s, fields=tuple(map(_with_purposes, s.fields))) for s in design.sections)
    sections = (*kept[:at], *added, *kept[at:])
    sheet = with_secrecy_inherited(
        replace(base, id=sheet_id, title=design.title, own_kind=design.kind, sections=sections)
    )
    own_sections = range(at, at + len(design.sections))
    titled = (_titled(s) if n in own_sections else s for n, s in enumerate(sheet.sections))
    return replace(sheet, sections=tuple(titled))
