from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.dice.notation import parse, roll
from pantheon_desktop.dice.odds import notation_odds, procedure_odds
from pantheon_desktop.dice.sources import RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from tests.helpers import thrown


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("D%", [100], 100),
        ("d66", [5, 2], 52),
        ("4d6kh3", [6, 1, 4, 4], 14),
        ("4d6dl1", [6, 1, 4, 4], 14),
        ("3d6kl2", [6, 1, 4], 5),
        ("3d6dh", [6, 1, 4], 5),
        ("2d6!", [6, 6, 2, 3], 17),
        (" ( d8 + 2 ) × 3 − 1 ", [5], 20),
        ("-d4+2*3", [1], 5),
        ("d6/2", [5], 2),
        ("4dF+2", ["+", "-", 0, "-"], 1),
        ("d10+d%", [0, 0], 110),
    ],
)
def test_notation(expression, faces, total):
    with thrown(*faces) as dice:
        assert roll(parse(expression), dice).total == total


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("2d6+", "At the end"),
        ("2d6 $ 1", "character 5"),
        ("(d6", "closing bracket"),
        ("2d", "how many sides"),
        ("d0", "sides"),
        ("2d6kh3", "not 3 dice"),
        ("d1!", "cannot explode"),
        ("dF!", "cannot explode"),
        ("999999999d6", "at most 1,000 dice"),
        ("600d6+600d6", "at most 1,000 dice"),
        ("(" * 99 + "1" + ")" * 99, "brackets"),
        ("1+" * 200, "200 characters"),
    ],
)
def test_a_bad_expression_says_where_and_why(expression, message):
    with pytest.raises(UserError, match=message):
        parse(expression)


def test_fate_dice_have_the_odds_that_they_roll():
    odds = notation_odds(node := parse("4dF"))
    assert odds == procedure_odds(lambda dice: roll(node, dice).total)
    assert (list(odds), odds[0]) == ([*range(-4, 5)], Fraction(19, 81))


@pytest.mark.parametrize("expression", ["100d100", "1000d6kh500", "d1000000*d1000000", "50d20!"])
def test_absurd_odds_are_refused_but_the_dice_still_roll(expression):
    with pytest.raises(UserError, match="too many outcomes"):
        notation_odds(parse(expression))
    assert roll(parse(expression), RandomDice(1)).total > 0


@pytest.mark.parametrize(
    ("faces", "message"), [([1], "needs a d6 next"), ([1, 7], "cannot show 7"), ([1, 2, 3], "not 3")]
)
def test_wrong_real_dice_are_named(faces, message):
    with pytest.raises(UserError, match=message), thrown(*faces) as dice:
        roll(parse("2d6"), dice)


def test_real_dice_take_any_separator():
    assert roll(parse("3d6"), TypedDice.parse(" 6, 6;4 ")).total == 16


pools = st.sampled_from(["d4", "2d3", "3d3kh2", "3d2kl1", "2d4dh1", "d2!", "d66", "3", "2d2dl2"])
expressions = st.tuples(pools, st.sampled_from("+-*"), pools, st.sampled_from(["", "/2", "+1"])).map("".join)


@given(expressions)
def test_odds_agree_with_the_roller(expression):
    node = parse(expression)
    odds = notation_odds(node)
    assert odds == procedure_odds(lambda dice: roll(node, dice).total)
    assert sum(odds.values()) == Fraction(1)


@given(st.text("0123456789dkhl!%+-*/() ", max_size=14))
def test_any_text_rolls_within_its_odds_or_is_refused(text):
    with suppress(UserError):
        node = parse(text)
        assert roll(node, RandomDice(0)).total in notation_odds(node, 50_000)


def test_odds_of_as_many_dice_as_are_allowed():
    assert notation_odds(parse("1000d2"))[2000] == Fraction(1, 2**1000)
