import time
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import Field, Section, Sheet
from pantheon_desktop.model.values import parse_decimal
from pantheon_desktop.rules.formulas import Calculation
from pantheon_desktop.rules.uses import Uses, read_uses

GEAR = Field(
    "gear", "table", columns=(Field("name"), Field("count", "number", default=1), Field("weight", "decimal"))
)
KNOWN = (
    Field("might", "number", default=10),
    Field("bonus", "number"),
    Field("armed", "flag"),
    Field("motto"),
    GEAR,
)
VALUES = {"might": 7, "armed": True, "gear": [{"count": 3, "weight": 0.1}, {"weight": 2}]}


def calculation(values=VALUES, **formulas):
    fields = (*KNOWN, *(Field(key, "derived", formula=formula) for key, formula in formulas.items()))
    return Calculation(Sheet("trial", "Trial", sections=(Section("facts", fields),)), values)


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("floor((Might - 10) / 2)", -2),
        ("= might ÷ 2", 3.5),
        ("round(2.5) + ceil(0.1) + abs(-1)", 5),
        ("floor((0.1 + 0.7) * 10)", 8),
        ("max(1,200, Might) - min(Bonus, 3)", 200),
        ("1,200 + 1", 1201),
        ("sum(Gear, Count * Weight) + count(Gear)", 4.3),
        ("if(Armed, 2, 1 / 0) + (Might >= 7)", 3),
        ("steps(Might, 4, 6, 9, 13) - 3", -1),
    ],
)
def test_results(formula, result):
    assert calculation(result=formula).fields["result"] == result


@pytest.mark.parametrize(
    ("formula", "note"),
    [
        ("Might + Mihgt", "At character 9: no number is called “Mihgt”"),
        ("Motto * 2", "no number is called “Motto”"),
        ("(Might + 1", "a closing bracket is missing"),
        ("Might / Bonus", "divides by zero"),
        ("1d6 + 1", "has dice in it"),
        ("sum(Might, 1)", "no table called “Might”"),
        ("__import__('os')", "At character 1"),
        ("1000000 * 1000000 * 1000", "too large"),
        ("Other + 1", "It goes in a circle"),
    ],
)
def test_a_bad_formula_says_where_and_spoils_only_what_needs_it(formula, note):
    made = calculation(result=formula, other="Result", sound="Might + 1")
    assert any(own.startswith("The formula of Result") and note in own for own in made.notes)
    assert made.fields == VALUES | {"sound": 8}


def test_nothing_is_made_up_for_an_empty_score():
    made = calculation({}, result="Might + 1", other="Result * 2", sound="Bonus + 1")
    assert (made.fields, made.notes) == ({"sound": 1}, [])


@pytest.mark.parametrize(
    ("roll", "shown"),
    [
        ("1d20 + (Might - 8) / 2", "1d20 − 1"),
        ("(ceil(Might / 2))d6 + Bonus", "4d6"),
        ("(2d6 + Might) * 10", "(2d6 + 7) × 10"),
        ("Might - (1d4 - 1)", "−1d4 + 8"),
        ("3d6x10 + Might", "3d6 × 10 + 7"),
    ],
)
def test_a_roll_is_shown_by_its_result(roll, shown):
    assert calculation().roll(roll) == shown


def test_a_name_may_have_a_comma_in_it():
    assert calculation({"craft_fine": 2}).roll("1d6 + Craft, fine") == "1d6 + 2"


def _arithmetic(parts):
    return st.tuples(parts, st.sampled_from("+-*/"), parts).map(lambda own: f"({' '.join(own)})")


@settings(max_examples=150)
@given(st.recursive(st.sampled_from(["Might", "2", "13", "1d6", "-3", "2d4kh1"]), _arithmetic, max_leaves=7))
def test_a_roll_with_names_totals_as_the_same_roll_with_their_numbers(roll):
    def total(make):
        try:
            return notation.roll(notation.parse(make()), RandomDice(4)).total
        except UserError:
            return None

    assert total(lambda: calculation().roll(roll)) == total(lambda: roll.replace("Might", "7"))


_WORDS = "Might Gear Count Result Other sum( count( if( max( floor( steps( 9999999999 .5 0 1d6 d x ² é \0 1e999 ( ) ) ,"
_PIECES = st.sampled_from([*_WORDS.split(), *"+-*/<=!% "])
_FORMULAS = st.lists(_PIECES, max_size=14).map("".join)


def within_caps(work):
    """The caps are a hundred times what is needed, to catch only what grows out of bounds."""
    tracemalloc.start()
    start = time.process_time()
    try:
        result = work()
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20 and time.process_time() - start < 10
    finally:
        tracemalloc.stop()
    return result


@settings(max_examples=400, deadline=None)
@given(st.one_of(_FORMULAS, st.text(max_size=30)), _FORMULAS, st.sampled_from([1, 1, 1, 12, 300]))
def test_any_formula_gives_a_number_or_a_note(formula, other, repeats):
    made = within_caps(lambda: calculation(result=formula * repeats or "1", other=other or "1"))
    assert type(made.fields.get("result")) in (int, float) or made.notes
    try:
        assert within_caps(lambda: made.roll(formula * repeats))
    except UserError as error:
        assert str(error)


def test_long_chains_squares_and_sums_of_sums_stay_within_the_caps():
    chain = {f"n{at}": f"n{at - 1} + 1" if at else "1" for at in reversed(range(400))}
    assert within_caps(lambda: calculation(**chain)).fields["n399"] == 400
    squares = {f"n{at}": f"n{at - 1} * n{at - 1}" if at else "9" for at in range(400)}
    assert "too large" in within_caps(lambda: calculation(**squares)).notes[0]
    nested = "sum(Gear, 0 * " * 12 + "1" + ")" * 12
    assert within_caps(lambda: calculation({"gear": [{}] * 300}, result=nested)).fields["result"] == 0
    assert within_caps(lambda: calculation(result="1" + "+1" * 199)).fields["result"] == 200


@pytest.mark.parametrize(
    ("typed", "number"), [("2,5", 2.5), ("1,250", 1250), ("1/4", 0.25), ("−.5", -0.5), ("3.0", 3)]
)
def test_decimals_as_people_type_them(typed, number):
    assert repr(parse_decimal(typed, "Weight")) == repr(number)


@pytest.mark.parametrize(
    ("cell", "uses"),
    [
        ("3/Day", Uses(3, "long rest")),
        ("Recharges after a short or long rest", Uses(1, "short rest")),
        ("Recharge 5–6", Uses(1, "short rest", 5)),
        ("2 a round", Uses(2, "round")),
        ("Costs 2 actions", Uses(cost=2)),
        ("At will", Uses()),
    ],
)
def test_uses_as_people_type_them(cell, uses):
    assert read_uses(cell) == uses
