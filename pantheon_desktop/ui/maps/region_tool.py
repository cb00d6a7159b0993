"""Drawing regions, and moving their corners."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPen

from pantheon_desktop.model.maps import Spot
from pantheon_desktop.model.polygons import (
    Point,
    Polygon,
    distance_to_edge,
    edges,
    nearest_on_edge,
    signed_area,
)
from pantheon_desktop.model.region_corners import (
    rectangle_against,
    shifted,
    with_corner_added,
    with_corner_moved,
)
from pantheon_desktop.model.regions import Region
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.common.region_painting import onto, path_of
from pantheon_desktop.ui.kit.canvas import ARROWS
from pantheon_desktop.ui.kit.keys import is_change_key, is_remove_key
from pantheon_desktop.ui.kit.sprites import light_colours
from pantheon_desktop.ui.maps.tool import ENTER, MapTool, stroke

RegionMode = Literal["adjust", "rectangle", "polygon"]
REACH = 7  # pixels within which a corner or an edge is taken
NUDGE = 4  # pixels
MANY_CORNERS = 40


class RegionTool(MapTool):
    """Draws rectangles and polygons, and adjusts the chosen region.

    They snap to the corners and edges of others, since fog would stay in the least gap between two rooms.
    """

    picked = Signal(object)  # a region, or None
    drawn = Signal(object)  # corners
    reshaped = Signal(object)  # a list of regions
    change_wanted = Signal(object)
    removal_wanted = Signal(object)

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.mode: RegionMode = "adjust"
        self._corners: list[Spot] = []  # of the shape being drawn
        self._reshape: Callable[[Spot], list[Region]] | None = None
        self._reshaped: list[Region] = []
        self._held: set[Spot] = set()  # the corners that a dragged one must not snap to

    def set_mode(self, mode: RegionMode) -> None:
        self.mode, self._corners = mode, []
        self.view.update()

    def _on_screen(self, spot: Spot) -> Point:
        view = self.view
        return view.origin.x() + spot[0] * view.scale, view.origin.y() + spot[1] * view.scale * view.aspect

    def _nearest(self, corners: Iterable[Spot], point: QPointF) -> Spot | None:
        (x, y), reach = self.view.spot_at(point), REACH / self.view.scale
        aspect = self.view.aspect
        near = [(math.hypot(c[0] - x, (c[1] - y) * aspect), c) for c in corners if abs(c[0] - x) <= reach]
        return min(near)[1] if near and min(near)[0] <= reach else None

    def corner_at(self, point: QPointF) -> Spot | None:
        """Return the chosen region's corner at this point."""
        return self._nearest(self.chosen.points, point) if self.chosen and self.mode == "adjust" else None

    def _edge_at(self, point: QPointF) -> tuple[Spot, Spot] | None:
        for start, end in edges(self.chosen.points) if self.chosen else ():
            if (
                distance_to_edge((point.x(), point.y()), self._on_screen(start), self._on_screen(end))
                <= REACH
            ):
                return start, end
        return None

    def _snapped(self, point: QPointF) -> Spot:
        corners = (
            corner for region in self.view.regions for corner in region.points if corner not in self._held
        )
        return (
            self._nearest(corners, point)
            or self._nearest(self._on_edges(point), point)
            or self.view.spot_at(point)
        )

    def _on_edges(self, point: QPointF) -> Iterator[Spot]:
        """Yield the spot nearest to this point on each edge that passes it and is not being moved."""
        spot, reach = self.view.spot_at(point), REACH / self.view.scale
        left, right = spot[0] - reach, spot[0] + reach
        for region in self.view.regions:
            for start, end in edges(region.points):
                is_aside = (start[0] < left and end[0] < left) or (start[0] > right and end[0] > right)
                if not is_aside and self._held.isdisjoint((start, end)):
                    x, y = nearest_on_edge(spot, start, end)
                    yield round(x), round(y)

    def _rectangle(self, one: Spot, other: Spot) -> Polygon:
        reach = REACH / self.view.scale
        return rectangle_against(self.view.regions, one, other, (reach, reach / self.view.aspect))

    def cursor(self) -> Qt.CursorShape:
        if self.mode != "adjust":
            return Qt.CursorShape.CrossCursor
        is_on_outline = self.pointer is not None and self._edge_at(self.pointer)
        return Qt.CursorShape.SizeAllCursor if is_on_outline else Qt.CursorShape.OpenHandCursor

    def click(self, point: QPointF) -> None:
        if self.mode == "adjust":
            self.picked.emit(self.region_at(point))
        elif self.mode == "polygon" and self._nearest(self._corners[:1] + self._corners[-1:], point):
            if len(self._corners) >= 3:
                self._finish()
        else:
            self._corners.append(self._snapped(point))
            if self.mode == "rectangle" and len(self._corners) == 2:
                self._finish()

    def _finish(self) -> None:
        corners, self._corners = tuple(self._corners), []
        if self.mode == "rectangle":
            corners = self._rectangle(corners[0], corners[-1])
        if signed_area(corners):
            self.drawn.emit(corners)

    def double_click(self, point: QPointF) -> None:
        if self.mode == "polygon":
            self.click(point)
        elif region := self.region_at(point):
            self._corners = []
            self.change_wanted.emit(region)

    def begin_drag(self, point: QPointF) -> bool:
        regions = self.view.regions
        if self.mode == "rectangle":
            self._corners = [self._snapped(point)]
            return True
        if self.mode == "polygon" or not self.chosen:
            return False
        if corner := self.corner_at(point):
            self._reshape = partial(with_corner_moved, regions, corner)
        elif edge := self._edge_at(point):
            self._reshape = partial(with_corner_added, regions, edge)
        self._held = set(self.chosen.points) if self._reshape else set()
        return self._reshape is not None

    def drag_to(self, point: QPointF) -> None:
        if self._reshape:
            self._reshaped = self._reshape(self._snapped(point))

    def end_drag(self) -> None:
        reshaped, self._reshaped, self._reshape, self._held = self._reshaped, [], None, set()
        if reshaped:
            self.reshaped.emit(reshaped)
        elif self.mode == "rectangle" and self._corners and self.pointer is not None:
            self._corners.append(self._snapped(self.pointer))
            self._finish()

    def press_key(self, event: QKeyEvent) -> bool:
        key, chosen = event.key(), self.chosen
        if key == Qt.Key.Key_Escape and (self._corners or self._reshape):
            self._corners, self._reshape, self._reshaped = [], None, []
        elif is_remove_key(event) or key == Qt.Key.Key_Backspace:
            if self._corners:
                del self._corners[-1]
            elif chosen and is_remove_key(event) and self.mode == "adjust":
                self.removal_wanted.emit(chosen)
        elif key in ENTER and len(self._corners) >= 3 and self.view.underMouse():
            self._finish()
        elif chosen and is_change_key(event):
            self.change_wanted.emit(chosen)
        elif chosen and key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            step = ARROWS[key] * (NUDGE / self.view.scale)
            self.reshaped.emit([shifted(chosen, round(step.x()), round(step.y() / self.view.aspect))])
        else:
            return super().press_key(event)
        return True

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        for region in self._reshaped:
            stroke(painter, self.outline_of(region), "hurt", 2)
        handles = list(self.chosen.points if self.chosen and self.mode == "adjust" else self._corners)
        if self.mode != "adjust":
            handles.append(self._snapped(self.view.middle if self.pointer is None else self.pointer))
            line = self._rectangle(handles[0], handles[-1]) if self.mode == "rectangle" else tuple(handles)
            stroke(painter, onto(self.view.whole).map(path_of((line,), self.mode == "rectangle")), "hurt", 2)
            if self.pointer is None:
                handles.pop()
        painter.setPen(QPen(light_colours()["accent"], 1.3))
        painter.setBrush(light_colours()["page"])
        radius = 2 if len(handles) > MANY_CORNERS and self.view.is_fitted else 4
        for corner in handles:
            painter.drawEllipse(QPointF(*self._on_screen(corner)), radius, radius)
