"""An attached file fills its page. Its notes, which are a record's page like any other, are on the back."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from pantheon_desktop.audience.player_maps import is_under_fog
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.binding import NAME
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.files.viewer import FileViewer
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Button, LinkLabel
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.record_page import RecordPage


class FilePage(RecordPage):
    """An attached file's page, which shows either the file or its notes."""

    def add_actions(self) -> None:
        put(
            self.scroll_area.body,
            row(Button("← Back to the file", partial(self.turn, False), "primary"), STRETCH),
        )
        self.viewer = FileViewer(self.bridge, self.binding.record)
        self.heading = LineField(self.binding, NAME, ruled=False)
        self.heading.setFont(font("heading"))
        self.parts.append(self.heading)
        self._holder = LinkLabel(self.bridge.go, "small")
        self._share = deliberate(Button("", self.share.click, hint="Whether players may have the whole file"))
        self._restore = deliberate(Button("In the trash · Restore", self.restore.click, "primary"))
        show = partial(self._command, "show_to_players")
        self._show_players = deliberate(
            Button("Show players", show, "link", "Put only this page on the player screen")
        )
        notes = Button("Notes", partial(self.turn, True), "link", "The file’s notes, tags and mentions")
        top = row(
            self.heading,
            self._restore,
            self._share,
            self._show_players,
            notes,
            MenuButton("More", self._fill_menu, "link"),
        )
        front = column(column(self._holder, top, spacing=0, margins=(16, 8, 8, 0)), self.viewer)
        front.setStretch(1, 1)
        self._front = holder(front)
        put(self.frame, self._front)
        self.scroll_area.hide()

    def _fill_menu(self, menu: QMenu) -> None:
        is_pdf = self.viewer.reader.view.document is not None
        add_item(menu, "Copy a link to this page" if is_pdf else "Copy a link", self._copy_link)
        if self.viewer.can_open:
            add_item(menu, "Open in another program", self.viewer.open_outside)
        if self.viewer.can_save:
            add_item(menu, "Save a copy…", self.viewer.save_copy)
        menu.addSeparator()
        for command_id in ("record_history", "trash"):
            add_item(menu, REGISTRY[command_id].title, partial(self._command, command_id))

    def _copy_link(self) -> None:
        link, view = link_for(self.campaign.read, self.binding.record), self.viewer.reader.view
        source = Link(link.name, link.short_id, f"page={view.page + 1}" if view.document else "").source()
        QApplication.clipboard().setText(source)
        self.bridge.status_message.emit(f"Copied {source}. Paste it into any text.")

    def turn(self, to_notes: bool) -> None:
        """Show the notes, or the file."""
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
        above = self.campaign.read.summary(record.parent) if record.parent else None
        self._holder.show_links([(record_location(above.id), above.title)] if above else [], "Attached to: ")
        self._holder.setVisible(above is not None)
        self.viewer.display(record)
        self._show_players.setVisible(
            self.viewer.can_show and not self.campaign.is_copy and not record.trashed
        )

    def picture_for_players(self) -> bytes:
        if self.viewer.file and is_under_fog(self.campaign.read, self.viewer.file.digest):
            raise UserError("This is the picture of a map with fog on it. Show that map instead.")
        return self.viewer.shown_picture()

    def show_heading(self, words: str) -> None:
        is_page = self.viewer.go_to(words)
        self.turn(not is_page)
        if not is_page:
            super().show_heading(words)

    def find_text(self) -> None:
        if not self.viewer.find_text():
            self.turn(True)
            super().find_text()

    def focus_first(self) -> None:
        if not self.scroll_area.isHidden():
            self.name.setFocus()
        elif self.viewer.reader.isVisible():
            self.viewer.reader.view.setFocus()
        else:
            self.heading.setFocus()
