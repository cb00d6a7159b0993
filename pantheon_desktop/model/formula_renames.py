"""Formulas follow a field that is renamed."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from pantheon_desktop.model.formulas import IN_BRACKETS, PLUS, SAVE, with_names_replaced
from pantheon_desktop.model.records import as_rows
from pantheon_desktop.model.sheet_definitions import Field
from pantheon_desktop.model.text import key_of


def new_names(fields: Iterable[Field], renamed: Mapping[str, str]) -> dict[str, str]:
    """Return what formulas should call each renamed field, by its old key. A key that is in use again stays."""
    if not renamed:
        return {}
    titles = {f.key: f.title if re.fullmatch(r"[\w ]+", f.title) else f.key.replace("_", " ") for f in fields}
    return {old: titles[new] for old, new in renamed.items() if new in titles and old not in titles}


def _renamed(text: str, names: Mapping[str, str]) -> str:
    return PLUS.join(with_names_replaced(part, names) for part in text.split(PLUS))


def value_with_names(field: Field, value: Any, names: Mapping[str, str]) -> Any:
    """Return a stored value with the new names in the rolls that it holds."""
    if isinstance(value, str) and field.key == SAVE and field.type == "text":
        return IN_BRACKETS.sub(lambda found: _renamed(found[0], names), value)
    if isinstance(value, str):
        holds_roll = field.type == "roll" or field.key in ("dice", "initiative")
        return _renamed(value, names) if holds_roll else value
    if not field.columns or not value or as_rows(value) != value:
        return value
    return [
        row | {c.key: value_with_names(c, row[c.key], names) for c in field.columns if c.key in row}
        for row in value
    ]


def field_with_names(field: Field, names: Mapping[str, str]) -> Field:
    """Return the field with the new names in its formulas. In a table, a column's own name comes first."""
    own = {key for column in field.columns for key in (column.key, key_of(column.title))}
    names = {key: name for key, name in names.items() if key not in own}
    return replace(
        field,
        formula=_renamed(field.formula, names),
        dice=_renamed(field.dice, names),
        rolled=_renamed(field.rolled, names),
        default=value_with_names(field, field.default, names),
        columns=tuple(field_with_names(column, names) for column in field.columns),
    )
