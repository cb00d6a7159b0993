"""Painting a political map over a picture: tinted bands, border lines and names."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)

from pantheon_desktop.model.maps import SPAN, Spot
from pantheon_desktop.model.political_map import (
    BANDS,
    INK,
    LINE_STYLES,
    WASH,
    MapName,
    PoliticalMap,
    TakeRoom,
    place_names,
)
from pantheon_desktop.ui.kit.sprites import light_colours
from pantheon_desktop.ui.kit.theme import font

PlacedName = tuple[int, int, QPixmap]  # its left and top, from the map's corner
HALO = QColor(255, 251, 240, 200)


def onto(whole: QRectF) -> QTransform:
    """Return the transform from a map's spots to the rectangle that its picture fills."""
    return QTransform(whole.width() / SPAN, 0, 0, whole.height() / SPAN, whole.x(), whole.y())


@lru_cache(maxsize=512)
def path_of(lines: tuple[tuple[Spot, ...], ...], closed: bool) -> QPainterPath:
    """Return lines or polygons as one path. It is cached, so it must not be changed."""
    path = QPainterPath()
    for line in lines:
        path.addPolygon(QPolygonF([QPointF(*spot) for spot in line]))
        if closed:
            path.closeSubpath()
    return path


def faded(colour: QColor | str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def paint_borders(
    painter: QPainter, political: PoliticalMap, whole: QRectF, magnified: float = 1, wash: float = WASH
) -> None:
    """Paint the lands and their borders over a picture that fills `whole`."""
    transform = onto(whole)
    band = min(max(whole.width() / 110, 3), 14 * magnified)
    weight = min(max(whole.width() / 800, 0.6), 1.2 * magnified)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for land in political.lands:
        inside, outline = (
            transform.map(path_of(land.polygons, True)),
            transform.map(path_of(land.outline, False)),
        )
        if not inside.boundingRect().intersects(QRectF(painter.viewport())):
            continue
        painter.save()
        painter.setClipPath(inside, Qt.ClipOperation.IntersectClip)
        painter.fillRect(inside.boundingRect(), faded(land.colour, wash))
        for share, opacity in BANDS:
            pen = QPen(faded(land.colour, opacity), 2 * band * share, c=Qt.PenCapStyle.RoundCap)
            painter.strokePath(outline, pen)
        painter.restore()
    for sort, (width, dashes) in LINE_STYLES.items():
        ink = light_colours()["gm"] if sort == "secret" else faded(INK, 0.85)
        pen = QPen(ink, width * weight, c=Qt.PenCapStyle.FlatCap)
        if dashes:
            pen.setDashPattern(dashes)
        lines = tuple(line for own, line in political.lines if own == sort)
        painter.strokePath(transform.map(path_of(lines, False)), pen)
    painter.restore()


def with_halo(shape: QPainterPath, size: QSizeF, ink: QColor, density: float) -> QPixmap:
    """Return letters or a sign with a pale rim, so that they can be read over any picture."""
    pixmap = QPixmap((size * density).toSize())
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(shape, QPen(HALO, 3.5, j=Qt.PenJoinStyle.RoundJoin))
        painter.fillPath(shape, ink)
        painter.strokePath(shape, QPen(ink, 0.25))  # Small letters would otherwise look grey.
    return pixmap


@lru_cache(maxsize=300)
def _lettered(words: str, is_nation: bool, hidden: bool, size: int, density: float) -> QPixmap:
    face = QFont(font("heading"))
    face.setPixelSize(size)
    face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size * (0.16 if is_nation else 0.07))
    metrics = QFontMetricsF(face)
    letters = QPainterPath()
    letters.addText(3, size + 1, face, words)
    ink = light_colours()["gm"] if hidden else faded(INK, 1 if is_nation else 0.8)
    return with_halo(letters, QSizeF(metrics.horizontalAdvance(words) + 6, size * 1.25 + 3), ink, density)


def placed_names(
    names: Sequence[MapName], size: QSizeF, magnified: float, density: float, take: TakeRoom
) -> list[PlacedName]:
    """Letter the names that find room on a map of this size."""
    large = min(max(size.width() / 52, 10 * magnified), 24 * magnified)

    def lettered(name: MapName) -> QPixmap:
        height = max(large * name.size, 10 * magnified)
        return _lettered(name.words, name.is_nation, name.hidden, round(height), density)

    def measure(name: MapName) -> tuple[float, float]:
        return lettered(name).width() / density, lettered(name).height() / density

    found = place_names(names, (size.width(), size.height()), measure, take)
    return [
        (round(x - measure(name)[0] / 2), round(y - measure(name)[1] / 2), lettered(name))
        for name, x, y in found
    ]
