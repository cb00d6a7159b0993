"""The dialog that ties a place, a scene or a creature to the hour or the moon."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import timings
from pantheon_desktop.model.records import Fields, Record
from pantheon_desktop.rules.timing import (
    EFFECT_FIELD,
    HOURS,
    MOON_FIELD,
    MOONS,
    TIME_FIELD,
    WHICH_MOON_FIELD,
    moon_of,
)
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import holder, row
from pantheon_desktop.ui.kit.widgets import Label, LineEdit, combo


class TimingDialog(Dialog):
    """Asks at what hours and under which moon something holds, and says at once whether it does now."""

    def __init__(self, parent: QWidget, campaign: Campaign, record: Record) -> None:
        super().__init__(parent, f"{record.title}, by the hour and the moon", "Save", 480)
        self._campaign, self._record, fields = campaign, record, record.fields
        self.time = combo(
            "Time of day", [("Any time", None), *((t, t) for t in HOURS)], fields.get(TIME_FIELD)
        )
        self.moon = combo("Moon", [("Any moon", None), *((m, m) for m in MOONS)], fields.get(MOON_FIELD))
        moons, chosen = campaign.calendar.moons, moon_of(fields, campaign.calendar)
        self.which = combo("Which moon", [(moon.name, moon.name) for moon in moons], chosen and chosen.name)
        which = holder(labelled("Which moon", self.which))
        self._has_several_moons = len(moons) > 1
        self.effect = LineEdit("What holds then", "The cave’s mouth can be seen")
        self.effect.setText(str(fields.get(EFFECT_FIELD, "")))
        self.verdict = Label(role="strong", ink="gm", wrap=True)
        when = row(labelled("Time of day", self.time), labelled("Moon", self.moon), which, spacing=12)
        self.add(when, labelled("What holds then", self.effect), self.verdict)
        which.setVisible(self._has_several_moons)
        for box in (self.time, self.moon, self.which):
            box.currentIndexChanged.connect(self._show_verdict)
        self._show_verdict()

    def _chosen(self) -> Fields:
        effect = self.effect.text().strip() or None
        names_moon = self._has_several_moons and self.moon.currentData()
        return {
            TIME_FIELD: self.time.currentData(),
            MOON_FIELD: self.moon.currentData(),
            WHICH_MOON_FIELD: self.which.currentData() if names_moon else None,
            EFFECT_FIELD: effect,
        }

    def _show_verdict(self) -> None:
        record = self._record.with_fields(self._chosen())
        timing = timings.of(self._campaign, record)
        self.verdict.setText(timings.verdict(self._campaign, record, timing) if timing else "Holds always.")

    def perform(self) -> None:
        with self._campaign.edit(f"Change when {self._record.title} holds") as edit:
            records.update(edit, self._record.id, self._chosen(), typed=True)
