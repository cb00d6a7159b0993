"""Reading the contest from a campaign's records, and writing it back.

A scheme is a clock on its champion, a team's milestones are a clock on its faction, and Leaning and wars are on
the nations. So undo, merging, the trash and "as of" need no code here.
"""

from msgspec.structs import replace

from pantheon_desktop.campaign import clocks, factions
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.clocks import MILESTONES, REPLACEMENT, SCHEME, Clock, clock_ticked_by
from pantheon_desktop.model.factions import OUR_TEAM, RIVAL_TEAM
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record, int_field, rows_field
from pantheon_desktop.model.relations import RIVAL, own_relations, read_type
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.contest.state import OURS, RATINGS, THEIRS, Contest, Nation, Rival, Scheme, War
from pantheon_desktop.rules.fight_state import DEPARTED
from pantheon_desktop.store.references import resolved

TURN, OUTCOME, NEWS = "world_turn", "outcome", "latest_news"  # among the settings
FOILS = "foils"  # on an adventure: a rival champion, or their team for the last adventure
LEANING, WARS = "leaning", "wars"  # on a nation
TEAM_SETTINGS = {OURS: OUR_TEAM, THEIRS: RIVAL_TEAM}
_HOSTILE = (RIVAL, "Enemy")


def settings(campaign: Campaign) -> Fields:
    """Read the settings afresh, since `campaign.settings` follows an edit only once it is saved."""
    return campaign.record(SETTINGS_ID).fields


def is_started(campaign: Campaign) -> bool:
    return TURN in settings(campaign)


def team(campaign: Campaign, side: str) -> Record | None:
    return factions.team(campaign, TEAM_SETTINGS[side])


def rival_champions(campaign: Campaign) -> list[Record]:
    """List the rival team's characters, standing or not. A player's hero is never among them."""
    rivals = team(campaign, THEIRS)
    members = factions.members(campaign, rivals) if rivals else []
    return [member.record for member in members if member.record.shelf == "character"]


def is_wipe_out(campaign: Campaign) -> bool:
    goals = map(fold, campaign.rules.value("contest.wipe_out"))
    return fold(str(settings(campaign).get("goal", ""))) in goals


def has_fallen(champion: Record) -> bool:
    return champion.fields.get("status") in (*DEPARTED, factions.CAPTURED)


def milestone_count(faction: Record | None) -> int:
    clock = clock_ticked_by(faction.fields, MILESTONES) if faction else None
    return clock.count if clock else 0


def leaning(nation: Record) -> int:
    return int_field(nation.fields, LEANING)


def wars_among(nations: list[Record]) -> list[War]:
    """List the wars between these nations. Each is a row on the one that began it."""
    ids, found = {nation.id for nation in nations}, dict[frozenset[str], War]()
    for nation in nations:
        for row in rows_field(nation.fields, WARS):
            if (enemy := str(row.get("enemy"))) in ids and enemy != nation.id:
                won, lost, undecided = (int_field(row, key) for key in ("won", "lost", "undecided"))
                found.setdefault(frozenset((nation.id, enemy)), War(nation.id, enemy, won, lost, undecided))
    return list(found.values())


def wars_of(campaign: Campaign, nation: Record) -> list[War]:
    """List a nation's wars, each told as if it were the attacker."""
    enemies = (str(row.get("enemy")) for row in rows_field(nation.fields, WARS))
    others = [*campaign.read.several(enemies), *campaign.read.referring("nation", WARS, nation.id)]
    return [
        war if war.attacker == nation.id else War(nation.id, war.attacker, war.lost, war.won, war.undecided)
        for war in wars_among([nation, *(other for other in others if not other.trashed)])
        if nation.id in (war.attacker, war.defender)
    ]


def _read_rival(champion: Record) -> Rival:
    fields = champion.fields
    rival = Rival(champion.id, {key: value for key, value in fields.items() if type(value) is int})
    rival.has_fallen, rival.is_away = has_fallen(champion), fields.get("status") == "Away"
    if clock := clock_ticked_by(fields, SCHEME):
        rival.scheme = Scheme(clock.name, clock.against, clock.size, clock.count, not clock.secret)
    if clock := clock_ticked_by(fields, REPLACEMENT):
        rival.waited = clock.count
    return rival


def _read_nations(records: list[Record]) -> dict[str, Nation]:
    nations = {
        record.id: Nation(
            record.id,
            {key: record.fields[key] for key in RATINGS if type(record.fields.get(key)) is int},
            leaning(record),
        )
        for record in records
    }
    for record in records:
        for relation in own_relations(load_sheet(record.sheet), record.fields, record.id):
            is_hostile = relation.key != WARS and read_type(relation.type)[0].name in _HOSTILE
            if is_hostile and relation.other in nations and relation.other != record.id:
                nations[record.id].rivals.append(relation.other)
                nations[relation.other].rivals.append(record.id)
    return nations


def load(campaign: Campaign) -> Contest:
    """Read the contest, without the provinces that only a turn needs."""
    nations = [resolved(campaign.read, nation) for nation in campaign.read.records(["nation"])]
    return Contest(
        _read_nations(nations),
        {champion.id: _read_rival(champion) for champion in rival_champions(campaign)},
        wars_among(nations),
        turn=int_field(settings(campaign), TURN),
        ours=milestone_count(team(campaign, OURS)),
        theirs=milestone_count(team(campaign, THEIRS)),
        is_wipe_out=is_wipe_out(campaign),
    )


def _war_row(war: War) -> Fields:
    return {"enemy": war.defender, "won": war.won, "lost": war.lost, "undecided": war.undecided}


def _save_nation(edit: Edit, before: Contest, after: Contest, nation: Nation) -> None:
    was = before.nations[nation.id]
    changes: Fields = {key: value for key, value in nation.ratings.items() if value != was.ratings.get(key)}
    if nation.leaning != was.leaning:
        changes[LEANING] = nation.leaning
    old, new = ([war for war in state.wars if war.attacker == nation.id] for state in (before, after))
    ended = {war.enemy_of(nation.id) for war in before.wars if nation.id in (war.attacker, war.defender)}
    ended -= {war.enemy_of(nation.id) for war in after.wars if nation.id in (war.attacker, war.defender)}
    if old != new or ended:
        rows = rows_field(resolved(edit.campaign.read, edit.campaign.record(nation.id)).fields, WARS)
        fought = {war.defender: _war_row(war) for war in new}
        kept = [row | fought.pop(str(row.get("enemy")), {}) for row in rows if row.get("enemy") not in ended]
        changes[WARS] = [*kept, *fought.values()] or None
    if changes:
        clocks.set_built_in(edit, nation.id, changes)


def _save_rival(edit: Edit, rival: Rival) -> None:
    scheme, plot, wait = rival.scheme, None, None
    if scheme:
        plot = Clock(scheme.kind, scheme.size, scheme.count, not scheme.known, SCHEME, scheme.nation)
    if rival.waited is not None:
        turns = edit.campaign.rules.number("contest.replacement")
        wait = Clock("A successor is chosen", turns, rival.waited, ticks=REPLACEMENT)
    clocks.put_ticked_by(edit, rival.id, SCHEME, plot)
    clocks.put_ticked_by(edit, rival.id, REPLACEMENT, wait)


def set_milestone_count(edit: Edit, side: str, count: int) -> None:
    """Set a team's clock, at the size that the rules now give it. The rivals' starts secret."""
    if faction := team(edit.campaign, side):
        size = edit.campaign.rules.number("contest.milestones")
        new = Clock("Milestones", secret=side == THEIRS, ticks=MILESTONES)
        clock = clock_ticked_by(faction.fields, MILESTONES) or new
        clocks.put_ticked_by(edit, faction.id, MILESTONES, replace(clock, size=size, count=min(count, size)))


def save(edit: Edit, before: Contest, after: Contest) -> None:
    """Write what has changed of the nations, the schemes and the turn. Milestones go through `race.award`."""
    for nation in after.nations.values():
        _save_nation(edit, before, after, nation)
    for rival in after.rivals.values():
        if rival != before.rivals.get(rival.id):
            _save_rival(edit, rival)
    edit.set(SETTINGS_ID, {TURN: after.turn})
