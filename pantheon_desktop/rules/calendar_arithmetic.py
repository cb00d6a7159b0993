"""Counting and writing dates. Day 1 is the first day of year 1, and before that year come 0, −1 and so on."""

from collections.abc import Iterator
from math import floor

from msgspec import Struct

TIMES = ("Dawn", "Day", "Dusk", "Night")
PHASES = (
    *("New moon", "Waxing crescent", "First quarter", "Waxing gibbous"),
    *("Full moon", "Waning gibbous", "Last quarter", "Waning crescent"),
)
LAST_YEAR = 999_999_999


class Date(Struct, frozen=True, order=True, array_like=True):
    """A year, month and day. A month or day of 0 is not known, as in "born in 412"."""

    year: int
    month: int = 0
    day: int = 0


class Month(Struct, frozen=True):
    """A month, and the days that a leap year adds to it."""

    name: str
    days: int
    leap_days: int = 0
    extra: bool = False  # its days belong to no week


class Leap(Struct, frozen=True):
    """A leap rule. These years of each cycle are leap years, `unless` divisible by one number, `yet` not by another."""

    cycle: int = 1
    years: tuple[int, ...] = ()
    unless: int = 0
    yet: int = 0

    def count(self, year: int) -> int:
        """Count the leap years from 1 to this one. The count is negative before year 1."""
        cycles, into = divmod(year, self.cycle)
        usual = cycles * len(self.years) + sum(own <= into for own in self.years)
        skipped = year // self.unless if self.unless else 0
        restored = year // self.yet if self.yet else 0
        return usual - skipped + restored


class Era(Struct, frozen=True):
    """A named count of years."""

    name: str
    begins: int  # the year that it calls 1


class Moon(Struct, frozen=True):
    """A moon, with its period in days and the date of one new moon."""

    name: str
    period: float
    new_on: Date


class CalendarArithmetic(Struct, frozen=True, dict=True):
    """A calendar's months, weeks, eras and moons, and all that can be counted from them."""

    name: str
    months: tuple[Month, ...]
    weekdays: tuple[str, ...] = ()
    leap: Leap = Leap()
    eras: tuple[Era, ...] = ()  # the earliest first
    moons: tuple[Moon, ...] = ()
    first_weekday: int = 0  # of year 1's first day
    weeks_restart: bool = False  # every month begins on that weekday

    def is_leap(self, year: int) -> bool:
        return self.leap.count(year) > self.leap.count(year - 1)

    def lengths(self, year: int) -> list[int]:
        """Return the number of days in each month of a year."""
        leap = self.is_leap(year)
        return [month.days + month.leap_days if leap else month.days for month in self.months]

    def has(self, date: Date) -> bool:
        if abs(date.year) > LAST_YEAR or not 0 <= date.month <= len(self.months):
            return False
        length = self.lengths(date.year)[date.month - 1] if date.month else 0
        return 0 <= date.day <= length and bool(length or not date.month)

    def _days_before(self, date: Date, in_weeks: bool = False) -> int:
        past, leaps, leap = date.year - 1, self.leap.count(date.year - 1), self.is_leap(date.year)
        total = max(date.day - 1, 0)
        for at, month in enumerate(self.months, 1):
            if not (in_weeks and month.extra):
                total += month.days * past + month.leap_days * leaps
                if at < date.month:
                    total += month.days + month.leap_days if leap else month.days
        return total

    def number(self, date: Date) -> int:
        """Return a date's day number. A year or a month alone gives that of its first day."""
        return self._days_before(date) + 1

    def date(self, number: int) -> Date:
        """Return the date of a day number."""
        span = self.leap.yet or self.leap.unless or self.leap.cycle
        year = (number - 1) * span // self._days_before(Date(span + 1)) + 1
        while self.number(Date(year)) > number:
            year -= 1
        while self.number(Date(year + 1)) <= number:
            year += 1
        day, month = number - self._days_before(Date(year)), 1
        for length in self.lengths(year):
            if day <= length:
                break
            day, month = day - length, month + 1
        return Date(year, month, day)

    def weekday(self, date: Date) -> int | None:
        if not self.weekdays or not date.day or self.months[date.month - 1].extra:
            return None
        before = date.day - 1 if self.weeks_restart else self._days_before(date, in_weeks=True)
        return (self.first_weekday + before) % len(self.weekdays)

    def days_of(self, year: int, month: int) -> Iterator[Date]:
        return (Date(year, month, day) for day in range(1, self.lengths(year)[month - 1] + 1))

    def phase(self, moon: Moon, number: int) -> int:
        """Return the index in PHASES for a day number. New, full and the quarters last one day."""
        since = number - self.number(moon.new_on)
        yesterday, today = (floor(4 * (since + half) / moon.period) for half in (-0.5, 0.5))
        quarter = today % 4 * 2
        return quarter + 1 if today == yesterday else quarter

    def next_phase(self, moon: Moon, number: int) -> int:
        """Return the number of the day on which the moon's phase next changes."""
        now = self.phase(moon, number)
        while self.phase(moon, number) == now:
            number += 1
        return number

    def show_year(self, year: int) -> str:
        era = next((era for era in reversed(self.eras) if era.begins <= year), None)
        if era:
            return f"{year - era.begins + 1} {era.name}"
        if self.eras:
            return f"{self.eras[0].begins - year} before {self.eras[0].name}"
        return str(year).replace("-", "−")

    def show(self, date: Date) -> str:
        """Format a date, for display and for storage.

        By its month's name, it stays put when other months come and go.
        """
        month = self.months[date.month - 1] if date.month else None
        numbered = month and date.day and month.days + month.leap_days > 1
        year = self.show_year(date.year)
        if not month:
            return year
        if numbered:
            return f"{date.day} {month.name} {year}"
        # Typed again, "March 14" would be a day, and "March 45" a slip for one.
        highest = max(99, *(m.days + m.leap_days for m in self.months))
        could_be_day = year.isdecimal() and date.year <= highest
        return f"{month.name}, year {year}" if could_be_day else f"{month.name} {year}"

    def show_with_weekday(self, date: Date) -> str:
        weekday = self.weekday(date)
        return ("" if weekday is None else f"{self.weekdays[weekday]} ") + self.show(date)
