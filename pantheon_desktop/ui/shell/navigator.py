"""The list on the left. Dragging one record onto another nests it."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import adventures
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.drag_data import dragged_record
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.shell.context import ShellContext
from pantheon_desktop.ui.shell.menus import offer
from pantheon_desktop.ui.shell.navigator_model import NavigatorModel, NavigatorRow

ROW_HEIGHT = 26
INDENT = 14
TEXT_LEFT = 24


class Navigator(ListView[NavigatorRow]):
    """The list of shelves, records and other pages at the left of the window."""

    listing: NavigatorModel

    def __init__(self, window: ShellContext) -> None:
        super().__init__("Navigator", NavigatorModel(window.campaign))
        self._window, self._bridge = window, window.bridge
        self.location = ""
        self.paint_rows(ROW_HEIGHT, self._paint_row)
        self.setViewportMargins(0, 8, 0, 0)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self._pressed: NavigatorRow | None = None
        self._bridge.changed.connect(self._refresh)

    def _refresh(self, changes: ChangeSet) -> None:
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
        if current:
            paint.box(painter, rect, "selected")
        if self.hasFocus() and is_chosen:
            paint.box(painter, rect, "", "accent")
        left = row.depth * INDENT
        if row.expandable:
            pointing = "down" if row.location in self.listing.expanded else "right"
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
            "accent" if current or row.type == "more" else "text",
        )

    def follow(self, location: str) -> None:
        """Mark the open page, and open whatever it is listed under."""
        marked = (self.location, location)
        self.location, campaign = location, self._window.campaign
        if location.startswith("record:") and not any(row.location == location for row in self.listing.rows):
            top, *_ = reversed(line := records.ancestry(campaign, location.removeprefix("record:")))
            above = {f"shelf:{campaign.record(top).shelf}", *(f"record:{parent}" for parent in line[1:])}
            if not above <= self.listing.expanded:
                self.listing.expanded |= above
                self._reload()
        self._select(location)
        for at, row in enumerate(self.listing.rows):
            if row.location in marked:
                self.update(self.listing.index(at))

    def _expand(self, row: NavigatorRow, expanded: bool) -> None:
        if row.expandable:
            if expanded:
                self.listing.expanded.add(row.location)
            else:
                self.listing.expanded.discard(row.location)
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
        is_open = row.location in self.listing.expanded
        if row.expandable and event.position().x() < row.depth * INDENT + TEXT_LEFT:
            self._expand(row, not is_open)
            return
        if row.type == "shelf":
            self._expand(row, not is_open or row.location != self.location)
        beside = (
            event.button() == Qt.MouseButton.MiddleButton
            or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        )
        self._bridge.go(row.location, bool(beside))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.current
        if row and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._expand(row, event.key() == Qt.Key.Key_Right)
        elif row and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._bridge.go(row.location, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        row, dragged = self.row_at(self.indexAt(event.position().toPoint())), dragged_record(event.mimeData())
        campaign = self._window.campaign
        if (
            row
            and row.record_id
            and {campaign.record(key).kind for key in (dragged, row.record_id)} == {"scene"}
        ):
            self._bridge.run(adventures.place_scene, campaign, dragged, row.record_id)
        elif row and dragged and row.record_id != dragged:
            self.listing.expanded.add(row.location)
            self._bridge.run(
                records.change_all, self._window.campaign, "Move", [dragged], parent=row.record_id
            )
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()

    def _menu(self, point: QPoint) -> None:
        row = self.row_at(self.indexAt(point))
        if not row or not row.location:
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
                "print_sheets",
                "",
                "trash",
            )
        menu.popup(self.viewport().mapToGlobal(point))

    def _forget_pointing(self) -> None:
        self._window.pointed_at = None
