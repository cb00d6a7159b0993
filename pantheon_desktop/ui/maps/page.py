"""A map fills its page. Its notes, which are a record's page like any other, are on the back."""

from functools import partial

from PySide6.QtCore import Qt

from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.core.binding import NAME
from pantheon_desktop.ui.core.bridge import at_record
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import MenuButton
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Button, LinkLabel
from pantheon_desktop.ui.maps.workspace import MapWorkspace
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.record_page import RecordPage


class MapPage(RecordPage):
    def add_actions(self) -> None:
        put(self.paper.body, row(Button("← Back to the map", partial(self.turn, False), "primary"), STRETCH))
        self.stage = MapWorkspace(self.bridge, self.binding.record)
        self.heading = LineField(self.binding, NAME, ruled=False)
        self.heading.setFont(font("heading"))
        self.parts.append(self.heading)
        self.way_down = LinkLabel(self.bridge.go, "small")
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
            *[show] * (not self.campaign.is_copy),
            notes,
            MenuButton("More", self._fill_menu, "link"),
        )
        front = column(column(self.way_down, top, spacing=0, margins=(16, 8, 8, 0)), self.stage)
        front.setStretch(1, 1)
        self._front = holder(front)
        put(self.frame, self._front)
        self.paper.hide()

    def turn(self, to_notes: bool) -> None:
        if self.bridge.flush() and to_notes == self.paper.isHidden():
            if self.isAncestorOf(self.window().focusWidget() or self.window()):
                self.setFocus()  # Otherwise Qt would put the cursor in the name.
            self.paper.setVisible(to_notes)
            self._front.setVisible(not to_notes)

    def display(self, name: str) -> None:
        if name != self.binding.record.id:
            self.turn(False)
        super().display(name)

    def show_own(self) -> None:
        record = self.binding.record
        self.heading.setPlaceholderText(record.title)
        self._share.look = self.share.look
        self._share.setText(self.share.text())
        self._restore.setVisible(record.trashed)
        outer = maps.outer_maps(self.campaign, record)
        self.way_down.show_links(((at_record(entry.id), entry.title) for entry in outer), "Inside: ")
        self.way_down.setVisible(bool(outer))
        self.stage.display(record)

    def show_heading(self, words: str) -> None:
        """A link to a heading of a map may name a pin, by its name or its number."""
        pins = self.stage.view.pins
        pin = next((pin for pin in pins if fold(words) in (fold(pin.title), f"pin {pin.row + 1}")), None)
        self.turn(pin is None)
        if pin:
            self.stage.choose(pin)
        else:
            super().show_heading(words)

    def find_text(self) -> None:
        if self.paper.isHidden():
            self.stage.panel.show()
            self.stage.panel.filter.setFocus()
        else:
            super().find_text()

    def focus_first(self) -> None:
        if not self.paper.isHidden():
            self.name.setFocus()
        elif self.binding.record.name and self.stage.view.isVisible():
            self.stage.view.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.heading.setFocus()
