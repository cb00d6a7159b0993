"""Making one of our calendars of a foreign one, and saying what does not carry over."""

import re
from itertools import count

from msgspec.structs import replace

from pantheon_desktop.exchange.calendars.foreign import (
    ALWAYS,
    NEVER,
    ForeignCalendar,
    ForeignDate,
    ForeignMonth,
    ForeignMoon,
    LeapDay,
    has_year,
)
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.field_words import title_key
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.calendar import Calendar, Date, Era, Leap, Month, Moon
from pantheon_desktop.rules.calendar_checks import LONGEST_CYCLE, LONGEST_NAME, MOST_MOONS, calendar_problem

_NUMBERING = re.compile(r"\A[0-9]+ ?[-–.:)] *(?=[^\W\d])")  # as in "03 - Thaw"
_SUBTITLE = re.compile(r"(?<=\S) \([^()]*\)$")
_NEAR = 100  # new moons on each side of today, among which one that falls on a whole day is sought


class Conversion:
    """A foreign calendar as one of ours, and the way from its dates to ours."""

    def __init__(self, foreign: ForeignCalendar) -> None:
        self.foreign, self.remarks = foreign, list(foreign.remarks)
        self._taken, self._renamed = set[str](), list[str]()
        self._months: list[Month] = []
        self._parts: list[list[int]] = []  # for each foreign month, the numbers of the months that it becomes
        self.numbers: dict[str, int] = {}  # of the foreign months, by `title_key` of their names
        self._leap = self._choose_leap()
        for at, month in enumerate(foreign.months):
            self._add_month(at, month)
        eras = {begins: name for name, begins in sorted(foreign.eras, key=lambda era: era[1])}
        self.calendar = Calendar(
            foreign.name[:LONGEST_NAME],
            tuple(self._months),
            tuple(name[:LONGEST_NAME] or str(at) for at, name in enumerate(foreign.weekdays, 1)),
            self._leap,
            tuple(Era(self._name(name, "Era"), begins) for begins, name in eras.items()),
            weeks_restart=foreign.weeks_restart and bool(foreign.weekdays),
        )
        if problem := calendar_problem(self.calendar):
            raise UserError(f"The calendar {foreign.name} cannot be used. {problem}")
        self.today = self._today()
        ahead = range(start := min(self.today.year, 1), start + LONGEST_CYCLE)
        self._first_leap_year = next((year for year in ahead if has_year(self._leap, year)), start)
        self.calendar = replace(self.calendar, first_weekday=self._first_weekday(), moons=self._moons())
        if self._renamed:
            self.remarks.append(f"So that dates can be typed, {listed(self._renamed, 30)}.")
        if plain := [p.name for p in foreign.periods if p.name not in eras.values()]:
            self.remarks.append(
                f"Pantheon’s eras each count years from 1. These are events instead: {listed(plain, 8)}."
            )

    def _choose_leap(self) -> Leap:
        """A calendar of ours has one leap rule. Take the one that adds the most days."""
        added: dict[Leap, float] = {}
        parts = [(m.years, m.days) for m in self.foreign.months] + [
            (d.years, 1) for d in self.foreign.leap_days
        ]
        for rule, days in parts:
            if rule and rule not in (ALWAYS, NEVER):
                added[rule] = added.get(rule, 0) + days * len(rule.years) / rule.cycle
        return max(added, key=added.__getitem__, default=NEVER)

    def _name(self, given: str, word: str) -> str:
        """Return a name that begins with a letter, has no subtitle, and is no other month's or era's."""
        first = _SUBTITLE.sub("", _NUMBERING.sub("", given[: 4 * LONGEST_NAME]))
        word = "The" if re.match(r"[0-9]+\w* [^\W\d]", first) else word  # as in "1st Moon"
        first = (first if first[:1].isalpha() else f"{word} {first}")[: LONGEST_NAME - 4].strip()
        names = (f"{first} {number}" if number > 1 else first for number in count(1))
        name = next(name for name in names if title_key(name) not in self._taken)
        self._taken.add(title_key(name))
        if given and name != given:
            self._renamed.append(f"{given} is {name}")
        return name

    def _is_kept(self, part: ForeignMonth | LeapDay) -> bool:
        if part.years not in (ALWAYS, NEVER, self._leap):
            self.remarks.append(
                f"{part.name or 'A leap day'} is left out: Pantheon has one rule for leap years, "
                "and this follows another. Weekdays and moons shift by its days each time that it comes."
            )
        return part.years != NEVER and part.years in (ALWAYS, self._leap)

    def _add_part(self, name: str, days: list[tuple[Leap | None, int]], outside_week: bool) -> None:
        usual, leaping = (
            sum(n for years, n in days if (years == ALWAYS) == every) for every in (True, False)
        )
        if usual or leaping:
            self._months.append(Month(self._name(name, "Month"), usual, leaping, outside_week))
            self._parts[-1].append(len(self._months))
            self.numbers.setdefault(title_key(name), len(self._months))

    def _add_month(self, at: int, month: ForeignMonth) -> None:
        """Add a month. A day outside the week, at either end of it, becomes a month of one day."""
        self._parts.append([])
        if not self._is_kept(month):
            return
        before, within, after = list[LeapDay](), list[LeapDay](), list[LeapDay]()
        for day in self.foreign.leap_days:
            if day.month != at or not self._is_kept(day):
                continue
            is_last = day.after is None or day.after >= month.days
            if is_last and (day.outside_week or month.outside_week) and day.name:
                after.append(day)
            elif day.after == 0 and day.outside_week and not day.numbered:
                before.append(day)
            else:
                within.append(day)
                if day.outside_week and not month.outside_week:
                    self._remark_on_inner_day(day, month)
        for day in before:
            self._add_part(day.name, [(day.years, 1)], True)
        days = [(month.years, month.days), *((day.years, 1) for day in within)]
        self._add_part(month.name, days, month.outside_week)
        for day in after:
            self._add_part(day.name, [(day.years, 1)], True)

    def _remark_on_inner_day(self, day: LeapDay, month: ForeignMonth) -> None:
        number = (month.days if day.after is None else day.after) + 1
        shifts = "" if self._opening_days() else " The weekdays after it differ."
        renumbers = "" if day.numbered else " The days after it are numbered one higher."
        self.remarks.append(
            f"{day.name or 'A leap day'} is outside the week, which a day within a month cannot be here. "
            f"It is day {number} of {month.name}, and has a weekday.{shifts}{renumbers}"
        )

    def _opening_days(self) -> int:
        """Count the days outside the week that open a year of one month, whose weeks begin after them."""
        days = self.foreign.leap_days
        opens = all(d.after == 0 and d.outside_week and d.numbered and d.years == ALWAYS for d in days)
        return len(days) if opens and self.foreign.weeks_restart and len(self.foreign.months) == 1 else 0

    def date(self, year: int, month: int, day: int) -> Date | None:
        """Return our date for a foreign one, or None if we have no such day. A day of 0 is not known."""
        if not 0 <= month < len(self._parts) or not self.calendar.has(Date(year)):
            return None
        lengths = self.calendar.lengths(year)
        for number in self._parts[month]:
            if 0 <= day <= lengths[number - 1] > 0:
                return Date(year, number, day)
            day -= lengths[number - 1]
        return None

    def first_time(self, date: ForeignDate) -> Date | None:
        """Return a date's day. One that repeats starts in year 1, or in this year if that is earlier."""
        start = min(self.today.year, 1)
        years = (start, self._first_leap_year) if date.year is None else (date.year,)
        usual = [at for at, month in enumerate(self.foreign.months) if not month.outside_week]
        months = usual if date.month is None else [date.month]
        found = (self.date(year, month, date.day) for year in years for month in months)
        return next(filter(None, found), None) if date.day > 0 else None

    def _today(self) -> Date:
        given = self.foreign.today
        if given.day > 0 and (today := self.date(given.year or 0, given.month or 0, given.day)):
            return today
        today = self.calendar.date(self.calendar.number(Date(given.year or 0)))
        self.remarks.append(
            f"Its current date is no day of the calendar here, so today is {self.calendar.show(today)}."
        )
        return today

    def _first_weekday(self) -> int:
        calendar, year = self.calendar, self.today.year
        if not (week := len(calendar.weekdays)):
            return 0
        if calendar.weeks_restart:
            return -self._opening_days() % week
        openings = (Date(year, at, 1) for at, days in enumerate(calendar.lengths(year), 1) if days)
        ours = next((day for day in map(calendar.weekday, openings) if day is not None), 0)
        return (self.foreign.new_years_weekday - ours) % week

    def _moon(self, moon: ForeignMoon) -> Moon:
        new = self.calendar.number(self.today) - moon.age % moon.period
        moments = (new + turn * moon.period for turn in sorted(range(-_NEAR, _NEAR), key=abs))
        moment = min(moments, key=lambda at: round(abs(at - round(at)), 3))
        return Moon(moon.name[:LONGEST_NAME] or "Moon", moon.period, self.calendar.date(round(moment)))

    def _moons(self) -> tuple[Moon, ...]:
        moons: list[Moon] = []
        for moon in self.foreign.moons:
            fits = 4 <= moon.period <= LONGEST_CYCLE and abs(moon.age) < 1e15 and len(moons) < MOST_MOONS
            if fits and self.calendar.has((ours := self._moon(moon)).new_on):
                moons.append(ours)
            else:
                self.remarks.append(
                    f"The moon {moon.name} is left out. A calendar has up to {MOST_MOONS} moons, "
                    f"each of 4 to {LONGEST_CYCLE:,} days."
                )
        return tuple(moons)
