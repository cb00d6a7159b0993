"""Only a sure sign makes a file a random table, and its rows are read as they were meant."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import random_tables
from pantheon_desktop.dice.sources import TypedDice
from pantheon_desktop.exchange.tables.from_text import parse
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.ranges import ENDLESS, read_ranges, write_ranges
from pantheon_desktop.rules.tables import read_table
from tests.exchange.sources import bring, bring_files, everything, said, workbook


def ranges_of(record):
    return {row["range"]: row["name"] for row in record.fields["rows"]}


WRAPPED = (
    "d4 Coast\nd4 Find\n1 A barrel that holds about \n3 gallons of sour wine.\n2 A drowned sailor with\n"
    "2d6 silver coins.\n3 A net of\n4 fathoms.\n4 A chest of\n1,500 coins"
)
CASES = {
    "negative": (
        "d4-2 Mood\n-1 Furious\n0 Cold\n1 Civil\n2 Warm",
        {"-1": "Furious", "0": "Cold", "1": "Civil", "2": "Warm"},
        {"1": "Furious", "4": "Warm"},
    ),
    "fate": (
        "4dF Weather\n−4 to −2 Sleet\n-1-0 Grey\n+1 Breeze\n+2 – +4 Heat",
        {"-4 to -2": "Sleet", "-1 to 0": "Grey", "1": "Breeze", "2-4": "Heat"},
        {"- - - -": "Sleet", "+-00": "Grey", "1 0 -1 +1": "Breeze", "++++": "Heat"},
    ),
    "commas": (
        "d20 Heath\n1–10 Wolves\n11,12 A shepherd\n13, 15 A cairn\n14 or 16 Mist\n17–20 Rain",
        {"1-10": "Wolves", "11-12": "A shepherd", "13, 15": "A cairn", "14, 16": "Mist", "17-20": "Rain"},
        {"12": "A shepherd", "14": "Mist", "15": "A cairn"},
    ),
    "zero": (
        "d100 Luck\n00–49 Nothing\n50–98 A coin\n99 A ring",
        {"0-49": "Nothing", "50-98": "A coin", "99": "A ring"},
        {"00": "Nothing", "100": "Nothing", "49": "Nothing", "99": "A ring"},
    ),
    "hundred": (
        "Luck (d%)\n01–98 Nothing\n99,00 A ring",
        {"1-98": "Nothing", "99-100": "A ring"},
        {"00": "A ring", "1": "Nothing"},
    ),
    "or less": (
        "2d6 Greeting\n2 or less Hostile\n3-11 Wary\n12 or more Helpful",
        {"2 or less": "Hostile", "3-11": "Wary", "12+": "Helpful"},
        {"1 1": "Hostile", "6 6": "Helpful"},
    ),
    "signs": (
        "Greeting: roll 2d6 + 1\n<5 Hostile\n5-9 Wary\n≥10 Helpful",
        {"4 or less": "Hostile", "5-9": "Wary", "10+": "Helpful"},
        {"1 2": "Hostile", "4 5": "Helpful"},
    ),
    "downwards": (
        "2d6 Move\n10+ A hit\n7-9 A cost\n6- A miss",
        {"10+": "A hit", "7-9": "A cost", "6 or less": "A miss"},
        {"1 1": "A miss"},
    ),
    "dashes": (
        "d4 Road\n1 - 3 wolves\n2 - A bear\n3 - 2 Elves\n4- Nothing",
        {"1": "3 wolves", "2": "A bear", "3": "2 Elves", "4": "Nothing"},
        {"2": "A bear"},
    ),
    "signed results": (
        "d4 Gifts\n1 +1 sword\n2 -3 curse\n3\t-4 axe\n(4) A cat",
        {"1": "+1 sword", "2": "-3 curse", "3": "-4 axe", "4": "A cat"},
        {"2": "-3 curse"},
    ),
    "a line for each cell": (
        "d6 Road\n1-2\nWolves\n\n3-6\n\n3 bears, all\nasleep",
        {"1-2": "Wolves", "3-6": "3 bears, all asleep"},
        {"2": "Wolves"},
    ),
    "out of order": (
        "d4 Road\n1 wolves\n3 elk\n2 bears\n4 foxes",
        {"1": "wolves", "3": "elk", "2": "bears", "4": "foxes"},
        {"3": "elk"},
    ),
    "no dice": (
        "11-36 Rain\n41-66 Sun",
        {"11-36": "Rain", "41-66": "Sun"},
        {"4 1": "Sun"},
    ),
    "wrapped": (
        WRAPPED,
        {
            "1": "A barrel that holds about 3 gallons of sour wine.",
            "2": "A drowned sailor with 2d6 silver coins.",
            "3": "A net of 4 fathoms.",
            "4": "A chest of 1,500 coins",
        },
        {"3": "A net of 4 fathoms."},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_rows_are_read_as_they_were_meant_and_roll_so(campaign, case):
    text, rows, rolls = CASES[case]
    report = bring(campaign, text) if case == "no dice" else bring_files(campaign, {"x.txt": text})
    [record] = everything(campaign)
    assert ranges_of(record) == rows and not said(report, "value")
    assert {
        faces: random_tables.roll_record(campaign, record.id, TypedDice.parse(faces)) for faces in rolls
    } == rolls


def test_a_second_table_and_a_footnote_are_not_part_of_the_last_row():
    first, second = parse("d2 Coin\n1 Heads\n2 Tails\n\nWeather\n1 Sun\n2 Rain\n\nRoll again at dusk.")
    assert [row["name"] for row in first.rows + second.rows] == ["Heads", "Tails", "Sun", "Rain"]
    assert (second.name, second.about) == ("Weather", "Roll again at dusk.\n")


END = st.integers(-200, 200)


@given(st.lists(END, min_size=2, max_size=8, unique=True), st.booleans(), st.booleans())
def test_ranges_read_back_as_they_were_written(numbers, open_below, open_above):
    ends = sorted(2 * number for number in numbers)[: len(numbers) // 2 * 2]
    if open_below:
        ends[0] = -ENDLESS
    elif open_above:
        ends[-1] = ENDLESS
    ranges = list(zip(ends[::2], ends[1::2], strict=True))
    assert read_ranges(write_ranges(ranges)) == ranges


@pytest.mark.parametrize(
    "text",
    [
        "Session 4\n\nWhat happened\n1. The party reached the mill.\n2. Odo lied.\n3. They fought 4 rats.\n\n"
        "Next time\nThe duke arrives.",
        "1. Buy dice\n2. Print maps\n3. Call Ann\n4. Bake",
        "1200-1250 The long war\n1251-1300 The peace",
        "2d6 goblins came at dawn\n1. We ran\n2. We hid",
        "Prep\nThe duke is back.\nHe is angry.\nHe has a plan.\nIt is bad.\nd2 Moods\n1 Cold\n2 Hot",
    ],
)
def test_a_numbered_list_is_a_note_unchanged(campaign, text):
    bring_files(campaign, {"x.txt": text})
    assert [(record.kind, record.body) for record in everything(campaign)] == [("note", text)]


@pytest.mark.parametrize(
    "content",
    [
        {"count": 1, "next": None, "results": [{"slug": "imp", "name": "Imp", "hit_points": 7}]},
        {"name": "Spells", "results": [{"name": "Bolt", "range": "60 feet"}]},
        {"name": "Bolt", "level": 1, "entries": ["A bolt flies."]},
        {"results": []},
    ],
)
def test_json_that_merely_has_results_is_refused(campaign, content):
    with pytest.raises(UserError, match="nor a Foundry roll table"):
        bring_files(campaign, {"x.json": json.dumps(content)})


def test_a_foundry_reference_without_a_name_shows_no_id(campaign):
    result = {"name": "A @UUID[Item.aaaaaaaaaaaaaaaa] in a box", "range": [1, 1]}
    bring_files(campaign, {"x.json": json.dumps({"name": "Shelf", "formula": "1d1", "results": [result]})})
    assert ranges_of(records.find(campaign, "Shelf")) == {"1": "A (unnamed item) in a box"}


@pytest.mark.parametrize(
    "text",
    ["Range,Name\n30,Sling\n80,Bow", "1,Odo,Miller\n2,Sela,Smith\n3,Hob,Guard", "Room,Name\n1,Hall\n2,Cell"],
)
def test_a_spreadsheet_that_merely_starts_with_numbers_is_no_table(campaign, text):
    bring_files(campaign, {"x.csv": text})
    assert "table" not in {record.kind for record in everything(campaign)}


def test_a_cell_may_list_its_rolls(campaign):
    bring_files(campaign, {"x.csv": 'Roll,Result\n2,Hostile\n"3,4,5",Wary\n6-12,Civil'})
    [record] = everything(campaign)
    assert list(ranges_of(record)) == ["2", "3-5", "6-12"] and read_table(record.fields).dice == "2d6"


@pytest.mark.parametrize(
    "cells",
    [
        ("2026-01-03", "2026-04-10", "1950-11-01"),
        ("2026-03-01", "2026-10-04", "1950-11-01"),
        ("3-Jan", "10-Apr", "Nov-50"),
        ("01.03.2026", "04.10.2026", "11/1/1950"),
        ("46025", "46122", "11-50"),
    ],
)
def test_ranges_that_became_dates_are_read_back(campaign, cells):
    rows = [["d100", "Result"], *zip((*cells, "51-00"), "ABCD", strict=True)]
    report = bring_files(campaign, {"x.xlsx": workbook(A=rows)})
    [record] = everything(campaign)
    assert list(ranges_of(record)) == ["1-3", "4-10", "11-50", "51-100"] and "into dates" in said(report)


def test_a_date_that_fits_no_range_is_named_as_the_cause(campaign):
    with pytest.raises(UserError, match="Row 3 starts with the date “2026-09-07”"):
        bring_files(campaign, {"x.csv": "d20,Result\n1,A\n2026-09-07,B\n20,C"})


@pytest.mark.parametrize(("name", "edge"), [("x.csv", ","), ("x.txt", "\t"), ("x.txt", " | ")])
def test_a_column_for_the_gm_is_a_secret_in_each_result(campaign, name, edge):
    rows = [
        ["2d6", "Rumour", "From", "GM notes"],
        ["2-7", "Gold", "", "A lie"],
        ["8-12", "Ghosts", "Odo", ""],
    ]
    bring_files(campaign, {name: "\n".join(map(edge.join, rows))})
    [record] = everything(campaign)
    assert ranges_of(record) == {"2-7": "Gold%%: A lie%%", "8-12": "Ghosts: Odo"}


BEASTS = "| 1-4 | Hare |\n| 5-6 | [[Adder\\|An adder]] |\n"


@pytest.mark.parametrize(
    "text",
    [
        f"| d6 | Beast |\n|---|---|\n{BEASTS}",
        f"# Roll 1d6\n\nRoll | Beast\n:-:|---\n{BEASTS}",
        "d6\n1-4 Hare\n5-6 [[Adder|An adder]]\n",
    ],
)
def test_a_note_that_is_said_to_be_a_table_gets_its_rows(campaign, text):
    bring_files(campaign, {"Beast table.md": f"{text}\nBy day only."}, kind="table")
    [record] = everything(campaign)
    assert ranges_of(record) == {"1-4": "Hare", "5-6": "[[Adder|An adder]]"}
    assert record.fields["dice"].endswith("d6") and "Hare" not in record.body and "By day" in record.body


def test_a_note_with_no_rows_is_not_made_an_empty_table(campaign):
    report = bring_files(campaign, {"x.md": "Only prose."}, kind="table")
    assert [record.kind for record in everything(campaign)] == ["note"] and "no table or list" in said(report)


def test_dice_roller_code_becomes_a_link_that_rolls_its_table(campaign):
    files = {
        "A road.md": "`dice: [[Heath^beasts]]` `dice: 2[[Heath#^names]]|Last` `dice: [[Heath#^gone]]`",
        "Heath.md": "Today: `dice: [[Heath#^beasts]]`\n\n| dice: 1d6 | Beast |\n|---|---|\n| 1-4 | Hare |\n"
        "| 5-6 | Adder |\n\n^beasts\n\n| First | Last |\n|-|-|\n| Odo | Reed |\n^names\n\n- Unused\n- List\n^other",
    }
    report = bring_files(campaign, files)
    assert {r.name for r in campaign.read.records(["table"])} == {"Heath: beasts", "Heath: names Last"}
    assert records.find(campaign, "Heath").body.startswith("Today: [[Heath: beasts#roll]]\n")
    road = records.find(campaign, "A road").body
    assert road.startswith("[[Heath: beasts#roll]] [[Heath: names Last#roll]], [[Heath: names Last#roll]]")
    assert random_tables.roll_inline(campaign, "[[Heath: beasts#roll]]") in ("Hare", "Adder")
    assert random_tables.roll_inline(campaign, "[[Heath: names Last#roll]]") == "Reed"
    assert "^gone]]` rolls on no table" in said(report)
    assert bring_files(campaign, files).count("unchanged") == 4
