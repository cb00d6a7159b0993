"""Taking in what was pencilled on the printed sheets, as one edit."""

import re
from itertools import groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import attendance, ledgers, things
from pantheon_desktop.model.belongings import GEAR, SILVER
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record, rows_field
from pantheon_desktop.model.sheets import NUMERIC, Field, load_sheet
from pantheon_desktop.model.text import counted, fold
from pantheon_desktop.model.values import fits, parse_change, show_value
from pantheon_desktop.rules.reading import read_sheet

_NUMBERED = re.compile(r"([^|]*[^|\s])\s+([0-9]{1,6})")
REASON = "Pencilled at the table"
_HOURLY, _LISTS = "Wounds and rewards", "New on the sheet"


class PencilField(Struct, frozen=True):
    """A place on a hero's sheet where a pencil may have been."""

    hero: Record
    group: str
    field: Field
    value: Any


class PencilChange(Struct, frozen=True):
    """A field's new value, with words that describe the change."""

    mark: PencilField
    value: Any
    words: str


def pencilled_sheets(campaign: Campaign) -> list[Record]:
    """List the heroes, beginning with those at the table, and then the party's own record if it has one."""
    heroes, party = attendance.present_first(campaign), things.party(campaign)
    return [*(campaign.record(hero.id) for hero in heroes), *([party] if party else [])]


def pencil_fields(campaign: Campaign, hero: Record) -> dict[str, PencilField]:
    """Return the hero's pencil fields by key.

    What changes most comes first: wounds and rewards, then lists, then the other numbers.
    """
    sheet = load_sheet(hero.sheet)
    values, marks = read_sheet(sheet, hero.fields, campaign.rules).fields, []
    numbers = ledgers.numbers(campaign, hero)
    for section in (
        section
        for section in sheet.sections
        if section.printed and section.applies(hero.fields, campaign.divine)
    ):
        for field in (field for field in section.fields if not field.gm_only and not field.locked):
            value = values.get(field.key)
            if value is not None and not fits(field, value):
                continue  # An oddity is for the GM to mend on the sheet.
            if hero.kind != "character" and field.key not in (GEAR, SILVER):
                continue
            if field.type == "table":
                marks.append(PencilField(hero, _LISTS, field, rows_field(hero.fields, field.key)))
                marks += [
                    PencilField(hero, section.heading, number.field, number.value)
                    for number in numbers.values()
                    if number.place and number.place[0] == field.key and not number.field.gm_only
                ]
            elif field.pencil or field.ledger:
                marks.append(
                    PencilField(hero, _HOURLY, field, value or (0 if field.type in NUMERIC else value))
                )
            elif field.key in numbers:
                group = "Other numbers" if section.layout == "header" else section.heading
                marks.append(PencilField(hero, group, field, value))
    marks.sort(key=lambda mark: (mark.group != _HOURLY, mark.group != _LISTS))
    return {mark.field.key: mark for mark in marks}


def number_column(field: Field) -> Field | None:
    return next((column for column in field.columns[1:] if column.type in NUMERIC), None)


def _read_rows(campaign: Campaign, mark: PencilField, text: str) -> PencilChange | None:
    """Parse typed rows.

    A name and a number, as in "Swords 3", change the row of that name, and "-Rope" strikes one out. Anything else
    is a new row.
    """
    field, table, descriptions = mark.field, list(mark.value), []
    name, number = field.columns[0].key, number_column(field)
    for typed in filter(None, map(str.strip, text.split(";"))):
        if typed[0] in "-−" and (struck := typed[1:].strip()):
            names = [fold(show_value(old.get(name), campaign.name_of)) for old in table]
            if fold(struck) not in names:
                raise UserError(f"{field.title} has no “{struck}” to strike out.")
            del table[names.index(fold(struck))]
            descriptions.append(f"− {struck}")
            continue
        counted_row = _NUMBERED.fullmatch(typed) if number else None
        row, *_ = records.parse_field(campaign, field, counted_row[1] if counted_row else typed)
        if not row:
            continue
        same = (at for at, old in enumerate(table) if fold(str(old.get(name))) == fold(str(row.get(name))))
        at = next(same, None) if counted_row else None
        if number and counted_row:
            row = (row if at is None else table[at]) | {number.key: int(counted_row[2])}
        if at is None:
            table.append(row)
            descriptions.append(f"+ {typed}")
        else:
            table[at] = row
            descriptions.append(typed)
    return (
        PencilChange(mark, table, f"{field.title} {', '.join(descriptions)}") if table != mark.value else None
    )


def _read(campaign: Campaign, mark: PencilField, text: str) -> PencilChange | None:
    field = mark.field
    if field.type == "table":
        return _read_rows(campaign, mark, text)
    if is_number := field.type in NUMERIC:
        value: Any = parse_change(replace(field, pencil=True), text, mark.value)
    else:
        value = records.parse_field(campaign, field, text)
    if field.type == "flag":
        return (
            PencilChange(mark, value or None, f"{'' if value else 'no longer '}{field.title}")
            if value != bool(mark.value)
            else None
        )
    if is_number and field.min is not None and value < field.min:
        raise UserError(f"{field.title} cannot be {value:,}.")
    return (
        PencilChange(mark, value, f"{field.title} {show_value(mark.value) or '–'} → {show_value(value)}")
        if value != mark.value
        else None
    )


def read(campaign: Campaign, mark: PencilField, text: str) -> PencilChange | None:
    """Parse what was typed for a field.

    A number with a sign in front is a change, and one without is the new value. Lists gain what is typed.
    """
    try:
        return _read(campaign, mark, text.strip()) if text.strip() else None
    except UserError as error:
        raise UserError(f"{mark.hero.title}: {error}") from error


def describe(changes: list[PencilChange]) -> str:
    by_hero = groupby(changes, lambda change: change.mark.hero.title)
    return "  ".join(f"{name}: {', '.join(change.words for change in own)}." for name, own in by_hero)


def apply_changes(campaign: Campaign, changes: list[PencilChange]) -> None:
    """Apply the changes as one undo step."""
    if not changes:
        return
    with campaign.edit(f"Take in {counted(len(changes), 'pencil mark')}") as edit:
        for hero_id, group in groupby(changes, lambda change: change.mark.hero.id):
            own, known = list(group), load_sheet(campaign.record(hero_id).sheet).fields
            fields = {c.mark.field.key: c.value for c in own if c.mark.field.key in known}
            records.update(edit, hero_id, fields, REASON)
            for row in (change for change in own if change.mark.field.key not in known):
                ledgers.change(edit, hero_id, row.mark.field.key, row.value - row.mark.value, REASON)
