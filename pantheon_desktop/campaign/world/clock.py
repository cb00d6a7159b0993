"""Moving through the campaign's days, and changing its calendar."""

from collections.abc import Callable, Iterator, Mapping

import msgspec
from msgspec import Struct

from pantheon_desktop.campaign import clocks
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import resting
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.settings import SettingsChanges
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import map_values
from pantheon_desktop.rules.calendar import TIMES, Calendar, Date
from pantheon_desktop.rules.calendar_checks import calendar_problem

CHANGE = "Change the calendar"


def move(edit: Edit, day: int, time: str = "", party_sleeps: bool = True) -> None:
    """Set the date. Each night that passes is a night's rest."""
    calendar, nights = edit.campaign.calendar, day - edit.campaign.day
    if not calendar.has(date := calendar.date(day)):
        raise UserError("That is more than a billion years away.")
    changes = SettingsChanges(date=calendar.show(date), day=None)
    if time:
        changes["time"] = time
    edit.set_settings(**changes)
    if nights > 0:
        resting.pass_nights(edit, nights, party_sleeps)
        clocks.pass_days(edit, day - nights, day)


def go_to(campaign: Campaign, day: int, time: str = "") -> None:
    with campaign.edit(f"Go to {campaign.calendar.show(campaign.calendar.date(day))}") as edit:
        move(edit, day, time)


def next_day(campaign: Campaign, sleep: bool, first: Callable[[Edit], None] | None = None) -> None:
    """Begin the next day. `first` settles whatever the night decides, in the same undo step."""
    with campaign.edit("Next day") as edit:
        if first:
            first(edit)
        if sleep:
            edit.log("rest", "The party sleeps for the night")
        else:
            resting.stay_awake(edit)
        move(edit, campaign.day + 1, TIMES[0], party_sleeps=sleep)


def wait_until(campaign: Campaign, time: str) -> None:
    """Move on to a time of day. One that has come already is tomorrow's."""
    tomorrow = TIMES.index(time) <= TIMES.index(campaign.time_of_day)
    with campaign.edit(f"Wait until {time.lower()}") as edit:
        move(edit, campaign.day + 1 if tomorrow else campaign.day, time, party_sleeps=False)


def wait_for_the_moon(campaign: Campaign) -> None:
    calendar = campaign.calendar
    if not calendar.moons:
        raise UserError("This calendar has no moon. Add one with World ▸ Edit the calendar.")
    with campaign.edit("Wait for the moon’s next phase") as edit:
        move(edit, calendar.next_phase(calendar.moons[0], campaign.day), TIMES[3])


class Redating(Struct):
    """What a new calendar would do to the campaign's dates."""

    changed: list[Record]
    reworded: list[str]  # dates that keep their day, month and year under other names
    stranded: list[str]  # those that the new calendar lacks, which stay as written
    today: Date


def _dated(campaign: Campaign) -> Iterator[Record]:
    for sheet_id in {sheet_id for _, sheet_id in campaign.read.kinds_and_sheets()}:
        fields = load_sheet(sheet_id).fields.values()
        if keys := [own.key for own in fields if any(f.type == "date" for f in (own, *own.columns))]:
            yield from campaign.read.on_sheet(sheet_id, keys)


def convert_date(new: Calendar, months: Mapping[int, int], date: Date) -> Date | None:
    """Return the date in the new calendar, or None if that has no such day."""
    moved = Date(date.year, months.get(date.month, -1) if date.month else 0, date.day)
    return moved if new.has(moved) else None


def redate(campaign: Campaign, new: Calendar, months: Mapping[int, int]) -> Redating:
    """Work out what a new calendar would change.

    `months` maps the number of each old month that remains to its new one.
    """
    if problem := calendar_problem(new):
        raise UserError(problem)
    old, today = campaign.calendar, campaign.today

    near = convert_date(new, months, today) or convert_date(new, months, Date(today.year, today.month))
    result = Redating([], [], [], new.date(new.number(near or Date(today.year))))

    def carry(field: Field, text: str) -> str:
        if field.type != "date" or not (date := old.read(text)):
            return text
        if moved := convert_date(new, months, date):
            if (shown := new.show(moved)) != text:
                result.reworded.append(f"{text} → {shown}")
            return shown
        result.stranded.append(f"{record.title} ({text})")
        return f"{text} (old calendar)" if new.read(text) else text  # It must not pass for another day.

    for record in _dated(campaign):
        if (fields := map_values(load_sheet(record.sheet), record.fields, carry)) != record.fields:
            result.changed.append(record.with_fields(fields))
    return result


def set_calendar(campaign: Campaign, new: Calendar, months: Mapping[int, int]) -> Redating:
    result = redate(campaign, new, months)
    with campaign.edit(CHANGE) as edit:
        for record in result.changed:
            edit.put(record)
        stored = msgspec.json.decode(msgspec.json.encode(new))
        edit.set_settings(calendar=stored, date=new.show(result.today), day=None)
    return result
