"""The dialog that says what a region is."""

from msgspec.structs import replace
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import regions
from pantheon_desktop.model.regions import COLOURS, Region
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, combo
from pantheon_desktop.ui.maps.dialogs import NEW_NAME_ADVICE
from pantheon_desktop.ui.sheet.choice_edits import RecordEdit

ABOUT = (
    "A nation, or a place in one, has its nation’s tint and borders. "
    "With no nation and no colour, as for a room, players see no outline."
)


class RegionDialog(Dialog):
    """Changes a region's record, label, colour and secrecy."""

    def __init__(self, parent: QWidget, campaign: Campaign, map_id: str, region: Region) -> None:
        super().__init__(parent, "Change the region", "Save", 480)
        self._campaign, self._map_id, self._region = campaign, map_id, region
        self.record = RecordEdit(campaign, "Record", "A nation, a province, a room…")
        self.record.show_record(region.record)
        self.label = LineEdit("Label", "The record’s name")
        self.label.setText(region.label)
        self.colour = combo(
            "Colour", [("Its nation’s, or none", ""), *zip(COLOURS, COLOURS, strict=True)], region.colour
        )
        self.colour.setMinimumWidth(180)
        self.colour.setMaxVisibleItems(len(COLOURS) + 1)
        for at, shade in enumerate(COLOURS.values(), 1):
            swatch = QPixmap(14, 14)
            swatch.fill(QColor(shade))
            self.colour.setItemIcon(at, QIcon(swatch))
        self.secret = deliberate(QCheckBox("Keep its name and borders secret"))
        self.secret.setToolTip("To hide what is drawn there, use Fog")
        self.secret.setChecked(region.secret)
        self.add(
            labelled("Record", self.record),
            row(labelled("Label", self.label), labelled("Colour", self.colour), spacing=10),
            self.secret,
            Label(ABOUT, "small", "muted", wrap=True),
        )
        if not region.record:
            self.record.if_unknown = NEW_NAME_ADVICE
            self.buttons.insertWidget(
                0, Button("Make it a new place", lambda: self.finish_with(self._make_place))
            )

    def _as_typed(self) -> Region:
        colour, secret = self.colour.currentData(), self.secret.isChecked()
        return replace(self._region, label=self.label.text(), colour=colour, secret=secret)

    def _make_place(self) -> None:
        name, region = self.record.text().strip(), self._as_typed()
        if not name:
            name, region = region.label, replace(region, label="")
        regions.tie_to_new_place(self._campaign, self._map_id, region, name)

    def perform(self) -> None:
        changed = replace(self._as_typed(), record=self.record.record_id())
        regions.change_regions(self._campaign, self._map_id, [changed])
