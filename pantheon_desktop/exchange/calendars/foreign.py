"""A calendar as another program describes it. Months count from 0 here, and days from 1."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import lcm

from msgspec import Struct

from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.calendar import LAST_YEAR, Leap
from pantheon_desktop.rules.calendar_checks import LONGEST_CYCLE, MOST_MONTHS

ALWAYS, NEVER = Leap(1, (1,)), Leap()
_MOST_INTERVALS, _MOST_LEAP_YEARS = 20, 500  # in one rule


class ForeignDate(Struct, frozen=True):
    """A date. With no year it comes every year, and with no month either, every month."""

    year: int | None
    month: int | None
    day: int


class ForeignMonth(Struct, frozen=True):
    """A month, and the years that have it."""

    name: str
    days: int
    outside_week: bool
    years: Leap | None  # None if the rule is beyond a `Leap`


class LeapDay(Struct, frozen=True):
    """A day that some years add to a month."""

    name: str
    month: int
    years: Leap | None
    outside_week: bool
    after: int | None = None  # this day of the month, or else its last
    numbered: bool = True


class ForeignMoon(Struct, frozen=True):
    """A moon, and the days from one of its new moons to the calendar's today."""

    name: str
    period: float
    age: float


class ForeignEvent(Struct):
    """An event. A rule of repetition that ours lack is put into words."""

    key: str
    name: str
    text: str = ""
    is_html: bool = False
    category: str = ""
    hidden: bool = False
    first: ForeignDate | None = None
    last: ForeignDate | None = None
    days: int = 1
    repeats: str = ""
    weekday: int | None = None  # of a weekly event
    unread_rule: str = ""


class ForeignCalendar(Struct):
    """All that is read of one calendar."""

    name: str
    months: list[ForeignMonth]
    leap_days: list[LeapDay]
    weekdays: list[str]
    weeks_restart: bool
    today: ForeignDate
    new_years_weekday: int = 0  # of this year's first day that is in a week
    moons: list[ForeignMoon] = []
    eras: list[tuple[str, int]] = []  # those that count years anew, with the year that each calls 1
    periods: list[ForeignEvent] = []  # the other eras
    events: list[ForeignEvent] = []
    remarks: list[str] = []  # what is not brought along


def whole(values: JsonObject, key: str, default: int | None = None) -> int:
    """Read a whole number. Raise UserError if it is something else, or is missing and has no default."""
    number = values.number(key)
    if values.values.get(key) in (None, "") and default is not None:
        return default
    if number is None or not number.is_integer() or abs(number) > LAST_YEAR:
        raise UserError(f"Its calendar needs a whole number for “{key}”, not “{values.text(key)[:40]}”.")
    return int(number)


def limited(items: list[JsonObject], what: str) -> list[JsonObject]:
    if len(items) > MOST_MONTHS:
        raise UserError(f"A calendar has at most {MOST_MONTHS} {what}.")
    return items


def has_year(rule: Leap | None, year: int) -> bool:
    return rule is not None and rule.count(year) > rule.count(year - 1)


def leap_rule(intervals: Sequence[int], is_leap: Callable[[int], bool]) -> Leap | None:
    """Turn a test of years, which repeats with these intervals, into a leap rule. Return None if none can say it."""
    if len(intervals) > _MOST_INTERVALS or min(intervals, default=1) < 1:
        return None
    if (cycle := lcm(*intervals)) > LONGEST_CYCLE:
        return None
    years = tuple(filter(is_leap, range(1, cycle + 1)))
    if len(years) in (0, cycle):
        return ALWAYS if years else NEVER
    if 1 < len(steps := sorted(set(intervals))) <= 3:
        short = Leap(steps[0], (steps[0],), *steps[1:])
        is_nested = all(later % step == 0 for step, later in pairwise(steps))
        if is_nested and years == tuple(year for year in range(1, cycle + 1) if has_year(short, year)):
            return short
    return Leap(cycle, years) if len(years) <= _MOST_LEAP_YEARS else None


def read_month(month: JsonObject) -> ForeignMonth:
    """Read a month, which both programs write alike."""
    interval, offset = whole(month, "interval", 1) or 1, whole(month, "offset", 0)
    years = leap_rule([interval], lambda year: (year - offset) % interval == 0)
    return ForeignMonth(
        month.line("name"), whole(month, "length"), month.text("type") == "intercalary", years
    )
