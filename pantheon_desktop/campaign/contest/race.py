"""Starting the contest, and what the heroes and the GM do in it between the world's turns."""

from collections.abc import Iterable
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import clocks, factions
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.contest import storage
from pantheon_desktop.campaign.contest.storage import FOILS, NEWS, OUTCOME, TEAM_SETTINGS
from pantheon_desktop.campaign.contest.telling import aim_of, link_to
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.clocks import REACHED, SCHEME, Clock, clock_ticked_by
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Fields, Record, int_field, is_id, rows_field
from pantheon_desktop.model.values import SECRET_ROW
from pantheon_desktop.rules.contest import state
from pantheon_desktop.rules.contest.state import OURS, THEIRS, War
from pantheon_desktop.rules.fight_state import DEPARTED
from pantheon_desktop.store.references import resolved

VICTORY, DEFEAT, LAST_CHANCE = "Victory", "Defeat", "Last chance"
UNNAMED_TEAMS = {OURS: "The heroes", THEIRS: "The rivals"}
VERDICTS = {
    VICTORY: "The players’ team has won the contest.",
    DEFEAT: "The threat has come to pass, and the rivals have won.",
    LAST_CHANCE: "The threat comes to pass, unless one last adventure stops it.",
}


class ActiveScheme(Struct, frozen=True):
    """A scheme under way. Its clock's name is its kind, and the clock is secret until the players learn of it."""

    champion: Record
    nation: Record | None
    clock: Clock


def schemes(campaign: Campaign) -> list[ActiveScheme]:
    """List the schemes of the rivals who are alive and free, the fullest first."""
    found = []
    for champion in storage.rival_champions(campaign):
        if not storage.has_fallen(champion) and (clock := clock_ticked_by(champion.fields, SCHEME)):
            nation = campaign.record(clock.against) if campaign.read.summary(clock.against) else None
            found.append(ActiveScheme(champion, nation, clock))
    return sorted(found, key=lambda scheme: scheme.clock.size - scheme.clock.count)


def milestones(faction: Record | None) -> list[Fields]:
    """List what a team has reached, as the rows of its table."""
    return rows_field(faction.fields, REACHED)[: storage.milestone_count(faction)] if faction else []


def outcome(campaign: Campaign) -> str:
    """Return VICTORY, DEFEAT or LAST_CHANCE, or nothing while the race goes on."""
    needed, decided = campaign.rules.number("contest.milestones"), storage.settings(campaign).get(OUTCOME)
    is_threat_due = storage.milestone_count(storage.team(campaign, THEIRS)) >= needed
    if is_threat_due and decided in (VICTORY, DEFEAT):
        return str(decided)
    if storage.milestone_count(storage.team(campaign, OURS)) >= needed:
        return VICTORY
    champions = storage.rival_champions(campaign) if storage.is_wipe_out(campaign) else []
    if champions and all(champion.fields.get("status") in DEPARTED for champion in champions):
        return VICTORY
    return LAST_CHANCE if is_threat_due else ""


def is_running(campaign: Campaign) -> bool:
    return storage.is_started(campaign) and bool(storage.team(campaign, THEIRS)) and not outcome(campaign)


def what_is_lacking(campaign: Campaign) -> str:
    """Say what a contest would need that the campaign has not, if anything."""
    if not campaign.read.count("nation"):
        return "it has no nations"
    return "" if storage.settings(campaign).get(TEAM_SETTINGS[THEIRS]) else "it has no rival team"


def latest_news(campaign: Campaign) -> Record | None:
    page = storage.settings(campaign).get(NEWS)
    return campaign.record(page) if is_id(page) and campaign.read.summary(page) else None


def news_since(campaign: Campaign, game_session: Record | None) -> Record | None:
    """Return the latest page of news, unless that game session has ended since, and so has heard it."""
    when_set = campaign.journal.when_set
    is_heard = game_session and when_set(game_session.id, "field:ended") > when_set(
        SETTINGS_ID, f"field:{NEWS}"
    )
    return None if is_heard else latest_news(campaign)


def enlist(edit: Edit, champion_ids: Iterable[str]) -> None:
    """Put characters on the rival team, in secret rows, unless they are on it already."""
    rivals = storage.team(edit.campaign, THEIRS)
    assert rivals
    members = {champion.id for champion in storage.rival_champions(edit.campaign)}
    if rows := [{"who": key, SECRET_ROW: True} for key in champion_ids if key not in members]:
        edit.set(rivals.id, {"members": [*rows_field(rivals.fields, "members"), *rows]})


def start(edit: Edit, dice: Dice, champion_ids: Iterable[str] = ()) -> None:
    """Give both teams their clocks, and each free rival a scheme. Whatever is there already stays.

    A team that is only a name, or not even that, becomes a faction. `champion_ids` join the rivals, and
    the heroes the players' team.
    """
    campaign = edit.campaign
    edit.finish()  # Members who name their team in words must have joined it.
    for side, unnamed in UNNAMED_TEAMS.items():
        if not storage.team(campaign, side):
            name = str(campaign.record(SETTINGS_ID).fields.get(TEAM_SETTINGS[side], ""))
            factions.name_team(edit, TEAM_SETTINGS[side], unnamed if is_id(name) or not name else name)
            edit.finish()
    enlist(edit, champion_ids)
    factions.enlist_heroes(edit, campaign.read.records(["party"]))
    settings = storage.settings(campaign)
    before = storage.load(campaign)
    after = deepcopy(before)
    for rival in after.rivals.values():
        if not rival.has_fallen and not rival.scheme:
            rival.scheme = state.roll_scheme(after, campaign.rules, dice)
    storage.save(edit, before, after)
    storage.set_milestone_count(edit, OURS, max(before.ours, int_field(settings, "progress")))
    storage.set_milestone_count(edit, THEIRS, before.theirs)
    edit.set(SETTINGS_ID, {"progress": None})


def set_milestones(edit: Edit, side: str, rows: list[Fields]) -> None:
    """Replace a team's milestones, and set its clock to match."""
    if not (faction := storage.team(edit.campaign, side)):
        raise UserError("That team has no faction. Name it on Home first.")
    rows = rows[: edit.campaign.rules.number("contest.milestones")]
    clocks.set_built_in(edit, faction.id, {REACHED: rows or None})
    storage.set_milestone_count(edit, side, len(rows))
    if side == THEIRS and len(rows) < storage.milestone_count(faction):
        edit.set(SETTINGS_ID, {OUTCOME: None})


def award(edit: Edit, side: str, words: str) -> None:
    """Give a team a milestone, dated today. `words` say what it was, and may hold links."""
    if not words.strip():
        raise UserError("Say what the milestone was, so that it still makes sense next year.")
    reached = milestones(storage.team(edit.campaign, side))
    set_milestones(edit, side, [*reached, {"name": words.strip(), **edit.campaign.stamp}])


def take_back(campaign: Campaign, side: str) -> None:
    """Remove a team's last milestone, as one undo step."""
    with campaign.edit("Take back a milestone") as edit:
        set_milestones(edit, side, milestones(storage.team(campaign, side))[:-1])


def begin_war(campaign: Campaign, attacker: str, defender: str) -> None:
    before = storage.load(campaign)
    if attacker == defender or not {attacker, defender} <= before.nations.keys():
        raise UserError("A war needs two different nations.")
    if any({war.attacker, war.defender} == {attacker, defender} for war in before.wars):
        raise UserError("Those two are at war already.")
    with campaign.edit(f"Begin a war on {campaign.name_of(defender)}") as edit:
        storage.save(edit, before, replace(before, wars=[*before.wars, War(attacker, defender)]))


def foil(edit: Edit, champion_id: str, dice: Dice | None = None) -> None:
    """Foil a champion's scheme: a milestone for the players, Leaning +1, and a new scheme."""
    campaign = edit.campaign
    before = storage.load(campaign)
    after = deepcopy(before)
    rival = after.rivals.get(champion_id)
    if not rival or not (scheme := rival.scheme):
        raise UserError(f"{campaign.name_of(champion_id)} has no scheme to foil.")
    state.foil(after, rival, campaign.rules, dice or RandomDice())
    storage.save(edit, before, after)
    _award_foiling(edit, champion_id, scheme.nation, f" to {aim_of(campaign, scheme)}")


def _foil_ended_scheme(edit: Edit, champion_id: str, adventure: Record) -> None:
    """Reward an adventure whose champion fell before the last turn, which took the scheme off their page.

    The scheme's nation went with it, so Leaning rises where the adventure is set.
    """
    campaign = edit.campaign
    before = storage.load(campaign)
    after = deepcopy(before)
    place = campaign.read.get(str(resolved(campaign.read, adventure).fields.get("place")))
    land = place and (
        place.id if place.kind == "nation" else resolved(campaign.read, place).fields.get("nation")
    )
    if nation := after.nations.get(str(land)):
        state.lean(nation, 1, campaign.rules)
        storage.save(edit, before, after)
    _award_foiling(edit, champion_id, nation.id if nation else "")


def _award_foiling(edit: Edit, champion_id: str, nation_id: str, aim: str = "") -> None:
    release_adventures(edit, champion_id)
    words = f"Foiled {link_to(edit.campaign, champion_id)}’s scheme{aim}"
    award(edit, OURS, words)
    edit.log(
        "goal", plain_words(words), champion_id, nation_id or None, public="A scheme of the rivals was foiled"
    )
    edit.notices.append("The scheme is foiled: a milestone for the players’ team.")


def adventures_against(campaign: Campaign, record_id: str) -> list[Record]:
    """List the unfinished adventures that would foil this champion's scheme, or stop this team's threat."""
    found = campaign.read.referring("adventure", FOILS, record_id)
    return [adventure for adventure in found if adventure.fields.get("progress") != "Finished"]


def release_adventures(edit: Edit, champion_id: str) -> None:
    """Part a scheme that is over from the adventures against it, so that they do not foil the next one."""
    for adventure in adventures_against(edit.campaign, champion_id):
        edit.set(adventure.id, {FOILS: None})


def _opponent(campaign: Campaign, adventure: Record) -> Record | None:
    """Return the champion whose scheme an adventure can still foil, or the team whose threat it can stop."""
    target = adventure.fields.get(FOILS)
    if not is_id(target) or not storage.is_started(campaign):
        return None
    rivals = storage.team(campaign, THEIRS)
    if rivals and rivals.id == target:
        return rivals if outcome(campaign) == LAST_CHANCE else None
    rival = storage.load(campaign).rivals.get(target)
    return campaign.record(target) if rival and (rival.scheme or rival.has_fallen) else None


def stake_of(campaign: Campaign, adventure: Record) -> tuple[str, str] | None:
    """Say what an adventure's success and its failure would mean for the contest."""
    if not (opponent := _opponent(campaign, adventure)):
        return None
    if opponent.kind == "faction":
        return (
            "The threat is stopped, and the contest is won.",
            "The threat comes to pass: the contest is lost.",
        )
    return (
        f"This foils the scheme of {opponent.title}: a milestone for the players’ team.",
        "The players’ team gains no milestone."
        if storage.has_fallen(opponent)
        else f"The scheme of {opponent.title} goes on.",
    )


def finish_adventure(edit: Edit, adventure: Record, succeeded: bool) -> str | None:
    """Settle whatever an adventure was set against. Call it once the adventure is marked as finished.

    Return the id of its rival champion, if they are still alive and free.
    """
    if not (opponent := _opponent(edit.campaign, adventure)):
        return None
    if opponent.kind == "faction":
        decide(edit, VICTORY if succeeded else DEFEAT)
        return None
    if succeeded and clock_ticked_by(opponent.fields, SCHEME):
        foil(edit, opponent.id)
    elif succeeded:
        _foil_ended_scheme(edit, opponent.id, adventure)
    return None if storage.has_fallen(opponent) else opponent.id


def decide(edit: Edit, ending: str) -> None:
    """Settle the last chance as VICTORY or DEFEAT."""
    text = "The threat is stopped" if ending == VICTORY else "The threat comes to pass"
    edit.set(SETTINGS_ID, {OUTCOME: ending})
    edit.log("outcome", text, public=text)
    edit.notices.append(f"{text}.")
