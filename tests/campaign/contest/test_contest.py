"""The contest in a real campaign: its start, its turns, the heroes' part, and what players learn."""

import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pantheon_desktop.campaign import clocks, factions, merging, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.contest import race, storage
from pantheon_desktop.campaign.play import adventures, aftermath, combat
from pantheon_desktop.campaign.world import drafts, events, regions, turns
from pantheon_desktop.cli.turn import turn_command
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.exchange.exports import export
from pantheon_desktop.exchange.formats import ExportRequest
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.clocks import EACH_TURN, SCHEME, Clock
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.regions import Region
from pantheon_desktop.rules.contest.results import REVEAL, Miracle
from pantheon_desktop.rules.contest.state import OURS, RATINGS, THEIRS
from tests.audience import outputs
from tests.helpers import add, change, fields_of, id_of, printed, text_of
from tests.paths import ROOT

FORMATS = ROOT / "tests" / "store" / "formats"


def start_contest(campaign):
    """Two shared nations of two provinces each, in a row, and one rival who is about to buy a court."""
    chart = add(campaign, "map", "World", shared=True)
    for at, name in enumerate(("Ion", "Kos")):
        nation = add(campaign, "nation", name, shared=True, **dict.fromkeys(RATINGS, 4))
        for part, left in (("heart", 6000 * at), ("march", 2000 + 2000 * at)):
            province = add(campaign, "place", f"{name} {part}", shared=True, nation=nation.id)
            town = add(campaign, "place", f"{name} {part} town", shared=True, nation=nation.id)
            change(campaign, town, parent=province.id)
            corners = ((left, 0), (left + 2000, 0), (left + 2000, 2000), (left, 2000))
            regions.add_region(campaign, chart.id, Region(corners, province.id))
        change(campaign, nation, {"capital": id_of(campaign, f"{name} heart town")})
    scheme = Clock("Buy the court", 4, 3, ticks=SCHEME, against=id_of(campaign, "Ion"))
    vex = add(campaign, "character", "Vex", shared=True, clocks=[scheme.as_row()])
    with campaign.edit("Start") as edit:
        race.start(edit, RandomDice(1), [vex.id])
    return campaign


@pytest.fixture
def contest(campaign):
    return start_contest(campaign)


def play(campaign, miracle=None, dropped=("fortune 0",), **faces):
    proposal = turns.Proposal(campaign, RandomDice(1), miracle)
    proposal.choices.faces = {key.replace("_", " "): value for key, value in faces.items()}
    proposal.choices.dropped = set(dropped)
    proposal.replay()
    with campaign.edit("Turn") as edit:
        return turns.accept(edit, proposal)


def reached(campaign, side):
    return [row.get("name") for row in race.milestones(storage.team(campaign, side))]


def test_a_landed_scheme_is_one_undo_step_with_its_event_and_news(contest):
    before = contest.read.records()
    page = play(contest, scheme_0=(6,))
    ion, (event,) = fields_of(contest, "Ion"), contest.read.records(["event"])
    assert (ion["nobility"], ion["leaning"], fields_of(contest, "Vex")["skill_picks"]) == (3, -1, 1)
    assert reached(contest, THEIRS) == ["[[Vex]] managed to buy the court in [[Ion]]"]
    assert (event.shared, event.fields["date"], page.shared) == (True, contest.stamp["date"], True)
    contest.undo()
    assert contest.read.records() == before
    assert storage.load(contest).turn == 0


def test_players_hear_the_news_and_never_who_was_behind_it(contest):
    def told():
        return outputs.text_of(outputs.exported("markdown", contest, True))

    before = told()
    play(contest, scheme_0=(1,))
    play(contest, scheme_0=(6,))
    after = told()
    assert "News of turn 2" in after and "Rumours" in after
    for secret in ("Vex", "scheme", "leaning", "milestone", "skill_picks", "the rivals"):
        assert after.lower().count(secret.lower()) <= before.lower().count(secret.lower()), secret
    play(contest, Miracle(REVEAL, id_of(contest, "Vex")), scheme_0=(2,))
    assert "a vision" in told() and race.schemes(contest)[0].clock.name in told()


def test_news_of_a_hidden_nation_is_not_shared(contest):
    change(contest, records.find(contest, "Ion"), shared=False)
    assert not play(contest, scheme_0=(6,)).shared
    assert [event.shared for event in contest.read.records(["event"])] == [False]


def test_a_war_moves_a_border(contest):
    ion, kos = id_of(contest, "Ion"), id_of(contest, "Kos")
    race.begin_war(contest, ion, kos)
    with pytest.raises(UserError, match="at war already"):
        race.begin_war(contest, kos, ion)
    play(contest, scheme_0=(2,), war_0_1=(6, 1))
    assert [(war.defender, war.lost) for war in storage.wars_of(contest, contest.record(kos))] == [(ion, 1)]
    assert "[[Kos march]]" in play(contest, scheme_0=(2,), war_0_1=(6, 1)).body
    held = {one.title: one.nation for one in regions.regions(contest, records.find(contest, "World"))}
    assert held == {"Ion heart": ion, "Ion march": ion, "Kos march": ion, "Kos heart": kos}
    assert fields_of(contest, "Kos march town")["nation"] == ion
    assert "wars" not in fields_of(contest, "Ion")


def test_finishing_an_adventure_foils_its_scheme_but_not_a_later_one(contest):
    first, late = (add(contest, "adventure", name, foils=id_of(contest, "Vex")) for name in ("First", "Late"))
    for adventure in (first, late):
        adventures.finish(contest, adventure.id, [])
    assert reached(contest, OURS) == ["Foiled [[Vex]]’s scheme to buy the court in [[Ion]]"]
    assert (fields_of(contest, "Ion")["leaning"], race.schemes(contest)[0].clock.count) == (1, 0)


@pytest.mark.parametrize("status", ["Dead", "Captured"])
def test_a_fallen_champion_is_replaced(contest, status):
    change(contest, records.find(contest, "Vex"), {"status": status})
    pages = [play(contest) for _ in range(3)]
    (scheme,) = race.schemes(contest)
    assert f"[[{scheme.champion.name}]] takes the place of [[Vex]]" in pages[2].body
    assert "clocks" not in fields_of(contest, "Vex")


def test_wiping_out_the_rivals_wins(contest):
    change(contest, contest.settings_record, {"goal": "Wipe out the rival champions"})
    assert contest.rules.row("world.goals", "Wipe out the rival champions")
    change(contest, records.find(contest, "Vex"), {"status": "Dead"})
    assert race.outcome(contest) == race.VICTORY


def test_one_last_adventure_stops_the_threat(contest):
    turns.play_several(contest, 100, RandomDice(2))
    assert (race.outcome(contest), len(reached(contest, THEIRS))) == (race.LAST_CHANCE, 6)
    last = add(contest, "adventure", "Last", foils=storage.team(contest, THEIRS).id)
    adventures.finish(contest, last.id, [])
    assert race.outcome(contest) == race.VICTORY
    race.take_back(contest, THEIRS)
    assert race.is_running(contest)


def test_a_scheme_follows_a_merge_and_outlives_a_trashed_nation(contest):
    merging.merge(contest, id_of(contest, "Ion"), id_of(contest, "Kos"))
    assert race.schemes(contest)[0].nation.name == "Kos"
    add(contest, "nation", "Lyd")
    records.change_all(contest, "Trash", [id_of(contest, "Kos")], trashed=True)
    play(contest)
    assert race.schemes(contest)[0].nation.name == "Lyd"


def test_a_turn_ticks_clocks_even_with_no_contest(campaign):
    add(campaign, "faction", "Guild", clocks=[Clock("Coup", ticks=EACH_TURN).as_row()])
    assert play(campaign) is None
    assert [one.clock.count for one in clocks.all_clocks(campaign)] == [1]
    assert not storage.is_started(campaign)
    with pytest.raises(UserError, match="no nations"):
        turns.play_several(campaign, 1, RandomDice(1))


def test_a_campaign_of_format_2_joins_in_with_its_milestones(tmp_path):
    path = Path(shutil.copy(FORMATS / "teams" / "world.pantheon", tmp_path))
    twin = shutil.copy(path, tmp_path / "twin.pantheon")
    first, second = (
        json.loads(CliRunner().invoke(turn_command, [str(file), "--count=99", "--seed=4", "--json"]).output)
        for file in (path, twin)
    )
    assert first == second
    assert (first["ours"], first["theirs"], first["winner"]) == (2, 6, "theirs") and first["turn"] < 40
    with Campaign.open(path) as campaign:
        rivals = [champion.name for champion in storage.rival_champions(campaign)]
        assert len(rivals) == 3 and not any(name in " ".join(first["news"]) for name in rivals)
        campaign.undo()
        assert campaign.settings.fields["progress"] == 2 and not storage.is_started(campaign)


def test_a_teams_clock_and_its_table_of_milestones_keep_each_other_in_step(contest):
    team = change(contest, storage.team(contest, OURS), {"milestones": [{"name": "The bell"}]})
    clocks.tick(contest, team.id, 0)
    assert reached(contest, OURS) == ["The bell", "A milestone"]
    change(contest, team, {"milestones": None})
    assert storage.load(contest).ours == 0


@pytest.mark.parametrize("seed", range(8))
def test_no_two_champions_have_the_same_scheme(contest, seed):
    ids = [add(contest, "character", f"Rival {at}").id for at in range(3)]
    with contest.edit("More rivals") as edit:
        race.start(edit, RandomDice(seed), ids)
    assert len({(scheme.clock.name, scheme.clock.against) for scheme in race.schemes(contest)}) == 4


def test_merged_champions_have_one_scheme_and_the_other_becomes_a_secret_note(contest):
    other = Clock("Raise a revolt", 4, 1, ticks=SCHEME, against=id_of(contest, "Kos"))
    twin = add(contest, "character", "Twin", clocks=[other.as_row(), Clock("Patience").as_row()])
    merging.merge(contest, twin.id, id_of(contest, "Vex"))
    vex = records.find(contest, "Vex")
    assert [one.clock.name for one in clocks.of_record(vex)] == ["Buy the court", "Patience"]
    assert "Raise a revolt, 1 of 4" in vex.body and "revolt" not in public_text(vex.body)


def test_an_adventure_does_not_foil_the_scheme_that_replaces_one_whose_nation_is_gone(contest):
    add(contest, "adventure", "Save the court", foils=id_of(contest, "Vex"))
    change(contest, records.find(contest, "Ion"), trashed=True)
    turns.play_several(contest, 1, RandomDice(1))
    assert race.schemes(contest)[0].nation.name == "Kos"
    assert "foils" not in fields_of(contest, "Save the court")


def test_the_clocks_of_a_finished_adventure_stop(contest):
    plot = add(contest, "adventure", "Plot", clocks=[Clock("It lands", ticks=EACH_TURN).as_row()])
    assert len(clocks.due_each_turn(contest)) == 1
    adventures.finish(contest, plot.id, [])
    assert plot.id not in {one.owner.id for one in clocks.all_clocks(contest)}


def test_heroes_whose_sheet_names_no_team_join_ours_at_the_start_or_when_they_are_made(boar):
    add(boar, "nation", "Ion")
    with boar.edit("Start") as edit:
        race.start(edit, RandomDice(1))
    with boar.edit("Begin") as edit:
        draft = drafts.begin(edit)
    drafts.roll_all(boar, draft.id, RandomDice(1), only_gaps=True)
    drafts.finish(boar, draft.id)
    party = {hero.id for hero in boar.read.records(["party"])}
    assert len(party) == 5
    assert {member.record.id for member in factions.members(boar, storage.team(boar, OURS))} == party


def test_a_dungeon_of_many_rooms_is_not_taken_for_the_world(contest):
    dungeon = add(contest, "map", "Dungeon")
    for at in range(9):
        corners = ((at * 900, 0), (at * 900 + 900, 0), (at * 900, 900))
        regions.add_region(contest, dungeon.id, Region(corners, id_of(contest, "Ion heart town")))
    assert regions.world_map(contest)[0].name == "World"
    assert regions.world_map(contest, id_of(contest, "Ion"))[0].name == "World"
    assert regions.world_map(contest, add(contest, "nation", "Elsewhere").id) is None


def test_the_secret_steps_of_a_scheme_stay_out_of_bulk_sharing_and_come_once_in_the_book(contest):
    scheme = Clock("Buy the court", 4, 0, ticks=SCHEME, against=id_of(contest, "Ion"))
    change(contest, records.find(contest, "Vex"), {"clocks": [scheme.as_row()]})
    proposal = turns.Proposal(contest, RandomDice(1))
    proposal.choices.faces["scheme 0"] = (6,)
    proposal.replay()
    with contest.edit("Turn") as edit:
        turns.accept(edit, proposal)
    events = contest.read.records(["event"])
    (step,) = (event for event in events if "Vex" in event.name)
    assert step not in records.shareable([*events, add(contest, "event", "A fair")])
    assert text_of(printed(contest, layout="book", for_gm=True).pdf).count("1 of 4.") == 1


def test_a_failed_adventure_foils_nothing_and_a_failed_last_one_loses(contest):
    plot = add(contest, "adventure", "Plot", foils=id_of(contest, "Vex"))
    adventures.finish(contest, plot.id, [], succeeded=False)
    assert reached(contest, OURS) == [] and fields_of(contest, "Plot")["progress"] == "Finished"
    turns.play_several(contest, 100, RandomDice(2))
    last = add(contest, "adventure", "Last", foils=storage.team(contest, THEIRS).id)
    adventures.finish(contest, last.id, [], succeeded=False)
    assert race.outcome(contest) == race.DEFEAT


def event_names(campaign):
    return [one.title for one in events.dated_events(campaign)]


def test_the_events_of_a_day_stay_in_order_and_follow_a_rename(contest):
    race.begin_war(contest, id_of(contest, "Ion"), id_of(contest, "Kos"))
    pages = [play(contest, scheme_0=(face,), war_0_1=(6, 1)) for face in (1, 6)]
    told, before = plain_words(" ".join(page.body for page in pages)), event_names(contest)
    wars = [name for name in before if "Kos" in name]
    assert len(wars) == 2 and told.index(wars[0]) < told.index(wars[1])
    change(contest, records.find(contest, "Ion"), name="Ionia")
    assert (
        event_names(contest) == [re.sub("Ion(?! heart| march)", "Ionia", name) for name in before] != before
    )
    contest.undo()
    assert event_names(contest) == before


@pytest.mark.parametrize("is_page_shared", [True, False])
def test_a_shared_event_does_not_tell_a_hidden_champions_new_name(contest, is_page_shared):
    page = play(contest, Miracle(REVEAL, id_of(contest, "Vex")), scheme_0=(2,))
    change(contest, page, shared=is_page_shared)
    change(contest, records.find(contest, "Vex"), shared=False)
    change(contest, records.find(contest, "Vex"), name="The lost prince")
    (vision,) = (event for event in contest.read.records(["event"]) if event.shared)
    assert "Vex" in vision.name


@pytest.mark.parametrize(("status", "is_down"), [("Active", False), ("Captured", True)])
@pytest.mark.parametrize("succeeded", [True, False])
def test_a_champion_who_is_left_lying_is_well_again_after_the_adventure(contest, status, is_down, succeeded):
    vex = change(contest, records.find(contest, "Vex"), {"health": 0, "down": True, "status": status})
    adventures.finish(contest, add(contest, "adventure", "Plot", foils=vex.id).id, [], succeeded)
    assert ("down" in fields_of(contest, "Vex"), "health" in fields_of(contest, "Vex")) == (is_down, is_down)
    assert len(reached(contest, OURS)) == succeeded


def test_the_wiki_and_the_book_tell_a_days_events_in_order(campaign, tmp_path):
    change(campaign, campaign.settings_record, {"date": "3 March 412"})
    names = ["Zeta", "Mu", "Omega", "Beta", "Psi", "Alpha"]
    for name in names:
        add(campaign, "event", name, shared=True, date="3 March 412")
    export(campaign, ExportRequest("html", wiki := tmp_path / "wiki", True))

    def told(text):
        return list(dict.fromkeys(re.findall("|".join(names), text)))

    assert told((wiki / "pages" / "all_event.html").read_text("utf-8")) == names
    assert told((wiki / "index.html").read_text("utf-8")) == ["Alpha", "Psi", "Beta", "Omega"]
    assert told(text_of(printed(campaign, layout="book").pdf)) == names


@pytest.mark.parametrize(
    ("fate", "status"), [("Captured", "Captured"), ("Killed", "Dead"), ("Spared", "Active")]
)
def test_a_champion_who_is_taken_in_the_last_fight_is_foiled_and_schemes_no_more(contest, fate, status):
    vex = records.find(contest, "Vex")
    add(contest, "character", "Wren", player="Ann")
    combat.start_encounter(
        contest, add(contest, "encounter", "Last", foes=[{"who": vex.id}]).id, RandomDice(1)
    )
    keys = {one.name: one.key for one in combat.load(contest).fight.combatants}
    for key in keys.values():
        combat.harm(contest, key, "down")
    aftermath.end_fight(contest, "Parley", {keys["Vex"]: fate, keys["Wren"]: "Captured"})
    adventures.finish(contest, add(contest, "adventure", "Plot", foils=vex.id).id, [])
    assert (fields_of(contest, "Vex")["status"], records.find(contest, "Wren").shelf) == (status, "party")
    assert (len(reached(contest, OURS)), len(race.schemes(contest))) == (1, status == "Active")


@pytest.mark.parametrize("status", ["Dead", "Captured"])
@pytest.mark.parametrize("turns_between", [0, 1, 4])
@pytest.mark.parametrize("place", ["Ion", "Ion heart town"])
def test_an_adventure_gives_its_milestone_though_turns_pass_after_its_rival_falls(
    contest, status, turns_between, place
):
    vex = records.find(contest, "Vex")
    plot, late = (
        add(contest, "adventure", name, foils=vex.id, place=id_of(contest, place))
        for name in ("Plot", "Late")
    )
    change(contest, vex, {"status": status})
    for _ in range(turns_between):
        play(contest)
    assert "a milestone" in adventures.stakes(contest, contest.record(plot.id))[0][0]
    for adventure in (plot, late):
        adventures.finish(contest, adventure.id, [])
    (milestone,) = reached(contest, OURS)
    assert milestone.startswith("Foiled [[Vex]]’s scheme")
    assert fields_of(contest, "Ion")["leaning"] == 1
    assert vex.id not in [scheme.champion.id for scheme in race.schemes(contest)]


def test_a_failed_adventure_gives_nothing_for_a_rival_who_fell_turns_ago(contest):
    plot = add(contest, "adventure", "Plot", foils=id_of(contest, "Vex"))
    change(contest, records.find(contest, "Vex"), {"status": "Dead"})
    play(contest)
    assert (
        adventures.stakes(contest, contest.record(plot.id))[0][1] == "The players’ team gains no milestone."
    )
    adventures.finish(contest, plot.id, [], succeeded=False)
    assert reached(contest, OURS) == []
