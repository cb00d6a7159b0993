import random

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules import timing
from pantheon_desktop.rules.calendar import TIMES
from pantheon_desktop.ui.calendar.timing_label import TimingLabel


def verdict(gm):
    return next((label.text() for label in gm.page.findChildren(TimingLabel) if label.isVisible()), "")


def test_the_lair_says_whether_it_holds_on_its_page_and_in_its_scene(gm):
    gm.sample("ionian-boar").open("The Boar's Lair")
    assert verdict(gm) == "Not now. Next at nightfall today."
    gm.command("until_night")
    assert verdict(gm) == "Holds now, until dawn tomorrow."
    gm.open("4 The lair and home")
    gm.command("run_adventure")
    lines = [label.text() for label in gm.page.findChildren(QLabel) if label.isVisible()]
    assert any("Its mouth can be seen" in line and "Holds now" in line for line in lines)


def test_a_condition_is_given_from_the_more_menu_and_takes_no_room_before(gm):
    gm.sample("ionian-boar").open("The Moonpool")
    assert not verdict(gm)
    gm.choose(gm.find("More", gm.page), "Depend on the hour")
    gm.dialog.moon.setCurrentText("Full moon")
    gm.click("Save", gm.dialog)
    assert verdict(gm).startswith("Not now. Next at dawn on ")
    gm.command("undo")
    assert not verdict(gm)


def test_the_sheet_offers_what_the_rules_know():
    fields = load_sheet("place").fields
    assert fields[timing.TIME_FIELD].choices == tuple(timing.HOURS)
    assert fields[timing.MOON_FIELD].choices == tuple(timing.MOONS)


def test_a_condition_changes_exactly_when_it_says_that_it_will(boar):
    dice = random.Random(3)
    for _ in range(60):
        fields = {"holds_at": dice.choice([*timing.HOURS]), "holds_moon": dice.choice([None, *timing.MOONS])}
        day, time = boar.day + dice.randrange(400), dice.choice(TIMES)
        now = timing.timing(fields, boar.calendar, day, time)
        before = divmod(now.day * 4 + TIMES.index(now.time) - 1, 4)
        assert timing.timing(fields, boar.calendar, now.day, now.time).holds != now.holds
        assert timing.timing(fields, boar.calendar, before[0], TIMES[before[1]]).holds == now.holds


def test_any_moon_can_be_the_one_that_counts(gm):
    calendar = gm.sample("ionian-boar").campaign.calendar
    first = calendar.moons[0]
    second = replace(first, name="Hound", period=first.period * 2)
    calendar = replace(calendar, moons=(first, second))
    full = {"holds_moon": "Full moon"}
    for which, moon in (({}, first), ({"holds_which_moon": "hound"}, second)):
        days = [day for day in range(120) if timing.timing(full | which, calendar, day, "Day").holds]
        assert days == [day for day in range(120) if calendar.phase(moon, day) == 4]
    assert not timing.timing(full | {"holds_which_moon": "Gone"}, calendar, days[0], "Day").holds


def test_a_creature_sheet_of_the_gms_own_can_depend_on_the_hour():
    assert timing.TIME_FIELD in load_sheet("bare-creature").fields
