import datetime

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.calendar import PHASES, Calendar, Date, Era, Leap, Month, calendar_of, presets
from pantheon_desktop.rules.calendar_checks import calendar_problem
from pantheon_desktop.rules.dates import age, falls_on, parse_date, read_date

GREGORIAN, ATTIC = presets()["gregorian"], presets()["attic"]
OWN = Calendar(
    "Own",
    (
        Month("Month 1", 30),
        Month("Midyear", 1, extra=True),
        Month("Overlithe", 0, 1, True),
        Month("St. Frost", 9),
    ),
    ("Sun", "Rain", "Wind"),
    Leap(3, (1,)),
    (Era("First Age", -3), Era("A.F.", 5)),
)


@pytest.mark.parametrize("calendar", [GREGORIAN, ATTIC, OWN], ids=lambda calendar: calendar.name)
def test_every_date_from_year_minus_8_to_8_has_the_next_number_and_comes_back(calendar):
    assert not calendar_problem(calendar)
    months = range(1, len(calendar.months) + 1)
    dates = [date for year in range(-8, 9) for month in months for date in calendar.days_of(year, month)]
    numbers = [calendar.number(date) for date in dates]
    assert numbers == list(range(numbers[0], numbers[0] + len(dates)))
    assert [calendar.date(number) for number in numbers] == dates
    assert [parse_date(calendar, calendar.show(date)) for date in dates] == dates
    weekdays = [day for date in dates if (day := calendar.weekday(date)) is not None]
    assert weekdays == [(weekdays[0] + at) % len(calendar.weekdays) for at in range(len(weekdays))]


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_pythons(day):
    date = Date(day.year, day.month, day.day)
    assert (GREGORIAN.number(date), GREGORIAN.weekday(date)) == (day.toordinal(), day.weekday())
    assert GREGORIAN.date(day.toordinal()) == date


@given(
    st.lists(st.tuples(st.integers(0, 40), st.integers(0, 30)), min_size=1, max_size=6),
    st.integers(1, 19),
    st.sets(st.integers(1, 19)),
    st.integers(-(10**9), 10**9),
)
def test_any_sound_calendar_gives_each_day_one_date(lengths, cycle, years, number):
    months = tuple(Month(f"M{at}", *length) for at, length in enumerate(lengths))
    calendar = Calendar("Any", months, leap=Leap(cycle, tuple(year for year in years if year <= cycle)))
    assume(not calendar_problem(calendar))
    date = calendar.date(number // 2)
    assert date.day and calendar.has(date) and calendar.number(date) == number // 2


@pytest.mark.parametrize(
    "text",
    ["1200-3-25", "1200-03-25", "25 March 1200", " 25th of MARCH, 1200", "March 25, 1200", "mar 25th 1200",
     "25/3/1200", "3/25/1200", "25.03.1200", "1200/03/25", "25-03-1200", "Saturday 25 March 1200", "25 March",
     "1200-03-25 00:00:00"],
)  # fmt: skip
def test_dates_as_people_write_them(text):
    assert parse_date(GREGORIAN, text, 1200) == Date(1200, 3, 25)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/4/1200", "3 April 1200 or 4 March 1200"),
        ("2023-2-29", "February has 28 days in 2023"),
        ("2023-13-1", "numbered 1 to 12"),
        ("5-13-1", "numbered 1 to 12"),
        ("2023-0-0", "numbered 1 to 12"),
        ("2023-1-0", "January has 31 days"),
        ("soon", "not a date"),
        ("9999999999", "billion"),
    ],
)
def test_a_bad_date_names_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_date(GREGORIAN, text)


@given(st.text("0123456789-/. −,marchof²٣", max_size=30))
def test_any_text_is_a_date_or_is_refused(text):
    date = read_date(GREGORIAN, text)
    assert date is None or GREGORIAN.has(date)


def test_eras_and_years_before_them():
    assert [OWN.show(Date(year)) for year in (-4, -3, 4, 5)] == [
        "1 before First Age", "1 First Age", "8 First Age", "1 A.F.",
    ]  # fmt: skip
    assert parse_date(OWN, "3") == Date(7)
    assert GREGORIAN.show(parse_date(GREGORIAN, "-44-3-15")) == "15 March −44"


def test_the_moon_keeps_to_the_sky():
    moon = GREGORIAN.moons[0]
    eclipse = datetime.date(2024, 4, 8).toordinal()
    assert PHASES[GREGORIAN.phase(moon, eclipse)] == "New moon"
    seen, day = [], eclipse
    for _ in range(8):
        seen.append(GREGORIAN.phase(moon, day := GREGORIAN.next_phase(moon, day)))
    assert seen == [1, 2, 3, 4, 5, 6, 7, 0] and day - eclipse in (29, 30)


def days_of(first, last, repeats, year, month):
    return [
        day.day for day in GREGORIAN.days_of(year, month) if falls_on(GREGORIAN, day, first, last, repeats)
    ]


def test_repeating_and_lasting_events():
    assert days_of(Date(1, 6, 21), None, "Every year", 4200, 6) == [21]
    assert days_of(Date(1, 6, 21), None, "Every year", 4200, 7) == []
    assert days_of(Date(1, 6, 21), Date(4199), "Every year", 4200, 6) == []
    assert days_of(Date(1, 6, 21), Date(4200), "Every year", 4200, 6) == [21]
    assert days_of(Date(4, 2, 29), None, "Every year", 5, 2) == [28]
    assert days_of(Date(4, 1, 31), None, "Every month", 5, 4) == [30]
    assert days_of(Date(2024, 1, 8), None, "Every week", 2024, 1) == [8, 15, 22, 29]
    assert days_of(Date(2024), None, "Each new moon", 2024, 4) == [8]
    assert days_of(Date(7, 1, 30), Date(7, 2, 2), None, 7, 2) == [1, 2]
    assert days_of(Date(7), None, None, 7, 1) == [1]


def test_ages():
    assert [age(Date(10, 6, 2), Date(30, 6, day)) for day in (1, 2)] == [19, 20]
    assert age(Date(-5), Date(5, 1, 1)) == 10


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"months": ()}, "at least one month"),
        ({"months": (Month("A", 3), Month("a", 3))}, "Two months"),
        ({"months": (Month("7", 3),)}, "begins with a letter"),
        ({"leap": Leap(4, (5,))}, "from 1 to 4"),
        ({"leap": Leap(4, (4,), 10)}, "divisible by 10"),
        ({"leap": Leap(0)}, "run from 1"),
    ],
)
def test_an_unsound_calendar_says_why(changes, cause):
    assert cause in calendar_problem(replace(OWN, **changes))


@pytest.mark.parametrize("stored", [None, 7, "lunar", {"name": "x"}, {"name": "x", "months": []}])
def test_a_damaged_calendar_reads_as_the_default(stored):
    assert calendar_of({"calendar": stored}) is GREGORIAN


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("March 14", Date(412, 3, 14)),
        ("mar 3rd", Date(412, 3, 3)),
        ("Tuesday, March the 3rd", Date(412, 3, 3)),
        ("March 14, 7", Date(7, 3, 14)),
        ("March 412", Date(412, 3)),
        ("March, year 14", Date(14, 3)),
    ],
)
def test_a_day_typed_after_its_month_is_a_day_of_this_year(typed, date):
    calendar = calendar_of({})
    assert parse_date(calendar, typed, 412) == date
    assert parse_date(calendar, calendar.show(date), 412) == date
    assert calendar.read("March 14") == Date(14, 3)  # as it was stored by earlier versions
    with pytest.raises(UserError, match="February has 29 days"):
        parse_date(calendar, "February 30", 412)


@pytest.mark.parametrize("number", [0, 32, 45, 99])
def test_a_short_number_that_is_no_day_is_not_taken_for_a_year_long_ago(number):
    with pytest.raises(UserError, match=f"“March 31”, or a year like “March, year {number}”"):
        parse_date(GREGORIAN, f"March {number}", 412)
    assert parse_date(GREGORIAN, f"March {number}", 44) == Date(number, 3)
    assert parse_date(GREGORIAN, GREGORIAN.show(Date(number, 3)), 412) == Date(number, 3)
