"""Slim progress bars."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.widgets import timer


class ThinProgressBar(QProgressBar):
    """A thin progress bar. It keeps its room while hidden, so that nothing jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self.setFixedHeight(6)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()

    def show_progress(self, done: int, total: int) -> None:
        self.setRange(0, max(total, 1))
        self.setValue(done)
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, filled = QPainter(self), self.width() * max(self.value(), 0) // max(self.maximum(), 1)
        paint.box(painter, self.rect(), "line", radius=3)
        paint.box(painter, QRect(0, 0, max(filled, 12), self.height()), "accent", radius=3)


class BusyBar(QWidget):
    """Shows that work is going on. It cannot be measured, so a stripe passes to and fro."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(4)
        self.setAccessibleName("Working")
        self._at = 0
        timer(self, 40, self._advance, repeats=True).start()

    def _advance(self) -> None:
        self._at = (self._at + 1) % 80
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, stripe = QPainter(self), self.width() // 4
        paint.box(painter, self.rect(), "line", radius=2)
        left = (self.width() - stripe) * (40 - abs(self._at - 40)) // 40
        paint.box(painter, QRect(left, 0, stripe, 4), "accent", radius=2)
