"""A map's dialogs: a pin, and the scale."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.icons import ICONS
from pantheon_desktop.model.maps import SQUARES, Pin, Scale, Spot, parse_length, scale_of
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.kit import sprites
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, combo
from pantheon_desktop.ui.sheet.choice_edits import ChoiceEdit, RecordEdit

UNITS = ("miles", "kilometres", "leagues", "stadia", "days", "feet", "metres", "paces", "hexes", "squares")
NEW_NAME_ADVICE = "Press Make it a new place, or type it under Label if it needs no page."


class PinDialog(Dialog):
    """Adds or changes a pin.

    `where` is the pin to change or the spot for a new one; `done` gets a new pin's row.
    """

    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        map_id: str,
        where: Pin | Spot,
        secret: bool,
        done: Callable[[int], object],
    ) -> None:
        old = where if isinstance(where, Pin) else None
        super().__init__(parent, "Change the pin" if old else "Add a pin", "Save" if old else "Pin it", 480)
        self._campaign, self._map_id, self._where, self._done = campaign, map_id, where, done
        self.record = RecordEdit(campaign, "Record", "A place, a person, another map…")
        self.label = LineEdit("Label", "The record’s name")
        signs = [("To suit the record", ""), *((icon.title(), icon) for icon in ICONS)]
        is_usual = not old or old.icon == maps.usual_icon(campaign, old.record)
        self.icon = combo("Sign", signs, old.icon if old and not is_usual else "")
        self.icon.setIconSize(QSize(20, 20))
        self.icon.setMaxVisibleItems(len(signs))
        self.icon.setMinimumWidth(150)
        for at, icon in enumerate(ICONS, 1):
            disc = sprites.disc(
                icon, 20, colours["accent"].rgb(), colours["page"].rgb(), False, self.devicePixelRatioF()
            )
            self.icon.setItemIcon(at, QIcon(disc))
        self.secret = deliberate(QCheckBox("Secret, even when the map and the record are shared"))
        self.secret.setChecked(old.secret if old else secret)
        self.add(
            labelled("Record", self.record),
            row(labelled("Label", self.label), labelled("Sign", self.icon), spacing=10),
            self.secret,
        )
        if old:
            self.record.show_record(old.record)
            self.label.setText(old.label)
        else:
            self.record.if_unknown = NEW_NAME_ADVICE
            self.add(
                Label(
                    "A pin needs only a label. Or type a new name above, and make it a place.",
                    "small",
                    "muted",
                    wrap=True,
                )
            )
            self.buttons.insertWidget(
                0, Button("Make it a new place", lambda: self.finish_with(self._pin_new_place))
            )

    def _details(self) -> tuple[str, str, bool]:
        return self.label.text(), self.icon.currentData(), self.secret.isChecked()

    def _pin_new_place(self) -> None:
        assert not isinstance(self._where, Pin)
        name, (label, icon, secret) = self.record.text().strip(), self._details()
        self._done(
            maps.pin_new_place(
                self._campaign, self._map_id, self._where, name or label, label if name else "", icon, secret
            )
        )

    def perform(self) -> None:
        if isinstance(self._where, Pin):
            maps.change_pin(
                self._campaign, self._map_id, self._where, self.record.record_id(), *self._details()
            )
        else:
            self._done(
                maps.add_pin(
                    self._campaign, self._map_id, self._where, self.record.record_id(), *self._details()
                )
            )


class ScaleDialog(Dialog):
    """Sets a map's scale. `measured` is the length of the line drawn on it, in widths of the map, or 0."""

    def __init__(self, parent: QWidget, campaign: Campaign, map_record: Record, measured: float) -> None:
        super().__init__(parent, "Set the scale", "Set it")
        self._campaign, self._map_id, self._widths = campaign, map_record.id, measured or 1.0
        scale = scale_of(map_record.fields)
        self.length = LineEdit("Distance", "12")
        self.unit = ChoiceEdit(campaign, Field("unit", "choice", hint="miles", choices=UNITS))
        self.unit.setMaxLength(30)
        self.squares = LineEdit("Squares from side to side", "Only for printing at one inch to the square")
        self.squares.setText(str(map_record.fields.get(SQUARES, "")))
        if scale:
            self.length.setText(Scale(scale.across).show(scale.across * self._widths))
            self.buttons.insertWidget(0, Button("No scale", lambda: self.finish_with(self._clear)))
        self.unit.setText(scale.unit if scale else UNITS[0])
        self.length.selectAll()
        question = "How long is the line that you measured?" if measured else "How wide is the whole map?"
        self.add(
            Label(question), row(labelled("Distance", self.length), labelled("Unit", self.unit), spacing=10)
        )
        if not measured:
            about = (
                "Or press Measure, click both ends of something whose length you know, and come back here."
            )
            self.add(Label(about, "small", "muted", wrap=True))
        self.add(labelled("Squares from side to side", self.squares))

    def _clear(self) -> None:
        maps.set_scale(self._campaign, self._map_id, None)

    def perform(self) -> None:
        squares = parse_length(self.squares.text()) if self.squares.text().strip() else None
        if squares and not self.length.text().strip():
            maps.set_scale(self._campaign, self._map_id, None, squares=squares)
        else:
            across = parse_length(self.length.text()) / self._widths
            maps.set_scale(self._campaign, self._map_id, across, self.unit.text(), squares)
