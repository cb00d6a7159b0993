"""Conversion between a design's fields and the rows that the GM edits."""

import re
from collections.abc import Container

import msgspec
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.designs import LAYOUTS, TYPES
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.purposes import PURPOSES, read_purpose
from pantheon_desktop.model.records import Fields, as_rows
from pantheon_desktop.model.sheets import NUMERIC, Field
from pantheon_desktop.model.text import fold, key_of
from pantheon_desktop.model.values import show_value, split_words
from pantheon_desktop.rules.sheet_rolls import ROLLS
from pantheon_desktop.rules.systems import GAMES

ORIGINAL = "original"  # the field that a row began as; it has what the row does not show
GUARDED = "guarded"  # the key for which GM only has been ticked for the GM, who may then untick it
_TYPE_NAMED = {title: key for key, title in TYPES.items()}
_COLUMN_TYPES = {"number": "number", "tick": "flag", "date": "date", "record": "reference"}
_RANGE = re.compile(
    r"(?:from |up )?(-?[0-9]{1,10})? ?(?:to|or more|[+–]|\.\.|(?<=[0-9]) ?-) ?(-?[0-9]{1,10})?"
)
_COLUMN = re.compile(rf"(.*?)(?:\s*\(({'|'.join(_COLUMN_TYPES)})\))?", re.IGNORECASE | re.DOTALL)
HELP = (
    "Details are a number’s range (3 to 18), a choice’s options (Lawful, Chaotic), a table’s columns "
    "(Item, Weight (number), Worn (tick)) or the kinds that a record may be. "
    "A roll may name any number: 1d20 + Strength. In a fight it harms only if it is for damage."
)


def columns_for(layout: str) -> Field:
    """Return the table field whose rows are the fields of a section with this layout."""
    types = tuple(TYPES[key] for key in LAYOUTS[layout][1])
    return Field(
        "fields",
        "table",
        columns=(
            Field("name", label="Field", weight=6),
            Field("type", "choice", choices=types, closed=True, weight=5),
            Field("details", weight=6),
            Field("dice", label="Roll", weight=6),
            Field("default", label="Starts as", weight=4),
            Field("gm_only", "flag", "GM only", weight=3),
            Field("listed", "flag", "In table", weight=3),
            Field(
                "purpose", "choice", "Roll is for", choices=tuple(PURPOSES.values()), closed=True, weight=4
            ),
        ),
    )


def _details(field: Field) -> str:
    if field.type in NUMERIC and (field.min, field.max) != (None, None):
        if field.max is None:
            return f"{field.min} or more"
        return f"{'up' if field.min is None else field.min} to {field.max}"
    marks = {kind: f" ({word})" for word, kind in _COLUMN_TYPES.items()}
    return ", ".join(
        [*field.choices, *field.kinds, *(c.title + marks.get(c.type, "") for c in field.columns)]
    )


def _default(field: Field) -> str:
    """Return the default as it would be typed: a table's rows end in ";" and its cells in "|"."""
    if field.type != "table":
        return show_value(field.default)
    lines = (
        " | ".join(show_value(row.get(column.key)) for column in field.columns)
        for row in as_rows(field.default)
    )
    return "; ".join(lines)


def as_row(field: Field) -> Fields:
    cells = {
        "name": field.title,
        "type": TYPES[field.type],
        "details": _details(field),
        "dice": field.dice,
        "purpose": PURPOSES[field.purpose] if field.purpose else "",
        "default": _default(field),
        "gm_only": field.gm_only,
        "listed": field.listed,
    }
    return {key: cell for key, cell in cells.items() if cell} | {
        ORIGINAL: msgspec.json.encode(field).decode()
    }


def _columns(name: str, details: str, old: tuple[Field, ...]) -> tuple[Field, ...]:
    """Parse a table's columns. A column keeps its key, and so its cells, when it is moved or renamed."""
    typed = [match for text in split_words(details) or [name] if (match := _COLUMN.fullmatch(text))]
    titles, by_title = [match[1] for match in typed], {column.title: column for column in old}
    columns = []
    for at, match in enumerate(typed):
        renamed = old[at] if len(old) == len(typed) and old[at].title not in titles else None
        column = by_title.get(match[1]) or renamed or Field(key_of(match[1]), weight=2 if at else 4)
        kind = _COLUMN_TYPES.get(
            fold(match[2] or ""), "text" if column.type in _COLUMN_TYPES.values() else column.type
        )
        columns.append(replace(column, label=match[1], type=kind))
    return tuple(columns)


def _range(details: str) -> re.Match[str] | None:
    return _RANGE.fullmatch(fold(details).replace("−", "-"))


def _with_details(campaign: Campaign, field: Field, details: str, old: Field) -> Field:
    if field.type == "table":
        return replace(field, columns=_columns(field.title, details, old.columns))
    if field.type in NUMERIC and details:
        if not (limits := _range(details)):
            raise UserError(
                f"The details of {field.title} are its range, such as “3 to 18”, not “{details}”."
            )
        low, high = (int(limit) if limit else None for limit in limits.groups())
        return replace(field, min=low, max=high)
    if field.refers:
        shelves = campaign.shelves.values()
        named = {fold(name): shelf.kind for shelf in shelves for name in (shelf.title, shelf.singular)}
        kinds = (named.get(fold(word)) or campaign.check_kind(word) for word in split_words(details))
        return replace(field, kinds=tuple(dict.fromkeys(kinds)))
    return replace(field, choices=tuple(split_words(details)))


def _original(row: Fields) -> Field:
    if ORIGINAL in row:
        return msgspec.json.decode(row[ORIGINAL], type=Field)
    return Field(key_of(str(row.get("name", ""))))


def _key(row: Fields) -> str:
    old, name = _original(row), str(row.get("name", ""))
    is_fixed = any(old.key in game.fixed_keys for game in GAMES.values())
    return old.key if is_fixed or old.title == name else key_of(name)


def guarded(row: Fields, unseen: Container[str]) -> Fields:
    """Return the row, with GM only ticked once if its field takes in values that players have not seen."""
    key = _key(row)
    return row | {"gm_only": True, GUARDED: key} if key in unseen and row.get(GUARDED) != key else row


def _type_of(row: Fields, layout: str) -> str:
    """Return the row's type. With none chosen, a range means a number, and all else the layout's first."""
    allowed, limits = LAYOUTS[layout][1], _range(str(row.get("details", "")))
    is_number = "number" in allowed and limits and any(limits.groups())
    return _TYPE_NAMED.get(row.get("type", ""), "number" if is_number else allowed[0])


def from_row(campaign: Campaign, row: Fields, layout: str) -> tuple[Field, str]:
    """Return the field that a row describes, and the key that it had before."""
    name, old = str(row.get("name", "")), _original(row)
    if ORIGINAL in row and row | {GUARDED: ""} == as_row(old) | {GUARDED: ""}:
        return old, old.key
    kind, dice = _type_of(row, layout), str(row.get("dice", ""))
    field = replace(
        old,
        key=_key(row),
        label=name,
        type=kind,
        dice=dice,
        purpose=read_purpose(row.get("purpose")) if dice else None,
        rolls=bool(dice) or old.key == ROLLS,
        gm_only=row.get("gm_only") is True,
        listed=row.get("listed") is True,
        **dict.fromkeys(("min", "max", "default")),
        **dict.fromkeys(("choices", "kinds", "columns"), ()),
    )
    field = _with_details(campaign, field, str(row.get("details", "")), old)
    return replace(field, default=records.parse_field(campaign, field, str(row.get("default", "")))), old.key
