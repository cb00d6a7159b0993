"""One-click characters and nations, and rolling a world."""

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.world import drafts
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, Record
from pantheon_desktop.model.text import counted
from pantheon_desktop.rules.creation import Creator
from pantheon_desktop.rules.sheet_creation import rolled_fields
from pantheon_desktop.rules.systems import load_creator, load_world_generator
from pantheon_desktop.rules.worlds import Taken, World, WorldGenerator, WorldRequest

MAX_BATCH = 1000


def world_generator(campaign: Campaign) -> WorldGenerator:
    return load_world_generator(campaign.system_id, campaign.rules, campaign.settings.fields)


def roll_world(campaign: Campaign, dice: Dice, request: WorldRequest) -> World:
    """Roll every part of a world that is not kept, with people made by the campaign's own game."""

    def creator_for(settings: Fields) -> Creator:
        return load_creator(campaign.system_id, campaign.rules, settings)

    return world_generator(campaign).roll_world(dice, request, creator_for)


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_BATCH:
        raise UserError(f"Generate from 1 to {MAX_BATCH:,} at a time, not {count:,}.")


def characters(
    campaign: Campaign, count: int, dice: Dice, villain: bool = False, given: Fields | None = None
) -> list[Record]:
    _check_count(count)
    with campaign.edit(f"Generate {counted(count, 'villain' if villain else 'character')}") as edit:
        return add_characters(edit, count, dice, villain, given)


def add_characters(
    edit: Edit, count: int, dice: Dice, villain: bool = False, given: Fields | None = None
) -> list[Record]:
    campaign = edit.campaign
    taken, creator, made = Taken(campaign.read.all_names()), drafts.creator(campaign), []
    for _ in range(count):
        person = creator.generate(dice, given or {}, taken, villain)
        taken.add(person.name)
        fields = drafts.link_gods(campaign, person.fields)
        fields |= rolled_fields(campaign.sheet_for("character"), fields, dice)
        made.append(records.create(edit, "character", person.name, fields, person.body))
    return made


def nations(campaign: Campaign, count: int, dice: Dice, faces: str = "") -> list[Record]:
    """Roll nations. `faces` are real dice, for one."""
    _check_count(count)
    if faces and count > 1:
        raise UserError("Real dice make one nation at a time.")
    taken, made = Taken(campaign.read.all_names()), []
    generator = world_generator(campaign)
    with campaign.edit(f"Generate {counted(count, 'nation')}") as edit:
        for _ in range(count):
            nation = generator.roll_nation(dice, taken, faces)
            made.append(records.create(edit, "nation", nation.name, nation.fields, nation.text))
    return made
