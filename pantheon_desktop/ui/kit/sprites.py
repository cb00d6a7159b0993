"""Markers and labels, each drawn once, since a frame may show hundreds."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from pantheon_desktop.model.glyphs import outlines
from pantheon_desktop.resource_files import read_toml
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import font

PIN_WIDTH, PIN_HEIGHT, PIN_TIP = 30, 38, 35
DOT = 11
LABEL_HEIGHT, WIDEST_LABEL = 20, 190


@cache
def light_colours() -> dict[str, QColor]:
    """Return the light theme's colours, for what lies on a picture or is exported."""
    shades = read_toml("themes.toml")["light"]
    return {name: QColor(shade) for name, shade in shades.items()}


@cache
def glyph_path(icon: str) -> QPainterPath:
    path = QPainterPath()
    for shape in outlines(icon):
        path.addPolygon([QPointF(x, y) for x, y in shape])
        path.closeSubpath()
    return path


def glyph(painter: QPainter, icon: str, middle: QPointF, size: float, colour: QColor) -> None:
    """Draw a named icon, centred on `middle`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(middle - QPointF(size / 2, size / 2))
    painter.scale(size / 12, size / 12)
    painter.fillPath(glyph_path(icon), colour)
    painter.restore()


def _blank(width: float, height: float, density: float) -> QPixmap:
    pixmap = QPixmap(round(width * density), round(height * density))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@contextmanager
def _drawing(pixmap: QPixmap) -> Iterator[QPainter]:
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        yield painter


def _badge(painter: QPainter, icon: str, middle: QPointF, ink: QColor, paper: QColor) -> None:
    painter.setPen(QPen(ink, 1))
    painter.setBrush(paper)
    painter.drawEllipse(middle, 5.5, 5.5)
    glyph(painter, icon, middle, 7, ink)


@cache
def pin(icon: str, hidden: bool, leads_in: bool, chosen: bool, density: float) -> QPixmap:
    """Return a map pin. A hidden one has a lock as well as its colour, and one that leads to a map has a badge."""
    shades, pixmap = light_colours(), _blank(PIN_WIDTH, PIN_HEIGHT, density)
    ink, head = shades["gm" if hidden else "accent"], QPointF(PIN_WIDTH / 2, 14)
    drop = QPainterPath(QPointF(head.x(), PIN_TIP))
    drop.arcTo(QRectF(head.x() - 11.5, head.y() - 11.5, 23, 23), -35, 250)
    drop.closeSubpath()
    with _drawing(pixmap) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 70))
        painter.drawEllipse(QPointF(head.x(), PIN_TIP), 5, 2.2)
        painter.setPen(QPen(QColor("#f2b632") if chosen else shades["page"], 3 if chosen else 1.5))
        painter.setBrush(ink)
        painter.drawPath(drop)
        glyph(painter, icon, head, 13, shades["page"])
        if hidden:
            _badge(painter, "lock", QPointF(PIN_WIDTH - 6, 6), ink, shades["page"])
        if leads_in and icon != "map":
            _badge(painter, "map", QPointF(6, 6), ink, shades["page"])
    return pixmap


@lru_cache(maxsize=600)
def disc(
    icon: str, size: int, fill: int, paper: int, locked: bool, density: float, jpeg: bytes = b""
) -> QPixmap:
    """Return a round marker with an icon or a portrait.

    Colours are `QColor.rgb()` values, so that they can be cached.
    """
    pixmap, middle = _blank(size, size, density), QPointF(size / 2, size / 2)
    with _drawing(pixmap) as painter:
        painter.setPen(QPen(QColor(paper), 1.5))
        painter.setBrush(QColor(fill))
        painter.drawEllipse(middle, size / 2 - 1, size / 2 - 1)
        if jpeg and (face := QPixmap()).loadFromData(jpeg):
            frame, side = QPainterPath(), min(face.width(), face.height())
            frame.addEllipse(middle, size / 2 - 4, size / 2 - 4)
            face = face.copy((face.width() - side) // 2, (face.height() - side) // 4, side, side)
            painter.setClipPath(frame)
            small = face.scaledToWidth(pixmap.width(), Qt.TransformationMode.SmoothTransformation)
            painter.drawPixmap(QRectF(0, 0, size, size).toRect(), small)
            painter.setClipping(False)
        elif icon:
            glyph(painter, icon, middle, size * 0.48, QColor(paper))
        if locked:
            _badge(painter, "lock", QPointF(size - 6, 6), QColor(fill), QColor(paper))
    return pixmap


@lru_cache(maxsize=4000)
def label_width(words: str, role: str) -> int:
    return min(paint.metrics(role).horizontalAdvance(words[:100]), WIDEST_LABEL) + 12


@lru_cache(maxsize=2000)
def label(words: str, role: str, ink: int, paper: int, density: float) -> QPixmap:
    """Return a name on a translucent plate. Colours are `QColor.rgb()` values."""
    width = label_width(words, role)
    pixmap, wash = _blank(width, LABEL_HEIGHT, density), QColor(paper)
    wash.setAlpha(228)
    with _drawing(pixmap) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawRoundedRect(QRectF(0, 1, width, LABEL_HEIGHT - 2), 6, 6)
        painter.setFont(font(role))
        painter.setPen(QColor(ink))
        line = paint.metrics(role).elidedText(
            " ".join(words[:100].split()), Qt.TextElideMode.ElideRight, width - 10
        )
        painter.drawText(QRectF(0, 0, width, LABEL_HEIGHT), Qt.AlignmentFlag.AlignCenter, line)
    return pixmap


class OccupancyGrid:
    """The occupied parts of a drawing, kept so that no label covers another. Each strip is a row of bits."""

    CELL = 4
    LEFTMOST = 400  # pixels that a label may reach to the left of the drawing

    def __init__(self) -> None:
        self._strips: dict[int, int] = {}

    def take(self, x: float, y: float, width: int, height: int, anyway: bool = False) -> bool:
        """Occupy a rectangle if it is free, or `anyway`, and return whether that was done."""
        cell, strips = self.CELL, self._strips
        bits = ((2 << width // cell) - 1) << max(int(x) + self.LEFTMOST, 0) // cell
        covered = range(int(y + 2) // cell, int(y + height + 2) // cell)
        if not anyway:
            for strip in covered:
                if strips.get(strip, 0) & bits:
                    return False
        for strip in covered:
            strips[strip] = strips.get(strip, 0) | bits
        return True


def clear_caches() -> None:
    """Empty the caches of labels and portraits: they reach tens of megabytes, and serve only a visible map or graph."""
    disc.cache_clear()
    label.cache_clear()
