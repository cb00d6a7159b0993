"""A map fills its page. Its notes, which are a record's page like any other, are on the back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.maps.workspace import MapWorkspace
from pantheon_desktop.ui.sheet.two_sided_page import TwoSidedPage


class MapPage(TwoSidedPage):
    """A map's page, which shows either the map or its notes."""

    def add_actions(self) -> None:
        self.workspace = MapWorkspace(self.bridge, self.binding.record)
        buttons: list[QWidget] = []
        if not self.campaign.is_copy:
            buttons = [self.show_players_button("Put this map on the player screen"), self.workspace.steering]
        self.add_front("map", self.workspace, buttons, "The map’s notes, and what place it shows")

    def update_own_parts(self) -> None:
        super().update_own_parts()
        record = self.binding.record
        outer = maps.outer_maps(self.campaign, record)
        self.breadcrumbs.show_links(((record_location(entry.id), entry.title) for entry in outer), "Inside: ")
        self.breadcrumbs.setVisible(bool(outer))
        self.workspace.display(record)

    def show_heading(self, words: str) -> None:
        """Choose the pin that these words name or number, or else go to that heading in the notes."""
        pins = self.workspace.view.pins
        pin = next((pin for pin in pins if fold(words) in (fold(pin.title), f"pin {pin.row + 1}")), None)
        self.turn(pin is None)
        if pin:
            self.workspace.set_work("")
            self.workspace.choose(pin)
        else:
            super().show_heading(words)

    def find_text(self) -> None:
        if self.scroll_area.isHidden():
            self.workspace.set_work("")
            self.workspace.show_list(True)
            self.workspace.panel.filter.setFocus()
        else:
            super().find_text()

    def focus_first(self) -> None:
        if not self.scroll_area.isHidden():
            self.name.setFocus()
        elif self.binding.record.name and self.workspace.view.isVisible():
            self.workspace.view.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.heading.setFocus()
