"""A page that one thing fills, such as a map. The record's ordinary page is on its back."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import MenuButton
from pantheon_desktop.ui.kit.widgets import Button, LinkLabel
from pantheon_desktop.ui.sheet.record_page import RecordPage
from pantheon_desktop.ui.sheet.title_field import TitleField

NARROW = 620  # pixels of page, below which the name has a line to itself


class TwoSidedPage(RecordPage):
    """A page that shows either its front or the record's notes. Subclasses call `add_front` from `add_actions`."""

    def add_front(self, noun: str, contents: QWidget, buttons: list[QWidget], notes_hint: str) -> None:
        back = Button(f"← Back to the {noun}", partial(self.turn, False), "primary")
        put(self.scroll_area.body, row(back, STRETCH))
        self.heading = TitleField(self.binding, "heading")
        self.parts.append(self.heading)
        self.breadcrumbs = LinkLabel(self.bridge.go, "small")
        self._share = deliberate(Button("", self.share.click, hint="Whether players may see this"))
        self._restore = deliberate(Button("In the trash · Restore", self.restore.click, "primary"))
        notes = Button("Notes", partial(self.turn, True), "link", notes_hint)
        more = MenuButton("More", self._fill_menu, "link")
        self._top = row(self.heading, row(self._restore, self._share, STRETCH, *buttons, notes, more))
        self._top.setStretch(0, 1)
        front = column(column(self.breadcrumbs, self._top, spacing=0, margins=(16, 8, 8, 0)), contents)
        front.setStretch(1, 1)
        self._front = holder(front)
        put(self.frame, self._front)
        self.scroll_area.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_narrow, directions = self.width() < NARROW, QBoxLayout.Direction
        self._top.setDirection(directions.TopToBottom if is_narrow else directions.LeftToRight)
        self._top.setSpacing(0 if is_narrow else 6)

    def show_players_button(self, hint: str) -> Button:
        return deliberate(Button("Show players", partial(self._command, "show_to_players"), "link", hint))

    def turn(self, to_notes: bool) -> None:
        """Show the notes, or the front."""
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
        self.heading.setPlaceholderText(self.binding.record.title)
        self._share.look = self.share.look
        self._share.setText(self.share.text())
        self._restore.setVisible(self.binding.record.trashed)
