"""The worked examples of standing with the gods."""

from itertools import product

import pytest

from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.bands import band, who_meets
from pantheon_desktop.rules.divine.ceremony import Ceremony, house_cap
from pantheon_desktop.rules.divine.odds import aid_chance
from pantheon_desktop.rules.divine.procedures import Mortal, adjustment_for, charisma_of
from pantheon_desktop.rules.rulebook import Rulebook
from tests.helpers import thrown

RULES = Rulebook()


def mortal(value, charisma=10, **more):
    return Mortal(value, adjustment_for(charisma, RULES), **more)


@pytest.mark.parametrize(
    ("who", "house", "modifier", "faces", "after"),
    [
        (mortal(None, 18), "temple", 0, [6, 6], 12),
        (mortal(7, 3), "temple", 3, [5, 6], 14),
        (mortal(7, cleric="patron"), "shrine", 1, [6, 6, 5, 1], 13),
        (mortal(10), "shrine", 0, [2, 3], 10),
        (mortal(7, rival_favour=True), "fane", 2, [6, 6], 12),
        (mortal(7, cleric="patron", oathbroken=True), "fane", 0, [6, 2, 1], 9),
    ],
)
def test_worship(who, house, modifier, faces, after):
    with thrown(*faces) as dice:
        assert procedures.worship(who, modifier, house_cap(house, RULES), dice).value == after


def test_the_weakest_pillar_sets_the_modifier():
    ceremony = Ceremony("Temple", 1200, 900, 17)
    assert ceremony.modifier(RULES) == 1
    assert ceremony.advice(RULES) == "Modifier +1, held back by the offerings. +2 would take 1,000 silver."
    assert Ceremony("Grand temple", 9, 10**6, 18).modifier(RULES) == 0


@pytest.mark.parametrize(
    ("who", "pleasing", "extreme", "faces", "after", "wrath"),
    [
        (mortal(11), True, False, [1, 1], 5, False),
        (mortal(4), False, False, [6, 6], 9, False),
        (mortal(8, 13), False, False, [1, 1], 3, True),
        (mortal(8), False, True, [6, 2, 3], 5, False),
        (mortal(14), False, False, [3, 4, 1], 13, False),
        (mortal(14), True, False, [1, 1, 4], 14, False),
        (mortal(14), False, False, [6, 6], 14, False),
        (mortal(14), False, True, [1, 1, 6, 2], 14, True),
        (mortal(14, oathbroken=True), False, False, [3, 4, 5, 6, 1], 13, False),
        (mortal(None), False, False, [5, 6], 11, False),
        (mortal(6, oathbroken=True), True, True, [5, 4], 9, False),
    ],
)
def test_acts(who, pleasing, extreme, faces, after, wrath):
    with thrown(*faces) as dice:
        verdict = procedures.act(who, pleasing, extreme, RULES, dice)
    assert (verdict.value, verdict.wrath) == (after, wrath)


@pytest.mark.parametrize(
    ("who", "faces", "aid", "after", "wrath"),
    [
        (mortal(10), [3, 3], True, 6, False),
        (mortal(8), [6, 5], False, 8, False),
        (mortal(10, pleaded_today=True), [6, 5, 4], True, 9, False),
        (mortal(15, pleaded_today=True), [7, 1], True, 14, False),
        (mortal(13), [1, 2, 2], True, 4, False),
        (mortal(2), [], False, 2, True),
        (mortal(None), [1, 1], False, 2, True),
        (mortal(None), [5, 5, 4, 4], True, 8, False),
    ],
)
def test_pleas(who, faces, aid, after, wrath):
    with thrown(*faces) as dice:
        [verdict] = procedures.plead([who], RULES, dice)
    assert (verdict.aid, verdict.value, verdict.wrath) == (aid, after, wrath)


@pytest.mark.parametrize(
    ("values", "aid"), [([14, 7, 7, 5], True), ([10, 9, 7, 5], False), ([2, 16], False), ([16, 2], True)]
)
def test_group_pleas(values, aid):
    assert procedures.is_aided(values, RULES) == aid


@pytest.mark.parametrize("values", list(product([None, 2, 9, 13], repeat=2)))
def test_the_chance_of_aid_agrees_with_the_roller(values):
    group = [mortal(value) for value in values]
    odds = procedure_odds(
        lambda dice: procedures.is_aided([procedures.notice(m, dice).value for m in group], RULES)
    )
    assert aid_chance(group, RULES) == odds.get(True, 0)


def test_bands_and_charisma():
    assert [band(value, RULES) for value in (None, 2, 3, 5, 6, 8, 9, 12, 13, 16)] == [
        *("unnoticed", "scorned", "low esteem", "low esteem", "indifferent", "indifferent"),
        *("high esteem", "high esteem", "favoured d4", "favoured d10"),
    ]
    assert band(9, Rulebook({"divine.high_esteem": 10})) == "indifferent"
    assert [charisma_of({"grace": dice}, "grace") for dice in range(1, 8)] == [3, 7, 10, 13, 16, 18, 18]
    assert charisma_of({"grace": 1, "charisma": 15}, "grace") == 15
    assert [adjustment_for(score, RULES) for score in (3, 4, 8, 9, 12, 13, 17, 18)] == [
        -2,
        -1,
        -1,
        0,
        0,
        1,
        1,
        2,
    ]


def test_conditions_list_who_meets_them_in_order():
    party = {"a": 13, "b": None, "c": 2, "d": 15, "e": 9}
    assert who_meets("The favoured", party, RULES) == ["d", "a"]
    assert who_meets("The scorned", party, RULES) == ["c"]
    assert who_meets("Least loved first", party, RULES) == ["c", "b", "e", "a", "d"]
