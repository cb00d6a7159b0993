"""Characters in the making. A draft is a record, so several can be open and none is lost on quitting."""

from msgspec.structs import replace

from pantheon_desktop.campaign import factions, records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.sharing import hide_marks
from pantheon_desktop.dice.sources import Dice, pick
from pantheon_desktop.model.factions import OUR_TEAM
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import UNCLAIMED, Fields, Record, is_id, words_field
from pantheon_desktop.model.sheets import sheet_ids
from pantheon_desktop.rules.creation import Creator
from pantheon_desktop.rules.systems import load_creator


def creator(campaign: Campaign) -> Creator:
    # Read afresh: the edit that is under way may have set the epoch.
    return load_creator(campaign.system_id, campaign.rules, campaign.record(SETTINGS_ID).fields)


def is_guided(campaign: Campaign) -> bool:
    return f"{campaign.system_id}-draft" in sheet_ids()


def begin(edit: Edit, fields: Fields | None = None, name: str = "", shared: bool = False) -> Record:
    given: Fields = {"player": UNCLAIMED}
    if key := edit.campaign.game.creator().team_field:
        given[key] = edit.campaign.record(SETTINGS_ID).fields.get(OUR_TEAM)
    return records.create(edit, "draft", name, given | (fields or {}), shared=shared)


def contents(draft: Record) -> Fields:
    return draft.fields | {"name": draft.name}


def gaps(campaign: Campaign, draft: Record) -> list[str]:
    """List the steps that are not done."""
    own, fields = creator(campaign), contents(draft)
    return [step.replace("_", " ") for step in own.steps if not own.review(step, fields).done]


def link_gods(campaign: Campaign, fields: Fields) -> Fields:
    """Turn a god's rolled name into a link, if the campaign has that god."""
    own = campaign.game.creator()
    name = fields.get(own.god_field)
    if not own.rolls_god or not name or is_id(name):
        return fields
    gods = [entry for entry in campaign.read.named(name) if entry.kind == "deity"]
    return fields | {own.god_field: gods[0].id} if gods else fields


def _store(campaign: Campaign, label: str, draft: Record, rolled: Fields) -> None:
    fields = link_gods(campaign, {key: value for key, value in rolled.items() if key != "name"})
    with campaign.edit(label) as edit:
        records.update(edit, draft.id, fields, name=rolled.get("name", draft.name))


def roll_step(campaign: Campaign, draft_id: str, step: str, dice: Dice) -> None:
    draft = campaign.record(draft_id)
    rolled = creator(campaign).roll(step, contents(draft), dice)
    dice.finish()
    _store(campaign, f"Roll {step.replace('_', ' ')}", draft, rolled)


def roll_all(campaign: Campaign, draft_id: str, dice: Dice, only_gaps: bool) -> None:
    draft = campaign.record(draft_id)
    own = creator(campaign)
    rolled = own.roll_all(contents(draft), dice, words_field(draft.fields, "locked"), only_gaps)
    if own.shared_with_home in rolled and not rolled.get(own.home_field):
        homes = campaign.read.having(["nation"], own.shared_with_home, rolled[own.shared_with_home])
        rolled[own.home_field] = pick(dice, homes) if homes else None
    _store(campaign, "Roll the rest" if only_gaps else "Reroll the draft", draft, rolled)


def lock(campaign: Campaign, draft_id: str, step: str, locked: bool) -> None:
    steps = set(words_field(campaign.record(draft_id).fields, "locked"))
    with campaign.edit(f"{'Lock' if locked else 'Unlock'} {step.replace('_', ' ')}") as edit:
        edit.set(draft_id, {"locked": sorted(steps | {step} if locked else steps - {step})})


def finish(campaign: Campaign, draft_id: str) -> Record:
    """Turn the draft into the character, so that its tab and any links to it stay good."""
    draft = campaign.record(draft_id)
    sheet = campaign.sheet_for("character")
    fields = records.starting_fields(campaign, sheet, "character", creator(campaign).finish(contents(draft)))
    made = replace(draft, kind="character", sheet=sheet.id, fields={}).with_fields(fields)
    with campaign.edit(f"Finish {made.title}") as edit:
        made = edit.put(hide_marks(edit, replace(made, shared=made.shelf == "party")))
        if made.shelf == "party" and not campaign.game.creator().team_field:
            factions.enlist_heroes(edit, [made])
        return made
