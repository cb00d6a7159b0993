"""Conversion between a design's fields and the rows that the GM edits."""

import re
from collections.abc import Container

import msgspec
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.belongings import GEAR
from pantheon_desktop.model.designs import LAYOUTS, TYPES
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.purposes import PURPOSES, read_purpose
from pantheon_desktop.model.records import Fields, as_rows
from pantheon_desktop.model.sheets import NUMERIC, Field
from pantheon_desktop.model.text import fold, key_of
from pantheon_desktop.model.values import show_value, split_words
from pantheon_desktop.rules.sheet_rolls import ROLLS
from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.ui.designer.columns import describe_column, read_columns

ORIGINAL = "original"  # the field that a row began as; it has what the row does not show
GUARDED = "guarded"  # the key for which GM only has been ticked for the GM, who may then untick it
_TYPE_NAMED = {title: key for key, title in TYPES.items()}
_RANGE = re.compile(
    r"(?:from |up )?(-?[0-9]{1,10})? ?(?:to|or more|[+–]|\.\.|(?<=[0-9]) ?-) ?(-?[0-9]{1,10})?"
)
_WORDED, _TICKED = ("formula", "rolled"), ("signed", "pencil", "quiet")  # set under the sections
_KEYS_BY_NAME = {"one_of_many": "stock"}  # which fights read
_RANGED = (*NUMERIC, "decimal")


def columns_for(layout: str) -> Field:
    """Return the table field whose rows are the fields of a section with this layout."""
    types = tuple(TYPES[key] for key in LAYOUTS[layout][1])
    return Field(
        "fields",
        "table",
        columns=(
            Field("name", label="Field", weight=6),
            Field("type", "choice", choices=types, closed=True, weight=5),
            Field("details", weight=9),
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
    if field.type == "derived":
        return field.formula
    if field.type in _RANGED and (field.min, field.max) != (None, None):
        if field.max is None:
            return f"{field.min} or more"
        return f"{'up' if field.min is None else field.min} to {field.max}"
    return ", ".join([*field.choices, *field.kinds, *map(describe_column, field.columns)])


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
        "formula": "" if field.type == "derived" else field.formula,
        "rolled": field.rolled,
        "refresh": (field.refresh or "").capitalize(),
        "role": (field.role or "").capitalize(),
        **{key: getattr(field, key) for key in _TICKED},
    }
    return {key: cell for key, cell in cells.items() if cell} | {
        ORIGINAL: msgspec.json.encode(field).decode()
    }


def _range(details: str) -> re.Match[str] | None:
    return _RANGE.fullmatch(fold(details).replace("−", "-"))


def _with_details(campaign: Campaign, field: Field, details: str, old: Field) -> Field:
    if field.type == "table":
        first, *others = read_columns(field.title, details, old.columns)
        if field.key == GEAR and not old.columns and all(column.key != "name" for column in others):
            first = replace(first, key="name")  # Lines of gear pass from sheet to sheet by this key.
        return replace(field, columns=(first, *others))
    if field.type == "derived":
        return replace(field, formula=details.removeprefix("=").strip())
    if details and (field.type in NUMERIC or (field.type == "decimal" and _range(details))):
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
    name = str(row.get("name", ""))
    return Field(_KEYS_BY_NAME.get(key_of(name), key_of(name)), label=name)


def _key(row: Fields) -> str:
    old, name = _original(row), str(row.get("name", ""))
    is_fixed = any(old.key in game.fixed_keys for game in GAMES.values())
    return old.key if is_fixed or old.title == name else key_of(name)


def guarded(row: Fields, unseen: Container[str]) -> Fields:
    """Return the row, with GM only ticked once if its field takes in values that players have not seen."""
    key = _key(row)
    return row | {"gm_only": True, GUARDED: key} if key in unseen and row.get(GUARDED) != key else row


def type_of(row: Fields, layout: str) -> str:
    """Return the row's type. With none chosen, a range means a number, and all else the layout's first."""
    allowed, limits = LAYOUTS[layout][1], _range(str(row.get("details", "")))
    if "type" not in row and "derived" in allowed and str(row.get("details", "")).startswith("="):
        return "derived"
    is_number = "number" in allowed and limits and any(limits.groups())
    return _TYPE_NAMED.get(row.get("type", ""), "number" if is_number else allowed[0])


def from_row(campaign: Campaign, row: Fields, layout: str) -> tuple[Field, str]:
    """Return the field that a row describes, and the key that it had before."""
    name, old = str(row.get("name", "")), _original(row)
    if ORIGINAL in row and row | {GUARDED: ""} == as_row(old) | {GUARDED: ""}:
        return old, old.key
    kind, dice = type_of(row, layout), str(row.get("dice", ""))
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
        refresh=row.get("refresh", "").lower() or None,
        role=row.get("role", "").lower() or None,
        **{key: str(row.get(key, "")) for key in _WORDED},
        **{key: row.get(key) is True for key in _TICKED},
        **dict.fromkeys(("min", "max", "default")),
        **dict.fromkeys(("choices", "kinds", "columns"), ()),
    )
    field = _with_details(campaign, field, str(row.get("details", "")), old)
    return replace(field, default=records.parse_field(campaign, field, str(row.get("default", "")))), old.key
