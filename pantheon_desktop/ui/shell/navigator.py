"""The list on the left. Dragging one record onto another nests it."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import adventures
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.widgets import add_item, popup_menu, see_through
from pantheon_desktop.ui.shell.context import ShellContext
from pantheon_desktop.ui.shell.menus import offer
from pantheon_desktop.ui.shell.navigator_model import NavigatorModel, NavigatorRow, dragged_record

ROW_HEIGHT = 26
INDENT = 14
TEXT_LEFT = 24


class _Rows(QStyledItemDelegate):
    def __init__(self, view: "Navigator") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        row: NavigatorRow = view.listing.rows[index.row()]
        rect: QRect = option.rect.adjusted(6, 0, -4, 0)  # type: ignore[attr-defined]
        if row.type == "group":
            paint.text(painter, rect.adjusted(6, 8, 0, 0), row.title, "caption", "muted")
            return
        current = row.location == view.location and row.type != "more"
        if current:
            paint.box(painter, rect, "selected")
        if view.hasFocus() and index == view.currentIndex():
            paint.box(painter, rect, "", "accent")
        left = row.depth * INDENT
        if row.expandable:
            pointing = "down" if row.location in view.listing.expanded else "right"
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


class Navigator(QListView):
    def __init__(self, window: ShellContext) -> None:
        super().__init__()
        self._window, self._bridge = window, window.bridge
        self.location = ""
        self.listing = NavigatorModel(window.campaign, self)
        self.setAccessibleName("Navigator")
        self.setModel(self.listing)
        self.setItemDelegate(_Rows(self))
        self.setUniformItemSizes(True)
        unframe(self)
        self.setViewportMargins(0, 8, 0, 0)
        see_through(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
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
        scrolled, current = self.verticalScrollBar().value(), self._row(self.currentIndex())
        self.listing.reload()
        self._select(current.location if current else self.location)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _row(self, index: Index) -> NavigatorRow | None:
        return self.listing.rows[index.row()] if index.isValid() else None

    def _select(self, location: str) -> None:
        current = self._row(self.currentIndex())
        found = next((at for at, row in enumerate(self.listing.rows) if row.location == location), None)
        if found is not None and not (current and current.location == location):
            self.setCurrentIndex(self.listing.index(found))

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
            (self.listing.expanded.add if expanded else self.listing.expanded.discard)(row.location)
            self._reload()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._row(self.indexAt(event.position().toPoint()))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        row = self._row(self.indexAt(event.position().toPoint()))
        if (
            not row
            or row is not self._pressed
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
        row = self._row(self.currentIndex())
        if row and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._expand(row, event.key() == Qt.Key.Key_Right)
        elif row and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._bridge.go(row.location, bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        row, dragged = self._row(self.indexAt(event.position().toPoint())), dragged_record(event.mimeData())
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
        row = self._row(self.indexAt(point))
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
