"""The player screen's own colours and fonts. It is dark in either theme."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from pantheon_desktop.ui.kit.theme import SANS, SERIF

DARK, GLOW, PANEL, EDGE = map(QColor, ("#0b0d10", "#232c35", "#1a2027", "#39424c"))
IVORY, DIM, GOLD = map(QColor, ("#f3ecdc", "#939aa1", "#e0b45a"))
TONES = {"good": QColor("#abd598"), "mixed": GOLD, "hurt": QColor("#f09a88"), "plain": IVORY}
LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight


@lru_cache(maxsize=200)
def lettering(size: int, capitals: bool = False) -> QFont:
    """Return the screen's font at this size in pixels."""
    made = QFont(SANS if capitals else SERIF)
    made.setPixelSize(max(size, 1))
    made.setWeight(QFont.Weight.Bold if capitals else QFont.Weight.Medium)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # It is drawn at any scale.
    if capitals:
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size / 7)
    return made


def width_of(words: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(words)


def write(
    painter: QPainter, rect: QRectF, words: str, font: QFont, colour: QColor, align: Qt.AlignmentFlag = LEFT
) -> None:
    """Draw words on one line, elided to fit."""
    painter.setFont(font)
    painter.setPen(colour)
    line = QFontMetricsF(font).elidedText(" ".join(words.split()), Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, line)


def plate(
    painter: QPainter, rect: QRectF, fill: QColor, edge: QColor | None = None, radius: float = 10
) -> None:
    """Draw a rounded rectangle."""
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, radius, radius)


def lozenge(painter: QPainter, x: float, y: float, size: float, colour: QColor = GOLD) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(
        [QPointF(x - size, y), QPointF(x, y - size), QPointF(x + size, y), QPointF(x, y + size)]
    )


def flourish(painter: QPainter, x: float, y: float, reach: float, colour: QColor = GOLD) -> None:
    """Draw an ornamental rule that extends `reach` to each side of a point."""
    for side in (-1, 1):
        painter.fillRect(QRectF(x + side * 34, y - 0.5, side * (reach - 34), 1).normalized(), colour)
        lozenge(painter, x + side * 19, y, 3.5, colour)
    lozenge(painter, x, y, 7, colour)
