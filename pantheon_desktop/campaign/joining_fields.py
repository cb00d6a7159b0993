"""Giving an imported field a place on its kind's sheet, with the type that its values suggest."""

from typing import Any

from msgspec.structs import replace

from pantheon_desktop.campaign import designs
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.links import WIKILINK
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, FieldType, Section
from pantheon_desktop.model.text import key_of
from pantheon_desktop.model.values import FOLDER, SECRET_FIELDS

SECTION = "More details"
LONGEST_LINE = 120


def can_join(campaign: Campaign, record: Record, key: str) -> bool:
    """Tell whether the field could join the sheet. One with values inside its values cannot."""
    value = record.fields[key]
    is_flat = not any(isinstance(item, list | dict) for item in _items(value))
    is_usual = record.kind in campaign.kinds and record.sheet == campaign.sheet_for(record.kind).id
    return is_flat and is_usual and key not in (FOLDER, SECRET_FIELDS)


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _type_of(values: list[Any]) -> FieldType:
    items = [item for value in values for item in _items(value)]
    has_lists = any(isinstance(value, list) for value in values)
    links = sum(is_id(item) or bool(WIKILINK.fullmatch(str(item))) for item in items)
    if links * 2 >= len(items):
        return "references" if has_lists else "reference"
    if has_lists:
        return "references" if links else "words"
    if all(isinstance(item, bool) for item in items):
        return "flag"
    if all(type(item) is int for item in items):
        return "number"
    texts = map(str, items)
    return "prose" if any(len(t) > LONGEST_LINE or "\n" in t or "[[" in t for t in texts) else "text"


def join_sheet(campaign: Campaign, record_id: str, key: str) -> Field:
    """Add the field to the sheet of the record's kind, as one undo step. It stays GM-only, as it was."""
    record = campaign.record(record_id)
    if key not in record.fields or not can_join(campaign, record, key):
        raise UserError(f"{Field(key).title} cannot join the sheet. It stays under Other fields.")
    holders = campaign.read.with_any(record.kind, record.sheet, [key])
    kind = _type_of([holder.fields[key] for holder in holders] or [record.fields[key]])
    field = Field(key_of(key), kind, Field(key).title, gm_only=True, quiet=True)
    design = designs.current(campaign, record.kind)
    sections = list(design.sections)
    at = next((at for at, s in enumerate(sections) if (s.title, s.layout) == (SECTION, "facts")), None)
    if kind == "prose":
        sections.append(Section("prose", (field,), after_body=True))
    elif at is None:
        sections.append(Section("facts", (field,), SECTION, after_body=True))
    else:
        sections[at] = replace(sections[at], fields=(*sections[at].fields, field))
    with campaign.edit(f"Add {field.title} to the sheet") as edit:
        designs.adopt(edit, replace(design, sections=tuple(sections)), {key: field.key})
    return field
