"""A delegate for plain lists. It stands apart because importing QStyle would slow the start."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.kit.table_parts import ROW_HEIGHT
from pantheon_desktop.ui.kit.theme import colours


class RuledRows(QStyledItemDelegate):
    """Makes a plain list of text look like the tables of records."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect: QRect = option.rect  # type: ignore[attr-defined]
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            painter.fillRect(rect, colours["selected"])
        painter.fillRect(rect.adjusted(0, ROW_HEIGHT - 1, 0, 0), colours["bar"])
        paint.text(painter, rect.adjusted(8, 0, -4, 0), index.data())
