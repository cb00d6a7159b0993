"""One-click characters, nations and worlds."""

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.campaign.world import drafts, factions
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.factions import OUR_TEAM, RIVAL_TEAM
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import UNCLAIMED, Fields, Record
from pantheon_desktop.model.text import counted
from pantheon_desktop.rules.creation import STAND_IN_NAME
from pantheon_desktop.rules.systems import load_world_generator
from pantheon_desktop.rules.worlds import World, WorldGenerator, parts, rival_of

MAX_BATCH = 1000


def world_generator(campaign: Campaign) -> WorldGenerator:
    return load_world_generator(campaign.system_id, campaign.rules, campaign.settings.fields)


def _names_in_use(campaign: Campaign, count: int, kind: str) -> set[str]:
    if not 1 <= count <= MAX_BATCH:
        raise UserError(f"Generate from 1 to {MAX_BATCH:,} at a time, not {count:,}.")
    return {entry.name for entry in campaign.read.summaries(campaign.shelves_of([kind]))}


def characters(
    campaign: Campaign, count: int, dice: Dice, villain: bool = False, given: Fields | None = None
) -> list[Record]:
    taken, creator, made = _names_in_use(campaign, count, "character"), drafts.creator(campaign), []
    with campaign.edit(f"Generate {counted(count, 'villain' if villain else 'character')}") as edit:
        for _ in range(count):
            person = creator.generate(dice, given or {}, taken, villain)
            taken.add(person.name)
            made.append(
                records.create(
                    edit, "character", person.name, drafts.link_gods(campaign, person.fields), person.body
                )
            )
    return made


def nations(campaign: Campaign, count: int, dice: Dice) -> list[Record]:
    taken, made = _names_in_use(campaign, count, "nation"), []
    generator = world_generator(campaign)
    with campaign.edit(f"Generate {counted(count, 'nation')}") as edit:
        for _ in range(count):
            nation = generator.roll_nation(dice, taken)
            taken.add(nation.name)
            made.append(records.create(edit, "nation", nation.name, nation.fields, nation.text))
    return made


def _add_nations(edit: Edit, world: World, share: bool) -> list[str]:
    made = {
        key: records.create(edit, "nation", part.name, part.fields, part.text, shared=share).id
        for key, part in parts(world, "nation").items()
    }
    quarrels: dict[str, dict[str, str]] = {key: {} for key in made}
    for key in made:
        if (rival := rival_of(world, key)) and rival not in quarrels[key]:
            quarrels[key][rival] = quarrels[rival][key] = world[key].quarrel
    for key, rivals in quarrels.items():
        edit.set(
            made[key],
            {"rivals": [{"nation": made[rival], "cause": why} for rival, why in rivals.items()] or None},
        )
    return list(made.values())


def accept_world(campaign: Campaign, world: World, share: bool, players: list[str] | None) -> list[Record]:
    """Add the world as one undo step. Return a draft champion for each of `players`, if they are given."""
    team, rival_team, goal = world["team"].name, world["rival team"].name, world["goal"]
    generator, creator = world_generator(campaign), drafts.creator(campaign)
    champions = []
    with campaign.edit("Make a world") as edit:
        our_id = factions.find_or_create(edit, team, shared=share)
        rival_id = factions.find_or_create(edit, rival_team, shared=share)
        setting = generator.settings_of(world) | {OUR_TEAM: our_id, RIVAL_TEAM: rival_id}
        records.update(
            edit, SETTINGS_ID, setting | {"progress": 0}, body=campaign.settings_record.body or goal.text
        )
        homes = _add_nations(edit, world, share)
        for at, ours in enumerate(parts(world, "god").values()):
            theirs, foe = world[f"rival god {at}"], world[f"champion {at}"]
            player = players[at].strip() if players else ""
            own = {"pantheon": our_id, "player": player or None}
            god = records.create(edit, "deity", ours.name, ours.fields | own, ours.text, shared=share)
            opposed = {"pantheon": rival_id, "rivals": [{"deity": god.id}]}
            rival = records.create(
                edit, "deity", theirs.name, theirs.fields | opposed, theirs.text, shared=share
            )
            edit.set(god.id, {"rivals": [{"deity": rival.id}]})
            fields = foe.fields | creator.allegiance(rival.id, rival_id, homes[foe.rival % len(homes)])
            records.create(edit, "character", foe.name, fields, foe.text)
            if players and drafts.is_guided(campaign):
                given = {"player": player or UNCLAIMED}
                if creator.god_field:
                    given = {creator.god_field: god.id} | given
                champions.append(drafts.begin(edit, given, god.name + STAND_IN_NAME, shared=share))
        sides = [link_for(campaign.read, campaign.record(key)).source() for key in (our_id, rival_id)]
        contest = f"{goal.text}\n\n{sides[0]} stand against {sides[1]}. {generator.introduction(world)}"
        records.create(edit, "note", goal.name, body=contest.strip(), shared=share)
    return champions
