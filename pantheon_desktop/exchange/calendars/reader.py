"""Recognising a calendar's file, offering the calendar, and listing a record for each event."""

from collections import Counter
from functools import partial

from pantheon_desktop.exchange.calendars import calendarium, fantasy_calendar
from pantheon_desktop.exchange.calendars.adoption import ImportedCalendar
from pantheon_desktop.exchange.calendars.conversion import Conversion
from pantheon_desktop.exchange.calendars.events import date_parts
from pantheon_desktop.exchange.calendars.foreign import ForeignCalendar, ForeignEvent
from pantheon_desktop.exchange.calendars.note_dates import date_earlier_events
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.values import clean_tags
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.private_records import as_private
from pantheon_desktop.exchange.pipeline.texts.linked_html import LinkedText
from pantheon_desktop.markup.foreign.words import is_sure_mark
from pantheon_desktop.model.errors import UserError


def _parts(
    batch: Batch, file: SourceFile, conversion: Conversion, event: ForeignEvent, incoming: IncomingRecord
) -> Parts:
    body = event.text
    if event.is_html:
        text = LinkedText(batch, file, incoming)
        text.add(body)
        body = text.finish()
    parts = date_parts(batch, file.title, conversion, event)
    parts |= {"@body": body, "@tags": clean_tags([event.category.replace(",", " ")])}
    return as_private(incoming, parts) if incoming.secret_mark else parts


def _add_calendar(batch: Batch, file: SourceFile, foreign: ForeignCalendar) -> None:
    foreign.name = foreign.name or file.stem
    conversion, imported = Conversion(foreign), batch.shared(ImportedCalendar)
    imported.offer(file, conversion)
    if imported.is_adopted and imported.offered is conversion:
        date_earlier_events(batch, file)
    seen, origin = Counter[str](), f"Calendar {foreign.name}"
    for title, events in (("Eras", foreign.periods), ("Events", foreign.events)):
        for event in events:
            group = batch.group(f"{title} of {foreign.name}", "event", adjustable=False)
            event.name = event.name or "Unnamed event"
            key = f"{title} {event.key or event.name}"
            seen[key] += 1
            fill = partial(_parts, batch, file, conversion, event)
            incoming = IncomingRecord(
                file.title, group, origin, f"{key} {seen[key]}", "event", event.name, fill
            )
            incoming.content = checksum([event.name, event.text, str(event.first)])
            incoming.secret_mark = (
                "hidden" if event.hidden else event.category if is_sure_mark(event.category) else ""
            )
            batch.add(incoming)


def read(batch: Batch, file: SourceFile, parsed: object) -> bool:
    """Add a file's calendars and their events to the batch. Return False if it is no calendar's file."""
    if fantasy_calendar.is_export(parsed):
        _add_calendar(batch, file, fantasy_calendar.read(JsonObject(parsed)))
        return True
    if (calendars := calendarium.calendars_in(parsed)) is None:
        return False
    if not calendars and file.alone:
        raise UserError("It is Calendarium’s data, but holds no calendar.")
    for own in calendars:
        try:
            _add_calendar(batch, file, calendarium.read(own))
        except UserError as error:
            batch.report.skipped(file.title, str(error))
    return True
