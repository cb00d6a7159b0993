"""Events and game sessions on a line of time."""

import math
from html import escape

from msgspec import Struct

from pantheon_desktop.exchange.wiki.game_sessions import played_words
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.site_map import SiteMap
from pantheon_desktop.model.records import Record
from pantheon_desktop.rules.calendar import Calendar
from pantheon_desktop.rules.dates import REPEATS

YEARLY, MONTHLY, WEEKLY = REPEATS[:3]
RECURRING, PLAYED, UNDATED = "Recurring", "At the table", "Of no known date"


class Moment(Struct, frozen=True):
    """One item of a timeline."""

    heading: str  # of the part that it is in; empty for what has a date
    when: str
    html: str


def when_words(calendar: Calendar, event: Record) -> str:
    """Say when an event is. The date of one that repeats only starts it off, so the rule is told instead."""
    written, until, repeats = (str(event.fields.get(key, "")) for key in ("date", "until", "repeats"))
    if not repeats:
        return " to ".join(filter(None, (written, until)))
    if date := calendar.read(written):
        if repeats == YEARLY and date.month:
            month = calendar.months[date.month - 1].name
            repeats += f", on {date.day} {month}" if date.day else f", in {month}"
        elif repeats == MONTHLY:
            repeats += f", on day {date.day or 1}"
        elif repeats == WEEKLY and (weekday := calendar.weekday(date)) is not None:
            repeats = f"Every {calendar.weekdays[weekday]}"
    return f"{repeats}, until {until}" if until else repeats


def _item(site_map: SiteMap, record: Record, *about: str) -> str:
    heading = tag("p", " · ".join(filter(None, about)), "when") + tag("h3", site_map.link(record), dir="auto")
    summary = site_map.texts[record.id].summary
    said = "" if summary.rstrip(".") == record.title else summary  # News is its own title.
    return tag(
        "li", heading + tag("p", escape(said), dir="auto"), record.kind if record.kind == "session" else ""
    )


def session_moment(site_map: SiteMap, session: Record, heading: str) -> Moment:
    day, played = site_map.world.session_days.get(session.id, ""), played_words(session)
    return Moment(heading, day or session.title, _item(site_map, session, escape(day), escape(played)))


def place_in_time(site_map: SiteMap, record: Record, day: int | None) -> tuple[int, float]:
    """Return a sort key. The events of one day go as they were added, and a game session follows them."""
    return day or 0, site_map.world.event_ranks.get(record.id, math.inf)


def moments(site_map: SiteMap, records: list[Record], with_today: bool = True) -> list[Moment]:
    """Put events and game sessions in the calendar's order, and after them those that have no place in it."""
    calendar, dated, others = site_map.calendar, list[tuple[tuple[int, float], Moment]](), list[Moment]()
    for record in records:
        if record.kind == "session":
            day = calendar.day_of(site_map.world.session_days.get(record.id))
            moment = session_moment(site_map, record, PLAYED if day is None else "")
        else:
            repeats, when = record.fields.get("repeats"), when_words(calendar, record)
            day = None if repeats else calendar.day_of(record.fields.get("date"))
            html = _item(site_map, record, escape(when), site_map.value(record.fields.get("place")))
            moment = Moment(RECURRING if repeats else UNDATED if day is None else "", when, html)
        if day is None:
            others.append(moment)
        else:
            dated.append((place_in_time(site_map, record, day), moment))
    date = site_map.world.settings.date
    if with_today and dated and (today := calendar.day_of(date)) is not None:
        dated.append(
            (
                (today, math.inf),
                Moment("", "Today", tag("li", tag("p", escape(f"Today, {date}"), "when"), "today")),
            )
        )
    others.sort(key=lambda moment: (RECURRING, PLAYED, UNDATED).index(moment.heading))
    return [moment for _, moment in sorted(dated, key=lambda pair: pair[0])] + others


def timeline(items: list[Moment]) -> str:
    parts: dict[str, str] = {}
    for moment in items:
        parts[moment.heading] = parts.get(moment.heading, "") + moment.html
    if [*parts] == [UNDATED]:  # There is nothing to set them apart from.
        parts = {"": parts[UNDATED]}
    return "".join(
        tag("h3", escape(name), "label") + tag("ol", html, "timeline") for name, html in parts.items()
    )
