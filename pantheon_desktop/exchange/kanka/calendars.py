"""A Kanka calendar, offered as the campaign's, and its reminders' dates."""

import re
from html import unescape

from pantheon_desktop.exchange.calendars.adoption import ImportedCalendar
from pantheon_desktop.exchange.calendars.conversion import Conversion
from pantheon_desktop.exchange.calendars.foreign import (
    ForeignCalendar,
    ForeignDate,
    ForeignMoon,
    LeapDay,
    leap_rule,
    limited,
    read_month,
    whole,
)
from pantheon_desktop.exchange.kanka.entities import Entity, months_of, unpacked
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.calendar import Date

_TODAY = re.compile("(-?[0-9]{1,9})-([0-9]{1,4})-([0-9]{1,6})")
_MOST_LEAP_DAYS = 100
_LEFT_OUT = {"seasons": "seasons", "years": "years’ names", "week_names": "weeks’ names"}


class _Conversions:
    """The calendars of one import that can be read, by their entities."""

    def __init__(self, _: Batch) -> None:
        self.by_entity: dict[Entity, Conversion] = {}


class _KankaCalendar:
    """Reads one calendar. Kanka counts its weekdays and moons from the first day of year 0, or else of year 1."""

    def __init__(self, name: str, own: JsonObject) -> None:
        self._own, self._name = own, name
        self._months = [read_month(month) for month in limited(months_of(own), "months")]
        self._first_year = int(own.flag("skip_year_zero"))
        self._leap_days = whole(own, "leap_year_amount", 0) if own.flag("has_leap_year") else 0
        self._leap_month = whole(own, "leap_year_month", 1) - 1
        self._leap_start = whole(own, "leap_year_start", 0)
        self._leap_interval = max(whole(own, "leap_year_offset", 1), 1)

    def _leap_years_before(self, year: int) -> int:
        return max(-((self._leap_start - year) // self._leap_interval), 0)

    def _days_before(self, year: int, month: int, only_in_weeks: bool) -> int:
        """Count the days from Kanka's first to the start of this month."""
        days = 0
        for at, found in enumerate(self._months):
            if not (only_in_weeks and found.outside_week):
                end = year + (at < month)
                days += found.days * (end - (self._first_year if year > 0 else 0))
                if at == self._leap_month:
                    days += self._leap_days * (
                        self._leap_years_before(end) - self._leap_years_before(self._first_year)
                    )
        return days

    def _leaps(self, remarks: list[str]) -> list[LeapDay]:
        start, interval = self._leap_start, self._leap_interval
        if not 0 <= self._leap_days <= _MOST_LEAP_DAYS:
            remarks.append(f"Its leap years are left out, since here they add 1 to {_MOST_LEAP_DAYS} days.")
            return []
        if self._leap_days and start > interval:
            remarks.append(f"Its leap years begin in {start}. Here they come before that too.")
        years = leap_rule([interval], lambda year: (year - start) % interval == 0)
        return [LeapDay("", self._leap_month, years, False)] * self._leap_days

    def _moon(self, moon: JsonObject, today: int) -> ForeignMoon:
        """Kanka gives the day on which it is full, and shows a phase on the day in which it falls."""
        period = moon.number("fullmoon") or 0
        return ForeignMoon(
            unescape(moon.line("name")), period, today - (moon.number("offset") or 0) - period / 2 + 0.49
        )

    def _remarks(self) -> list[str]:
        own = self._own
        lacks = (words for key, words in _LEFT_OUT.items() if own.text(key) not in ("", "[]", "{}", "null"))
        remarks = [f"Its {words} are not brought along." for words in lacks]
        if own.objects("calendarWeather"):
            remarks.append("Its weather is not brought along.")
        if own.text("reset") == "year":
            remarks.append("Its weeks start anew each year. Here they run on, and agree in this year.")
        if self._first_year:
            remarks.append("It has no year 0. Here there is one, between −1 and 1.")
        return remarks

    def read(self) -> ForeignCalendar:
        own = self._own
        if not (written := _TODAY.fullmatch(own.text("date"))):
            raise UserError("It has no current date.")
        year, month, day = map(int, written.groups())
        names = unpacked(own, "weekdays").values.get("weekdays")
        weekdays = [unescape(str(name)) for name in names] if isinstance(names, list) else []
        weekday = self._days_before(year, 0, True) + whole(own, "start_offset", 0)
        today = self._days_before(year, month - 1, False) + day - 1
        remarks = self._remarks()
        return ForeignCalendar(
            self._name,
            self._months,
            self._leaps(remarks),
            weekdays,
            own.text("reset") == "month",
            ForeignDate(year, month - 1, day),
            weekday % len(weekdays) if weekdays and not own.text("reset") else 0,
            [self._moon(moon, today) for moon in limited(unpacked(own, "moons").objects("moons"), "moons")],
            remarks=remarks,
        )


def offer_calendar(batch: Batch, entity: Entity) -> None:
    """Offer a calendar as the campaign's. A private one is not offered, since players see the campaign's."""
    name = entity.incoming.name
    try:
        if entity.is_private:
            raise UserError("It is private, and players can see the campaign’s calendar.")
        conversion = Conversion(_KankaCalendar(name, entity.own).read())
    except UserError as error:
        batch.report.add_notice(entity.file.title, "calendar", f"{name} arrives only as a note. {error}")
        return
    batch.shared(_Conversions).by_entity[entity] = conversion
    batch.shared(ImportedCalendar).offer(entity.file, conversion)


def campaign_date(batch: Batch, calendar: Entity, reminder: JsonObject) -> Date | None:
    """Return a reminder's day in the campaign's calendar, if that has it."""
    conversion = batch.shared(_Conversions).by_entity.get(calendar)
    year, month, day = (int(reminder.number(key) or 0) for key in ("year", "month", "day"))
    if conversion and (date := conversion.date(year, month - 1, day)):
        return batch.shared(ImportedCalendar).in_campaign(conversion, date)
    return None
