"""Rolling a world, and accepting it."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pantheon_desktop.campaign import factions
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.world import events, generate
from pantheon_desktop.campaign.world.new_worlds import WorldOptions, accept_world
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.mapmaking.maps import draw_map
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import name_key
from pantheon_desktop.rules.systems.pantheon.vocabulary import RATINGS
from pantheon_desktop.rules.worlds import Taken, WorldRequest, kind_of, parts, quarrels

SIZES = st.integers(), st.integers(1, 10), st.integers(1, 24)


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("worlds") / "Blank.pantheon", "pantheon") as campaign:
        yield campaign


@pytest.fixture
def fresh(tmp_path):
    with Campaign.create(tmp_path / "World.pantheon", "pantheon") as campaign:
        yield campaign


def roll(campaign, seed, players=3, nations=4, keep=None):
    request = WorldRequest(players, nations, keep or {}, campaign.read.all_names())
    return generate.roll_world(campaign, RandomDice(seed), request)


def repeats(values):
    return [value for value, count in Counter(filter(None, values)).items() if count > 1]


def all_repeats(world):
    nations = parts(world, "nation").values()
    people = [*parts(world, "ruler").values(), *parts(world, "champion").values()]
    gods = [*parts(world, "god").values(), *parts(world, "rival god").values()]
    lists = (
        [part.name for part in world.values()] + [god.notes["house"] for god in gods],
        [word for person in people for word in person.name.split(" ", 1)],
        [part.text for part in world.values()],
        [part.secret for part in world.values()],
        [part.fields.get("archetype") for part in people],
        [part.notes.get("manner") for part in people],
        [part.notes["quarrel"] for part in (*nations, *gods)],
        [part.fields[key] for part in nations for key in ("government", "trouble")],
        [clause for part in nations for clause in re.split(", where |, but ", part.text.rstrip("."))],
    )
    return [value for values in lists for value in repeats(values)]


@settings(max_examples=40)
@given(*SIZES)
def test_a_world_follows_from_its_seed_and_repeats_nothing(blank, seed, players, nations):
    world = roll(blank, seed, players, nations)
    assert world == roll(blank, seed, players, nations)
    assert all_repeats(world) == []
    generator = generate.world_generator(blank)
    assert not any("{" in generator.describe(world, key) for key in world)
    assert all(key in world for keys in generator.homelands(world).values() for key in keys)
    assert all(len(rivals) <= 3 and (rivals or nations == 1) for rivals in quarrels(world).values())


@settings(max_examples=25)
@given(*SIZES, st.randoms())
def test_locked_parts_stay_through_a_reroll_of_any_size(blank, seed, players, nations, random):
    world = roll(blank, seed, 4, 6)
    keep = {key: part for key, part in world.items() if random.random() < 0.5}
    again = roll(blank, seed + 1, players, nations, keep)
    assert all(again[key].name == keep[key].name for key in keep.keys() & again.keys())
    assert all(
        again[key] == keep[key] for key in keep.keys() & again.keys() if kind_of(key) not in ("map", "ruler")
    )
    assert all_repeats(again) == []
    assert not any("{" in generate.world_generator(blank).describe(again, key) for key in again)


@settings(max_examples=25)
@given(st.integers())
def test_a_ruler_suits_the_government_and_a_trouble_the_ratings(blank, seed):
    world, rules = roll(blank, seed, 1, 5), blank.rules
    for nation, ruler in zip(parts(world, "nation").values(), parts(world, "ruler").values(), strict=True):
        office = rules.row("world.rulers", nation.fields["government"])
        assert ruler.text.startswith(f"{office[ruler.fields['gender'].lower()]} of ")
        assert ruler.fields["species"] == nation.fields["species"] and "true_spirit" not in ruler.fields
        row = next(row for row in rules.value("world.troubles") if nation.fields["trouble"] in row.values())
        rating = next(nation.fields[key] for key, title in RATINGS.items() if title == row["name"])
        assert (rating <= 3) == (row["low"] == nation.fields["trouble"])


def test_the_lists_name_only_what_the_rules_know(blank):
    rules = blank.rules
    assert {row["name"] for row in rules.rows("world.rulers")} == {
        row["name"] for row in rules.rows("pantheon.nations")
    }
    assert all(
        rules.row("pantheon.skills", name) for row in rules.rows("world.rulers") for name in row["skills"]
    )
    for row in rules.rows("world.creatures"):
        assert len(row["attributes"]) == 9 and (
            "damage" in row or rules.row("pantheon.weapons", row["weapon"])
        )


def test_only_a_nation_or_the_name_redraws_the_map_and_on_a_kept_one_it_has_the_same_land(blank):
    world, generator = roll(blank, 3), generate.world_generator(blank)
    request = generator.map_request(world, ())
    keep = {key: part for key, part in world.items() if kind_of(key) in ("epoch", "nation", "map", "name")}
    assert generator.map_request(roll(blank, 4, keep=keep), ()) == request
    assert request.title == world["name"].name
    other = generator.map_request(roll(blank, 4, keep={key: world[key] for key in ("epoch", "map")}), ())
    assert [(n.land, n.rivals) for n in other.nations] == [(n.land, n.rivals) for n in request.nations]


@pytest.mark.parametrize("faces", ["4 6 1 2 3 4 5 6 1", "46 1234561", "46, 1,2,3; 4 5 6 1"])
def test_real_dice_make_a_nation(blank, faces):
    fields = generate.world_generator(blank).roll_nation(RandomDice(1), Taken(), faces).fields
    assert (fields["species"], fields["government"]) == ("Dwarf", "Technocracy")
    assert [fields[key] for key in RATINGS] == [1, 2, 3, 4, 5, 6, 1]


@pytest.mark.parametrize(
    ("faces", "why"), [("4 6 1", "nine dice, not 3"), ("47", "cannot show 7"), ("x", "“x”")]
)
def test_wrong_dice_are_refused(blank, faces, why):
    with pytest.raises(UserError, match=why):
        generate.world_generator(blank).roll_nation(RandomDice(1), Taken(), faces)


def test_an_accepted_world_hangs_together(fresh):
    world, generator = roll(fresh, 11), generate.world_generator(fresh)
    world["nation 0"] = replace(world["nation 0"], name="Own Land")
    drawn = draw_map(generator.map_request(world, ()))
    accept_world(fresh, world, drawn, WorldOptions(share=True, starts_contest=True, has_adventure=True))
    made = fresh.read.records()
    assert not fresh.read.dangling() and not repeats(name_key(record.name) for record in made)
    assert not any("{" in record.body for record in made)
    for nation in fresh.read.records(["nation"]):
        assert nation.fields.keys() >= {"ruler", "capital", "trouble", "portrait", "blazon", "rivals"}
        assert f"[[{nation.name}]]" in fresh.record(nation.fields["ruler"]).body
    for god in fresh.read.records(["deity"]):
        house = fresh.record(god.fields["houses"][0]["place"])
        assert house.fields["house"] and fresh.record(house.parent).fields["nation"] == house.fields["nation"]
    rivals = factions.members(fresh, factions.team(fresh, "rival_team"))
    assert Counter(member.record.kind for member in rivals) == {"deity": 3, "character": 3}
    assert len(race.schemes(fresh)) == 3
    years = fresh.rules.row("world.years", world["epoch"].name)
    assert years["from"] <= fresh.today.year <= years["to"]
    history = events.dated_events(fresh)
    assert [event.title for event in history] == [part.name for part in parts(world, "event").values()]
    assert history[-1].first < fresh.today


@pytest.mark.parametrize("system", ["pantheon", "agon-d6", "freeform"])
def test_a_world_is_one_undo_step_and_shares_only_what_was_offered(tmp_path, system):
    with Campaign.create(tmp_path / "World.pantheon", system) as campaign:
        world = roll(campaign, 5)
        accept_world(campaign, world, None, WorldOptions(True, ("First", "", ""), starts_contest=True))
        hidden = {record.name for record in campaign.read.records() if not record.shared}
        assert hidden == {
            part.name for key, part in world.items() if kind_of(key) in ("champion", "creature")
        }
        assert len(factions.members(campaign, factions.team(campaign, "rival_team"))) == 6
        campaign.undo()
        assert campaign.read.records() == [] and not campaign.settings.fields.keys() & {"epoch", "date"}


def test_a_second_world_keeps_the_date_and_takes_no_name_of_the_first(fresh):
    accept_world(fresh, roll(fresh, 1), None, WorldOptions())
    today = fresh.today
    accept_world(fresh, roll(fresh, 1), None, WorldOptions())
    assert fresh.today == today and not repeats(record.name for record in fresh.read.records())
    assert max(event.first for event in events.dated_events(fresh)) < today


@pytest.mark.parametrize("seed", range(8))
def test_the_first_adventure_is_secret_and_its_people_repeat_none_of_the_world(fresh, seed):
    accept_world(fresh, roll(fresh, seed, 4, 5), None, WorldOptions(True, (), True, True))
    (adventure,) = fresh.read.records(["adventure"])
    people = fresh.read.records(["character"])
    assert not adventure.shared and adventure.fields["foils"] in {
        one.champion.id for one in race.schemes(fresh)
    }
    assert len(people) > 9 and not repeats(word for one in people for word in one.name.split(" ", 1))
    assert not repeats(one.body.partition("\n")[0] for one in people)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_first_adventure_suits_the_worlds_epoch_and_its_players(fresh, players):
    world = next(
        w for seed in range(99) if (w := roll(fresh, seed, players))["epoch"].name == "Early Imperial"
    )
    accept_world(fresh, world, None, WorldOptions(True, ("",) * players, True, True))
    (row,) = (row for row in fresh.rules.rows("world.names") if row["name"] == "Early Imperial")
    humans = [one for one in fresh.read.records(["character"]) if one.fields["species"] == "Human"]
    assert humans and all(one.name.split()[0] in str(row) for one in humans)
    sizes = {
        fight.name.split()[1]: sum(foe["count"] for foe in fight.fields["foes"])
        for fight in fresh.read.records(["encounter"])
    }
    assert sizes["alarm"] == sizes["reckoning"] == {2: 1, 3: 2, 6: 6}[players]
