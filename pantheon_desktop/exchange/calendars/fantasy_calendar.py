"""An export from the Fantasy Calendar website."""

import re
from html import unescape

from pantheon_desktop.exchange.calendars.foreign import (
    ALWAYS,
    ForeignCalendar,
    ForeignDate,
    ForeignEvent,
    ForeignMonth,
    ForeignMoon,
    LeapDay,
    has_year,
    leap_rule,
    limited,
    read_month,
    whole,
)
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.field_words import title_key
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.calendar import Leap
from pantheon_desktop.rules.dates import REPEATS

_INTERVAL = re.compile(r"\s*([+!]{0,2})([0-9]{1,9})\s*")
_DATE_KEYS = ("year", "timespan", "day")


def is_export(parsed: object) -> bool:
    return "year_data" in JsonObject(parsed).object("static_data")


def _leap_years(leap_day: JsonObject) -> Leap | None:
    """Read a rule such as "400,!100,4". The first interval that divides a year decides, and "+" ignores the offset."""
    offset, parts = whole(leap_day, "offset", 0), (leap_day.text("interval") or "1").split(",")
    found = [match for part in parts if (match := _INTERVAL.fullmatch(part))]
    if len(found) < len(parts):
        return None
    if leap_day.flag("cyclic_interval"):  # The numbers are years of a cycle, and the offset is its length.
        cycle = max(offset, min(int(match[2]) for match in found), 1)
        years = {int(match[2]) % cycle for match in found}
        return leap_rule([cycle], lambda year: year % cycle in years)
    steps = [(int(match[2]), 0 if "+" in match[1] else offset, "!" not in match[1]) for match in found]
    return leap_rule(
        [step for step, _, _ in steps],
        lambda year: next((adds for step, shift, adds in steps if (year - shift) % step == 0), False),
    )


def _leap_day(own: JsonObject, months: list[ForeignMonth]) -> LeapDay:
    month, years, outside = whole(own, "timespan", 0), _leap_years(own), own.flag("intercalary")
    if 0 <= month < len(months) and months[month].years != ALWAYS:  # The rule counts that month's turns.
        years = months[month].years if years == ALWAYS else None
    is_placed = outside and 0 <= month < len(months) and not months[month].outside_week
    after = whole(own, "day", 0) if is_placed else None
    return LeapDay(own.line("name"), month, years, outside, after, not own.flag("not_numbered"))


def _days_to_year(calendar: ForeignCalendar, has_year_zero: bool, in_weeks: bool) -> int:
    """Count the days from the calendar's first one to this year's."""
    year, months = calendar.today.year or 0, calendar.months
    start = -1 if has_year_zero or year < 0 else 0
    parts = [(month.days, month.years, month.outside_week) for month in months] + [
        (1, day.years, day.outside_week or months[day.month].outside_week)
        for day in calendar.leap_days
        if 0 <= day.month < len(months)
    ]
    return sum(
        days * (years.count(year - 1) - years.count(start))
        for days, years, outside in parts
        if years and not (in_weeks and outside)
    )


def _add_moons(calendar: ForeignCalendar, static: JsonObject, today: int) -> None:
    for moon in limited(static.objects("moons"), "moons"):
        name, period = moon.line("name"), moon.number("cycle") or 0
        if moon.flag("hidden") or static.object("settings").flag("hide_moons"):
            calendar.remarks.append(
                f"The hidden moon {name} is left out, since players can see the calendar."
            )
        elif moon.flag("custom_phase"):
            calendar.remarks.append(
                f"The moon {name} is left out, since its phases follow a list of their own."
            )
        else:
            lead = {"floor": -0.5, "ceil": 0.5}.get(moon.text("cycle_rounding"), 0)  # of one phase
            age = today - (moon.number("shift") or 0) + lead * period / (moon.number("granularity") or 24)
            calendar.moons.append(ForeignMoon(name, period, age))


def _date(values: object) -> ForeignDate:
    date = JsonObject(dict(zip(_DATE_KEYS, values, strict=False)) if isinstance(values, list) else values)
    return ForeignDate(whole(date, "year"), whole(date, "timespan"), whole(date, "day"))


def _exact_conditions(conditions: object) -> dict[str, list[object]]:
    """Return the conditions by their subjects, if all must hold and each says "is exactly"."""
    found: dict[str, list[object]] = {}
    for condition in conditions if isinstance(conditions, list) else ():
        match condition:
            case ["&&"]:
                continue
            case [str(subject), "0" | 0, list(values)] if values and subject not in found:
                found[subject] = values
            case ["Day", "7" | 7, ["1" | 1]] if not found.keys() & {"Month", "Day"}:  # the first of the year
                found |= {"Month": [0], "Day": [1]}
            case _:
                return {}
    return found


def _add_rule(
    event: ForeignEvent, data: JsonObject, calendar: ForeignCalendar, moons: list[JsonObject]
) -> None:
    exact = _exact_conditions(data.values.get("conditions"))
    first = JsonObject({subject: values[0] for subject, values in exact.items()})
    if dated := data.values.get("date") or (set(exact) == {"Date"} and exact["Date"]):
        event.first = _date(dated)
    elif data.flag("limited_repeat"):
        return
    elif set(exact) == {"Year", "Month", "Day"}:
        event.first = ForeignDate(whole(first, "Year"), whole(first, "Month"), whole(first, "Day"))
    elif set(exact) == {"Month", "Day"}:
        event.first, event.repeats = ForeignDate(None, whole(first, "Month"), whole(first, "Day")), REPEATS[0]
    elif set(exact) == {"Day"}:
        event.first, event.repeats = ForeignDate(None, None, whole(first, "Day")), REPEATS[1]
    elif set(exact) == {"Weekday"} and first.line("Weekday") in calendar.weekdays:
        event.weekday, event.repeats = calendar.weekdays.index(first.line("Weekday")), REPEATS[2]
    elif set(exact) == {"Moons"} and first.text("Moons") == "0" and moons and calendar.moons:
        phase = JsonObject({"phase": exact["Moons"][-1]}).number("phase")
        if moons[0].line("name") == calendar.moons[0].name:
            full = (moons[0].number("granularity") or 24) / 2
            event.repeats = REPEATS[3] if phase == 0 else REPEATS[4] if phase == full else ""


def _subjects(conditions: object) -> list[str]:
    """List what a rule's conditions are about, in its groups too."""
    if not isinstance(conditions, list):
        return []
    if len(conditions) == 3 and isinstance(conditions[0], str):
        return [conditions[0].lower()[:40]]
    return [subject for inner in conditions for subject in _subjects(inner)]


def _events(top: JsonObject, calendar: ForeignCalendar) -> list[ForeignEvent]:
    static, categories, events = top.object("static_data"), dict[str, JsonObject](), []
    for row in top.objects("categories", "event_categories"):
        categories |= {
            key: row for key in (row.text("id"), title_key(row.text("name"))) if key not in categories
        }
    moons = static.objects("moons")
    for own in top.objects("events"):
        data, settings, named = own.object("data"), own.object("settings"), own.text("event_category_id")
        category = categories.get(named) or categories.get(title_key(named)) or JsonObject(None)
        event = ForeignEvent(
            own.text("id"), unescape(own.line("name")), own.text("description"), True, category.line("name")
        )
        event.hidden = (
            settings.flag("hide")
            or settings.flag("hide_full")
            or category.object("category_settings").flag("hide")
            or static.object("settings").flag("hide_events")
        )
        try:
            event.days = max(whole(data, "duration", 1), 1) if data.flag("has_duration") else 1
            _add_rule(event, data, calendar, moons)
        except UserError:
            event.unread_rule = "a date that is not in numbers"
        if not (event.first or event.repeats or event.unread_rule):
            subjects = list(dict.fromkeys(_subjects(data.values.get("conditions"))))
            event.unread_rule = f"conditions on {listed(subjects, 6)}" if subjects else ""
        events.append(event)
    return events


def _add_eras(calendar: ForeignCalendar, static: JsonObject) -> None:
    hidden = static.object("settings").flag("hide_eras")
    for era in limited(static.objects("eras"), "eras"):
        name, settings = era.line("name"), era.object("settings")
        first = None if settings.flag("starting_era") else _date(era.values.get("date"))
        calendar.periods.append(
            ForeignEvent("", name, era.text("description"), True, hidden=hidden, first=first)
        )
        if first and settings.flag("restart") and not hidden:
            calendar.eras.append((name, (first.year or 0) + settings.flag("ends_year")))
        if first and settings.flag("ends_year"):
            calendar.remarks.append(f"{name} cuts a year short. Here that year has all its days.")


def read(top: JsonObject) -> ForeignCalendar:
    static, now = top.object("static_data"), top.object("dynamic_data")
    year_data, has_year_zero = static.object("year_data"), static.object("settings").flag("year_zero_exists")
    spans, leap_days = (
        limited(year_data.objects("timespans"), "months"),
        limited(year_data.objects("leap_days"), "leap days"),
    )
    months, week = [*map(read_month, spans)], year_data.values.get("global_week")
    year, month, day = whole(now, "year", 1), whole(now, "timespan", 0), whole(now, "day", 1)
    calendar = ForeignCalendar(
        top.line("name"),
        months,
        [_leap_day(own, months) for own in leap_days],
        [JsonObject({"name": name}).line("name") for name in week] if isinstance(week, list) else [],
        not year_data.flag("overflow"),
        ForeignDate(year, month, day),
    )
    today = _days_to_year(calendar, has_year_zero, in_weeks=False) + day - 1
    today += sum(earlier.days for earlier in months[:month] if has_year(earlier.years, year))
    today += sum(own.month < month and has_year(own.years, year) for own in calendar.leap_days)
    lost = 0  # in years that an era cut short, which only the export's own count of days tells
    if any(era.object("settings").flag("ends_year") for era in static.objects("eras")):
        lost = today - int(now.number("epoch") or today)
    weekday = _days_to_year(calendar, has_year_zero, in_weeks=True) - lost
    calendar.new_years_weekday = weekday + whole(year_data, "first_day", 1) - 1
    _add_moons(calendar, static, today - lost)
    _add_eras(calendar, static)
    calendar.events = _events(top, calendar)
    own_weeks = [span for span in spans if span.values.get("week")] + [
        d for d in leap_days if d.flag("adds_week_day")
    ]
    calendar.remarks += [
        f"{own.line('name')} changes the weekdays. Here they stay the same." for own in own_weeks
    ]
    if not has_year_zero and min([year, *(e.first.year or 1 for e in calendar.events if e.first)]) < 0:
        calendar.remarks.append(
            "It has no year 0, and Pantheon has. Years keep their numbers, "
            "so leap years, weekdays and moons differ before year 1."
        )
    if static.object("seasons").objects("data"):
        calendar.remarks.append("Its seasons and weather are not brought along.")
    if static.object("cycles").objects("data"):
        calendar.remarks.append("Its cycles, such as a zodiac, are not brought along.")
    return calendar
