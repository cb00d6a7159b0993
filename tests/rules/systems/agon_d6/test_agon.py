"""The worked examples of AGON D6, and its rulings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.rules.checks import Options
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_creator, load_system
from pantheon_desktop.rules.systems.agon_d6.pool import PoolCheck, add_five, pool_odds
from pantheon_desktop.rules.systems.agon_d6.vocabulary import AGON_GROUPS, AGON_SKILLS
from tests.helpers import thrown

SYSTEM = load_system("agon-d6", Rulebook())


def rolled(*faces):
    with thrown(*faces) as dice:
        return PoolCheck("", [("", len(faces))]).roll(dice)


@pytest.mark.parametrize(
    ("faces", "result"), [((2, 5, 5), 5), ((6, 6, 1), 7), ((1, 1, 1), 1), ((6, 6, 6, 6, 2), 9), ((), 0)]
)
def test_the_pool(faces, result):
    assert rolled(*faces).result == result


def test_what_goes_into_a_pool():
    fields = {"aim": 4, "trait": "Far-shooting", "patron": "Artemis", "light_wounds": 1, "serious_wounds": 1}
    hero = Combatant(0, "", "party", fields)
    check = SYSTEM.check(hero, "aim", None, Options())
    assert (check.dice, check.explanation()) == (3, "4 skill + 1 trait + 1 patron − 3 wounds")
    assert SYSTEM.check(hero, "aim", None, Options(bonus=True)).dice == 3
    assert (
        load_system("agon-d6", Rulebook({"agon.wounds": "worst"})).check(hero, "aim", None, Options()).dice
        == 4
    )
    weak = Combatant(0, "", "party", {"aim": 2, "serious_wounds": 1})
    assert SYSTEM.check(weak, "aim", None, Options()).roll(TypedDice([])).result == 0


@pytest.mark.parametrize(
    ("faces", "ruling", "result"), [((1, 2, 2), "die", 5), ((6, 3, 1), "die", 6), ((1, 2, 2), "plus", 7)]
)
def test_fates_five(faces, ruling, result):
    assert add_five(rolled(*faces), ruling).result == result


@pytest.mark.parametrize("dice", range(6))
def test_odds_agree_with_the_roller(dice):
    check = PoolCheck("", [("", dice)])
    assert pool_odds(dice) == procedure_odds(lambda source: check.roll(source).result)


@given(st.integers())
def test_every_generated_hero_is_legal(seed):
    fields = load_creator("agon-d6", Rulebook(), {}).generate(RandomDice(seed), {}).fields
    assert sum(fields[skill] for skill in AGON_SKILLS) == 50
    assert all(2 <= fields[skill] <= 5 for skill in AGON_SKILLS)
    assert all(12 <= sum(fields[skill] for skill in group) <= 14 for group in AGON_GROUPS.values())
    reading = SYSTEM.read(fields, "character")
    assert (len(reading.fields["trait_skills"]), len(reading.fields["patron_skills"]), reading.notes) == (
        2,
        3,
        [],
    )


def clash(result, count=1, **foe_fields):
    referee = Referee(Fight(), SYSTEM)
    hero, foe = Combatant(0, "Hero", "party", {}), Combatant(0, "Foe", "foes", foe_fields, count=count)
    for combatant in (hero, foe):
        referee.join(combatant, TypedDice([]))
    referee.next_turn()
    referee.play(hero, referee.action(hero, "sword"), foe, PoolCheck("", [("", 6)]).announced(result))
    return referee, hero, foe


@pytest.mark.parametrize(
    ("result", "hero_fields", "harm"),
    [
        (0, {"dying": True}, 0),
        (1, {"dying": True}, 0),
        (2, {"serious_wounds": 1}, 0),
        (3, {}, 0),
        (4, {"light_wounds": 1}, 0),
        (5, {}, 0),
        (6, {}, 1),
        (7, {}, 2),
        (8, {}, 9),
    ],
)
def test_the_combat_ladder(result, hero_fields, harm):
    _, hero, foe = clash(result, toughness=9)
    assert (hero.fields, foe.fields.get("harm", 0)) == (hero_fields, harm)


@pytest.mark.parametrize(("result", "left"), [(5, 6), (6, 5), (7, 4), (8, 2)])
def test_minor_opponents_fall_in_numbers(result, left):
    assert clash(result, 6, minor=True)[2].count == left


@pytest.mark.parametrize(("result", "out"), [(8, False), (9, True)])
def test_the_immune_are_only_ever_driven_off(result, out):
    referee, _, foe = clash(result, immune=True)
    assert (referee.is_out(foe), foe.fields.get("harm")) == (out, None)


def test_a_5_costs_a_die_on_the_next_action_only():
    referee, hero, foe = clash(5)
    hero.fields["sword"] = 3
    check = SYSTEM.check(hero, "sword", foe, Options())
    assert check.dice == 2
    referee.play(hero, referee.action(hero, "sword"), foe, check.announced(3))
    assert SYSTEM.check(hero, "sword", foe, Options()).dice == 3
