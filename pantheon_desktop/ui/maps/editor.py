"""The GM's view of a map."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
)

from pantheon_desktop.model.maps import Pin, Scale, Spot, path_length
from pantheon_desktop.model.regions import region_at
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.canvas import ARROWS
from pantheon_desktop.ui.kit.drag_data import RECORD_MIME, dragged_record
from pantheon_desktop.ui.kit.keys import is_change_key, is_remove_key
from pantheon_desktop.ui.kit.sprites import light_colours
from pantheon_desktop.ui.maps.fog_tool import FogOverlay
from pantheon_desktop.ui.maps.tool import MapTool

NUDGE = 6  # pixels


class MapEditor(MapView):
    """A map with pins to drop, pick and move, and a line to measure with.

    A tool can take over its mouse and keys. It only signals; the workspace saves.
    """

    picked = Signal(object)  # a pin, or None
    opened = Signal(object)
    moved = Signal(object, object)  # a pin, and its new spot
    change_wanted = Signal(object)
    removal_wanted = Signal(object)
    pin_wanted = Signal(object)  # a spot
    menu_wanted = Signal(object, object, object)  # a pin or None, a spot, and a point on the screen
    record_dropped = Signal(str, object)
    picture_dropped = Signal(object)
    measured = Signal()
    view_moved = Signal()
    tool_menu_wanted = Signal(object, object)  # a point on the map, and the same on the screen
    tool_dropped = Signal()

    def __init__(self, writable: bool) -> None:
        super().__init__()
        self._writable = writable
        self.setAcceptDrops(writable)
        self.path: list[Spot] | None = None  # while measuring
        self._pointer: Spot | None = None
        self._dragged: tuple[Pin, QPointF] | None = None  # as it was, and where its tip is now
        self._by_keys = False
        self.overlay = FogOverlay()
        self.tool: MapTool | None = None

    def set_tool(self, tool: MapTool | None) -> None:
        self.tool = tool
        self.unsetCursor()
        self.update()

    def look_at(self, point: QPointF, scale: float) -> None:
        super().look_at(point, scale)
        self.view_moved.emit()

    def part_in_view(self) -> QRectF:
        """Return the part of the map that shows, in the canvas's units."""
        return QRectF(self.from_screen(QPointF()), self.size().toSizeF() * (1 / self.scale)) & self.bounds

    def measure(self, wanted: bool) -> None:
        """Start a new measurement, or stop measuring."""
        self.path, self._pointer = [] if wanted else None, None
        self.unsetCursor()
        self.measured.emit()
        self.update()

    def extend_path(self, spot: Spot) -> None:
        if self.path is not None and self.path[-1:] != [spot]:
            self.path.append(spot)
            self.measured.emit()
            self.update()

    @property
    def widths_measured(self) -> float:
        return path_length(self.path or [], self.aspect)

    def _spot_or_pin(self, point: QPointF) -> Spot:
        return (pin.x, pin.y) if (pin := self.pin_at(point)) else self.spot_at(point)

    def click(self, point: QPointF) -> None:
        self._by_keys = False
        if self.tool:
            self.tool.click(point)
            self.update()
        elif self.path is not None:
            self.extend_path(self._spot_or_pin(point))
        else:
            self.picked.emit(self.pin_at(point))

    def hover(self, point: QPointF) -> None:
        if self.tool:
            self.tool.pointer = point
            self.setCursor(self.tool.cursor())
            self.update()
        elif self.path is not None:
            self._pointer = self._spot_or_pin(point)
            self.setCursor(Qt.CursorShape.CrossCursor)
            self.update()
        elif pin := self.pin_at(point):
            movable = pin == self.chosen and self._writable
            self.setCursor(Qt.CursorShape.SizeAllCursor if movable else Qt.CursorShape.PointingHandCursor)
        else:
            self.setCursor(Qt.CursorShape.OpenHandCursor)

    def leaveEvent(self, event: object) -> None:
        self._pointer = None
        if self.tool:
            self.tool.pointer = None
        self.update()

    def tip_at(self, point: QPointF) -> str:
        if self.path is not None:
            return ""
        if pin := self.pin_at(point):
            return pin.title
        region = region_at(self.regions, self.spot_at(point))
        return "\n".join(dict.fromkeys(filter(None, (region.title, region.nation_title)))) if region else ""

    def begin_drag(self, point: QPointF) -> bool:
        """Start dragging the pin at this point only if it is chosen, so that panning a crowded map moves none."""
        if self.tool:
            self.tool.pointer = point
            return self.tool.begin_drag(point)
        return self.path is None and self.pin_at(point) == self.chosen and self._start_drag()

    def _start_drag(self) -> bool:
        if self.chosen and self._writable and not self._dragged:
            self._dragged = self.chosen, self.point_of((self.chosen.x, self.chosen.y))
        return bool(self._dragged)

    def drag_by(self, shift: QPointF) -> None:
        if self.tool and self.tool.pointer is not None:
            self.tool.pointer = self.tool.pointer + shift
            self.tool.drag_to(self.tool.pointer)
            self.update()
        elif self._dragged:
            pin, tip = self._dragged[0], self._dragged[1] + shift * (1 / self.scale)
            x, y = self.spot_at(self.to_screen(tip))
            self._dragged, self.chosen = (pin, tip), replace(pin, x=x, y=y)
            self.update()

    def end_drag(self) -> None:
        if self.tool:
            self.tool.end_drag()
        elif self._dragged and (there := self.chosen):
            self.chosen, self._dragged = self._dragged[0], None
            self.moved.emit(self.chosen, (there.x, there.y))

    def show_pins(self, pins: list[Pin], scale: Scale | None = None) -> None:
        self._dragged = None
        super().show_pins(pins, scale)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.path is not None:
            self.mousePressEvent(event)
        elif self.tool:
            self.tool.double_click(event.position())
        elif pin := self.pin_at(event.position()):
            self.opened.emit(pin)
        elif self._writable and self.bounds.contains(self.from_screen(event.position())):
            self.pin_wanted.emit(self.spot_at(event.position()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if self.tool:
            self.tool_menu_wanted.emit(QPointF(event.pos()) if by_mouse else self.middle, event.globalPos())
        elif by_mouse:
            point = QPointF(event.pos())
            self.menu_wanted.emit(self.pin_at(point), self.spot_at(point), event.globalPos())
        else:
            self.menu_wanted.emit(
                self.chosen, self.spot_at(self.middle), self.mapToGlobal(self.middle.toPoint())
            )

    def _press_key_for(self, tool: MapTool, event: QKeyEvent) -> None:
        if tool.press_key(event):
            self.update()
        elif event.key() == Qt.Key.Key_Escape:
            self.tool_dropped.emit()
        else:
            self._by_keys = self._by_keys or event.key() in ARROWS
            super().keyPressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.tool:
            self._press_key_for(self.tool, event)
            return
        key, enter = event.key(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self._start_drag():
            self.drag_by(ARROWS[key] * NUDGE)
        elif key == Qt.Key.Key_Escape and self.path is not None:
            self.measure(bool(self.path))
        elif key == Qt.Key.Key_Escape:
            self.picked.emit(None)
        elif enter and self.path is not None:
            self.extend_path(self.spot_at(self.middle))
        elif key == Qt.Key.Key_Backspace and self.path is not None:
            del self.path[-1:]  # One press too many must not remove the chosen pin.
            self.measured.emit()
        elif enter and self.chosen:
            self.opened.emit(self.chosen)
        elif enter and self._writable:
            self.pin_wanted.emit(self.spot_at(self.middle))
        elif is_change_key(event) and self.chosen:
            self.change_wanted.emit(self.chosen)
        elif is_remove_key(event) and self.chosen:
            self.removal_wanted.emit(self.chosen)
        else:
            if key in ARROWS:
                self._by_keys = True
            super().keyPressEvent(event)
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and not event.isAutoRepeat() and not self.tool:
            self.end_drag()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if (data.hasFormat(RECORD_MIME) and self.levels) or any(url.isLocalFile() for url in data.urls()[:1]):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if event.mimeData().hasFormat(RECORD_MIME):
            self.record_dropped.emit(dragged_record(event.mimeData()), self.spot_at(event.position()))
        else:
            self.picture_dropped.emit(Path(event.mimeData().urls()[0].toLocalFile()))

    def paint_under_pins(self, painter: QPainter) -> None:
        self.overlay.paint(painter, self)
        if not self.path:
            return
        shades = light_colours()
        points = [
            self.to_screen(self.point_of(spot)) for spot in (*self.path, *filter(None, [self._pointer]))
        ]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for ink, width in (("page", 5.0), ("hurt", 2.2)):
            painter.setPen(QPen(shades[ink], width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(points)
        painter.setBrush(shades["page"])
        for point in points[: len(self.path)]:
            painter.drawEllipse(point, 4, 4)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def paint_over_pins(self, painter: QPainter) -> None:
        if self.tool:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.tool.paint(painter)
            painter.restore()
        spots = [*(self.path or []), *filter(None, [self._pointer])]
        if self.path and len(spots) > 1 and (scale := self.map_scale):
            words = scale.show(path_length(spots, self.aspect) * scale.across)
            self.paint_words(
                painter, self.to_screen(self.point_of(spots[-1])) + QPointF(14, -8), words, "strong", "hurt"
            )
        if self.shows_focus or (self._by_keys and self.hasFocus()):
            x, y = self.middle.x(), self.middle.y()
            for ink, width in (("page", 4), ("text", 2)):
                painter.setPen(QPen(light_colours()[ink], width))
                painter.drawLines([QLineF(x - 9, y, x + 9, y), QLineF(x, y - 9, x, y + 9)])
        if self.shows_focus:
            paint.box(painter, self.rect(), "", "accent", 0)
