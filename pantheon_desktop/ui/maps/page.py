"""A map fills its page. Its notes, which are a record's page like any other, are on the back."""

from functools import partial

from PySide6.QtCore import Qt

from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.core.binding import NAME
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import MenuButton
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Button, LinkLabel
from pantheon_desktop.ui.maps.workspace import MapWorkspace
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.record_page import RecordPage


class MapPage(RecordPage):
    """A map's page, which shows either the map or its notes."""

    def add_actions(self) -> None:
        put(
            self.scroll_area.body,
            row(Button("← Back to the map", partial(self.turn, False), "primary"), STRETCH),
        )
        self.workspace = MapWorkspace(self.bridge, self.binding.record)
        self.heading = LineField(self.binding, NAME, ruled=False)
        self.heading.setFont(font("heading"))
        self.parts.append(self.heading)
        self.breadcrumbs = LinkLabel(self.bridge.go, "small")
        self._share = deliberate(Button("", self.share.click, hint="Whether players may see this"))
        self._restore = deliberate(Button("In the trash · Restore", self.restore.click, "primary"))
        notes = Button("Notes", partial(self.turn, True), "link", "The map’s notes, and what place it shows")
        show = deliberate(
            Button(
                "Show players",
                partial(self.bridge.command_wanted.emit, "show_to_players"),
                "link",
                "Put this map on the player screen",
            )
        )
        top = row(
            self.heading,
            self._restore,
            self._share,
            *([] if self.campaign.is_copy else [show, self.workspace.steering]),
            notes,
            MenuButton("More", self._fill_menu, "link"),
        )
        front = column(column(self.breadcrumbs, top, spacing=0, margins=(16, 8, 8, 0)), self.workspace)
        front.setStretch(1, 1)
        self._front = holder(front)
        put(self.frame, self._front)
        self.scroll_area.hide()

    def turn(self, to_notes: bool) -> None:
        """Show the notes, or the map."""
        if self.bridge.flush() and to_notes == self.scroll_area.isHidden():
            if self.isAncestorOf(self.window().focusWidget() or self.window()):
                self.setFocus()  # Otherwise Qt would put the cursor in the name.
            self.scroll_area.setVisible(to_notes)
            self._front.setVisible(not to_notes)

    def display(self, name: str) -> None:
        if name != self.binding.record.id:
            self.turn(False)
        super().display(name)

    def update_own_parts(self) -> None:
        record = self.binding.record
        self.heading.setPlaceholderText(record.title)
        self._share.look = self.share.look
        self._share.setText(self.share.text())
        self._restore.setVisible(record.trashed)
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
