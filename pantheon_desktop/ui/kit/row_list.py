"""A list of pins, records or relations, whose rows can be opened, edited and removed by keyboard too."""

from operator import attrgetter
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from pantheon_desktop.ui.kit import paint, sprites
from pantheon_desktop.ui.kit.keys import is_change_key, is_remove_key
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import plain_tooltip

ROW_HEIGHT, TALL_ROW = 26, 38
MENU_WIDTH = 26


class ListRow(Struct, frozen=True):
    """What one row of a `RowList` shows, and the value that it stands for."""

    value: Any
    title: str
    icon: str = ""
    lead: str = ""  # words before the title
    note: str = ""
    hidden: bool = False
    tone: str = "muted"  # of the lead

    @property
    def spoken(self) -> str:
        """The row's text for screen readers and tooltips."""
        return ", ".join(
            filter(None, (f"{self.lead} {self.title}".strip(), self.note, "GM only" if self.hidden else ""))
        )


class RowList(ListView[ListRow]):
    """A painted list of `ListRow`s. With `is_links`, one click opens a row, and each row has a menu button."""

    picked = Signal(object)
    opened = Signal(object)
    change_wanted = Signal(object)
    removal_wanted = Signal(object)
    menu_wanted = Signal(object, object)  # a value, and a point on the screen

    def __init__(self, name: str, is_links: bool = False, is_narrow: bool = False) -> None:
        super().__init__(name, ListModel(attrgetter("spoken"), attrgetter("title")))
        self.is_links, self.lead_width = is_links, 0
        self.row_height = TALL_ROW if is_narrow else ROW_HEIGHT
        self.paint_rows(self.row_height, self._paint_row)
        if is_links:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.selectionModel().currentChanged.connect(lambda *_: self.picked.emit(self.value))

    @property
    def value(self) -> Any:
        return row.value if (row := self.current) else None

    def show_rows(self, rows: list[ListRow]) -> None:
        measure = paint.metrics("text").horizontalAdvance
        lead_width = max((measure(lead) + 12 for lead in {row.lead for row in rows} if lead), default=0)
        if lead_width != self.lead_width:
            self.lead_width = lead_width
            self.viewport().update()
        self.listing.set_rows(rows)

    def point_at(self, value: object) -> None:
        """Choose the row with this value, without emitting `picked`."""
        self.blockSignals(True)
        self.set_current_where(lambda row: row.value == value)
        self.blockSignals(False)

    def _paint_row(self, painter: QPainter, rect: QRect, row: ListRow, is_chosen: bool) -> None:
        if is_chosen and (self.hasFocus() or not self.is_links):
            paint.box(painter, rect, "selected", "accent" if self.hasFocus() else "")
        elif row.hidden and self.is_links:
            paint.box(painter, rect.adjusted(0, 1, 0, -1), "gm_wash")
        rest, middle = rect.adjusted(6, 0, -6, 0), rect.center().y() + 1
        if self.is_links:
            paint.text(painter, rest, "•••", "small", "muted", paint.RIGHT)
            rest.setRight(rest.right() - MENU_WIDTH)
        if row.hidden:
            sprites.glyph(painter, "lock", QPointF(rest.right() - 5, middle), 10, colours["gm"])
            rest.setRight(rest.right() - 16)
        if row.icon:
            sprites.glyph(
                painter,
                row.icon,
                QPointF(rest.left() + 7, middle),
                13,
                colours["gm" if row.hidden else "accent"],
            )
            rest.setLeft(rest.left() + 22)
        if self.row_height == TALL_ROW:
            paint.text(painter, rest.translated(0, -8), row.lead, "small", "gm" if row.hidden else row.tone)
            paint.text(painter, rest.translated(0, 7), row.title, "text", "accent")
            return
        if self.lead_width:
            lead_width = min(self.lead_width, rest.width() // 2)
            paint.text(
                painter,
                QRect(rest.topLeft(), QSize(lead_width - 6, ROW_HEIGHT)),
                row.lead,
                "text",
                "gm" if row.hidden else row.tone,
            )
            rest.setLeft(rest.left() + lead_width)
        paint.text(
            painter, rest, row.title, "text", "accent" if self.is_links else "gm" if row.hidden else "text"
        )
        rest.setLeft(rest.left() + paint.metrics("text").horizontalAdvance(row.title) + 12)
        if row.note and rest.width() > 30:
            paint.text(painter, rest, row.note, "small", "muted")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.is_links and self.value is None and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.set_current(0)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            index = self.indexAt(event.pos())
            QToolTip.showText(event.globalPos(), plain_tooltip(index.data() or ""), self)
            return True
        return super().viewportEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index = self.indexAt(event.position().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid() or index != self.currentIndex():
            return
        if not self.is_links:
            self.picked.emit(self.value)
        elif event.position().x() > self.viewport().width() - MENU_WIDTH - 6:
            self.menu_wanted.emit(self.value, event.globalPosition().toPoint())
        else:
            self.opened.emit(self.value)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.is_links and self.indexAt(event.position().toPoint()).isValid():
            self.opened.emit(self.value)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.value is not None:
            by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
            below = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft())
            self.menu_wanted.emit(self.value, event.globalPos() if by_mouse else below)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.value is None:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit(self.value)
        elif is_change_key(event):
            self.change_wanted.emit(self.value)
        elif is_remove_key(event):
            self.removal_wanted.emit(self.value)
        elif event.key() == Qt.Key.Key_Space:
            self.contextMenuEvent(
                QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, self.pos(), self.pos())
            )
        else:
            super().keyPressEvent(event)
