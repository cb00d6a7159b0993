"""What a click or a hover does to a link, some dice or a task, in the editor and the reading view alike."""

import re
from functools import partial

from PySide6.QtGui import QCursor, QDesktopServices
from PySide6.QtWidgets import QToolTip, QWidget

from pantheon_desktop.markup.inline import ROLL, is_dice
from pantheon_desktop.markup.links import Link, parse_link, plain_words
from pantheon_desktop.markup.secrets import Stretch
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.widgets import escape, escape_mnemonics

_WEB_ADDRESS = re.compile(r"(?:\]\(<?|^<)(https?://(?:[^\s()>]|\([^\s()]*\))+)")


class ClickHandler:
    """The handler of clicks and hovers in one field's text."""

    def __init__(self, widget: QWidget, binding: Binding, field: Field) -> None:
        self._widget, self._binding, self._field = widget, binding, field
        self._bridge = binding.bridge

    def _source(self) -> str:
        return self._binding.text(self._binding.stored(self._field))

    def activate(self, stretch: Stretch, new_tab: bool = False) -> None:
        """Follow the link or web address, roll the dice or tick the task at this range of the stored text."""
        if self._bridge.flush():
            self.follow(self._source()[slice(*stretch)], new_tab, stretch)

    def follow(self, piece: str, new_tab: bool = False, stretch: Stretch | None = None) -> None:
        """Act on a link or dice. One that a list or an embed shows has no `stretch` in this text."""
        link = parse_link(piece[2:-2]) if piece.startswith("[[") else None
        entry = self._bridge.campaign.read.resolve(link) if link else None
        if stretch and piece in ("[ ]", "[x]", "[X]"):
            self._replace(stretch, piece, "[x]" if piece == "[ ]" else "[ ]")
        elif not link and (address := _WEB_ADDRESS.search(piece)):
            QDesktopServices.openUrl(address[1])
        elif (
            link is None
            or (is_dice(link) and not entry)
            or (entry and entry.kind == "table" and link.heading == ROLL)
        ):
            self._roll(stretch, piece)
        elif entry or not link.name:
            self._bridge.go(record_location(entry.id if entry else self._binding.record.id), new_tab)
            if link.heading:
                self._bridge.heading_wanted.emit(link.heading)
        else:
            self._offer_to_create(link)

    def reveal(self, at: int) -> None:
        """Reveal the secret at this place in the stored text."""
        from pantheon_desktop.campaign.players.reveals import reveal_block

        place = self._binding.record.id, self._field.key, at
        if message := self._bridge.run(reveal_block, self._bridge.campaign, *place):
            self._bridge.status_message.emit(message)

    def _replace(self, stretch: Stretch, expected: str, text: str) -> None:
        source = self._source()
        if source[slice(*stretch)] == expected:
            self._binding.set(self._field, source[: stretch[0]] + text + source[stretch[1] :])

    def _roll(self, stretch: Stretch | None, piece: str) -> None:
        from pantheon_desktop.campaign.play.random_tables import roll_inline

        if (result := self._bridge.run(roll_inline, self._bridge.campaign, piece)) is None:
            return
        menu = popup_menu(self._widget)
        heading = menu.addAction(escape_mnemonics(f"{plain_words(piece)}: {plain_words(result)[:200]}"))
        menu.setDefaultAction(heading)
        menu.addSeparator()
        if stretch:
            add_item(menu, "Freeze this into the text", partial(self._replace, stretch, piece, result))
        add_item(menu, "Roll again", partial(self._roll, stretch, piece))
        menu.popup(QCursor.pos())

    def _offer_to_create(self, link: Link) -> None:
        menu = popup_menu(self._widget)
        menu.addAction("Nothing has this name yet").setEnabled(False)
        for shelf in ("note", "character", "place", "item", "creature"):
            add_item(menu, f"Make it a new {shelf}", partial(self._create, shelf, link.name))
        menu.popup(QCursor.pos())

    def _create(self, shelf: str, name: str) -> None:
        from pantheon_desktop.campaign.search import create_for_link

        place = self._bridge.campaign, shelf, name, self._binding.record.id
        if record := self._bridge.run(create_for_link, *place):
            self._bridge.go(record_location(record.id))

    def preview(self, piece: str) -> None:
        """Show what a link leads to, or hide the last preview."""
        from pantheon_desktop.campaign.search import preview

        campaign = self._bridge.campaign
        if not piece.startswith("[[") or not (entry := campaign.read.resolve(parse_link(piece[2:-2]))):
            QToolTip.hideText()
            return
        record = campaign.record(entry.id)
        about = f"{load_sheet(record.sheet).title} · {'shared' if record.shared else 'GM only'}"
        html = f"<table width=340><tr><td><b>{escape(record.title)}</b> · {about}<p>{escape(preview(record, 360))}</p>"
        QToolTip.showText(QCursor.pos(), html, self._widget)
