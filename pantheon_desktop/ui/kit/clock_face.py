"""A clock: a circle of segments, of which some are filled."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import plain_tooltip

FULL_CIRCLE, NOON = 360 * 16, 90 * 16  # in Qt's sixteenths of a degree
MOST_SPOKES = 24  # More would hide the filling.
_BACK_KEYS = (Qt.Key.Key_Minus, Qt.Key.Key_Backspace)


def draw_clock(painter: QPainter, rect: QRect, size: int, count: int, colour: str) -> None:
    """Draw a clock that fills clockwise from the top. `colour` names one of the theme's."""
    face = QRectF(rect)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours["page"])
    painter.drawEllipse(face)
    painter.setBrush(colours[colour])
    painter.drawPie(face, NOON, -FULL_CIRCLE * count // size)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for at in range(size if 1 < size <= MOST_SPOKES else 0):
        is_inside = 0 < at < count or count == size
        painter.setPen(QPen(colours["page" if is_inside else colour], 1.2))
        painter.drawPie(face, NOON - FULL_CIRCLE * at // size, 1)
    painter.setPen(QPen(colours[colour], 1.6))
    painter.drawEllipse(face)


class ClockFace(QAbstractButton):
    """A clock that a click or Space fills by one, and that Shift+click or the minus key turns back.

    It changes nothing itself: `tick` is given the step. Without `tick`, it is only a picture.
    """

    def __init__(self, tick: Callable[[int], object] | None = None, side: int = 38) -> None:
        super().__init__()
        self._tick, self._step = tick, 1
        self.segments, self.filled, self._colour = 1, 0, "accent"
        self.setFixedSize(side, side)
        self.setEnabled(bool(tick))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        if tick:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.setToolTip(plain_tooltip("Click to fill a segment. Shift+click turns it back."))
            self.clicked.connect(self._act)

    def show_clock(self, name: str, size: int, count: int, colour: str = "accent") -> None:
        self.segments, self.filled, self._colour = size, count, colour
        self.setAccessibleName(name)
        self.setAccessibleDescription(f"{count} of {size}")
        self.update()

    def _act(self) -> None:
        step, self._step = self._step, 1
        if self._tick:
            self._tick(step)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._step = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._step = -1 if event.key() in _BACK_KEYS else 1
        if self._step < 0:
            self._act()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        if self.isEnabled() and (self.underMouse() or self.hasFocus()):
            paint.box(painter, self.rect(), "selected", "accent" if self.hasFocus() else "", self.width() / 2)
        draw_clock(painter, self.rect().adjusted(3, 3, -3, -3), self.segments, self.filled, self._colour)
