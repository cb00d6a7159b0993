"""The few shapes that the window draws for itself."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen

from pantheon_desktop.ui.theme import colours, font

_MIDDLE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextSingleLine.value
LEFT = _MIDDLE | Qt.AlignmentFlag.AlignLeft.value
RIGHT = _MIDDLE | Qt.AlignmentFlag.AlignRight.value
CENTRE = _MIDDLE | Qt.AlignmentFlag.AlignHCenter.value
PIP_STEP = 14
_SMOOTH = QPainter.RenderHint.Antialiasing
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_ELIDE = Qt.TextElideMode.ElideRight
_metrics: dict[str, QFontMetrics] = {}


def metrics(role: str) -> QFontMetrics:
    if role not in _metrics:
        _metrics[role] = QFontMetrics(font(role))
    return _metrics[role]


def text(
    painter: QPainter, rect: QRect, words: str, role: str = "text", colour: str = "text", align: int = LEFT
) -> None:
    painter.setFont(font(role))
    painter.setPen(colours[colour])
    painter.drawText(rect, align, metrics(role).elidedText(words, _ELIDE, rect.width()))


def box(painter: QPainter, rect: QRect, fill: str = "", outline: str = "", radius: float = 6) -> None:
    painter.setRenderHint(_SMOOTH)
    painter.setPen(colours[outline] if outline else _NO_PEN)
    painter.setBrush(colours[fill] if fill else _NO_BRUSH)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def pill_width(words: str) -> int:
    return metrics("small").horizontalAdvance(words) + 18


def pill(painter: QPainter, right: int, middle: int, words: str, tone: str) -> int:
    """Draws leftward from `right`, and returns where the next may end."""
    rect = QRect(right - pill_width(words), middle - 10, pill_width(words), 20)
    box(painter, rect, f"{tone}_wash", radius=10)
    text(painter, rect, words, "small", tone, CENTRE)
    return rect.left() - 4


def pips(
    painter: QPainter,
    left: int,
    middle: int,
    count: int,
    filled: int,
    colour: str = "accent",
    square: bool = False,
) -> None:
    painter.setRenderHint(_SMOOTH)
    for chosen, pen, brush in (
        (range(min(filled, count)), QPen(colours[colour]), colours[colour]),
        (range(max(filled, 0), count), QPen(colours["muted"]), _NO_BRUSH),
    ):
        painter.setPen(pen)
        painter.setBrush(brush)
        for at in chosen:
            if square:
                painter.drawRoundedRect(QRectF(left + at * PIP_STEP + 1.5, middle - 4.5, 10, 10), 2, 2)
            else:
                painter.drawEllipse(QPointF(left + at * PIP_STEP + 6.5, middle + 0.5), 5, 5)
