"""The gods that a character can turn to: those with a record, and those that only a sheet names so far."""

from collections.abc import Iterator

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, Sheet, load_sheet
from pantheon_desktop.model.text import fold, sort_key
from pantheon_desktop.model.values import secret_fields


def _god_fields(sheet: Sheet) -> list[Field]:
    return [
        field for field in sheet.fields.values() if field.type == "reference" and field.kinds == ("deity",)
    ]


def _namings(campaign: Campaign) -> Iterator[tuple[Record, Field, str]]:
    """Yield each character and field that has a god's name in words, with that name."""
    for kind, sheet_id in campaign.read.kinds_and_sheets():
        if kind == "character" and (fields := _god_fields(load_sheet(sheet_id))):
            for character in campaign.read.with_any(kind, sheet_id, [field.key for field in fields]):
                for field in fields:
                    name = character.fields.get(field.key)
                    if isinstance(name, str) and name.strip() and not is_id(name):
                        yield character, field, name


def find(campaign: Campaign, god: str) -> str:
    """Return the id of the god of that id or name, or the name itself if there is no record."""
    if is_id(god):
        return god
    return next((entry.id for entry in campaign.read.named(god) if entry.kind == "deity"), god)


def choices(campaign: Campaign) -> list[tuple[str, str]]:
    """Return each god's title with their id, or with their name while they have no record."""
    names = {fold(name): name for _, _, name in _namings(campaign)}
    unrecorded = [(name, name) for name in names.values() if find(campaign, name) == name]
    recorded = [(entry.title, entry.id) for entry in campaign.read.summaries(["deity"])]
    return sorted(recorded + unrecorded, key=lambda choice: sort_key(choice[0]))


def own_god(campaign: Campaign, character: Record) -> str | None:
    """Return the god whom the character serves as a cleric, or else the first that their sheet names."""
    keys = ("cleric_of", *(field.key for field in _god_fields(load_sheet(character.sheet))))
    god = next(filter(None, map(character.fields.get, keys)), None)
    return find(campaign, god) if isinstance(god, str) else None


def describe(campaign: Campaign, god: str) -> Record:
    """Return the god's record, or the unsaved one that the rules' list of gods would give."""
    if is_id(god := find(campaign, god)):
        return campaign.record(god)
    listed = campaign.system.listed_god(god)
    return Record(god, "deity", campaign.sheet_for("deity").id, god, fields=listed)


def establish(edit: Edit, god: str) -> str:
    """Return the god's id, first making the record if there is none, since a standing must point at one."""
    campaign = edit.campaign
    if is_id(found := find(campaign, god)):
        return found
    # Players who read the name on a sheet today must not lose it to a hidden record.
    known = any(
        who.shared and not field.gm_only and field.key not in secret_fields(who.fields)
        for who, field, name in _namings(campaign)
        if fold(name) == fold(god)
    )
    return records.create(edit, "deity", god, describe(campaign, god).fields, shared=known).id
