"""A record's numbers over time, each on a small chart of its own."""

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.history.value_history import ValueHistory
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours

ACROSS, HEIGHT, GAP = 4, 104, 10


class ValueChart(QWidget):
    """A grid of small line charts, one for each of a record's numbers."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Over time")
        self.history = ValueHistory([], {})

    def show_history(self, history: ValueHistory) -> None:
        self.history = history
        self.setFixedHeight(-(-len(history.lines) // ACROSS) * HEIGHT)
        ends = (f"{title} from {values[0]} to {values[-1]}" for title, values in history.lines.items())
        self.setAccessibleDescription(", ".join(ends))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, across = QPainter(self), min(len(self.history.lines), ACROSS)
        for at, (title, values) in enumerate(self.history.lines.items()):
            width = (self.width() + GAP) // across
            frame = QRect(at % across * width, at // across * HEIGHT, width - GAP, HEIGHT - GAP)
            paint.box(painter, frame, "page", "line")
            heading = QRect(frame.left() + 10, frame.top() + 4, frame.width() - 20, 18)
            paint.text(painter, heading, title, "caption", "muted")
            paint.text(
                painter, heading, "" if values[-1] is None else str(values[-1]), "strong", align=paint.RIGHT
            )
            self._plot(painter, frame.adjusted(34, 28, -20, -24), values, self.history.tops[title])

    def _plot(self, painter: QPainter, area: QRect, values: list[int | None], top: int) -> None:
        known = [value for value in values if value is not None]
        low, high, labels = min(0, *known), max(top, *known), self.history.labels
        step = area.width() / max(len(values) - 1, 1)
        for value, y in ((high, area.top()), (low, area.bottom())):
            painter.fillRect(area.left(), y, area.width(), 1, colours["bar"])
            paint.text(
                painter, QRect(area.left() - 32, y - 8, 26, 16), str(value), "small", "muted", paint.RIGHT
            )
        every = 1 + int(30 // step)
        for at, label in enumerate(labels):
            if at == len(labels) - 1 or (at % every == 0 and len(labels) - 1 - at >= every):
                below = QRect(round(area.left() + at * step) - 18, area.bottom() + 5, 36, 16)
                paint.text(painter, below, label, "small", "muted", paint.CENTRE)
        points = [
            QPointF(area.left() + at * step, area.bottom() - area.height() * (value - low) / (high - low))
            for at, value in enumerate(values)
            if value is not None
        ]
        painter.setPen(QPen(colours["accent"], 2))
        painter.drawPolyline(points)
        painter.setBrush(colours["accent"])
        for point in points if step > 8 else points[-1:]:
            painter.drawEllipse(point, 2, 2)
