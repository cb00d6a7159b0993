from fractions import Fraction

import pytest

from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.dice.sources import TypedDice
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import games_tables
from pantheon_desktop.rules.tables import read_table, table_notes


def ranged(*ranges, **fields):
    return {"rows": [{"range": text, "name": f"row {text}"} for text in ranges], **fields}


@pytest.mark.parametrize(
    ("fields", "faces", "result"),
    [
        (ranged("1-2", "3 – 6"), [3], "row 3 – 6"),
        (ranged("11-36", "41-66"), [4, 1], "row 41-66"),
        (ranged("2-7", "8-12"), [4, 4], "row 8-12"),
        (ranged("01-50", "51-00"), [100], "row 51-00"),
        (ranged("3-", "4+", dice="d6+1"), [6], "row 4+"),
        (ranged("1-3", "3-6"), [3], "row 1-3; row 3-6"),
    ],
)
def test_ranges(fields, faces, result):
    assert read_table(fields).roll(TypedDice(faces))[1] == result


def test_weights_give_exact_shares_even_when_they_add_up_to_66():
    table = read_table({"rows": [{"name": "a", "weight": 65}, {"name": "b"}, {"name": "c", "weight": 0}]})
    assert procedure_odds(lambda dice: table.roll(dice)[1]) == {"a": Fraction(65, 66), "b": Fraction(1, 66)}


@pytest.mark.parametrize(
    ("fields", "notes"),
    [
        (
            ranged("1-2", "5-6", "6", "9", dice="d6"),
            ["No row covers 3–4.", "More than one row covers 6.", "d6 never gives 9."],
        ),
        (ranged("11-16", "21-66"), []),
        (ranged("soon"), ["“soon” is not a range. Write 3, 3-5 or 11+."]),
        (ranged("1", ""), ["Some rows have a range, but not “row ”. Give one to every row, or to none."]),
    ],
)
def test_gaps_and_overlaps_are_pointed_out(fields, notes):
    assert table_notes(fields) == notes


def test_the_games_own_tables_roll():
    tables = games_tables(Rulebook())
    assert tables["Nation"].roll(TypedDice([5, 5]))[1] == "Halfling: Thalassocratic Empire"
    assert all(
        "no row" not in result
        for table in tables.values()
        for result in procedure_odds(lambda d, t=table: t.roll(d)[1])
    )
