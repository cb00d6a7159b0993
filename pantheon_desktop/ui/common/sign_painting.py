"""A lettered map's pins in the window: small signs in ink, with their names beside them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainterPath, QPixmap, QTransform

from pantheon_desktop.model.glyphs import GRID
from pantheon_desktop.model.lettering import LONGEST_NAME, Sign, ornament_boxes, place_beside, signs_of
from pantheon_desktop.model.maps import Pin
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.common.region_painting import with_halo
from pantheon_desktop.ui.kit import sprites
from pantheon_desktop.ui.kit.sprites import OccupancyGrid
from pantheon_desktop.ui.kit.theme import font, load_italics

Placed = tuple[Pin, int, int, int, int, QPixmap]  # its left, top, width and height, from the map's corner
RIM = 2  # pixels of halo


@lru_cache(maxsize=200)
def _sign(icon: str, side: int, ink: str, is_locked: bool, density: float) -> QPixmap:
    scale = side / GRID
    shape = QTransform(scale, 0, 0, scale, RIM, RIM).map(sprites.glyph_path(icon))
    if is_locked:
        shape.addPath(
            QTransform(scale * 0.6, 0, 0, scale * 0.6, side + RIM, RIM).map(sprites.glyph_path("lock"))
        )
    return with_halo(
        shape, QSizeF(side * (1.6 if is_locked else 1) + 2 * RIM, side + 2 * RIM), QColor(ink), density
    )


@lru_cache(maxsize=50)
def _face(size: int, is_bold: bool, is_italic: bool) -> QFont:
    load_italics()
    face = QFont(font("prose"))
    face.setPixelSize(size)
    face.setWeight(QFont.Weight.Bold if is_bold else QFont.Weight.Medium)
    face.setItalic(is_italic)
    return face


@lru_cache(maxsize=4000)
def _name_size(words: str, style: tuple[int, bool, bool]) -> tuple[int, int]:
    return round(QFontMetricsF(_face(*style)).horizontalAdvance(words)) + 2 * RIM, round(
        style[0] * 1.15
    ) + RIM


@lru_cache(maxsize=1000)
def _name(words: str, style: tuple[int, bool, bool], ink: str, density: float) -> QPixmap:
    letters = QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)  # The outlines of a letter overlap.
    letters.addText(RIM, round(style[0] * 0.82) + 1, _face(*style), words)
    return with_halo(letters, QSizeF(*_name_size(words, style)), QColor(ink), density)


def _ink(sign: Sign) -> str:
    return sprites.light_colours()["gm"].name() if sign.pin.hidden else sign.ink


class Lettering:
    """Lays out pins on a map of this size in pixels. Signs take their room at once, and names when asked."""

    def __init__(
        self, pins: Sequence[Pin], size: QSizeF, magnified: float, density: float, room: OccupancyGrid
    ) -> None:
        self._size, self._density, self._room = (size.width(), size.height()), density, room
        type_size = round(min(max(size.width() / 76, 12 * magnified), 18 * magnified))
        self._signs = signs_of(pins, self._size, type_size)
        for x, y, width, height in ornament_boxes(pins, self._size):
            room.take(x, y, round(width), round(height) + RIM, anyway=True)
        self.signs: list[Placed] = []
        for sign in self._signs:
            left, top, side, _ = map(round, sign.box)
            room.take(left, top, side, side, anyway=True)
            pixmap = _sign(sign.pin.icon, side, _ink(sign), sign.pin.hidden, density)
            self.signs.append((sign.pin, left - RIM, top - RIM, side + 2 * RIM, side + 2 * RIM, pixmap))

    def names(self) -> Iterator[Placed]:
        """Yield each name that finds room."""
        for sign in self._signs:
            words = shortened(sign.pin.title, LONGEST_NAME)
            style = round(sign.type_size), sign.is_bold, sign.is_italic
            size, gap = (
                _name_size(words, style),
                OccupancyGrid.CELL + (sign.side * 0.4 if sign.pin.hidden else 0),
            )
            if words and (corner := place_beside(sign, size, self._size, self._room.take, gap)):
                yield sign.pin, *corner, *size, _name(words, style, _ink(sign), self._density)
