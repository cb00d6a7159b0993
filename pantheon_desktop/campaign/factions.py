"""Who belongs to a faction, and the two that are a campaign's teams."""

from collections.abc import Iterable

from msgspec import Struct

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.factions import MEMBERS, OUR_TEAM, RIVAL_TEAM, member_in
from pantheon_desktop.model.kinds import FACTION, SETTINGS_ID
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.relations import Relation, own_relations
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.rules.fight_state import DEPARTED, Combatant
from pantheon_desktop.store import index, references

CAPTURED = "Captured"


class Member(Struct, frozen=True):
    """A member of a faction."""

    record: Record
    relation: Relation  # what says so: a row on the faction, or a field or relation of the member's


def members(campaign: Campaign, faction: Record) -> list[Member]:
    """List the members by name, whichever end says that they belong."""
    read, resolver = campaign.read, references.Resolver(campaign.read)
    in_fields = (target for target in read.targets_of(faction) if not index.is_wikilink_target(target))
    sources = read.several(read.sources(in_fields))
    found: dict[str, Relation] = {}
    for holder in (faction, *(source for source in sources if not source.trashed)):
        for relation in own_relations(load_sheet(holder.sheet), resolver.resolved(holder).fields, holder.id):
            if member := member_in(relation, faction.id):
                found.setdefault(member, relation)
    live = (r for r in read.several(found) if not r.trashed and r.kind in campaign.kinds)
    return [Member(r, found[r.id]) for r in sorted(live, key=lambda record: sort_key(record.name))]


def why_not_standing(campaign: Campaign, person: Record) -> str:
    """Return why someone is gone for good, a captive, or down by their game's rules. It is empty for one who stands."""
    if person.fields.get("status") in (*DEPARTED, CAPTURED):
        return str(person.fields["status"])
    system = campaign.system_for(person)
    fighter = Combatant(0, person.name, "party", person.fields, sheet=person.sheet)
    return "Down" if system and system.is_out(fighter) else ""


def team(campaign: Campaign, key: str) -> Record | None:
    """Return the faction that this setting names."""
    named = references.resolved(campaign.read, campaign.record(SETTINGS_ID)).fields.get(key)
    return campaign.record(named) if is_id(named) and campaign.read.summary(named) else None


def enlist_heroes(edit: Edit, heroes: Iterable[Record]) -> None:
    """List these heroes on the page of the players' team, if there is one. A member of either team is passed over."""
    campaign = edit.campaign
    ours, theirs = team(campaign, OUR_TEAM), team(campaign, RIVAL_TEAM)
    if not ours or load_sheet(ours.sheet).fields.get(MEMBERS) != load_sheet(FACTION).fields[MEMBERS]:
        return
    taken = {member.record.id for side in (ours, theirs) if side for member in members(campaign, side)}
    if rows := [{"who": hero.id} for hero in heroes if hero.id not in taken]:
        edit.set(ours.id, {MEMBERS: [*rows_field(ours.fields, MEMBERS), *rows]})


def records_naming(campaign: Campaign, name: str) -> list[Record]:
    """List those who name a faction that has no record, as they may in the past or after an undo."""
    found = campaign.read.several(campaign.read.sources([references.target(FACTION, name)]))
    return sorted(
        (record for record in found if not record.trashed), key=lambda record: sort_key(record.name)
    )


def name_team(edit: Edit, key: str, name: str) -> None:
    """Rename the team that this setting names, so that its members stay. With no such faction, make it."""
    campaign = edit.campaign
    if references.candidates(campaign.read, name, (FACTION,)):
        edit.set(SETTINGS_ID, {key: name})
    elif faction := team(campaign, key):
        records.update(edit, faction.id, name=name)
    else:
        was = campaign.settings.team(key)
        faction = records.create(edit, FACTION, was if was and not is_id(was) else name)
        edit.set(SETTINGS_ID, {key: faction.id})
        edit.finish()  # Those who have the old name as words join before it changes.
        records.update(edit, faction.id, name=name)
