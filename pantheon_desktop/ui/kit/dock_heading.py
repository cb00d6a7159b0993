"""The title bar of a dock."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours


class DockHeading(QWidget):
    """A dock's title bar, with a detail at the right. The dock is dragged by it."""

    def __init__(self, title: str, ruled: bool = True) -> None:
        super().__init__()
        self.title, self.detail, self._ruled = title, "", ruled

    def show_text(self, title: str, detail: str = "") -> None:
        if (title, detail) != (self.title, self.detail):
            self.title, self.detail = title, detail
            self.setAccessibleName(f"{title} {detail}")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, 25)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, inside = QPainter(self), self.rect().adjusted(8, 2, -10, 0)
        if self._ruled:
            painter.fillRect(0, 0, self.width(), 1, colours["line"])
        detail_width = min(paint.metrics("caption").horizontalAdvance(self.detail) + 4, inside.width() // 2)
        paint.text(
            painter,
            inside.adjusted(inside.width() - detail_width, 0, 0, 0),
            self.detail,
            "caption",
            "muted",
            paint.RIGHT,
        )
        paint.text(painter, inside.adjusted(0, 0, -detail_width - 6, 0), self.title, "caption", "muted")
