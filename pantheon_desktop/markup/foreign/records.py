"""Hiding what is marked as secret in every part of a record that players may read."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from pantheon_desktop.markup.foreign.hiding import hide_marks
from pantheon_desktop.model.records import Record, as_rows
from pantheon_desktop.model.sheets import Field, load_sheet

_BODY = Field("@body", "prose")


def _texts(value: object) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return [value] if isinstance(value, str) else []


def hide_in_value(
    field: Field,
    value: Any,
    found: list[str],
    title: str = "",
    known: object = None,
    is_revealed: Callable[[str], bool] | None = None,
) -> Any:
    """Return the value with its marks made secrets, and add their labels to `found`."""
    if field.gm_only or field.type == "picture" or field.refers or value == known:
        return value
    if isinstance(value, str):
        earlier = known if isinstance(known, str) else ""
        hidden = hide_marks(
            value, title, known=earlier, inline=field.type != "prose", is_revealed=is_revealed
        )
        found += hidden.labels
        return hidden.text
    if not isinstance(value, list):
        return value
    unchanged, columns = set(_texts(known)), {column.key: column for column in field.columns}

    def cell(column: Field | None, item: Any) -> Any:
        is_new_text = isinstance(item, str) and item not in unchanged
        return hide_in_value(column, item, found) if column and is_new_text else item

    if rows := as_rows(value):
        return [{key: cell(columns.get(key), item) for key, item in row.items()} for row in rows]
    return [cell(field, item) for item in value]


def hide_in_record(
    record: Record, known: Record | None = None, is_revealed: Callable[[str], bool] | None = None
) -> tuple[Record, list[str]]:
    """Return the record with its marks made secrets, and their labels. Marks that `known` has too are left."""
    found: list[str] = []
    body = hide_in_value(_BODY, record.body, found, record.name, known.body if known else None, is_revealed)
    sheet, earlier = load_sheet(record.sheet).fields, known.fields if known else {}
    fields = {
        key: hide_in_value(sheet[key], value, found, known=earlier.get(key), is_revealed=is_revealed)
        if key in sheet
        else value
        for key, value in record.fields.items()
    }
    return (replace(record, body=body, fields=fields) if found else record), found
