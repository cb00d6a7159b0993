"""A large button with a line of explanation."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.widgets import Button


class Tile(Button):
    """A large button with a line of explanation."""

    def __init__(
        self, title: str, detail: str, action: Callable[[], object] | None, height: int = 76
    ) -> None:
        super().__init__(title, action)
        self.title, self.detail, self._height = title, detail, height
        self.setAccessibleDescription(detail)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_detail(self, detail: str) -> None:
        self.detail = detail
        self.setAccessibleDescription(detail)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(320, self._height)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, middle, width = QPainter(self), self.height() // 2, self.width() - 36
        lit = self.isEnabled() and (self.underMouse() or self.hasFocus() or self.isChecked())
        paint.box(
            painter, self.rect(), "selected" if self.isChecked() else "page", "accent" if lit else "line", 8
        )
        title = f"✓ {self.title}" if self.isChecked() else self.title
        ink = "text" if self.isEnabled() else "muted"
        paint.text(painter, QRect(18, middle - 26, width, 30), title, "heading", ink)
        paint.text(painter, QRect(18, middle + 3, width, 20), self.detail, "text", "muted")
