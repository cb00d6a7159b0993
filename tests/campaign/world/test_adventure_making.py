"""Generated adventures: each can be finished, and is made of the campaign's own where it can be."""

import re
import statistics

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.play import adventures, combat
from pantheon_desktop.campaign.world import adventure_making, generate, timings, turns
from pantheon_desktop.campaign.world.adventure_setting import read_setting
from pantheon_desktop.campaign.world.new_worlds import WorldOptions, accept_world
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.markup.links import find_links, plain_words
from pantheon_desktop.markup.secrets import without_secrets
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.rules.adventures.cards import deck, slots_in
from pantheon_desktop.rules.difficulty import DEADLY_FROM, risk
from pantheon_desktop.rules.forecast import forecast
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import games_tables
from pantheon_desktop.rules.timing import condition
from pantheon_desktop.rules.worlds import WorldRequest
from tests.helpers import change, printed, text_of

GAMES = ("agon-d6", "pantheon", "freeform")
DECKS = ("quests", "peoples", "guardians", "plots", "hideouts", "hirelings", "towns", "contacts", "roads")


@pytest.fixture
def begin(tmp_path):
    made = []

    def begin(game, world=False):
        made.append(campaign := Campaign.create(tmp_path / f"{len(made)}.pantheon", game))
        if world:
            rolled = generate.roll_world(campaign, RandomDice(5), WorldRequest())
            accept_world(campaign, rolled, None, WorldOptions(starts_contest=True))
        return campaign

    yield begin
    for campaign in made:
        campaign.close()


def linked(campaign, text):
    return {campaign.read.resolve(link).id for link in find_links(text)}


@pytest.mark.parametrize("is_plot", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_twenty_in_a_row_differ_and_each_can_be_finished(begin, game, is_plot):
    campaign, dice = begin(game), RandomDice(game)
    with campaign.edit("Twenty") as edit:
        made = [adventure_making.first_adventure(edit, dice, is_plot) for _ in range(20)]
    assert len({adventure.name.partition(" (")[0] for adventure in made}) == 20
    assert not campaign.read.dangling()
    everything = campaign.read.records()
    assert len({record.name for record in everything}) == len(everything)
    assert not [r.name for r in everything if r.shared or re.search(r"\{[a-z ]+\}", r.body + str(r.fields))]
    for adventure in made:
        scenes, met, played = adventures.scenes(campaign, adventure.id), {}, set()
        assert len(scenes) == 5
        for scene in scenes:
            assert "[!read-aloud]" in scene.body
            assert {need["scene"] for need in scene.fields.get("needs", [])} <= played
            assert all(way["test"] and way["cost"] for way in scene.fields["ways"])
            assert any(row.get("wants") for row in scene.fields["cast"])
            played.add(scene.id)
            if scene is not scenes[-1]:
                for who in (scene.fields.get("place"), *(row["who"] for row in scene.fields["cast"])):
                    met[who] = met.get(who, "") + scene.body
        for clue in adventure.fields["clues"]:
            sources = linked(campaign, clue["source"]) | linked(campaign, clue["second_source"])
            # Either source will do, and both are met before the last scene, where their text tells it.
            assert len(sources) == 2 and all(clue["name"].lower() in met[who].lower() for who in sources)
        assert {"True", "False"} <= {rumour["truth"] for rumour in adventure.fields["rumours"]}
        assert all(goal["prize"] for goal in adventure.fields["goals"])
    for scene in adventures.scenes(campaign, made[0].id):
        adventures.mark_played(campaign, scene.id, True)
    adventures.finish(campaign, made[0].id, [])
    assert campaign.record(made[0].id).fields["progress"] == "Finished"


@pytest.mark.parametrize("seed", range(40))
def test_every_clue_has_two_sources_no_later_than_it_is_needed(begin, seed):
    campaign, is_plot = begin("agon-d6"), seed % 2 == 1
    parts = adventure_making.propose(campaign, read_setting(campaign, is_plot), is_plot, RandomDice(seed))
    draft = adventure_making.write(campaign, parts)
    assert is_plot or parts["people"].card.name not in parts["guardian"].card["not with"]
    order = list(draft.scenes)
    for clue in draft.clues:
        assert clue.words and all(order.index(at) <= order.index(clue.needed_in) for _, at in clue.sources)


@pytest.mark.parametrize("table", DECKS)
def test_every_card_of_a_table_has_all_of_its_parts(table):
    cards = deck(Rulebook(), table)
    assert len({frozenset(card.words.keys() - {"not with", "hour", "moon"}) for card in cards}) == 1 and all(
        card.ways for card in cards
    )


def test_tables_rolled_alone_leave_no_slot():
    results = [line.result for table in games_tables(Rulebook()).values() for line in table.lines]
    assert not [result for result in results if slots_in(result)]


def test_a_plot_grows_from_a_scheme_and_finishing_it_foils_that(begin):
    campaign = begin("pantheon", world=True)
    schemes = {scheme.champion.id: scheme for scheme in race.schemes(campaign)}
    before = len(campaign.read.records())
    made = adventure_making.generate(campaign, len(schemes), RandomDice(1))
    assert {adventure.fields["foils"] for adventure in made} == schemes.keys()
    for adventure in made:
        scheme = schemes[adventure.fields["foils"]]
        card = next(card for card in deck(campaign.rules, "plots") if card.name == adventure.name)
        assert scheme.clock.name in card.list_of("suits")
        assert adventure.fields["place"] == scheme.nation.id
        assert adventure.fields["set_by"] == scheme.nation.fields["ruler"]
    campaign.undo()
    assert len(campaign.read.records()) == before
    campaign.redo()
    adventures.finish(campaign, made[0].id, [])
    assert "Foiled" in str(race.milestones(race.storage.team(campaign, race.OURS)))


def test_a_quest_uses_the_campaigns_god_town_and_people_and_follows_a_lock(begin):
    campaign = begin("agon-d6")
    with campaign.edit("Own") as edit:
        god = records.create(edit, "deity", "Nyx [the Old]")
        land = records.create(edit, "place", "Kea")
        town = records.create(edit, "place", "Ioulis", {"type": "Town"}, parent=land.id)
        person = records.create(edit, "character", "Simonides")
    setting = read_setting(campaign, False)
    first = adventure_making.propose(campaign, setting, False, RandomDice(1))
    assert first == adventure_making.propose(campaign, setting, False, RandomDice(1))
    second = adventure_making.propose(campaign, setting, False, RandomDice(2), {"quest": first["quest"]})
    assert second["quest"] == first["quest"] and second != first
    adventure = adventure_making.accept(campaign, second)
    opening = adventures.scenes(campaign, adventure.id)[0]
    assert (adventure.fields["set_by"], adventure.fields["place"]) == (god.id, land.id)
    assert (opening.fields["place"], opening.fields["cast"][0]["who"]) == (town.id, person.id)
    assert god.id in linked(campaign, adventure.body)
    records.change_all(campaign, "Trash", [god.id], trashed=True)
    with pytest.raises(UserError, match="no longer in the campaign"):
        adventure_making.accept(campaign, second)


def test_the_gms_own_card_is_used_though_it_leaves_parts_out(begin):
    campaign = begin("agon-d6")
    rows = [
        {"entry": "The Lost Sock", "part": "Prize", "name": "The Sock"},
        {"part": "Why", "name": "Cold {feet}."},
    ]
    with campaign.edit("House rule") as edit:
        edit.set(SETTINGS_ID, {"adventures.quests": rows})
    adventure = adventure_making.generate(campaign, 1, RandomDice(1))[0]
    assert (
        adventure.name == "The Lost Sock" and "[[the Sock]]" in adventure.body and "{feet}" in adventure.body
    )


@pytest.mark.parametrize("game", GAMES[:2])
def test_each_generated_fight_can_be_played(begin, game):
    campaign = begin(game)
    generate.characters(campaign, 4, RandomDice(1), given={"player": "Someone"})
    adventure_making.generate(campaign, 2, RandomDice(1))
    for encounter in campaign.read.records(["encounter"]):
        assert {c.side for c in combat.forecast_combatants(campaign, encounter)} == {"party", "foes"}


def test_another_game_gets_no_statistics(begin):
    campaign = begin("freeform")
    adventure_making.generate(campaign, 1, RandomDice(1))
    people = campaign.read.records(["creature", "character"])
    assert people and not [value for r in people for value in r.fields.values() if type(value) is int]


def test_a_stranger_is_armed_for_the_epoch(begin):
    campaign = begin("freeform")
    with campaign.edit("Epoch") as edit:
        edit.set(SETTINGS_ID, {"epoch": "Industrial Revolution"})
    arms = campaign.rules.row("adventures.arms", "Industrial Revolution")["arms"]
    stranger = adventure_making.add_stranger(campaign, RandomDice(1))
    assert any(f"Armed with {weapon}." in stranger.body for weapon in arms)
    assert adventure_making.add_stranger(begin("pantheon"), RandomDice(1)).fields["weapons"]
    assert adventure_making.add_treasure(campaign, RandomDice(1)).fields["worth"] > 0


def test_a_new_adventure_is_in_tonights_pack(begin):
    campaign = begin("pantheon")
    adventure = adventure_making.generate(campaign, 1, RandomDice(4))[0]
    text = " ".join(text_of(printed(campaign, layout="pack", for_gm=True).pdf).split())
    assert all(scene.name in text for scene in adventures.scenes(campaign, adventure.id))


def test_quests_take_turns_among_the_gods_and_begin_with_the_summons(begin):
    campaign = begin("agon-d6")
    made = adventure_making.generate(campaign, 6, RandomDice(1))
    gods = [adventure.fields["set_by"] for adventure in made]
    assert sorted(map(gods.count, set(gods))) == [2, 2, 2]
    speeches = {card.name: card["speech"] for card in deck(campaign.rules, "quests")}
    assert all(speeches[one.name] in adventures.scenes(campaign, one.id)[0].body for one in made)
    assert len({one.fields["rumours"][0]["truth"] for one in made}) > 1


def test_a_lair_that_opens_at_one_hour_says_whether_it_does_now(begin):
    campaign = begin("agon-d6")
    timed = {card["lair"]: card for card in deck(campaign.rules, "quests") if card["hour"]}
    assert all(len(condition(c["hour"], c["moon"], "x")) == 2 + bool(c["moon"]) for c in timed.values())
    assert not condition("teatime", "", "x")
    adventure_making.generate(campaign, 8, RandomDice(1))
    lairs = [place for place in campaign.read.records(["place"]) if place.name in timed]
    assert lairs and all(lair.fields["holds_at"] == timed[lair.name]["hour"] for lair in lairs)
    assert all(timings.of(campaign, lair) for lair in lairs)


def plot_from(campaign, title):
    setting = read_setting(campaign, True)
    origin = next(origin for origin in setting.origins if origin.title.startswith(title))
    roller = adventure_making.Roller(adventure_making.adventure_rules(campaign), setting, RandomDice(1))
    parts = adventure_making.propose(
        campaign, setting, True, RandomDice(1), {"origin": roller.origin_part(origin)}
    )
    return adventure_making.accept(campaign, parts)


def test_finishing_a_troubles_plot_ends_the_trouble(begin):
    campaign = begin("pantheon", world=True)
    adventure = plot_from(campaign, "The trouble in")
    nation = campaign.record(adventure.fields["mends"])
    assert nation.fields["trouble"] in adventure.body
    assert "sets about mending it" in adventures.scenes(campaign, adventure.id)[-1].body
    adventures.finish(campaign, adventure.id, [])
    assert "trouble" not in campaign.record(nation.id).fields
    told = next(row for row in campaign.read.log.latest(9) if nation.fields["trouble"] in row.text)
    assert not told.shared
    campaign.undo()
    assert campaign.record(nation.id).fields == nation.fields


@pytest.mark.parametrize("has_schemes", [True, False])
def test_the_last_chance_has_its_plot_and_finishing_that_wins(begin, has_schemes):
    campaign = begin("pantheon", world=True)
    turns.play_several(campaign, 100, RandomDice(2))
    assert race.outcome(campaign) == race.LAST_CHANCE
    threat = campaign.settings_record.body
    with campaign.edit("Notes") as edit:
        records.update(edit, SETTINGS_ID, body=f"Buy crisps.\n\n{threat}")
    for scheme in [] if has_schemes else race.schemes(campaign):
        change(campaign, scheme.champion, {"clocks": None})
    adventure = adventure_making.generate(campaign, 1, RandomDice(1))[0]
    assert f"**The last chance.** {threat}" in adventure.body and "mends" not in adventure.fields
    adventures.finish(campaign, adventure.id, [])
    assert race.outcome(campaign) == race.VICTORY


def test_the_pack_gives_a_clue_the_width_of_its_column(begin):
    campaign = begin("agon-d6")
    adventure = adventure_making.generate(campaign, 1, RandomDice(4))[0]
    text = " ".join(text_of(printed(campaign, layout="pack", for_gm=True).pdf).split())
    for clue in adventure.fields["clues"]:
        assert plain_words(f"Source: {clue['source']} · Or from: {clue['second_source']}") in text


@pytest.mark.parametrize("game", GAMES[:2])
def test_a_shared_scene_gives_players_only_what_is_read_aloud_and_not_the_ending(begin, game):
    campaign = begin(game)
    adventure_making.generate(campaign, 4, RandomDice(3))
    endings = [card["ending"][:30] for table in ("quests", "plots") for card in deck(campaign.rules, table)]
    scenes = campaign.read.records(["scene"])
    assert sum(any(ending in scene.body for ending in endings) for scene in scenes) >= 3
    for scene in scenes:
        public = without_secrets(scene.body)
        assert all(box.strip().startswith("> [!read-aloud]") for box in public.split("\n\n") if box.strip())
        assert not any(ending in public for ending in endings)


def test_each_plot_gives_its_villain_a_want_of_their_own(begin):
    campaign = begin("pantheon", world=True)
    plots = {card.name: card["villain wants"] for card in deck(campaign.rules, "plots")}
    assert len(set(filter(None, plots.values()))) == len(plots)
    adventure = plot_from(campaign, "The trouble in")
    cast = adventures.scenes(campaign, adventure.id)[-1].fields["cast"]
    assert cast[0]["wants"] == plots[adventure.name]


@pytest.mark.parametrize("is_plot", [False, True])
@pytest.mark.parametrize("game", ["agon-d6", "pantheon"])
def test_the_last_fight_suits_a_party_of_two(begin, game, is_plot):
    risks = []
    for seed in range(8):
        campaign, dice = begin(game), RandomDice(seed)
        for hero in generate.characters(campaign, 2, dice):
            change(campaign, hero, {"player": "Sam"})
        with campaign.edit("Make an adventure") as edit:
            adventure = adventure_making.first_adventure(edit, dice, is_plot)
        last = campaign.record(adventures.scenes(campaign, adventure.id)[-1].fields["encounter"])
        risks.append(risk(forecast(combat.forecast_combatants(campaign, last), game, {}, seed=0, runs=60)))
    assert 0.03 < statistics.mean(risks) < 0.8 * DEADLY_FROM
