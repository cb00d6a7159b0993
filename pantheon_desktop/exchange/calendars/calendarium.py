"""Calendarium's data.json, or one calendar exported from it."""

import posixpath
import re

from pantheon_desktop.exchange.calendars.foreign import (
    ForeignCalendar,
    ForeignDate,
    ForeignEvent,
    ForeignMoon,
    LeapDay,
    has_year,
    leap_rule,
    limited,
    read_month,
    whole,
)
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.markup.links import link_to
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.dates import REPEATS


def calendars_in(parsed: object) -> list[JsonObject] | None:
    """List the calendars, the default one first. Return None if the file is not Calendarium's."""
    top = JsonObject(parsed)
    listed = top.objects("calendars") or JsonObject(
        {"all": parsed if isinstance(parsed, list) else [parsed]}
    ).objects("all")
    found = [one for one in listed if "months" in one.object("static")]
    if not found and not ("calendars" in top and "defaultCalendar" in top):
        return None
    return sorted(found, key=lambda one: one.text("id") != top.text("defaultCalendar"))


def _conditions(leap_day: JsonObject) -> list[tuple[int, bool]]:
    """Return each interval, the shortest first, and whether it is an exception."""
    rows = limited(leap_day.objects("interval"), "leap rules")
    return sorted((step, row.flag("exclusive")) for row in rows if (step := whole(row, "interval", 0)) > 0)


def _leap_day(leap_day: JsonObject) -> LeapDay:
    conditions, offset = _conditions(leap_day), whole(leap_day, "offset", 0)

    def is_leap(year: int) -> bool:
        """An exception cancels only the interval before it. With none before it, all other years are leap years."""
        for at, (step, is_exception) in enumerate(conditions):
            cancelled = any(
                but and (year - offset) % later == 0 for later, but in conditions[at + 1 : at + 2]
            )
            divides = (year - offset) % step == 0
            if (at == 0 and not divides) if is_exception else (divides and not cancelled):
                return True
        return False

    years = leap_rule([step for step, _ in conditions], is_leap)
    after = whole(leap_day, "after", 0) or None
    return LeapDay(
        leap_day.line("name"), whole(leap_day, "timespan", 0), years, leap_day.flag("intercalary"), after
    )


def _leap_days_before(static: JsonObject, year: int) -> int:
    """Count as Calendarium does, which is what its weekdays and moons go by, even where that is not exact."""
    past, total = (-year if year < 0 else year - 1), 0
    for leap_day in static.objects("leapDays"):
        if abs(year) == 1 or leap_day.flag("intercalary"):
            continue
        ignoring = {whole(row, "interval", 0) for row in leap_day.objects("interval") if row.flag("ignore")}
        later = 0
        for step, is_exception in reversed(_conditions(leap_day)):
            count = (past + (0 if step in ignoring else whole(leap_day, "offset", 0))) // step
            total += later - count if is_exception else count - later
            later += 0 if is_exception else count
    return total


def _days_to_year(calendar: ForeignCalendar, static: JsonObject, year: int) -> int:
    """Count the weekdays between year 1 and this one, in either direction."""
    length = sum(month.days for month in calendar.months if not month.outside_week)
    return (year - 1 if year > 0 else -year) * length + _leap_days_before(static, year)


def _add_weekday_and_moons(calendar: ForeignCalendar, static: JsonObject) -> None:
    year, month = calendar.today.year or 0, calendar.today.month or 0
    week_year = year
    for era in reversed(static.objects("eras")):  # The week begins anew after an era that ends a year.
        if era.flag("endsYear") and (ended := whole(era.object("date"), "year", year)) < year:
            week_year = year - ended
    weekday = _days_to_year(calendar, static, week_year) * (-1 if week_year < 0 else 1)
    offset = 0 if week_year == 1 else whole(static, "offset", 0)
    calendar.new_years_weekday = weekday + whole(static, "firstWeekDay", 0) + offset
    days = _days_to_year(calendar, static, year) + calendar.today.day - 1
    days += sum(m.days for m in calendar.months[:month] if not m.outside_week and has_year(m.years, year))
    days += sum(
        d.month < month and not d.outside_week and has_year(d.years, year) for d in calendar.leap_days
    )
    for moon in limited(static.objects("moons"), "moons"):
        age = days - (moon.number("offset") or 0)
        calendar.moons.append(ForeignMoon(moon.line("name"), moon.number("cycle") or 0, age))
    skips = any(m.outside_week for m in calendar.months) or any(d.outside_week for d in calendar.leap_days)
    if calendar.moons and skips:
        calendar.remarks.append(
            "Calendarium’s moons skip the days outside the week, and Pantheon’s do not. "
            "They agree today, and part by a day at each such day."
        )
    elif calendar.moons and year < 1:
        calendar.remarks.append(
            "Before year 1 Calendarium’s moons jump at each new year. They agree in this year."
        )


def _is_any(value: object) -> bool:
    return value is None or value == [None, None]


def _date(date: JsonObject) -> ForeignDate:
    year, month = (None if _is_any(date.values.get(key)) else whole(date, key) for key in ("year", "month"))
    return ForeignDate(year, month, whole(date, "day"))


def _add_dates(event: ForeignEvent, own: JsonObject) -> None:
    date = JsonObject(dict(own.object("date").values))
    if own.text("type") == "Undated" or all(date.values.get(key) is None for key in ("year", "month", "day")):
        return
    years = date.values.get("year")
    try:
        if isinstance(years, list) and len(years) == 2 and not _is_any(years):
            event.first = _date(JsonObject(date.values | {"year": years[0]}))
            if years[1] is not None:
                event.last = _date(JsonObject(date.values | {"year": years[1]}))
        else:
            event.first = _date(date)
            if own.object("end").text("day") and own.text("type") in ("", "Range"):
                event.last = _date(own.object("end"))
        if event.first.month is None and not _is_any(years):
            raise UserError("It repeats within certain years.")
    except UserError:
        event.first = event.last = None
        parts = ((key, date.values.get(key)) for key in ("year", "month", "day"))
        event.unread_rule = ", ".join(f"{key} {_in_words(key, value)}" for key, value in parts)
        return
    if event.first.month is None:
        event.repeats = REPEATS[1]
    elif years is None or isinstance(years, list):
        event.repeats = REPEATS[0]


def _in_words(key: str, value: object) -> str:
    if _is_any(value):
        return "any"
    if isinstance(value, list):
        return " to ".join(_in_words(key, end) for end in value[:2])
    return str(value + 1 if key == "month" and isinstance(value, int) else value)[:40]


def _event(own: JsonObject, categories: dict[str, str]) -> ForeignEvent:
    text, name = own.text("description"), own.line("name")
    if note := re.sub(r"\.md$", "", posixpath.basename(own.line("note"))):
        text = f"{text}\n\n{link_to(note, '', False).source()}".strip()
    event = ForeignEvent(
        own.text("id"), name or note, text, category=categories.get(own.text("category"), "")
    )
    _add_dates(event, own)
    return event


def read(own: JsonObject) -> ForeignCalendar:
    static, today = own.object("static"), own.object("current")
    months = limited(static.objects("months"), "months")
    calendar = ForeignCalendar(
        own.line("name"),
        [*map(read_month, months)],
        [*map(_leap_day, limited(static.objects("leapDays"), "leap days"))],
        [day.line("name") for day in static.objects("weekdays")],
        not static.flag("overflow"),
        ForeignDate(whole(today, "year", 1), whole(today, "month", 0), whole(today, "day", 1)),
    )
    _add_weekday_and_moons(calendar, static)
    categories = {row.text("id"): row.line("name") for row in own.objects("categories")}
    calendar.events = [_event(event, categories) for event in own.objects("events")]
    for era in limited(static.objects("eras"), "eras"):
        period = _event(era, categories)
        period.first, period.last = None if era.flag("isStartingEra") else period.first, None
        if (
            period.first
            and period.first.year is not None
            and re.search("era_(nth_)?year", era.text("format"))
        ):
            calendar.eras.append((period.name, period.first.year))
        calendar.periods.append(period)
        if era.object("end").text("day"):  # As one long event, an era would fill every day of its months.
            calendar.events.append(ForeignEvent("", f"End of {period.name}", first=_date(era.object("end"))))
        if era.flag("endsYear"):
            calendar.remarks.append(f"{period.name} cuts a year short. Here that year has all its days.")
    calendar.remarks += [
        f"{m.line('name')} has weekdays of its own. Here it has the usual ones."
        for m in months
        if m.objects("week")
    ]
    if static.flag("useCustomYears"):
        calendar.remarks.append("Its years have names. Here they have their numbers.")
    if own.object("seasonal").objects("seasons"):
        calendar.remarks.append("Its seasons and weather are not brought along.")
    return calendar
