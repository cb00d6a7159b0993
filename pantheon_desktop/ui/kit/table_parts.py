"""What the window's tables share."""

from PySide6.QtCore import QAbstractItemModel, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.kit.scrolling import replace_viewport
from pantheon_desktop.ui.kit.theme import colours

ROW_HEIGHT = 30


def paint_ruled_cell(painter: QPainter, rect: QRect, text: str, is_selected: bool) -> None:
    """Paint a line of text as the tables of records do."""
    if is_selected:
        painter.fillRect(rect, colours["selected"])
    painter.fillRect(rect.adjusted(0, ROW_HEIGHT - 1, 0, 0), colours["bar"])
    paint.text(painter, rect.adjusted(8, 0, -4, 0), text)


class TableView(QTableView):
    """A table that chooses nothing when the chosen cell is removed, where Qt would choose a neighbour."""

    def __init__(self, model: QAbstractItemModel) -> None:
        super().__init__()
        model.columnsAboutToBeRemoved.connect(self._columns_going)  # First, so as to run before Qt's own.
        self.setModel(model)

    def rowsAboutToBeRemoved(self, parent: Index, first: int, last: int) -> None:
        if first <= self.currentIndex().row() <= last:
            self.selectionModel().reset()
        super().rowsAboutToBeRemoved(parent, first, last)

    def _columns_going(self, parent: Index, first: int, last: int) -> None:
        if first <= self.currentIndex().column() <= last:
            self.selectionModel().reset()


class FlatHeader(QHeaderView):
    """A table header painted as plain text. It is horizontal if `across`."""

    def __init__(self, parent: QWidget, height: int = 22, inset: int = 3, across: bool = True) -> None:
        super().__init__(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical, parent)
        self._height, self._inset, self._across = height, inset, across
        replace_viewport(self)
        self.setMinimumSectionSize(20)

    def sizeHint(self) -> QSize:
        return QSize(170, self._height)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, count = QPainter(self.viewport()), self.count()
        painter.fillRect(self.viewport().rect(), colours["page"])
        if self._across:
            painter.fillRect(0, self.height() - 1, self.width(), 1, colours["line"])
        room = self.width() if self._across else self.height()
        for index in range(max(self.logicalIndexAt(0), 0), count):
            at, size = self.sectionViewportPosition(index), self.sectionSize(index)
            if at > room:
                break
            rect = QRect(at, 0, size, self.height()) if self._across else QRect(0, at, self.width(), size)
            self._paint_section(painter, rect, index)

    def _paint_section(self, painter: QPainter, rect: QRect, index: int) -> None:
        title = str(self.model().headerData(index, self.orientation()) or "")
        inside = rect.adjusted(self._inset, 0, -2, 0)
        if not self._across:
            paint.text(painter, inside, title)
            return
        first, _, rest = title.partition(" ")
        if rect.height() > 30 and rest and paint.metrics("small").horizontalAdvance(title) > inside.width():
            paint.text(painter, inside.translated(0, -7), first, "small", "muted")
            inside, title = inside.translated(0, 7), rest
        sorted_by = self.isSortIndicatorShown() and self.sortIndicatorSection() == index
        if sorted_by:
            after = min(inside.left() + paint.metrics("small").horizontalAdvance(title) + 7, rect.right() - 4)
            rising = self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            paint.arrow(painter, after, inside.center().y() + 1, "up" if rising else "down", "accent")
        paint.text(painter, inside, title, "small", "accent" if sorted_by else "muted")
