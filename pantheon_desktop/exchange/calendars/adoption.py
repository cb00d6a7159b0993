"""Whether the campaign takes an imported calendar, and what that does to the dates that it has."""

import msgspec
from msgspec.structs import replace

from pantheon_desktop.campaign.world import clock
from pantheon_desktop.exchange.calendars.conversion import Conversion
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.report import CALENDAR, LEAVE_OUT, Outcome, ReportLine
from pantheon_desktop.model.field_words import title_key
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.calendar import Calendar, Date


def months_by_name(old: Calendar, new: Calendar) -> dict[int, int]:
    numbers = {title_key(month.name): at for at, month in enumerate(new.months, 1)}
    return {at: numbers[key] for at, m in enumerate(old.months, 1) if (key := title_key(m.name)) in numbers}


def _is_same(ours: Calendar, theirs: Calendar) -> bool:
    """Compare two calendars, whichever new moon each gives for its moons."""
    if replace(ours, name="", moons=()) != replace(theirs, name="", moons=()):
        return False
    if [(m.name, m.period) for m in ours.moons] != [(m.name, m.period) for m in theirs.moons]:
        return False
    gaps = (
        ((ours.number(a.new_on) - ours.number(b.new_on)) % a.period, a.period)
        for a, b in zip(ours.moons, theirs.moons, strict=True)
    )
    return all(min(gap, period - gap) < 0.5 for gap, period in gaps)


def _outline(conversion: Conversion) -> list[str]:
    """Describe a calendar for the preview, a part to a line."""
    calendar, week = conversion.calendar, len(conversion.calendar.weekdays)
    usual, leaping = sum(m.days for m in calendar.months), sum(m.leap_days for m in calendar.months)
    days = f"{usual} or {usual + leaping} days" if leaping else counted(usual, "day")
    return [
        f"Today is {calendar.show(conversion.today)}",
        f"{counted(len(calendar.months), 'month')}, {days}",
        f"A week of {counted(week, 'day')}" if week else "No weeks",
        *(f"Moon: {moon.name}, {moon.period:g} days" for moon in calendar.moons),
        *(f"Era: {era.name}" for era in calendar.eras),
    ]


class ImportedCalendar:
    """The one calendar that an import offers."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self.offered: Conversion | None = None
        self.conversions: list[Conversion] = []  # of every calendar in the import, that one included
        self.is_adopted = False

    def in_campaign(self, conversion: Conversion, date: Date) -> Date | None:
        """Return a date of an imported calendar in the campaign's, if that has the same months."""
        theirs, ours = conversion.calendar, self._batch.calendar
        if theirs is ours:
            return date
        months = months_by_name(theirs, ours)
        # Another world's year, or its one month that happens to share a name, is no date of this one.
        return clock.convert_date(ours, months, date) if 2 * len(months) > len(theirs.months) else None

    def offer(self, file: SourceFile, conversion: Conversion) -> None:
        batch, name = self._batch, conversion.calendar.name or file.stem
        batch.had_setup = True
        self.conversions.append(conversion)
        if self.offered or SETTINGS_ID in batch.setup:
            why = f"A campaign has one calendar, so {name} is not used. To use it, leave the other out."
            batch.report.add_notice(file.title, "note", why)
            return
        group = batch.group(f"Calendar: {name}", CALENDAR, adjustable=False)
        group.size = 1
        if group.kind == LEAVE_OUT:
            return
        self.offered = conversion
        outcome = self._settle(file, conversion, name)
        group.lines = [ReportLine(line, CALENDAR, file.name, outcome, "") for line in _outline(conversion)]
        if outcome != "unchanged":
            for remark in conversion.remarks:
                batch.report.add_notice(file.title, "calendar", remark)

    def _settle(self, file: SourceFile, conversion: Conversion, name: str) -> Outcome:
        batch, campaign, new = self._batch, self._batch.campaign, conversion.calendar
        today, settings = new.show(conversion.today), campaign.settings
        is_same = _is_same(campaign.calendar, new)
        if is_same and campaign.today == conversion.today:
            return "unchanged"
        result = clock.redate(campaign, new, months_by_name(campaign.calendar, new))
        effects = [f"Today would be {today}, not {campaign.calendar.show(campaign.today)}."]
        if result.reworded:
            effects.append(
                f"{counted(len(result.reworded), 'date')} would read differently: {listed(result.reworded, 5)}."
            )
        if result.stranded:
            effects.append(f"It has no day for {listed(result.stranded, 10)}. Such dates stay as written.")
        is_begun = (
            settings.date or settings.day_count > 1 or isinstance(settings.fields.get("calendar"), dict)
        )
        is_in_use = bool(is_begun or effects[1:])
        if is_in_use and batch.choices.on_clash != "replace":
            what = "date" if is_same else "calendar"
            why = f"Your campaign keeps its own {what}. To take that of {name}, choose to replace."
            batch.report.add_notice(file.title, "kept", " ".join([why, *effects]))
            batch.report.calendar = f"Your campaign keeps its own {what}"
            return "kept"
        if is_in_use:
            batch.report.add_notice(file.title, "calendar", " ".join(effects).replace(" would ", " will "))
        stored = {"calendar": msgspec.json.decode(msgspec.json.encode(new)), "date": today, "day": None}
        batch.setup[SETTINGS_ID] = campaign.record(SETTINGS_ID).with_fields(stored)
        batch.redated |= {record.id: record for record in result.changed}
        batch.calendar, batch.today, self.is_adopted = new, conversion.today, True
        batch.report.calendar = f"The calendar becomes {name}, and today {today}"
        return "updated" if is_in_use else "added"
