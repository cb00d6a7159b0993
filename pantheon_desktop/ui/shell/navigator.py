"""The list on the left. Dragging a record onto another nests it, and onto a folder or a tag files it there."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView

from pantheon_desktop.campaign import records
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.values import FOLDER
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.drag_data import dragged_record
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.shell.context import ShellContext
from pantheon_desktop.ui.shell.menus import offer
from pantheon_desktop.ui.shell.navigator_model import (
    LONG_PAGE,
    PAGE,
    SHORT_SHELF,
    NavigatorModel,
    NavigatorRow,
)

if TYPE_CHECKING:
    from pantheon_desktop.campaign.browsing import Grouping
    from pantheon_desktop.ui.shell.browse_bar import BrowseBar

ROW_HEIGHT = 26
INDENT = 14
TEXT_LEFT = 24
BAR_DELAY_MS = 250  # Looking for folders and tags may read every record, so it waits for the first window.

NARROWEST = 170


class Navigator(ListView[NavigatorRow]):
    """The list of shelves, records and other pages at the left of the window."""

    listing: NavigatorModel

    def __init__(self, window: ShellContext) -> None:
        super().__init__("Navigator", NavigatorModel(window.campaign))
        self._window, self._bridge = window, window.bridge
        self.location = ""
        self.paint_rows(ROW_HEIGHT, self._paint_row)
        self.setViewportMargins(0, 8, 0, 0)
        self.setMinimumWidth(NARROWEST)  # A dock that was once squeezed stays so, and is remembered so.
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self._pressed: NavigatorRow | None = None
        self._bar: BrowseBar | None = None
        self._groupings: list[Grouping] = []
        self._shelf = ""  # that holds the open record, if it is folded away
        self._bar_timer = timer(self, BAR_DELAY_MS, self._update_bar)
        self._bridge.changed.connect(self._refresh)

    def _update_bar(self) -> None:
        """Offer folders and tags if the campaign has any."""
        from pantheon_desktop.campaign.browsing import groupings_in_use
        from pantheon_desktop.ui.shell.browse_bar import HEIGHT, BrowseBar

        if not self.isVisible():
            return
        self._groupings = groupings_in_use(self._window.campaign.read)
        if self._groupings and not self._bar:
            self._bar = BrowseBar(self, self.browse_by)
            self._bar.setFixedHeight(HEIGHT)
        self.setViewportMargins(0, 8, 0, HEIGHT if self._groupings else 0)
        self._place_bar()
        self.browse_by(self.listing.grouping or "kind")

    def browse_by(self, wanted: str) -> None:
        """List the records by "folder" or "tag" if the campaign has any, and otherwise by kind."""
        grouping = next((grouping for grouping in self._groupings if grouping == wanted), None)
        if self._bar:
            self._bar.display(self._groupings, grouping or "kind")
        if grouping != self.listing.grouping:
            self.listing.grouping = grouping
            self.listing.forget_tree()
            self._reload()
            self.scrollToTop()
            self.follow(self.location)

    def _place_bar(self) -> None:
        if self._bar:
            inside = self.viewport().geometry()
            self._bar.setGeometry(0, inside.bottom() + 1, inside.width(), self._bar.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_bar()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._bar_timer.start()

    def _refresh(self, changes: ChangeSet) -> None:
        if regrouped := changes.touches("tags", f"field:{FOLDER}", "kind", "trashed"):
            self._bar_timer.start()
        if self.listing.grouping:
            if regrouped or changes.touches("name"):
                self.listing.forget_tree()
                self._reload()
            return
        if changes.touches(
            "name",
            "kind",
            "parent",
            "trashed",
            "shelf",
            "field:divine",
            "field:order",
            "field:favourites",
            "field:current",
        ):
            self._reload()

    def _reload(self) -> None:
        current = self.current
        self.listing.reload()
        if self.current is None:
            self.setAutoScroll(False)
            self._select(current.location if current else self.location)
            self.setAutoScroll(True)

    def _select(self, location: str) -> None:
        found = next((at for at, row in enumerate(self.listing.rows) if row.location == location), None)
        if found is not None and not (self.current and self.current.location == location):
            self.set_current(found)

    def _paint_row(self, painter: QPainter, rect: QRect, row: NavigatorRow, is_chosen: bool) -> None:
        rect = rect.adjusted(6, 0, -4, 0)
        if row.type == "group":
            paint.text(painter, rect.adjusted(6, 8, 0, 0), row.title, "caption", "muted")
            return
        current = row.location == self.location and row.type != "more"
        if current or (row.location == self._shelf and row.type == "shelf" and not row.is_open):
            paint.box(painter, rect, "selected")
        if self.hasFocus() and is_chosen:
            paint.box(painter, rect, "", "accent")
        left = row.depth * INDENT
        if row.expandable:
            pointing = "down" if row.is_open else "right"
            paint.arrow(painter, rect.left() + left + 8, rect.top() + ROW_HEIGHT / 2, pointing)
        inside = rect.adjusted(left + TEXT_LEFT - 6, 0, -8, 0)
        if row.count:
            paint.text(painter, inside, f"{row.count:,}", "small", "muted", paint.RIGHT)
            inside.setRight(inside.right() - 30)
        paint.text(
            painter,
            inside,
            row.title,
            "strong" if current else "text",
            "accent" if current or row.type in ("more", "rest") else "text",
        )

    def follow(self, location: str) -> None:
        """Mark the open page, and open whatever it is listed under. A long shelf is only marked."""
        marked = (self.location, location, self._shelf)
        self.location, self._shelf = location, ""
        is_listed = any(row.location == location for row in self.listing.rows)
        if location.startswith("record:") and not is_listed and not self.listing.grouping:
            self._unfold_above(location.removeprefix("record:"))
        self._select(location)
        for at, row in enumerate(self.listing.rows):
            if row.location and row.location in (*marked, self._shelf):
                self.update(self.listing.index(at))

    def _unfold_above(self, record_id: str) -> None:
        campaign, listing = self._window.campaign, self.listing
        line = records.ancestry(campaign, record_id)
        shelf = campaign.record(line[-1]).shelf
        location, parents = f"shelf:{shelf}", {f"record:{parent}" for parent in line[1:]}
        if location not in listing.expanded and campaign.read.count(shelf) > SHORT_SHELF:
            self._shelf = f"shelf:{campaign.record(record_id).shelf}"
        elif location not in listing.open_if_short or not parents <= listing.expanded:
            listing.open_if_short.add(location)
            listing.expanded |= parents
            self._reload()

    def _activate(self, row: NavigatorRow, beside: bool) -> None:
        if row.type == "branch":
            self._expand(row, not row.is_open)
        elif row.type == "rest":
            self.listing.page_sizes[row.location] = (
                self.listing.page_sizes.get(row.location, PAGE) + LONG_PAGE
            )
            self._reload()
        else:
            self._bridge.go(row.location, beside)

    def _expand(self, row: NavigatorRow, expanded: bool) -> None:
        if row.expandable:
            if expanded:
                self.listing.expanded.add(row.location)
            else:
                self.listing.expanded.discard(row.location)
                self.listing.open_if_short.discard(row.location)
            self._reload()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.row_at(self.indexAt(event.position().toPoint()))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        row = self.row_at(self.indexAt(event.position().toPoint()))
        if (
            not row
            or row != self._pressed
            or not row.location
            or event.button() == Qt.MouseButton.RightButton
        ):
            return
        is_open = row.is_open
        if row.expandable and event.position().x() < row.depth * INDENT + TEXT_LEFT:
            self._expand(row, not is_open)
            return
        if row.type == "shelf" and row.count <= SHORT_SHELF:
            self._expand(row, not is_open or row.location != self.location)
        beside = (
            event.button() == Qt.MouseButton.MiddleButton
            or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        )
        self._activate(row, bool(beside))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.current
        if row and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._expand(row, event.key() == Qt.Key.Key_Right)
        elif row and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._activate(row, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        row, dragged = self.row_at(self.indexAt(event.position().toPoint())), dragged_record(event.mimeData())
        campaign = self._window.campaign
        if row and dragged and self.listing.grouping:
            self._file_under(row.under or row.location, dragged)
        elif (
            row
            and row.record_id
            and {campaign.record(key).kind for key in (dragged, row.record_id)} == {"scene"}
        ):
            from pantheon_desktop.campaign.play import adventures

            self._bridge.run(adventures.place_scene, campaign, dragged, row.record_id)
        elif row and dragged and row.record_id != dragged:
            self.listing.expanded.add(row.location)
            self._bridge.run(
                records.change_all, self._window.campaign, "Move", [dragged], parent=row.record_id
            )
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()

    def _file_under(self, location: str, record_id: str) -> None:
        from pantheon_desktop.campaign.browsing import move_to_folder

        grouping, _, path = location.partition(":")
        if grouping == "folder":
            self._bridge.run(move_to_folder, self._window.campaign, [record_id], path)
        elif grouping == "tag":
            self._bridge.run(records.tag_all, self._window.campaign, [record_id], [path], True)

    def _change_kind(self, ids: set[str]) -> None:
        from pantheon_desktop.ui.records.organise_dialogs import KindDialog

        campaign = self._window.campaign
        if self._bridge.flush() and (
            chosen := [r for r in campaign.read.several(ids) if r.kind in campaign.kinds]
        ):
            KindDialog(self.window(), self._bridge, chosen).open()

    def _menu(self, point: QPoint) -> None:
        row = self.row_at(self.indexAt(point))
        if not row or not row.location or row.type == "rest":
            return
        if row.type == "branch":
            if self._window.campaign.writable:
                menu, ids = popup_menu(self), self.listing.branches[row.location].ids
                add_item(menu, "Change the kind of all in it…", partial(self._change_kind, ids))
                menu.popup(self.viewport().mapToGlobal(point))
            return
        menu = popup_menu(self)
        add_item(menu, "Open in a new tab", partial(self._bridge.go, row.location, True))
        if row.record_id:
            self._window.pointed_at = row.record_id
            menu.destroyed.connect(self._forget_pointing)
            offer(
                menu,
                self._window,
                "pin",
                "toggle_favourite",
                "add_to_fight",
                "toggle_shared",
                "duplicate",
                "move_to_folder",
                "change_kind",
                "print_sheets",
                "",
                "trash",
            )
        menu.popup(self.viewport().mapToGlobal(point))

    def _forget_pointing(self) -> None:
        self._window.pointed_at = None
