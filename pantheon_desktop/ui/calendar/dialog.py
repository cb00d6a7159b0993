"""The dialog that edits the calendar."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.campaign.world import clock
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, rows_field
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.rules.calendar import Calendar, presets
from pantheon_desktop.ui.calendar import form
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.keys import in_local_spelling
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.scrolling import PageScrollArea
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.sheet.unsaved_sheet import UnsavedBinding, UnsavedSheetDialog


class CalendarDialog(UnsavedSheetDialog):
    """Edits the calendar, and says beforehand what the change will do to the campaign's dates."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        super().__init__(parent, bridge, "The calendar", "Use this calendar", 980)
        old = self.campaign.calendar
        self.binding = UnsavedBinding(bridge, form.as_fields(old, old), self._carry_moons)
        self._last = old, self.binding.record.fields  # the latest sound calendar, and what it was read from
        self.cards = [SectionCard(self.binding, section) for section in form.SECTIONS]
        scroll_area, (months, *others) = PageScrollArea(), self.cards
        scroll_area.body.setContentsMargins(12, 12, 12, 12)
        halves = row(column(months, STRETCH), column(*others, STRETCH, spacing=12), spacing=12)
        for side in (0, 1):
            halves.setStretch(side, 1)
        put(scroll_area.body, halves)
        self.effect = Label(wrap=True)
        hint = (
            "Alt+Up or Alt+Down moves a row; Delete removes it. "
            "A festival day is a month of one day, outside the week."
        )
        self.add(scroll_area, Label(in_local_spelling(hint), "small", "muted", wrap=True), self.effect)
        self.buttons.insertWidget(0, MenuButton("Start from a preset", self._offer_presets))
        self.review()

    def _offer_presets(self, menu: QMenu) -> None:
        for preset in presets().values():
            add_item(menu, preset.name, partial(self._use_preset, preset))

    def _use_preset(self, preset: Calendar) -> None:
        self.bridge.flush()
        self.restore_input(form.as_fields(preset, self.campaign.calendar))

    def unsaved_input(self) -> Fields:
        return self.binding.record.fields if self.is_changed else {}

    def restore_input(self, contents: Fields) -> None:
        record = self.binding.record
        self.binding.bind(record := record.with_fields(dict.fromkeys(record.fields) | contents))
        with suppress(UserError):
            self._last = form.moonless(record.fields), record.fields
        self.changed()
        self.review()

    def _carry_moons(self) -> None:
        """Reword each moon's date when its month or era is renamed, as the campaign's dates will be."""
        self.changed()
        record, (old, before) = self.binding.record, self._last
        try:
            new = form.moonless(record.fields)
        except UserError:
            return
        months, moons = form.months_since(before, record.fields), []
        for own in rows_field(record.fields, "moons"):
            if own in rows_field(before, "moons") and (date := old.read(own.get("new_on"))):
                kept = clock.convert_date(new, months, date) or new.date(old.number(date))
                own = own | {"new_on": new.show(kept)}
            moons.append(own)
        self.binding.bind(record.with_fields({"moons": moons}))
        self._last = new, self.binding.record.fields

    def _planned(self) -> tuple[Calendar, dict[int, int]]:
        """Return the edited calendar, and each month's new number by its old one."""
        fields = self.binding.record.fields
        return form.from_fields(fields), {
            own.get(form.WAS, 0): at for at, own in enumerate(rows_field(fields, "months"), 1)
        }

    def review(self) -> None:
        for card in self.cards:
            card.display()
        self.effect.setText("")
        self.attempt(self._describe_effect)

    def _describe_effect(self) -> None:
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
