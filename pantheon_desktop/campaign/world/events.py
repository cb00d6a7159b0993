"""Whatever has a date: events, births, deaths and the GM's own date fields."""

from collections.abc import Iterator

from msgspec import Struct

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted, fold
from pantheon_desktop.rules.calendar import Date
from pantheon_desktop.rules.dates import REPEATS, age, falls_on

_WORDING = {"born": "{} is born", "died": "{} dies"}


class DatedEvent(Struct, frozen=True):
    """An event, or a date in a record's field, placed in the calendar."""

    record: Record  # without its text
    title: str
    written: str
    first: Date | None  # None if the calendar has no such day
    last: Date | None = None
    repeats: str = ""
    is_birth: bool = False


def _own(campaign: Campaign, record: Record, keys: list[str]) -> Iterator[DatedEvent]:
    read, fields = campaign.calendar.read, record.fields
    if record.kind == "event":
        written, repeats = str(fields.get("date", "")), fields.get("repeats")
        last = read(fields.get("until"))
        yield DatedEvent(
            record, record.title, written, read(written), last, repeats if repeats in REPEATS else ""
        )
        keys = [key for key in keys if key not in ("date", "until")]
    for key in (key for key in keys if key in fields):
        label = load_sheet(record.sheet).fields[key].title
        title = _WORDING[key].format(record.title) if key in _WORDING else f"{record.title}: {label}"
        yield DatedEvent(record, title, str(fields[key]), read(fields[key]), is_birth=key == "born")


def dated_events(campaign: Campaign) -> list[DatedEvent]:
    """List all dated events in order, those of one day as they were added, and then the undated."""
    found: list[DatedEvent] = []
    for kind, sheet_id in campaign.read.kinds_and_sheets():
        keys = [key for key, field in load_sheet(sheet_id).fields.items() if field.type == "date"]
        if keys and kind in campaign.kinds:
            for record in campaign.read.with_any(kind, sheet_id, [] if kind == "event" else keys):
                found += _own(campaign, record, keys)
    return sorted(found, key=lambda one: (one.first is None, one.first or Date(0)))


def in_month(
    campaign: Campaign, everything: list[DatedEvent], year: int, month: int
) -> dict[Date, list[DatedEvent]]:
    """Return the events on each day of a month, with the party's birthdays."""
    calendar, end = campaign.calendar, Date(year, month + 1)
    days: dict[Date, list[DatedEvent]] = {day: [] for day in calendar.days_of(year, month)}
    for one in everything:
        if one.first is None or one.first >= end:
            break
        birthday = one.is_birth and one.first.day and one.record.shelf == "party" and one.first.year < year
        if birthday and "died" not in one.record.fields:
            title = f"{one.record.title} turns {year - one.first.year}"
            one = DatedEvent(one.record, title, one.written, one.first, None, REPEATS[0])
        assert one.first
        if one.repeats or (one.last or one.first).year >= year:
            for day, own in days.items():
                if falls_on(calendar, day, one.first, one.last, one.repeats):
                    own.append(one)
    return days


def filter_events(
    campaign: Campaign, everything: list[DatedEvent], about: str | None, tag: str
) -> list[DatedEvent]:
    """Filter events by record and tag. A nation's timeline takes in its places, and what is inside them."""
    if tag:
        everything = [one for one in everything if fold(tag) in map(fold, one.record.tags)]
    if not about:
        return everything
    read, subjects, waiting = campaign.read, set(), [about, *campaign.read.having(["place"], "nation", about)]
    while waiting:
        if (subject := waiting.pop()) not in subjects:
            subjects.add(subject)
            waiting += [child.id for child in read.children(subject)]
    naming = set(read.sources(target for key in subjects for target in read.targets_of(campaign.record(key))))
    return [one for one in everything if one.record.id in subjects or one.record.id in naming]


def age_of(campaign: Campaign, person: Record) -> str:
    born, died = (campaign.calendar.read(person.fields.get(key)) for key in ("born", "died"))
    if born is None:
        return ""
    years = age(born, died or campaign.today)
    if years < 0:
        return "Not born yet"
    about = "about " if not born.day or (died and not died.day) else ""
    return f"Died aged {about}{years}" if died else f"{about}{counted(years, 'year')} old".capitalize()


def add(campaign: Campaign, date: Date, about: str | None = None) -> Record:
    fields = {"date": campaign.calendar.show(date), "involves": [{"who": about}] if about else None}
    with campaign.edit("Add an event") as edit:
        return records.create(edit, "event", "", fields)
