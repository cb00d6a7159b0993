"""Dice as people type them."""

from collections import Counter
from itertools import product

import pytest

from pantheon_desktop.dice.notation import parse, roll
from pantheon_desktop.dice.sources import TypedDice, pick
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.checks import NotationCheck, read_as_faces
from pantheon_desktop.rules.systems.agon_d6.pool import PoolCheck


def total(expression, typed):
    result = roll(parse(expression), dice := TypedDice.parse(typed))
    dice.finish()
    return result.total


@pytest.mark.parametrize(
    ("expression", "typed", "expected"),
    [
        ("4d6", "6641", 17),
        ("4d6", "66 41", 17),
        ("d66", "35", 35),
        ("d66", "11", 11),
        ("d66", "3 5", 35),
        ("d20+2d6", "17 34", 24),
        ("3d3", "123", 6),
        ("3d3", "456", 6),
        ("d100", "66", 66),
        ("12d6", "666666111111", 42),
    ],
)
def test_faces_may_run_together(expression, typed, expected):
    assert total(expression, typed) == expected


@pytest.mark.parametrize(
    ("expression", "typed", "cause"),
    [("2d6", "11", "may be a total"), ("3d6", "6641", "takes 3 dice, not 4"), ("2d6", "67", "cannot show 7")],
)
def test_what_is_unclear_is_refused(expression, typed, cause):
    with pytest.raises(UserError, match=cause):
        total(expression, typed)


@pytest.mark.parametrize("sides", [2, 3])
def test_a_d6_is_a_fair_smaller_die(sides):
    assert Counter(total(f"d{sides}", str(face)) for face in range(1, 7)) == dict.fromkeys(
        range(1, sides + 1), 6 // sides
    )


@pytest.mark.parametrize("length", [7, 12, 20, 36])
def test_two_d6_pick_fairly_from_a_list(length):
    picked = Counter()
    for faces in product(range(1, 7), repeat=2):
        try:
            picked[pick(TypedDice(faces), range(length))] += 1
        except UserError as error:
            assert "Roll them again" in str(error)
    assert picked == dict.fromkeys(range(length), 36 // length)


def test_a_number_that_could_be_the_result_is_the_result():
    assert read_as_faces(PoolCheck("Aim", [("skill", 4)]), "6641").result == 7
    assert read_as_faces(PoolCheck("Aim", [("skill", 6)]), "11") is None
    assert read_as_faces(NotationCheck("Axe", "2d6"), "64").result == 10
    assert read_as_faces(NotationCheck("Axe", "2d6"), "14") is None  # a critical hit
