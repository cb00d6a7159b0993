import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.world import clock, events
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.rules.calendar import PHASES, Date, Era, Month, presets
from tests.helpers import add, change, fields_of


def titles(found):
    return [one.title for one in found]


def test_time_runs_forward_through_the_day_and_the_moon(campaign):
    assert (campaign.today, campaign.time_of_day) == (Date(1, 1, 1), "Day")
    seen = []
    for time in ("Dusk", "Night", "Dawn", "Dawn"):
        clock.wait_until(campaign, time)
        seen.append((campaign.today.day, campaign.time_of_day))
    assert seen == [(1, "Dusk"), (1, "Night"), (2, "Dawn"), (3, "Dawn")]
    clock.go_to(campaign, campaign.calendar.day_of("2024-4-6"))
    clock.wait_for_the_moon(campaign)
    assert (campaign.today, campaign.time_of_day) == (Date(2024, 4, 8), "Night")
    assert PHASES[campaign.calendar.phase(campaign.calendar.moons[0], campaign.day)] == "New moon"


def test_a_campaign_that_only_counted_days_keeps_its_day(campaign):
    with campaign.edit("As format 1 has it") as edit:
        edit.set(SETTINGS_ID, {"day": 34})
    assert (campaign.day, campaign.today) == (34, Date(1, 2, 3))


def test_a_typed_date_is_stored_as_it_reads(campaign):
    assert records.parse_field(campaign, Field("born", "date"), "mar 3rd, 412") == "3 March 412"


def test_editing_the_calendar_keeps_each_date_or_names_it(campaign):
    for name, date in (("Feast", "3 March 412"), ("Storm", "31 May 412"), ("Founding", "90")):
        add(campaign, "event", name, date=date)
    change(campaign, add(campaign, "character", "Old", born="1 April 380"), trashed=True)
    clock.go_to(campaign, campaign.calendar.day_of("412-5-31"))
    old = campaign.calendar
    months = [Month("Yule", 5), *old.months]
    months[3], months[5] = Month("Windmonth", 31), Month("May", 30)
    new = replace(old, months=tuple(months), eras=(Era("AF", 101),), moons=())
    result = clock.set_calendar(campaign, new, {at: at + 1 for at in range(1, 13)})
    assert result.stranded == ["Storm (31 May 412)"]
    assert [fields_of(campaign, name)["date"] for name in ("Feast", "Founding")] == [
        "3 Windmonth 312 AF",
        "11 before AF",
    ]
    assert campaign.record(campaign.read.trash()[0].id).fields["born"] == "1 April 280 AF"
    assert campaign.today == Date(412, 6, 1)
    assert titles(events.dated_events(campaign)) == ["Founding", "Feast", "Storm"]
    campaign.undo()
    assert (campaign.calendar, fields_of(campaign, "Feast")["date"]) == (old, "3 March 412")


def test_a_date_left_behind_by_one_calendar_is_not_misread_by_the_next(campaign):
    add(campaign, "event", "Leap", date="29 February 412")
    old = campaign.calendar
    clock.set_calendar(campaign, replace(old, leap=presets()["attic"].leap, eras=(Era("AF", 101),)), {2: 2})
    assert events.dated_events(campaign)[0].first is None


def test_an_unsound_calendar_changes_nothing(campaign):
    with pytest.raises(UserError, match="at least one month"):
        clock.set_calendar(campaign, replace(campaign.calendar, months=()), {})
    assert campaign.calendar is presets()["gregorian"]


def test_a_yearly_festival_and_a_birthday_fall_in_year_4200(campaign):
    add(campaign, "event", "Festival", date="21 June 1", repeats="Every year")
    add(campaign, "event", "Siege", date="30 May 4200", until="2 June 4200")
    add(campaign, "character", "Hero", player="Yes", born="2 June 4180")
    days = events.in_month(campaign, events.dated_events(campaign), 4200, 6)
    assert {day.day: titles(own) for day, own in days.items() if own} == {
        1: ["Siege"], 2: ["Hero turns 20", "Siege"], 21: ["Festival"],
    }  # fmt: skip


def test_the_timeline_filters_by_nation_character_and_tag(campaign):
    ion, hero = add(campaign, "nation", "Ion"), add(campaign, "character", "Hero", born="5", died="9")
    port = add(campaign, "place", "Port", nation=ion.id)
    quay = change(campaign, add(campaign, "place", "Quay"), parent=port.id)
    add(campaign, "event", "Brawl", date="7", place=quay.id, involves=[{"who": hero.id}])
    change(campaign, add(campaign, "event", "War", "Against [[Ion]].", date="3"), tags=("Wars",))
    everything = events.dated_events(campaign)
    assert titles(events.filter_events(campaign, everything, ion.id, "")) == ["War", "Brawl"]
    assert titles(events.filter_events(campaign, everything, hero.id, "")) == [
        "Hero is born",
        "Brawl",
        "Hero dies",
    ]
    assert titles(events.filter_events(campaign, everything, None, "wars")) == ["War"]


@pytest.mark.parametrize(
    ("life", "told"),
    [
        ({"born": "2 January 400"}, "11 years old"),
        ({"born": "400"}, "About 12 years old"),
        ({"born": "1 May 300", "died": "1 May 350"}, "Died aged 50"),
        ({"born": "500"}, "Not born yet"),
        ({"born": "long ago"}, ""),
    ],
)
def test_ages_follow_the_date(campaign, life, told):
    clock.go_to(campaign, campaign.calendar.day_of("412"))
    assert events.age_of(campaign, add(campaign, "character", "Someone", **life)) == told
