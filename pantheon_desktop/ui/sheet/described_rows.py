"""A table whose last column is a long text, which runs under each row."""

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.kit.theme import colours, font
from pantheon_desktop.ui.sheet.rows import ROW_HEIGHT, TEXT_INSET, RowsField

INDENT = 14
_WRAPPED = int(Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
_PAD = 4


def _height(text: str, width: int) -> int:
    return paint.metrics("text").boundingRect(QRect(0, 0, width, 0), _WRAPPED, text).height() if text else 0


class DescribedRowsField(RowsField):
    """A `RowsField` that gives its last column the table's whole width, on lines of its own."""

    @property
    def _last(self) -> int:
        return len(self.field.columns) - 1

    def column_weights(self) -> list[int]:
        return [*super().column_weights()[:-1], 2]

    def _text_height(self, at: int) -> int:
        height = _height(self._model.cells[at][self._last][0], self.width() - INDENT - TEXT_INSET)
        return height + _PAD if height else 0

    def row_height(self, at: int) -> int:
        cells = enumerate(self._model.cells[at][: self._last])
        tallest = max(_height(text, self.columnWidth(place) - 2 * TEXT_INSET) for place, (text, _) in cells)
        return max(ROW_HEIGHT, tallest + 2 * _PAD) + self._text_height(at)

    def _text_rect(self, at: int) -> QRect:
        height = self._text_height(at)
        top = self.rowViewportPosition(at) + self.rowHeight(at) - height
        return QRect(INDENT, top, self.width() - INDENT - TEXT_INSET, height)

    def visualRect(self, index: Index) -> QRect:
        rect = super().visualRect(index)
        if not index.isValid():
            return rect
        text = self._text_rect(index.row())
        if index.column() != self._last:
            return rect.adjusted(0, 0, 0, -text.height())
        return text if text.height() else QRect(0, rect.top(), self.width(), rect.height())

    def indexAt(self, point: QPoint) -> QModelIndex:
        index = super().indexAt(point)
        if index.isValid() and self._text_rect(index.row()).contains(point):
            return index.siblingAtColumn(self._last)
        return index

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        if self.hasFocus() and self.currentIndex().isValid():
            paint.box(painter, self.visualRect(self.currentIndex()), "selected", radius=4)
        for at, line in enumerate(self._model.cells):
            top = self.rowViewportPosition(at)
            if top > event.rect().bottom() or top + self.rowHeight(at) < event.rect().top():
                continue
            if at:
                painter.fillRect(0, top, self.width(), 1, colours["line"])
            for place, (text, ink) in enumerate(line):
                left, width = self.columnViewportPosition(place), self.columnWidth(place)
                rect = QRect(left + TEXT_INSET, top + _PAD, width - 2 * TEXT_INSET, self.rowHeight(at))
                if place == self._last and text:
                    rect, ink = self._text_rect(at), ink or "muted"
                elif place == self._last and at < self._model.shown and self._model.is_editable:
                    text, ink = "+", "muted"
                elif " " not in text:  # One long word cannot wrap.
                    text = paint.metrics("text").elidedText(text, Qt.TextElideMode.ElideRight, width)
                    rect.setWidth(width)
                painter.setFont(font(self._model.fonts[place] or "text"))
                painter.setPen(colours[ink or "text"])
                painter.drawText(rect, _WRAPPED, text)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()
