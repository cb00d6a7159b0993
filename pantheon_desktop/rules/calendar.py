"""A campaign's calendar: one of the presets, or the GM's own."""

from functools import cache, cached_property
from typing import Any

import msgspec

from pantheon_desktop.model.records import Fields
from pantheon_desktop.resource_files import read_toml
from pantheon_desktop.rules.calendar_arithmetic import (
    LAST_YEAR,
    PHASES,
    TIMES,
    CalendarArithmetic,
    Date,
    Era,
    Leap,
    Month,
    Moon,
)

__all__ = [
    "LAST_YEAR",
    "PHASES",
    "TIMES",
    "Calendar",
    "Date",
    "Era",
    "Leap",
    "Month",
    "Moon",
    "calendar_of",
    "presets",
]


class Calendar(CalendarArithmetic, frozen=True, dict=True):
    """A calendar that also reads stored dates, and remembers what it has read."""

    @cached_property
    def _read(self) -> dict[str, Date | None]:
        return {}

    def read(self, text: object) -> Date | None:
        """Parse a stored date. Return None if this calendar has no such day."""
        if not isinstance(text, str):
            return None
        if text not in self._read:
            from pantheon_desktop.rules.dates import read_date

            self._read[text] = read_date(self, text)
        return self._read[text]

    def day_of(self, text: object) -> int | None:
        """Return the day number of a stored date, or None."""
        return self.number(date) if (date := self.read(text)) else None


@cache
def presets() -> dict[str, Calendar]:
    return msgspec.convert(read_toml("calendars.toml"), dict[str, Calendar])


@cache
def _own(definition: bytes) -> Calendar | None:
    from pantheon_desktop.rules.calendar_checks import calendar_problem

    try:
        calendar = msgspec.json.decode(definition, type=Calendar)
    except msgspec.ValidationError:
        return None
    return None if calendar_problem(calendar) else calendar


def calendar_of(settings: Fields) -> Calendar:
    """Return the campaign's calendar, or the Gregorian one if that is missing or invalid."""
    own: Any = settings.get("calendar")
    if isinstance(own, dict) and (calendar := _own(msgspec.json.encode(own))):
        return calendar
    return presets().get(str(own), presets()["gregorian"])
