"""The few shapes that the window draws for itself."""

from functools import cache, lru_cache
from typing import cast

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen, QStaticText, QTransform

from pantheon_desktop.ui.kit.theme import colours, font

LEFT, CENTRE, RIGHT = 0, 1, 2
PIP_STEP = 14
_SMOOTH = QPainter.RenderHint.Antialiasing
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_ELIDE, _PLAIN, _FLAT = Qt.TextElideMode.ElideRight, Qt.TextFormat.PlainText, QTransform()


@cache
def metrics(role: str) -> QFontMetrics:
    """Return the metrics of the theme's font for a role."""
    return QFontMetrics(font(role))


@lru_cache(maxsize=4000)
def _shaped(words: str, role: str, room: int) -> tuple[QStaticText, int, int]:
    """Return a line's shaped text, width and height. Cached, as shaping is most of the cost of painting a table."""
    shaped = QStaticText(words[:300].replace("\n", " "))
    shaped.setTextFormat(_PLAIN)
    shaped.prepare(_FLAT, font(role))
    if shaped.size().width() > room + 1:
        shaped.setText(metrics(role).elidedText(shaped.text(), _ELIDE, room))
        shaped.prepare(_FLAT, font(role))
    return shaped, round(shaped.size().width()), metrics(role).height()


def text(
    painter: QPainter, rect: QRect, words: str, role: str = "text", colour: str = "text", align: int = LEFT
) -> None:
    """Draw one line of plain text, centred vertically and elided to fit."""
    x, y, room, tall = cast("tuple[int, int, int, int]", rect.getRect())
    shaped, width, height = _shaped(words, role, room)
    painter.setFont(font(role))
    painter.setPen(colours[colour])
    painter.drawStaticText(x + (room - width) * align // 2, y + (tall - height) // 2, shaped)


def box(painter: QPainter, rect: QRect, fill: str = "", outline: str = "", radius: float = 6) -> None:
    """Draw a rounded rectangle. `fill` and `outline` name theme colours, or are empty for none."""
    painter.setRenderHint(_SMOOTH)
    painter.setPen(colours[outline] if outline else _NO_PEN)
    painter.setBrush(colours[fill] if fill else _NO_BRUSH)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def pill_width(words: str) -> int:
    return metrics("small").horizontalAdvance(words) + 18


def pill(painter: QPainter, right: int, middle: int, words: str, tone: str) -> int:
    """Draw a rounded label that ends at `right`, and return where the next one to its left may end."""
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
    """Draw a row of `count` dots or squares, of which the first `filled` are solid."""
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


def arrow(painter: QPainter, x: float, y: float, pointing: str, colour: str = "muted") -> None:
    """Draw a small triangle pointing "down", "up" or "right". As a character it would need another font."""
    corners = [(-3.5, -2.0), (3.5, -2.0), (0.0, 2.5)]
    turned = {"down": corners, "up": [(a, -b) for a, b in corners], "right": [(b, a) for a, b in corners]}
    painter.setRenderHint(_SMOOTH)
    painter.setPen(_NO_PEN)
    painter.setBrush(colours[colour])
    painter.drawPolygon([QPointF(x + across, y + down) for across, down in turned[pointing]])
