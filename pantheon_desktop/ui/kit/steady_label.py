"""A label whose height never changes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent

from pantheon_desktop.ui.kit.widgets import Label, plain_tooltip

_FLAGS = Qt.AlignmentFlag.AlignTop.value | Qt.TextFlag.TextWordWrap.value


class SteadyLabel(Label):
    """Keeps room for so many lines, so that nothing around it moves. The tooltip has what does not fit."""

    def __init__(self, lines: int, role: str = "small", ink: str = "text") -> None:
        super().__init__(role=role, ink=ink, wrap=True)
        self._lines = lines
        self.setFixedHeight(self.fontMetrics().size(0, "\n".join("x" * lines)).height())

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setToolTip(plain_tooltip(text))

    def heightForWidth(self, width: int) -> int:
        return self.minimumHeight()

    def _fitting_text(self) -> str:
        text, metrics = self.text()[: 200 * self._lines], self.fontMetrics()
        while " " in text and metrics.boundingRect(self.rect(), _FLAGS, text).height() > self.height():
            text = text.rpartition(" ")[0] + "…"
        return text

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).drawText(self.rect(), _FLAGS, self._fitting_text())
