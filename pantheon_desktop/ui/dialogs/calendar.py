"""Editing the calendar, with what that does to the campaign's dates said before it is done."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QMenu, QTableWidget, QWidget

from pantheon_desktop.campaign import clock
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, rows, whole, words
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.model.values import parse_number
from pantheon_desktop.rules.calendar import Calendar, Date, Era, Leap, Month, Moon, presets
from pantheon_desktop.rules.calendar_checks import fault
from pantheon_desktop.rules.dates import parse_date
from pantheon_desktop.ui.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.scrolling import Paper
from pantheon_desktop.ui.session import Session
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.sheet.local import LocalBinding, LocalDialog
from pantheon_desktop.ui.widgets import Label, MenuButton, add_item

WAS = "was"  # a month's number in the old calendar, which goes with its row


def _table(key: str, *columns: Field) -> Section:
    return Section("table", (Field(key, "table", columns=(Field("name", weight=4), *columns)),))


_MONTHS = _table(
    "months",
    Field("days", "number"),
    Field("leap_days", "number", "Leap days"),
    Field("extra", "flag", "Outside the week", weight=3),
)
_WEEK = Section("facts", (Field("weekdays", "words", hint="None. The first is that of year 1’s first day."),))
_LEAP = Section(
    "facts",
    (
        Field("cycle", "number", "In every so many years", hint="No leap years"),
        Field("years", "words", "These are leap years", hint="The last"),
        Field("unless", "number", "Unless divisible by"),
        Field("yet", "number", "Yet not by"),
    ),
    "Leap years",
    "half",
)
_ERAS = _table("eras", Field("begins", "number", "Begins in year", weight=4))
_MOONS = _table("moons", Field("period", label="Days", weight=3), Field("new_on", label="New on", weight=5))


def _as_fields(calendar: Calendar, old: Calendar) -> Fields:
    """A preset's months stand for the old ones of the same name, or else of the same place."""
    names = [month.name for month in old.months]
    alike = any(month.name in names for month in calendar.months)
    months = [
        {key: value for key, value in asdict(month).items() if value or key == "days"}
        | {WAS: (names.index(month.name) + 1 if month.name in names else 0) if alike else at}
        for at, month in enumerate(calendar.months, 1)
    ]
    leap = {key: value or None for key, value in asdict(calendar.leap).items()} if calendar.leap.years else {}
    return leap | {
        "months": months,
        "weekdays": list(calendar.weekdays) or None,
        "years": [*map(str, calendar.leap.years)] or None,
        "eras": [*map(asdict, calendar.eras)],
        "moons": [
            {"name": moon.name, "period": str(moon.period), "new_on": calendar.show(moon.new_on)}
            for moon in calendar.moons
        ],
    }


def _moon(calendar: Calendar, fields: Fields) -> Moon:
    name = str(fields.get("name", "Moon"))
    try:
        period = float(str(fields.get("period", 28)).replace(",", "."))
    except ValueError as error:
        raise UserError(f"{name} needs its days between new moons as a number, such as 29.5.") from error
    try:
        return Moon(name, period, parse_date(calendar, fields["new_on"]) if "new_on" in fields else Date(1))
    except UserError as error:
        raise UserError(f"{name} needs the date of one new moon, or none. {error}") from error


def _moonless(fields: Fields) -> Calendar:
    months = tuple(
        Month(
            str(own.get("name", "")),
            whole(own, "days", 30),
            whole(own, "leap_days"),
            own.get("extra") is True,
        )
        for own in rows(fields, "months")
    )
    leap = Leap()
    if cycle := whole(fields, "cycle"):
        years = tuple(sorted(parse_number(year, "A leap year") for year in words(fields, "years")))
        leap = Leap(cycle, years or (cycle,), whole(fields, "unless"), whole(fields, "yet"))
    eras = (Era(str(own.get("name", "")), whole(own, "begins", 1)) for own in rows(fields, "eras"))
    in_order = tuple(sorted(eras, key=lambda era: era.begins))
    calendar = Calendar("", months, tuple(words(fields, "weekdays")), leap, in_order)
    if problem := fault(calendar):
        raise UserError(problem)
    return calendar


def _from_fields(fields: Fields) -> Calendar:
    calendar = _moonless(fields)
    return replace(calendar, moons=tuple(_moon(calendar, own) for own in rows(fields, "moons")))


def _months_since(before: Fields, now: Fields) -> dict[int, int]:
    """Where each month is after one edit, which moves, adds or removes a row, or else changes one in place."""
    old, new = ([own.get("name") for own in rows(fields, "months")] for fields in (before, now))
    in_place = {at: at for at in range(1, len(old) + 1)} if len(old) == len(new) else {}
    return in_place | {at: new.index(name) + 1 for at, name in enumerate(old, 1) if name in new}


class CalendarDialog(LocalDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "The calendar", "Use this calendar", 980)
        old = self.campaign.calendar
        self.binding = LocalBinding(session, _as_fields(old, old), self._carry_moons)
        self._last = old, self.binding.record.fields  # the latest sound calendar, and what it was read from
        self.cards = [
            SectionCard(self.binding, section) for section in (_MONTHS, _WEEK, _LEAP, _ERAS, _MOONS)
        ]
        paper, (months, *others) = Paper(), self.cards
        paper.setMinimumHeight(420)
        paper.body.setContentsMargins(12, 12, 12, 12)
        halves = row(column(months, STRETCH), column(*others, STRETCH, spacing=12), spacing=12)
        for side in (0, 1):
            halves.setStretch(side, 1)
        put(paper.body, halves)
        tables: Iterable[QTableWidget] = paper.findChildren(QTableWidget)
        for table in tables:
            self.follow_cursor(paper, table)
        self.effect = Label(wrap=True)
        hint = (
            "Right-click a row to move or remove it. A festival day is a month of one day, outside the week."
        )
        self.add(paper, Label(hint, "small", "muted", wrap=True), self.effect)
        self.buttons.insertWidget(0, MenuButton("Start from a preset", self._offer_presets))
        self.review()

    def _offer_presets(self, menu: QMenu) -> None:
        for preset in presets().values():
            add_item(menu, preset.name, partial(self._use, preset))

    def _use(self, preset: Calendar) -> None:
        self.session.flush()
        empty = dict.fromkeys(self.binding.record.fields)
        self.binding.bind(self.binding.record.with_fields(empty | _as_fields(preset, self.campaign.calendar)))
        self._last = preset, self.binding.record.fields
        self.changed()
        self.review()

    def _carry_moons(self) -> None:
        """A moon's date follows when its month or era is renamed, as the campaign's dates will."""
        self.changed()
        record, (old, before) = self.binding.record, self._last
        try:
            new = _moonless(record.fields)
        except UserError:
            return
        months, moons = _months_since(before, record.fields), []
        for own in rows(record.fields, "moons"):
            if own in rows(before, "moons") and (date := old.read(own.get("new_on"))):
                kept = clock.carried(new, months, date) or new.date(old.number(date))
                own = own | {"new_on": new.show(kept)}
            moons.append(own)
        self.binding.bind(record.with_fields({"moons": moons}))
        self._last = new, self.binding.record.fields

    def _planned(self) -> tuple[Calendar, dict[int, int]]:
        fields = self.binding.record.fields
        return _from_fields(fields), {own.get(WAS, 0): at for at, own in enumerate(rows(fields, "months"), 1)}

    def review(self) -> None:
        for card in self.cards:
            card.display()
        self.effect.setText("")
        self.attempt(self._describe)

    def _describe(self) -> None:
        calendar, months = self._planned()
        result = clock.redate(self.campaign, calendar, months)
        lengths = sorted({sum(calendar.lengths(year)) for year in range(1, calendar.leap.cycle + 1)})
        sentences = [
            f"A year has {listed([*map(str, lengths)], last='or')} days.",
            f"Today will be {calendar.show(result.today)}.",
        ]
        if result.reworded:
            sentences.append(
                f"{counted(len(result.reworded), 'date')} will read differently: {listed(result.reworded, 2)}."
            )
        if result.stranded:
            sentences.append(
                f"This calendar has no day for {listed(result.stranded, 3)}. "
                "Such dates stay as written, at the end of the timeline."
            )
        if not result.reworded and not result.stranded:
            sentences.append("Every event keeps its date.")
        self.effect.setText(" ".join(sentences))
        self.effect.set_ink("hurt" if result.stranded else "text")

    def perform(self) -> None:
        clock.set_calendar(self.campaign, *self._planned())
