"""The field for a record's name at the top of its page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent

from pantheon_desktop.ui.core.binding import NAME, Binding
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.sheet.line import LineField

SMALLEST_TITLE = 18  # pixels


class TitleField(LineField):
    """A record's name at the top of its page. Where the page is narrow it is set smaller, and then elided."""

    def __init__(self, binding: Binding, role: str) -> None:
        super().__init__(binding, NAME, ruled=False)
        self._full = font(role)
        self.setFont(self._full)
        self.setFixedHeight(self.sizeHint().height())
        self.textChanged.connect(self._fit)

    def _room(self) -> int:
        return self.width() - 6  # for QLineEdit's own margins and the cursor

    def _fit(self) -> None:
        fitted, words = QFont(self._full), self.text()
        while (
            fitted.pixelSize() > SMALLEST_TITLE
            and QFontMetrics(fitted).horizontalAdvance(words) > self._room()
        ):
            fitted.setPixelSize(fitted.pixelSize() - 2)
        self.setFont(fitted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self._room())
        if self.hasFocus() or shown == self.text():
            super().paintEvent(event)
        else:
            QPainter(self).drawText(self.rect().adjusted(2, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, shown)
