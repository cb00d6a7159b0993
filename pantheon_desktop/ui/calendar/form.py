"""Conversion between a calendar and the fields that its editor shows."""

from msgspec.structs import asdict, replace

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, int_field, rows_field, words_field
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.model.text import fold
from pantheon_desktop.model.values import parse_number
from pantheon_desktop.rules.calendar import Calendar, Date, Era, Leap, Month, Moon
from pantheon_desktop.rules.calendar_checks import calendar_problem
from pantheon_desktop.rules.dates import parse_date

WAS = "was"  # a month's number in the old calendar, which goes with its row


def _table(key: str, *columns: Field) -> Section:
    return Section("table", (Field(key, "table", columns=(Field("name", weight=4), *columns)),))


_MONTHS = _table(
    "months",
    Field("days", "number"),
    Field("leap_days", "number", "Leap days"),
    Field("extra", "flag", "Outside the week", weight=3),
)
_WEEK = Section("facts", (Field("weekdays", "words", hint="None"),))
_WEEK_START = Section(
    "facts",
    (
        Field("first_weekday", label="Year 1 begins on", hint="The first of them"),
        Field("weeks_restart", "flag", "So does every month"),
    ),
    "First weekday",
)
_LEAP = Section(
    "facts",
    (
        Field("cycle", "number", "In every so many years", hint="No leap years"),
        Field("years", "words", "These are leap years", hint="The last"),
        Field("unless", "number", "Unless divisible by"),
        Field("yet", "number", "Yet not by"),
    ),
    "Leap years",
    "half",
)
_ERAS = _table("eras", Field("begins", "number", "Begins in year", weight=4))
_MOONS = _table("moons", Field("period", label="Days", weight=3), Field("new_on", label="New on", weight=5))
SECTIONS = _MONTHS, _WEEK, _WEEK_START, _LEAP, _ERAS, _MOONS


def as_fields(calendar: Calendar, old: Calendar) -> Fields:
    """Return the editor's fields for a calendar that is to replace `old`.

    Its months stand for the old ones of the same name, or else of the same place.
    """
    names = [month.name for month in old.months]
    alike = any(month.name in names for month in calendar.months)
    months = [
        {key: value for key, value in asdict(month).items() if value or key == "days"}
        | {WAS: (names.index(month.name) + 1 if month.name in names else 0) if alike else at}
        for at, month in enumerate(calendar.months, 1)
    ]
    leap = {key: value or None for key, value in asdict(calendar.leap).items()} if calendar.leap.years else {}
    return leap | {
        "months": months,
        "weekdays": list(calendar.weekdays) or None,
        "first_weekday": calendar.weekdays[calendar.first_weekday] if calendar.first_weekday else None,
        "weeks_restart": calendar.weeks_restart or None,
        "years": [*map(str, calendar.leap.years)] or None,
        "eras": [*map(asdict, calendar.eras)],
        "moons": [
            {"name": moon.name, "period": str(moon.period), "new_on": calendar.show(moon.new_on)}
            for moon in calendar.moons
        ],
    }


def _moon(calendar: Calendar, fields: Fields) -> Moon:
    name = str(fields.get("name", "Moon"))
    try:
        period = float(str(fields.get("period", 28)).replace(",", "."))
    except ValueError as error:
        raise UserError(f"{name} needs its days between new moons as a number, such as 29.5.") from error
    try:
        return Moon(name, period, parse_date(calendar, fields["new_on"]) if "new_on" in fields else Date(1))
    except UserError as error:
        raise UserError(f"{name} needs the date of one new moon, or none. {error}") from error


def _first_weekday(fields: Fields) -> int:
    name, weekdays = str(fields.get("first_weekday") or ""), [*map(fold, words_field(fields, "weekdays"))]
    if not name or not weekdays:
        return 0
    if fold(name) not in weekdays:
        raise UserError(f"Year 1 cannot begin on “{name}”, which is not one of the weekdays.")
    return weekdays.index(fold(name))


def moonless(fields: Fields) -> Calendar:
    """Return the calendar that the fields describe, without its moons. Raise UserError if it is unsound."""
    months = tuple(
        Month(
            str(own.get("name", "")),
            int_field(own, "days", 30),
            int_field(own, "leap_days"),
            own.get("extra") is True,
        )
        for own in rows_field(fields, "months")
    )
    leap = Leap()
    if cycle := int_field(fields, "cycle"):
        years = tuple(sorted(parse_number(year, "A leap year") for year in words_field(fields, "years")))
        leap = Leap(cycle, years or (cycle,), int_field(fields, "unless"), int_field(fields, "yet"))
    eras = (Era(str(own.get("name", "")), int_field(own, "begins", 1)) for own in rows_field(fields, "eras"))
    in_order = tuple(sorted(eras, key=lambda era: era.begins))
    calendar = Calendar("", months, tuple(words_field(fields, "weekdays")), leap, in_order)
    restart = fields.get("weeks_restart") is True
    calendar = replace(calendar, first_weekday=_first_weekday(fields), weeks_restart=restart)
    if problem := calendar_problem(calendar):
        raise UserError(problem)
    return calendar


def from_fields(fields: Fields) -> Calendar:
    calendar = moonless(fields)
    return replace(calendar, moons=tuple(_moon(calendar, own) for own in rows_field(fields, "moons")))


def months_since(before: Fields, now: Fields) -> dict[int, int]:
    """Return each month's new number by its old one, after one edit.

    An edit moves, adds or removes a row, or else changes one in place.
    """
    old, new = ([own.get("name") for own in rows_field(fields, "months")] for fields in (before, now))
    in_place = {at: at for at in range(1, len(old) + 1)} if len(old) == len(new) else {}
    return in_place | {at: new.index(name) + 1 for at, name in enumerate(old, 1) if name in new}
