"""A surface to pan and zoom, with the mouse, a touchpad or the keyboard."""

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import (
    QHelpEvent,
    QHideEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from pantheon_desktop.ui.kit import sprites
from pantheon_desktop.ui.kit.layouts import holder, row
from pantheon_desktop.ui.kit.widgets import Button, plain_tooltip

ZOOM_STEP = 1.35
GLIDE_MS = 130
PAN_STEP = 48
ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


class Canvas(QWidget):
    """A widget that shows `bounds`, panned and zoomed. A point is on screen at `origin + point * scale`."""

    margin = QPointF(0, 0)  # left free around the whole, in pixels

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(180, 160)
        self.bounds = QRectF(0, 0, 1, 1)
        self.origin, self.scale = QPointF(), 1.0
        self.closest_scale, self.largest_fit = 8.0, float("inf")
        self.is_fitted = True  # while set, a resize fits the view again
        self._pressed: QPointF | None = None
        self._dragging = self._carrying = False
        self._anchor = QPointF()
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(lambda scale: self.zoom_to(scale, self._anchor))
        buttons = (
            Button("+", lambda: self.glide_by(ZOOM_STEP**2, self.middle), hint="Zoom in (+)"),
            Button("−", lambda: self.glide_by(ZOOM_STEP**-2, self.middle), hint="Zoom out (−)"),
            Button("Fit", self.fit, hint="Show all of it (0)"),
        )
        self.controls = holder(row(*buttons, spacing=3))
        self.controls.setParent(self)
        self.controls.setCursor(Qt.CursorShape.ArrowCursor)
        self.controls.adjustSize()

    def begin_drag(self, point: QPointF) -> bool:
        """Begin a drag at this screen point. Return True to move something, or False to pan."""
        return False

    def drag_by(self, shift: QPointF) -> None:
        """Move what is being dragged by `shift` pixels."""

    def end_drag(self) -> None:
        """End a drag that moved something."""

    def click(self, point: QPointF) -> None:
        """Handle a left click that was not a drag."""

    def hover(self, point: QPointF) -> None:
        pass

    def tip_at(self, point: QPointF) -> str:
        """Return the plain text of the tooltip for this screen point."""
        return ""

    @property
    def middle(self) -> QPointF:
        return QPointF(self.width() / 2, self.height() / 2)

    @property
    def whole(self) -> QRectF:
        """The rectangle that `bounds` fills on screen."""
        return QRectF(self.to_screen(self.bounds.topLeft()), self.bounds.size() * self.scale)

    @property
    def shows_focus(self) -> bool:
        """Whether to draw the focus, which is only for someone who came by the keyboard."""
        return self.hasFocus() and not self.underMouse()

    def to_screen(self, point: QPointF) -> QPointF:
        return self.origin + point * self.scale

    def from_screen(self, point: QPointF) -> QPointF:
        return (point - self.origin) * (1 / self.scale)

    def _fitting_scale(self) -> float:
        across = max(self.width() - 2 * self.margin.x(), 20) / max(self.bounds.width(), 1)
        down = max(self.height() - 2 * self.margin.y(), 20) / max(self.bounds.height(), 1)
        return min(across, down, self.largest_fit)

    def fit(self) -> None:
        """Show all of `bounds`, and keep doing so as the widget is resized."""
        self._glide.stop()
        self.look_at(self.bounds.center(), self._fitting_scale())
        self.is_fitted = True

    def look_at(self, point: QPointF, scale: float) -> None:
        """Centre the view on a point, clamped to `bounds` so that nothing can be lost off screen."""
        bounds = self.bounds
        x = min(max(point.x(), bounds.left()), bounds.right())
        y = min(max(point.y(), bounds.top()), bounds.bottom())
        self.scale, self.origin, self.is_fitted = scale, self.middle - QPointF(x, y) * scale, False
        self.update()

    def bring_into_view(self, point: QPointF) -> None:
        """Centre the view on a point if it is off screen or near the edge."""
        if not self.is_fitted and not QRectF(self.rect()).adjusted(30, 40, -30, -30).contains(
            self.to_screen(point)
        ):
            self.look_at(point, self.scale)

    def pan(self, shift: QPointF) -> None:
        self.look_at(self.from_screen(self.middle - shift), self.scale)

    def _allowed(self, scale: float) -> float:
        fitting = self._fitting_scale()
        return min(max(scale, fitting / 2), max(self.closest_scale, fitting * 4))

    def zoom_to(self, scale: float, anchor: QPointF) -> None:
        """Set the scale, keeping what is under `anchor` in place."""
        scale = self._allowed(scale)
        self.look_at(self.from_screen(anchor) + (self.middle - anchor) * (1 / scale), scale)

    def glide_by(self, factor: float, anchor: QPointF) -> None:
        """Animate a zoom by `factor` around `anchor`."""
        gliding = self._glide.state() == QVariantAnimation.State.Running
        goal = self._allowed((self._glide.endValue() if gliding else self.scale) * factor)
        self._glide.stop()
        self._anchor = anchor
        self._glide.blockSignals(True)  # Setting its ends would replay the last glide's final step.
        self._glide.setStartValue(float(self.scale))
        self._glide.setEndValue(float(goal))
        self._glide.blockSignals(False)
        self._glide.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.controls.move(
            self.width() - self.controls.width() - 8, self.height() - self.controls.height() - 8
        )
        if self.is_fitted:
            self.fit()

    def hideEvent(self, event: QHideEvent) -> None:
        sprites.clear_caches()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            lines = self.tip_at(QPointF(event.pos())).splitlines()
            QToolTip.showText(event.globalPos(), "".join(map(plain_tooltip, lines)), self)
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_to(self.scale * (1 + event.value()), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        two_fingers = (
            event.deviceType() == QInputDevice.DeviceType.TouchPad and not event.pixelDelta().isNull()
        )
        if two_fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(event.pixelDelta()))
        else:
            self.glide_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            fine = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self.pan(ARROWS[event.key()] * -(4 if fine else PAN_STEP))
        elif event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.glide_by(ZOOM_STEP ** (-1 if event.key() == Qt.Key.Key_Minus else 1), self.middle)
        elif event.key() in (Qt.Key.Key_0, Qt.Key.Key_Home):
            self.fit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed, self._dragging, self._carrying = event.position(), False, False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or not event.buttons():
            self.hover(event.position())
            return
        shift = event.position() - self._pressed
        if not self._dragging:
            if shift.manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._dragging = True
            self._carrying = bool(event.buttons() & Qt.MouseButton.LeftButton) and self.begin_drag(
                self._pressed
            )
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        self._pressed = event.position()
        if self._carrying:
            self.drag_by(shift)
        else:
            self.pan(shift)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        self._pressed = None
        if self._carrying:
            self.end_drag()
        elif not self._dragging and event.button() == Qt.MouseButton.LeftButton:
            self.click(event.position())
        self.hover(event.position())
