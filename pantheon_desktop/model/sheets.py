"""Sheets as data. The editor, the table view and the PDF are all built from these definitions."""

from functools import cache
from typing import Any

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import DESIGN
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheet_definitions import (
    LONG_COLUMN,
    NUMERIC,
    PARTY_TYPE,
    USED,
    USES,
    Field,
    FieldType,
    Refresh,
    Role,
    Section,
    Sheet,
    add_sheet_folder,
    built_in_sheet,
    remove_sheet_folder,
    shared_section,
    sheet_ids,
)

__all__ = [
    "DESIGNS",
    "LONG_COLUMN",
    "NUMERIC",
    "PARTY_TYPE",
    "USED",
    "USES",
    "Field",
    "FieldType",
    "Refresh",
    "Role",
    "Section",
    "Sheet",
    "add_sheet_folder",
    "bands",
    "learn_design",
    "load_sheet",
    "remove_sheet_folder",
    "shared_section",
    "sheet_for",
    "sheet_ids",
]

# The GM's own sheets, by id. An id follows the content, so every open campaign can share this.
DESIGNS: dict[str, Any] = {}


def learn_design(record: Record) -> None:
    """Make the GM's own sheet known to `load_sheet`, if the record holds one."""
    if record.kind == DESIGN:
        DESIGNS.setdefault(record.id, record.fields.get("design"))


def load_sheet(sheet_id: str) -> Sheet:
    """Return a sheet by id. A missing or invalid one has no fields, so its record shows them all as GM-only extras."""
    if sheet_id in sheet_ids():
        return built_in_sheet(sheet_id)
    if sheet_id in DESIGNS and (sheet := _designed(sheet_id)):
        return sheet
    return Sheet(sheet_id, sheet_id.replace("-", " ").capitalize())


@cache
def _designed(sheet_id: str) -> Sheet | None:
    from pantheon_desktop.model import designs

    try:
        return designs.build(sheet_id, designs.read_design(DESIGNS[sheet_id]))
    except UserError:
        return None


def sheet_for(kind: str, system: str) -> Sheet:
    """Return the game's own sheet for a kind, or else the common one."""
    own = f"{system}-{kind}"
    return load_sheet(own if own in sheet_ids() else kind)


def bands(sections: list[Section], least_span: int = 0) -> list[list[Section]]:
    """Group neighbouring sections into rows that fit the page's width."""
    grouped: list[list[Section]] = []
    for section in sections:
        if grouped and sum(max(other.span, least_span) for other in (*grouped[-1], section)) <= 6:
            grouped[-1].append(section)
        else:
            grouped.append([section])
    return grouped
