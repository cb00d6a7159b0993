"""A tool that takes over a map's mouse and keys."""

from PySide6.QtCore import QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath, QPen

from pantheon_desktop.model.regions import Region, region_at
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.common.region_painting import faded, onto, path_of
from pantheon_desktop.ui.kit.sprites import light_colours

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def stroke(painter: QPainter, path: QPainterPath, ink: str, width: float) -> None:
    """Draw a line with a pale rim, so that it shows on any picture."""
    for shade, weight in ((faded(light_colours()["page"], 0.8), width + 2), (light_colours()[ink], width)):
        painter.strokePath(path, QPen(shade, weight, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))


class MapTool(QObject):
    """What the map editor asks of a tool. Points are on the screen. A tool only signals; its owner saves."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self.view = view
        self.pointer: QPointF | None = None
        self.chosen: Region | None = None

    def region_at(self, point: QPointF) -> Region | None:
        is_on_map = self.view.bounds.contains(self.view.from_screen(point))
        return region_at(self.view.regions, self.view.spot_at(point)) if is_on_map else None

    def outline_of(self, region: Region) -> QPainterPath:
        return onto(self.view.whole).map(path_of((region.points,), True))

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def click(self, point: QPointF) -> None:
        pass

    def double_click(self, point: QPointF) -> None:
        pass

    def begin_drag(self, point: QPointF) -> bool:
        """Return True to take the drag, or False to let it pan."""
        return False

    def drag_to(self, point: QPointF) -> None:
        pass

    def end_drag(self) -> None:
        pass

    def press_key(self, event: QKeyEvent) -> bool:
        """Return whether the key was used. Enter is a click at the cross."""
        if event.key() in ENTER:
            self.click(self.view.middle)
        return event.key() in ENTER

    def paint(self, painter: QPainter) -> None:
        """Outline the regions that have no borders of their own, and the chosen one."""
        for region in self.view.regions:
            if not (region.colour or region.nation):
                stroke(painter, self.outline_of(region), "gm" if region.hidden else "accent", 1)
        if self.chosen:
            painter.fillPath(self.outline_of(self.chosen), faded(light_colours()["accent"], 0.12))
            stroke(painter, self.outline_of(self.chosen), "accent", 2.2)
