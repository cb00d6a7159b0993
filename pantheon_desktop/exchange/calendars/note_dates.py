"""The dates in notes' front matter: Calendarium's `fc-date`, and those in words, such as `startdate`."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from pantheon_desktop.exchange.calendars.adoption import ImportedCalendar
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.values import as_link, note_sample
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.private_records import as_private
from pantheon_desktop.exchange.pipeline.report import ImportColumn, ImportGroup
from pantheon_desktop.exchange.pipeline.texts.secrecy import mark_on_file
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.field_words import FIELD_WORDS, title_key
from pantheon_desktop.model.text import counted
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.calendar import Date
from pantheon_desktop.rules.dates import LONGEST_DATE, REPEATS, parse_date, read_date

CALENDARIUM = ("fcdate", "fcstart", "fcend")
# The keys that give an event's dates, the surest first. A plain `date` is often the day that the note was written.
_EVENT_KEYS = {
    "date": ("fcdate", "fcstart", "startdate", "eventdate", "date"),
    "until": ("fcend", "enddate", "until"),
}
_YEAR_KEYS = ("year", "yearnumeric", "yearofoccurrence")
_WORDED = {
    "date",
    *(word for key in ("date", "until", "born", "died") for word in (key, *FIELD_WORDS[key].split())),
}
_MARK = re.compile(r"(?<=[0-9]) *([A-Z]{1,4})$")
_DAY_MONTH_YEAR = re.compile(r"[0-9]{1,3}(?:st|nd|rd|th)? +[^\W\d][^\d]*?,? +(-?[0-9]{1,9})")
_SEGMENTS = re.compile(r"(\*|-?[0-9]{1,9})(?:[-–—]([^-–—]+)(?:[-–—](\*|[0-9]{1,3})(?:[-–—].*)?)?)?")


def _by_key(values: Mapping[str, Any]) -> dict[str, str]:
    """Return the titles of the values that are not empty, by their keys."""
    return {title_key(title): title for title, value in values.items() if value not in (None, "", [], {})}


def is_on_calendar(values: Mapping[str, Any]) -> bool:
    """Tell whether Calendarium shows this note as an event."""
    return any(values.get(key) not in (None, "", [], {}) for key in ("fc-date", "fc-start"))


def _text(value: object) -> str:
    return " ".join(as_link(show_value(value)[:LONGEST_DATE]).name.split())


class NoteDates:
    """Reads the dates of one import's notes."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._marks = batch, set[str]()

    def add_note(
        self, file: SourceFile, note: IncomingRecord, values: Mapping[str, Any], tags: Sequence[str]
    ) -> None:
        """Take note of a note's dates. Call it for every note before any date is read."""
        self.survey(values)
        if note.kind != "event" and is_on_calendar(values):
            self._add_event_about(file, note, values, mark_on_file(file, values, tags))

    def survey(self, values: Mapping[str, Any]) -> None:
        """Note the letters that follow years, as in "212 PR", before any date is read."""
        for title, value in values.items():
            if (
                isinstance(value, str)
                and title_key(title) in _WORDED
                and (mark := _MARK.search(_text(value)))
            ):
                self._marks.add(mark[1])

    @cached_property
    def _mark(self) -> str:
        """The one mark that all years have. With two, or one that may mean "before", years are not one count."""
        is_plain = len(self._marks) == 1 and not self._batch.calendar.eras
        return next((mark for mark in self._marks if is_plain and not mark.startswith("B")), "")

    def _without_mark(self, text: str) -> str:
        found = _MARK.search(text) if self._mark else None
        return text[: found.start()] if found and found[1] == self._mark else text

    def _in_segments(self, value: object, calendar_name: str) -> tuple[Date, str]:
        """Read Calendarium's year-month-day, in which months count from 1 or are named, and * repeats."""
        if isinstance(value, dict):
            value = "-".join(
                "*" if value.get(key) in (None, "") else _text(value[key]) for key in ("year", "month", "day")
            )
        problem = UserError(f"“{_text(value)}” is not a date in this calendar.")
        if not (found := _SEGMENTS.fullmatch(_text(value))):
            return self.in_words(value), ""
        year, month, day = found[1], (found[2] or "").strip(), found[3] or "0"
        if day == "*" or (month == "*" and year != "*") or (year == "*" and not month):
            raise UserError(f"Pantheon cannot repeat an event by the rule “{_text(value)}”.")
        imported = self._batch.shared(ImportedCalendar)
        named = (one for one in imported.conversions if one.foreign.name == calendar_name)
        conversion = next(named, imported.offered or next(iter(imported.conversions), None))
        calendar = conversion.calendar if conversion else self._batch.calendar
        start = min((conversion.today if conversion else self._batch.today).year, 1)
        repeats = REPEATS[1] if month == "*" else REPEATS[0] if year == "*" else ""
        month, date = "1" if month == "*" else month, Date(start if year == "*" else int(year))
        if month.isdecimal() and conversion:
            placed = conversion.date(date.year, int(month) - 1, int(day))
        elif month.isdecimal():
            placed = Date(date.year, int(month), int(day)) if int(month) else None
        elif month:
            names = {title_key(m.name): at for at, m in enumerate(calendar.months, 1)}
            names |= conversion.numbers if conversion else {}
            begun = (at for name, at in names.items() if name.startswith(title_key(month) or "?"))
            number = names.get(title_key(month)) or next(begun, 0)
            placed = Date(date.year, number, int(day)) if number else None
        else:
            placed = date
        if not placed or not calendar.has(placed):
            raise problem
        if placed.month and calendar.lengths(placed.year)[placed.month - 1] == 1:
            placed = Date(placed.year, placed.month, 1)
        if conversion and not (placed := imported.in_campaign(conversion, placed)):
            raise UserError(f"“{_text(value)}” is a date of {calendar.name}, which is not your calendar.")
        return placed, repeats

    def in_words(self, value: object, year: str = "") -> Date:
        """Read a date as if it were typed. One that names no year is of `year`, which a note may give apart."""
        text = self._without_mark(_text(value))
        this_year = int(year) if re.fullmatch("-?[0-9]{1,9}", year) else self._batch.today.year
        return parse_date(self._batch.calendar, text, this_year if text == _text(value) else None)

    def _lacks_year(self, value: object, date: Date) -> bool:
        return date != read_date(self._batch.calendar, self._without_mark(_text(value)))

    def _year_alone(self, value: object, year: str) -> Date | None:
        """Return the year of a date whose month the calendar lacks, which still gives it a place in order."""
        text = self._without_mark(_text(value))
        found = _DAY_MONTH_YEAR.fullmatch(text) or _DAY_MONTH_YEAR.fullmatch(f"{text} {year}")
        return Date(int(found[1])) if found and not self._batch.calendar.eras else None

    def read_event(self, values: Mapping[str, Any]) -> tuple[Parts, list[str], list[str]]:
        """Return an event's dates, the titles of the values that they hold in full, and what could not be read."""
        titles, parts, used, problems = _by_key(values), Parts(), [], []
        years = next((values[titles[key]] for key in _YEAR_KEYS if key in titles), "")
        year = _text(years[0] if isinstance(years, list) else years)
        for target, keys in _EVENT_KEYS.items():
            if not (key := next((key for key in keys if key in titles), "")):
                continue
            value = values[title := titles[key]]
            try:
                if key in CALENDARIUM:
                    date, repeats = self._in_segments(value, show_value(values.get("fc-calendar")))
                else:
                    date, repeats = self.in_words(value, year), ""
                    if not year and self._lacks_year(value, date):
                        raise UserError(f"“{_text(value)}” does not say which year.")
                if target == "until" and (repeats or (key in CALENDARIUM and "repeats" in parts)):
                    raise UserError("An event that repeats lasts one day here.")
            except UserError as error:
                alone = self._year_alone(value, year) if target == "date" else None
                parts |= {target: self._batch.calendar.show(alone)} if alone else {}
                fate = "gives only a year, and is kept" if alone else "is kept"
                problems.append(f"“{title}” {fate} among the other fields. {error}")
                continue
            parts |= {target: self._batch.calendar.show(date)} | ({"repeats": repeats} if repeats else {})
            used.append(title)
            year = str(date.year)  # An end that names no year is in the start's.
        if parts.get("until") == parts.get("date"):
            parts.pop("until", None)
        return parts, used, problems

    def take_event_dates(
        self, file: SourceFile, group: ImportGroup, values: dict[str, Any]
    ) -> tuple[Parts, set[str]]:
        """Take an event's dates out of its front matter. Also return the titles that stay as fields of their own."""
        chosen, own = self._batch.choices.columns.get(group.title, {}), dict[str, Any]()
        targets = {key: target for target, keys in _EVENT_KEYS.items() for key in keys}
        for title, value in values.items():
            target = targets.get(title_key(title))
            # Where the GM has sent a column elsewhere, or another to the date, that holds.
            if (
                not target
                or chosen.get(title) == target
                or not (title in chosen or target in chosen.values())
            ):
                own[title] = value
        parts, used, problems = self.read_event(own)
        for title in used:
            note_sample(
                group.columns.setdefault(title, ImportColumn(title, targets[title_key(title)])),
                values.pop(title),
            )
        for problem in problems:
            self._batch.report.add_notice(file.path, "value", problem)
        return parts, {title for title in own if title_key(title) in targets}

    def _add_event_about(
        self, file: SourceFile, note: IncomingRecord, values: Mapping[str, Any], mark: str
    ) -> None:
        """Add the event that Calendarium shows for a note which is something else, such as a game session."""
        batch, dated = self._batch, {key: value for key, value in values.items() if key.startswith("fc-")}

        def fill(incoming: IncomingRecord) -> Parts:
            parts, _, problems = self.read_event(dated)
            for problem in problems:
                batch.report.add_notice(file.path, "value", problem)
            parts["involves"] = [{"who": note.id}] if note.id else None
            return as_private(incoming, parts) if mark else parts

        group = batch.group("Dates of other notes", "event", adjustable=False)
        name = _text(dated.get("fc-display-name")) or f"{note.name} (event)"
        incoming = IncomingRecord(file.title, group, file.origin, f"{file.path}#event", "event", name, fill)
        incoming.location, incoming.secret_mark, incoming.partial = file.location, mark, True
        batch.add(incoming)


def date_earlier_events(batch: Batch, file: SourceFile) -> None:
    """Give their dates to the events that were imported before their calendar, and so have a year at most."""
    dates, waiting, count = NoteDates(batch), [], 0
    for stored in batch.campaign.read.records(["event"]):
        record = batch.redated.get(stored.id, stored)
        date = batch.calendar.read(record.fields.get("date"))
        if not record.trashed and ("date" not in record.fields or (date and not date.month)):
            values = {key: value for key, value in record.fields.items() if key not in _EVENT_KEYS}
            dates.survey(values)
            waiting.append((record, date, values))
    for record, year, values in waiting:
        parts, _, _ = dates.read_event(values)
        date = batch.calendar.read(parts.get("date"))
        if date and date != year and (year is None or year.year == date.year):
            batch.redated[record.id] = record.with_fields(parts | record.fields | {"date": parts["date"]})
            count += 1
    if count:
        why = f"{counted(count, 'event')} that you imported earlier can now be given a date in this calendar."
        batch.report.add_notice(file.title, "note", why)
