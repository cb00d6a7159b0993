"""Calendars from Calendarium and Fantasy Calendar, and the dates in notes."""

from random import Random

import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.world import clock
from pantheon_desktop.campaign.world.events import dated_events, in_month
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.calendar import Date, Leap
from pantheon_desktop.ui.calendar import form
from tests.exchange.calendars.files import (
    FULL_CALENDARIUM,
    FULL_FANTASY,
    IN_VAULT,
    MONTHS,
    calendarium,
    dated,
    era,
    fantasy,
    month,
    ruled,
)
from tests.exchange.players import players_get, share_everything, share_one_by_one
from tests.exchange.sources import bring, bring_files, everything, said, write, zipped
from tests.helpers import add


def fields(campaign, name):
    return {key: value for key, value in records.find(campaign, name).fields.items() if key != "folder"}


def note(**values):
    lines = (f"{key.replace('_', '-')}: {value}\n" for key, value in values.items())
    return f"---\n{''.join(lines)}---\nWords."


@pytest.mark.parametrize("text", [FULL_CALENDARIUM, FULL_FANTASY])
def test_a_calendar_is_one_undo_step_and_a_second_import_changes_nothing(campaign, text):
    before = campaign.settings_record
    bring_files(campaign, {"c.json": text})
    assert campaign.calendar.show(campaign.today) == "5 Reap 113 Dawn Age"
    assert {m.name: (m.days, m.leap_days, m.extra) for m in campaign.calendar.months}["Gift"] == (0, 1, True)
    assert fields(campaign, "Fair") == {"date": "3 Thaw 99 before Dawn Age", "repeats": "Every year"}
    position = campaign.journal.position()
    assert not said(bring_files(campaign, {"c.json": text}), "kept")
    assert campaign.journal.position() == position
    campaign.undo()
    assert campaign.settings_record == before and not everything(campaign)


@pytest.mark.parametrize("seed", range(12))
def test_weekdays_and_moons_agree_with_counting_the_days_one_by_one(campaign, seed):
    random = Random(seed)
    months = [
        month(name, random.randint(5, 9), random.choice(["month"] * 3 + ["intercalary"])) for name in "ABC"
    ]
    months.append(month("D", 6))
    first, overflow, has_zero = random.randint(1, 4), random.random() < 0.7, random.random() < 0.5
    step, offset, period, shift = (
        random.randint(2, 5),
        random.randint(0, 3),
        random.choice([8, 12]),
        random.randint(0, 9),
    )
    leap = {"name": "L", "timespan": 3, "interval": str(step), "offset": offset}
    year_data = {"timespans": months, "first_day": first, "overflow": overflow, "leap_days": [leap]}
    moons = [{"name": "M", "cycle": period, "shift": shift}]
    text = fantasy([], (9, 3, 2), year_data, moons=moons, settings={"year_zero_exists": has_zero})
    bring_files(campaign, {"c.json": text})
    calendar, epoch, weekday = campaign.calendar, 0, first - 1
    for year in range(0 if has_zero else 1, 14):
        for at, own in enumerate(months, 1):
            weekday = weekday if overflow else 0
            for day in range(1, own["length"] + 1 + (at == 4 and (year - offset) % step == 0)):
                date, in_week = Date(year, at, day), own["type"] == "month"
                assert calendar.weekday(date) == (weekday % 4 if in_week else None)
                is_new = calendar.phase(calendar.moons[0], calendar.number(date)) == 0
                assert is_new == ((epoch - shift) % period == 0)
                epoch, weekday = epoch + 1, weekday + in_week


@pytest.mark.parametrize(("year", "weekday", "new_moon"), [(1, "Net", 4), (3, "Oar", 8), (-2, "Oar", 8)])
def test_calendariums_weekday_and_moon_are_those_of_today(campaign, year, weekday, new_moon):
    """It counts 63 days to a year, back from year 0 as well as on from year 1."""
    moons = [{"name": "Pearl", "cycle": 10, "offset": 3}]
    bring_files(campaign, {"c.json": calendarium(today=(year, 0, 1), firstWeekDay=2, moons=moons)})
    calendar = campaign.calendar
    assert calendar.weekdays[calendar.weekday(campaign.today)] == weekday
    assert calendar.phase(calendar.moons[0], calendar.number(Date(year, 1, new_moon))) == 0


def test_the_editor_keeps_how_the_weeks_begin(campaign):
    bring_files(campaign, {"c.json": calendarium(name="Tides", firstWeekDay=2)})
    for calendar in (campaign.calendar, replace(campaign.calendar, weeks_restart=True)):
        assert form.from_fields(form.as_fields(calendar, calendar)) == replace(calendar, name="")


def test_both_programs_gregorian_rule_is_ours(campaign):
    rule = [{"interval": 400}, {"interval": 100, "exclusive": True}, {"interval": 4}]
    leap_days = [{"timespan": 0, "interval": rule, "offset": 0}]
    for text in (calendarium(leapDays=leap_days), FULL_FANTASY):
        bring_files(campaign, {"c.json": text})
        assert campaign.calendar.leap == Leap(4, (4,), 100, 400)
        campaign.undo()


def test_what_cannot_be_said_is_named(campaign):
    leap_days = [
        {"name": "Gift", "timespan": 0, "interval": "4"},
        {"name": "Rare", "timespan": 2, "interval": "7"},
        {"name": "Hush", "timespan": 3, "interval": "1", "intercalary": True, "day": 4},
    ]
    events = [ruled("Market", ("Weekday", "Net"), ("Month", "2")), ruled("Lost", ("Date", 7, 2, 23))]
    moons = [{"name": "Dart", "cycle": 2}, {"name": "Odd", "custom_phase": True}]
    text = fantasy(events, year_data={"leap_days": leap_days}, moons=moons, eras=[era("Long Peace", 50)])
    report = said(bring_files(campaign, {"c.json": text}), "calendar")
    assert all(word in report for word in ("Rare", "Hush", "Dart", "Odd", "Market", "Lost", "Long Peace"))
    assert fields(campaign, "Lost") == {"date_as_written": "23 Reap 7"}
    assert fields(campaign, "Market") == {"date_as_written": "conditions on weekday and month"}
    assert not campaign.calendar.eras and fields(campaign, "Long Peace") == {"date": "1 Thaw 50"}


def test_events_fall_on_their_days(campaign):
    events = [
        ruled("Siege", ("Date", "212", "0", "21"), data={"has_duration": True, "duration": 3}),
        ruled("Wash", ("Weekday", "Net")),
        ruled("Rent", ("Day", "2")),
        ruled("Games", ("Month", "1"), ("Day", "2")),
    ]
    leap_days = [{"name": "Gift", "timespan": 1, "interval": "4"}]
    bring_files(campaign, {"c.json": fantasy(events, year_data={"leap_days": leap_days})})

    def days(name, year):
        months = (in_month(campaign, dated_events(campaign), year, at) for at in range(1, 6))
        return [day for own in months for day, found in own.items() if name in [one.title for one in found]]

    assert [*map(campaign.calendar.show, days("Siege", 212))] == ["21 Thaw 212", "Feast 212", "Gift 212"]
    assert {campaign.calendar.weekday(day) for day in days("Wash", 212)} == {2}
    assert [day.day for day in days("Rent", 212)] == [2, 2, 2]
    assert (days("Games", 212), days("Games", 213)) == ([Date(212, 3, 1)], [])


def test_a_campaign_with_dates_keeps_its_calendar_until_told_to_replace_it(campaign):
    add(campaign, "event", "Crowning", date="3 March 412")
    before, files = campaign.settings_record, {"c.json": calendarium([dated("Raid", 212, 0, 4)])}
    report = bring_files(campaign, files)
    assert report.differs and "no day for Crowning (3 March 412)" in said(report, "kept")
    assert campaign.settings_record == before and fields(campaign, "Raid") == {
        "date_as_written": "4 Thaw 212"
    }
    assert "Crowning" in said(bring_files(campaign, files, on_clash="replace"), "calendar")
    assert (fields(campaign, "Crowning")["date"], fields(campaign, "Raid")) == (
        "3 March 412",
        {"date": "4 Thaw 212"},
    )


def test_a_second_import_does_not_turn_today_back(campaign):
    bring_files(campaign, {"c.json": calendarium()})
    clock.go_to(campaign, day := campaign.day + 9)
    report = bring_files(campaign, {"c.json": calendarium([dated("Raid", 212, 3, 4)])})
    assert campaign.day == day and "keeps its own date" in said(report, "kept")
    assert fields(campaign, "Raid") == {"date": "4 Frost 212"}


@pytest.mark.parametrize("share", [share_everything, share_one_by_one])
def test_what_is_hidden_stays_hidden(campaign, share):
    on = ("Date", 7, 0, 1)
    events = [
        ruled("Open", on, text="<p>Bunting</p>"),
        ruled("One", on, text="<p>MARKER</p>", settings={"hide": True}),
        ruled("Two", on, text="<h1>MARKER</h1>", settings={"hide_full": True}),
        ruled("Three", on, text="MARKER", event_category_id="dark-plots"),
    ]
    eras = [era("Four", 5, restart=True) | {"description": "MARKER"}]
    moons = [{"name": "MARKER", "cycle": 9, "hidden": True}]
    other = calendarium([dated("Five", 1, 0, 1, category="s", description="MARKER")], name="Other")
    text = fantasy(events, moons=moons, eras=eras, settings={"hide_eras": True})
    plot = note(tags="[npc, secret]", fc_date="7-1-1")
    bring_files(campaign, {"a.json": text, "b.json": other, "Six.md": plot})
    share(campaign)
    got = players_get(campaign)
    assert "Bunting" in got and "MARKER" not in got and "MARKER" not in str(campaign.settings_record)
    if share is share_everything:
        assert [
            record.name for record in everything(campaign) if record.shared and record.kind == "event"
        ] == ["Open"]


@pytest.mark.parametrize("top", [None, "", "World/"])
def test_a_vaults_calendar_is_offered_with_it_and_no_other_hidden_file_is_read(campaign, tmp_path, top):
    files = {
        IN_VAULT: calendarium(),
        ".obsidian/plugins/x/data.json": "{",
        ".obsidian/a.md": "",
        f".trash/{IN_VAULT}": "{",
    }
    files["Notes/Raid.md"] = note(fc_date="212-3-4")
    packed = {"v.zip": zipped({f"{top}{name}": text for name, text in files.items()})}
    source = write(tmp_path / "v", files) if top is None else write(tmp_path, packed) / "v.zip"
    bring(campaign, source, kinds={"Calendar: Tides": "-"})
    assert campaign.calendar.name == "Gregorian" and "date" not in fields(campaign, "Raid")
    assert not said(bring(campaign, source), "skipped")
    assert [(r.name, r.fields["date"]) for r in everything(campaign)] == [("Raid", "4 Reap 212")]


@pytest.mark.parametrize(
    ("values", "wanted"),
    [
        ({"fc_date": "212-Rea-4", "fc_end": "212-04-01"}, {"date": "4 Reap 212", "until": "1 Frost 212"}),
        ({"fc_date": "-3-1-2-07"}, {"date": "2 Thaw −3"}),
        ({"fc_date": "212-Feast"}, {"date": "Feast 212"}),
        ({"fc_date": "0496-03-06", "fc_end": "0496-03-06"}, {"date": "6 Reap 496"}),
        ({"fc_date": 212}, {"date": "212"}),
        ({"fc_date": "{month: Frost, day: 2}"}, {"date": "2 Frost 1", "repeats": "Every year"}),
        ({"fc_date": "'*-*-5'"}, {"date": "5 Thaw 1", "repeats": "Every month"}),
        ({"fc_date": "212-9-1"}, {"fc_date": "212-9-1"}),
        ({"date": "2024-01-02", "fc_date": "7-1-1"}, {"date": "1 Thaw 7", "other_date": "2024-01-02"}),
        (
            {"startdate": "03 Thaw -0285  PR", "enddate": "4 Reap 2 PR"},
            {"date": "3 Thaw −285", "until": "4 Reap 2"},
        ),
        ({"startdate": "Frost 12 PR"}, {"date": "Frost, year 12"}),
        ({"startdate": "3 Thaw", "year": -62}, {"date": "3 Thaw −62", "year": -62}),
        ({"startdate": "3 Sunfall 210"}, {"date": "210", "startdate": "3 Sunfall 210"}),
        ({"startdate": "3 Thaw"}, {"startdate": "3 Thaw"}),
        ({"startdate": "3 Thaw 9", "enddate": "Reap 4"}, {"date": "3 Thaw 9", "until": "4 Reap 9"}),
        ({"startdate": "3 Thaw 9 BR"}, {"startdate": "3 Thaw 9 BR"}),
        (
            {"startdate": "3 Thaw 9 OR", "enddate": "3 Thaw 9 NR"},
            {"startdate": "3 Thaw 9 OR", "enddate": "3 Thaw 9 NR"},
        ),
    ],
)
def test_dates_in_front_matter(campaign, values, wanted):
    report = bring_files(campaign, {IN_VAULT: calendarium(), "Events/Raid.md": note(**values)})
    assert fields(campaign, "Raid") == wanted
    assert bool(said(report, "value")) == bool({"startdate", "fc_date"} & wanted.keys())


def test_a_dated_note_of_another_kind_gets_an_event(campaign):
    files = {IN_VAULT: calendarium(), "Session 3.md": note(fc_date="212-1-4", fc_display_name="The ford")}
    for _ in range(2):
        bring_files(campaign, files)
    assert len(everything(campaign)) == 2
    who = records.find(campaign, "Session 3").id
    assert fields(campaign, "The ford") == {"date": "4 Thaw 212", "involves": [{"who": who}]}


def test_events_that_came_before_their_calendar_get_their_dates_from_it(campaign, tmp_path):
    files = {"Events/Raid.md": note(startdate="3 Reap 212 PR", enddate="5 Reap 212 PR")}
    bring_files(campaign, files)
    assert fields(campaign, "Raid")["date"] == "212"
    bring(campaign, write(tmp_path, {"c.json": calendarium()}) / "c.json")
    assert [fields(campaign, "Raid")[key] for key in ("date", "until")] == ["3 Reap 212", "5 Reap 212"]
    assert not said(bring_files(campaign, files), "kept")


@pytest.mark.parametrize(
    ("months", "why"),
    [([month("Thaw", "many")], "whole number for “length”"), ([*MONTHS, month("Long", 900)], "Long")],
)
def test_an_unsound_calendar_is_refused(campaign, months, why):
    with pytest.raises(UserError, match=why):
        bring_files(campaign, {"c.json": calendarium(months=months)})
