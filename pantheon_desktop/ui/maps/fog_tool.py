"""Revealing and hiding parts of a map, and how the GM sees its fog."""

import math
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QKeyEvent, QPainter, QPainterPath, QPen

from pantheon_desktop.model.fog import Fog, FogShape, is_covered
from pantheon_desktop.model.maps import Spot, clamp_coordinate
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.common.region_painting import faded, onto, path_of
from pantheon_desktop.ui.kit.cached_layer import CachedLayer, blank_like
from pantheon_desktop.ui.kit.sprites import light_colours
from pantheon_desktop.ui.maps.tool import MapTool, stroke

FogMode = Literal["rooms", "reveal", "hide"]
BRUSHES = {"Fine": 10, "Medium": 26, "Broad": 60}  # radii, in pixels of the screen
Blend = QPainter.CompositionMode


class FogOverlay:
    """Fog as the GM sees it: a hatched purple veil through which the map can still be read."""

    def __init__(self) -> None:
        self.fog: Fog = ()
        self._layer = CachedLayer()

    def _draw(self, painter: QPainter, whole: QRectF) -> None:
        for layer in self.fog:
            mask = blank_like(painter)
            with QPainter(mask) as own:
                for shape in layer:
                    own.setCompositionMode(
                        Blend.CompositionMode_Clear if shape.clears else Blend.CompositionMode_Source
                    )
                    paint_shape(own, shape, whole, QBrush(Qt.GlobalColor.black))
            painter.drawPixmap(0, 0, mask)
        painter.setCompositionMode(Blend.CompositionMode_SourceIn)
        painter.fillRect(whole, faded(light_colours()["gm"], 0.4))
        painter.setCompositionMode(Blend.CompositionMode_SourceAtop)
        painter.setBrushOrigin(whole.topLeft())
        painter.fillRect(whole, QBrush(light_colours()["page"], Qt.BrushStyle.BDiagPattern))

    def paint(self, painter: QPainter, view: MapView) -> None:
        if self.fog:
            self._layer.paint(painter, view, self.fog, self._draw)


def paint_shape(painter: QPainter, shape: FogShape, whole: QRectF, brush: QBrush) -> None:
    transform = onto(whole)
    path = transform.map(path_of((shape.points,), not shape.brush))
    if not shape.brush:
        painter.fillPath(path, brush)
        return
    width = 2 * shape.brush[0] * transform.m11()
    painter.setPen(QPen(brush, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    if len(set(shape.points)) == 1:
        painter.drawPoint(transform.map(QPointF(*shape.points[0])))
    else:
        painter.strokePath(path, painter.pen())


class FogTool(MapTool):
    """Reveals or hides a region with a click, or whatever a round brush passes over."""

    region_toggled = Signal(object, bool)  # a region, and whether to reveal it
    stroked = Signal(object)  # a FogShape

    def __init__(self, view: MapView, overlay: FogOverlay) -> None:
        super().__init__(view)
        self._overlay = overlay
        self.mode: FogMode = "rooms"
        self.radius = BRUSHES["Medium"]
        self._path: list[Spot] = []

    def cursor(self) -> Qt.CursorShape:
        if self.mode != "rooms":
            return Qt.CursorShape.CrossCursor
        is_on_room = self.pointer is not None and self.region_at(self.pointer)
        return Qt.CursorShape.PointingHandCursor if is_on_room else Qt.CursorShape.OpenHandCursor

    def _stroke(self) -> FogShape:
        across = self.radius / self.view.scale
        brush = max(clamp_coordinate(across), 1), max(clamp_coordinate(across / self.view.aspect), 1)
        return FogShape(tuple(self._path), self.mode == "reveal", brush)

    def click(self, point: QPointF) -> None:
        if self.begin_drag(point):
            self.end_drag()
        elif region := self.region_at(point):
            self.region_toggled.emit(region, is_covered(self._overlay.fog, self.view.spot_at(point)))

    def begin_drag(self, point: QPointF) -> bool:
        reach = self.radius
        if self.mode != "rooms" and self.view.whole.adjusted(-reach, -reach, reach, reach).contains(point):
            self._path = [self.view.spot_at(point)]
        return bool(self._path)

    def drag_to(self, point: QPointF) -> None:
        if self._path:
            step = self.view.to_screen(self.view.point_of(self._path[-1])) - point
            if math.hypot(step.x(), step.y()) >= self.radius / 4:
                self._path.append(self.view.spot_at(point))

    def end_drag(self) -> None:
        if self._path:
            shape, self._path = self._stroke(), []
            self.stroked.emit(shape)

    def press_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self._path:
            self._path = []
            return True
        return super().press_key(event)

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        if self._path:
            ink = faded(light_colours()["page" if self.mode == "reveal" else "gm"], 0.5)
            paint_shape(painter, self._stroke(), self.view.whole, QBrush(ink))
        if self.pointer is None:
            return
        if self.mode != "rooms":
            ring = QPainterPath()
            ring.addEllipse(self.pointer, self.radius, self.radius)
            stroke(painter, ring, "accent" if self.mode == "reveal" else "gm", 1.5)
        elif region := self.region_at(self.pointer):
            stroke(painter, self.outline_of(region), "accent", 2.5)
