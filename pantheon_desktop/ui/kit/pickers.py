"""Spin boxes and drop-down lists. The first window has none, so they load when first asked for."""

from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QSpinBox

from pantheon_desktop.ui.kit import paint


class SpinBox(QSpinBox):
    """A spin box that ignores the mouse wheel."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # The wheel scrolls the page, and never changes what passes under the pointer.


class ComboBox(QComboBox):
    """A combo box in the theme's colours, which ignores the mouse wheel."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint.box(
            painter,
            self.rect(),
            "page" if self.isEnabled() else "",
            "accent" if self.hasFocus() else "line",
            5,
        )
        paint.text(
            painter,
            self.rect().adjusted(8, 0, -22, 0),
            self.currentText(),
            colour="text" if self.isEnabled() else "muted",
        )
        paint.arrow(painter, self.width() - 13, self.height() / 2 + 1, "down")

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 700))
        super().showPopup()
