"""Dangerous opponents, tuning an encounter, and typing its foes."""

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat, scene_writing, tuning
from pantheon_desktop.campaign.world import generate
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules import difficulty
from pantheon_desktop.rules.checks import Options
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.forecast import forecast
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_system


@pytest.mark.parametrize(
    ("foe", "count", "faces", "effect"),
    [
        ({}, 1, [3, 1, 1, 1], "nothing came of it"),
        ({"fearsome": True}, 1, [3, 1, 1], "nothing came of it"),
        ({"savage": True}, 1, [3, 1, 1, 1], "Hero took a light wound"),
        ({"savage": True}, 1, [4, 1, 1, 1], "Hero took a serious wound"),
        ({"toughness": 5}, 1, [6, 6, 6, 1], "Foe fell"),
        ({"toughness": 5, "relentless": True}, 1, [6, 6, 6, 1], "Foe took a wound, 3 Toughness left"),
        ({"toughness": 5, "relentless": True}, 1, [6, 6, 6, 6], "Foe took a wound, 3 Toughness left"),
        ({"minor": True, "swarming": True}, 1, [3, 1, 1, 1], "nothing came of it"),
        (
            {"minor": True, "swarming": True},
            2,
            [5, 1, 1, 1],
            "Hero took a light wound; −1 die on the next action",
        ),
    ],
)
def test_each_trait_of_an_agon_opponent(foe, count, faces, effect):
    referee, dice = Referee(Fight(), load_system("agon-d6", Rulebook())), TypedDice(faces)
    referee.join(hero := Combatant(0, "Hero", "party", {"spear": 4}), dice)
    referee.join(target := Combatant(0, "Foe", "foes", dict(foe), count=count), dice)
    action = referee.action(hero, "spear")
    outcome = referee.system.prepare(hero, action, target, Options()).roll(dice)
    dice.finish()
    assert referee.play(hero, action, target, outcome) == effect


@pytest.fixture
def begin(tmp_path):
    made = []

    def begin(game):
        made.append(campaign := Campaign.create(tmp_path / "a.pantheon", game))
        generate.characters(campaign, 4, RandomDice(1), given={"player": "Someone"})
        return campaign, records.add(campaign, "scene", "The ford").id

    yield begin
    made[0].close()


@pytest.mark.parametrize("wanted", difficulty.AIMS)
@pytest.mark.parametrize(
    ("game", "typed"), [("agon-d6", "Giant"), ("agon-d6", "6 wolves"), ("pantheon", "3 thugs")]
)
def test_an_encounter_is_tuned(begin, game, typed, wanted):
    campaign, scene = begin(game)
    scene_writing.add_foes(campaign, scene, typed)
    encounter = campaign.record(scene).fields["encounter"]
    versions = tuning.versions(campaign, encounter)
    chosen = versions[difficulty.nearest([version.combatants for version in versions], wanted, game, {})]
    tuning.apply(campaign, encounter, chosen, wanted)
    cast = combat.forecast_combatants(campaign, campaign.record(encounter))
    assert difficulty.difficulty(forecast(cast, game, {}, seed=0, runs=300)) == wanted


@pytest.mark.parametrize("typed", ["6 wolves", " 6x  Wolves", "wolves x6", "Wolves ×6", "6 × wolves"])
def test_a_number_of_foes_is_read_as_people_type_it(begin, typed):
    campaign, scene = begin("agon-d6")
    scene_writing.add_foes(campaign, scene, typed)
    scene_writing.add_foes(campaign, scene, "WOLVES")
    foes = scene_writing.encounter_of(campaign, campaign.record(scene)).fields["foes"]
    assert foes == [{"who": records.find(campaign, "Wolves").id, "count": 7}]


def test_too_many_foes_are_refused_and_nothing_is_made(begin):
    campaign, scene = begin("agon-d6")
    with pytest.raises(UserError, match="not 5,000"):
        scene_writing.add_foes(campaign, scene, "5000 rats")
    assert not campaign.read.records(["encounter", "creature"])


@pytest.mark.parametrize(
    ("falls", "word", "shown"), [(54, "Easy", "5%"), (57, "Fair", "6%"), (297, "Deadly", "30%")]
)
def test_a_fights_word_agrees_with_its_percentage(falls, word, shown):
    told = difficulty.summary(difficulty.Forecast(1000, {"Victory": 900}, {}, [("Ianthe", falls)]))
    assert told.startswith(word) and told.endswith(f" {shown}.")
