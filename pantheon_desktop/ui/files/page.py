"""An attached file fills its page. Its notes, which are a record's page like any other, are on the back."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from pantheon_desktop.audience.player_maps import is_under_fog
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.markup.links import Link
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.files.viewer import FileViewer
from pantheon_desktop.ui.kit.menus import add_item
from pantheon_desktop.ui.sheet.two_sided_page import TwoSidedPage


class FilePage(TwoSidedPage):
    """An attached file's page, which shows either the file or its notes."""

    def add_actions(self) -> None:
        self.viewer = FileViewer(self.bridge, self.binding.record)
        self._show_players = self.show_players_button("Put only this page on the player screen")
        self.add_front("file", self.viewer, [self._show_players], "The file’s notes, tags and mentions")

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

    def update_own_parts(self) -> None:
        super().update_own_parts()
        record = self.binding.record
        above = self.campaign.read.summary(record.parent) if record.parent else None
        self.breadcrumbs.show_links(
            [(record_location(above.id), above.title)] if above else [], "Attached to: "
        )
        self.breadcrumbs.setVisible(above is not None)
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
