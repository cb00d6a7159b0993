"""Kanka's calendars."""

import json
import random

import pytest

from pantheon_desktop.rules.calendar import Date
from tests.exchange.kanka.exports import entity
from tests.exchange.sources import bring, everything, said, write, zipped

MONTHS = [
    {"name": "Ebb", "length": 30, "type": "standard"},
    {"name": "Slack", "length": 2, "type": "intercalary"},
    {"name": "Flood", "length": 31, "type": "standard"},
]
TIDES = {
    "months": json.dumps(MONTHS),
    "weekdays": json.dumps(["Oar", "Sail", "Keel", "Mast", "Helm"]),
    "moons": json.dumps([{"id": 1, "name": "Pearl", "fullmoon": 20, "offset": 3}]),
    "seasons": json.dumps([{"name": "Storms", "month": 1, "day": 1}]),
    "date": "9-3-4",
    "start_offset": 2,
    "has_leap_year": 1,
    "leap_year_amount": 2,
    "leap_year_month": 1,
    "leap_year_offset": 4,
    "leap_year_start": 3,
}
DAY = {"calendar_id": 101, "day": 5, "month": 3, "year": 2, "visibility_id": 1}
YEARLY = DAY | {"type_id": 4, "is_recurring": 1, "recurring_periodicity": "year"}


def bring_calendar(campaign, private=False, **changes):
    files = {
        **entity("calendars", 1, "Tides", private=private, own=TIDES | changes),
        **entity("characters", 2, "Mara", reminders=[DAY | {"type_id": 2}]),
        **entity("events", 3, "Regatta", reminders=[YEARLY]),
        **entity("events", 4, "Fair", reminders=[YEARLY | {"recurring_until": 5}]),
    }
    return bring(campaign, write(campaign.path.parent, {"coast.zip": zipped(files)}) / "coast.zip")


def fields(campaign, name):
    return next(record.fields for record in everything(campaign) if record.name == name)


@pytest.mark.parametrize("first_year", [0, 1])
def test_weekdays_and_full_moons_fall_as_when_counted_from_kankas_first_day(campaign, first_year):
    report = bring_calendar(campaign, skip_year_zero=first_year)
    calendar, days, in_weeks = campaign.calendar, 0, 2
    assert campaign.today == Date(9, 3, 4) and "Its seasons are not brought along." in said(report)
    for year in range(first_year, 12):
        for month, length in enumerate((32 if year in (3, 7, 11) else 30, 2, 31), 1):
            assert calendar.lengths(year)[month - 1] == length
            for day in range(1, length + 1):
                date = Date(year, month, day)
                assert calendar.weekday(date) == (None if month == 2 else in_weeks % 5)
                assert (calendar.phase(calendar.moons[0], calendar.number(date)) == 4) == (days % 20 == 3)
                days, in_weeks = days + 1, in_weeks + (month != 2)


def test_reminders_become_dates_and_a_rule_that_ours_lack_is_kept_in_words(campaign):
    bring_calendar(campaign)
    assert fields(campaign, "Mara")["born"] == "5 Flood 2"
    assert fields(campaign, "Regatta") == {"date": "5 Flood 2", "repeats": "Every year"}
    fair = fields(campaign, "Fair")
    assert "repeats" not in fair and "Every year until 5" in fair.values()
    assert {line.outcome for line in bring_calendar(campaign).lines} == {"unchanged"}
    campaign.undo()
    assert campaign.calendar.name != "Tides"


@pytest.mark.parametrize("changes", [{"private": True}, {"date": None}, {"moons": "[{"}])
def test_a_private_or_broken_calendar_stays_a_note(campaign, changes):
    assert "Tides arrives only as a note" in said(bring_calendar(campaign, **changes))
    assert campaign.calendar.name != "Tides"


def test_any_value_in_any_part_of_a_calendar_leaves_the_other_records_whole(campaign):
    dice = random.Random(1)
    odd = [
        None,
        -1,
        0,
        10**12,
        0.5,
        "",
        "x",
        "[]",
        "[1]",
        "{}",
        [],
        "0-0-0",
        "-5-99-1",
        json.dumps([""] * 500),
    ]
    odd.append(json.dumps([{"name": "", "length": 1, "fullmoon": 1e300, "offset": -1e300}]))
    for _ in range(60):
        bring_calendar(campaign, **{key: dice.choice(odd) for key in dice.sample([*TIDES, "reset"], 2)})
        assert {"Mara", "Regatta"} <= {record.name for record in everything(campaign)}
        campaign.undo()


@pytest.mark.parametrize(
    ("typed", "reminder", "date"),
    [
        ("03/01/0002", {"day": 3, "month": 1}, "3 Ebb 2"),
        ("03/01/0002", {"day": 1, "month": 3}, "1 Flood 2"),
        ("", {}, "5 Flood 2"),
        ("03/01/0002", {}, None),
        ("", {"visibility_id": 2}, None),
    ],
)
def test_an_events_reminder_settles_its_date(campaign, typed, reminder, date):
    numbered = [month | {"name": f"0{at} - {month['name']}"} for at, month in enumerate(MONTHS, 1)]
    files = entity("calendars", 1, "Tides", own=TIDES | {"months": json.dumps(numbered)})
    files |= entity("events", 2, "Wreck", own={"date": typed}, reminders=[DAY | reminder])
    bring(campaign, write(campaign.path.parent, {"coast.zip": zipped(files)}) / "coast.zip")
    (wreck,) = (record for record in everything(campaign) if record.kind == "event")
    assert (wreck.fields.get("date"), "Dates" in wreck.body) == (date, date is None)
