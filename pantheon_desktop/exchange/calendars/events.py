"""A foreign event's dates, as the fields of one of ours."""

from pantheon_desktop.exchange.calendars.adoption import ImportedCalendar
from pantheon_desktop.exchange.calendars.conversion import Conversion
from pantheon_desktop.exchange.calendars.foreign import ForeignDate, ForeignEvent
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.rules.calendar import Date
from pantheon_desktop.rules.dates import REPEATS

WRITTEN = "date_as_written"  # a field of its own, for a date that has no place in the campaign's calendar


def _as_written(conversion: Conversion, date: ForeignDate) -> str:
    months = conversion.foreign.months
    month = "" if date.month is None else f"month {date.month + 1}"
    if date.month is not None and 0 <= date.month < len(months):
        month = months[date.month].name
    return " ".join(str(part) for part in (date.day, month, date.year) if part not in (None, ""))


def _first_day(conversion: Conversion, event: ForeignEvent) -> Date | None:
    if event.first:
        return conversion.first_time(event.first)
    calendar, year = conversion.calendar, min(conversion.today.year, 1)
    start = calendar.number(Date(year))
    days = map(calendar.date, range(start, start + sum(calendar.lengths(year))))
    return next((day for day in days if event.weekday in (None, calendar.weekday(day))), None)


def _is_sometimes_missing(conversion: Conversion, first: Date, repeats: str) -> bool:
    months = conversion.calendar.months
    if repeats == REPEATS[0]:
        return 0 < months[first.month - 1].days < first.day
    return repeats == REPEATS[1] and any(0 < m.days < first.day for m in months if not m.extra)


def date_parts(batch: Batch, file: str, conversion: Conversion, event: ForeignEvent) -> Parts:
    """Return an event's dates. What cannot be said is kept in words, and reported."""

    def in_words(written: str, why: str) -> Parts:
        batch.report.add_notice(file, "calendar", why)
        return {WRITTEN: written}

    if event.unread_rule:
        why = f"{event.name} has no date here, since Pantheon cannot follow its rule: {event.unread_rule}."
        return in_words(event.unread_rule, why)
    if not (event.first or event.repeats):
        return {}
    theirs, imported = conversion.calendar, batch.shared(ImportedCalendar)
    if not (first := _first_day(conversion, event)):
        written = _as_written(conversion, event.first) if event.first else event.repeats
        return in_words(written, f"{event.name} has no date here, since the calendar has no {written}.")
    last = conversion.first_time(event.last) if event.last else None
    if event.days > 1:
        last = theirs.date(theirs.number(first) + event.days - 1)
    if not (start := imported.in_campaign(conversion, first)):
        written = " to ".join(theirs.show(date) for date in (first, last) if date)
        why = f"Events of {theirs.name} have no dates in your calendar. Each keeps its own under Date as written."
        return in_words(", ".join(filter(None, (written, event.repeats.lower()))), why)
    parts: Parts = {"date": batch.calendar.show(start), "repeats": event.repeats or None}
    if event.repeats and (event.days > 1 or (event.last and event.last.year is None)):
        written = f"until {_as_written(conversion, event.last)}" if event.last else f"{event.days} days"
        parts |= in_words(
            written, f"{event.name} repeats and lasts ({written}). Here only its first day repeats."
        )
    elif last and (end := imported.in_campaign(conversion, last)) and end >= start:
        parts["until"] = batch.calendar.show(end) if end > start or event.repeats else None
    elif event.last:
        written = _as_written(conversion, event.last)
        parts |= in_words(
            f"until {written}", f"{event.name} has no end here, since {written} is no day after its start."
        )
    if _is_sometimes_missing(conversion, first, event.repeats):
        why = f"Where a month has no day {first.day}, {event.name} falls on its last day here."
        batch.report.add_notice(file, "calendar", why)
    return parts
