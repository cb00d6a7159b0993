"""Scroll areas in the theme's style."""

from PySide6.QtCore import QMargins, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScrollArea, QScrollBar, QWidget

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import activate_layouts, column

NARROW_PAGE = 500  # pixels, as beside a fight's stat block
_MARGINS, _NARROW_MARGINS = QMargins(26, 18, 26, 22), QMargins(10, 18, 4, 22)


class _SlimBar(QScrollBar):
    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint only the handle, where Fusion puts it: between two square buttons, in proportion to the page."""
        if self.maximum() == self.minimum():
            return
        upright = self.orientation() == Qt.Orientation.Vertical
        thickness, length = (self.width(), self.height()) if upright else (self.height(), self.width())
        groove, span = length - 2 * thickness, max(self.maximum() - self.minimum(), 1)
        size = min(max(groove * self.pageStep() // (span + self.pageStep()), 26), groove)
        start = thickness + (groove - size) * (self.sliderPosition() - self.minimum()) // span
        handle = QRect(3, start, thickness - 6, size) if upright else QRect(start, 3, size, thickness - 6)
        paint.box(QPainter(self), handle, "muted" if self.isSliderDown() else "line", radius=4)


def replace_viewport(area: QAbstractScrollArea) -> None:
    """Give a new view a viewport that is made in Python.

    The first time that `viewport()` returns one of Qt's own, PySide6 loads every class of widget to find
    out which it is. That takes 10 ms, which the views in the first window cannot spare.
    """
    viewport = QWidget()
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    area.setViewport(viewport)


def unframe(area: QAbstractScrollArea, sideways: bool = False) -> None:
    """Remove an area's frame, and give it scroll bars that are only a handle."""
    area.setFrameShape(QFrame.Shape.NoFrame)
    slim_scroll_bars(area, sideways)


def slim_scroll_bars(area: QAbstractScrollArea, sideways: bool = False) -> None:
    area.setVerticalScrollBar(_SlimBar())
    if sideways:
        area.setHorizontalScrollBar(_SlimBar())


class _PageContent(QWidget):
    painted = Signal()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()


class PageScrollArea(QScrollArea):
    """A scrolling page, no wider than is comfortable to read."""

    def __init__(self) -> None:
        super().__init__()
        unframe(self, sideways=True)
        # A bar that came and went would change the page's width, and have every text laid out twice.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setWidgetResizable(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.content = _PageContent()
        self.content.setMaximumWidth(1000)
        self.body = column(spacing=12)
        self.body.setContentsMargins(_MARGINS)
        self.content.setLayout(self.body)
        self.content.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setWidget(self.content)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.body.contentsMargins() in (_MARGINS, _NARROW_MARGINS):  # Otherwise the page has set its own.
            self.body.setContentsMargins(_NARROW_MARGINS if self.width() < NARROW_PAGE else _MARGINS)
        super().resizeEvent(event)


def scroll_area_around(view: QWidget) -> QScrollArea | None:
    area: QWidget | None = view.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return area if isinstance(area, QScrollArea) else None


def scroll_to_point(view: QWidget, point: QPoint, to_top: bool = False) -> None:
    """Scroll the page around a widget until this point of the widget is in sight."""
    if (area := scroll_area_around(view)) and (content := area.widget()):
        if to_top:
            activate_layouts(area)
        y = int(view.mapTo(content, point).y())
        if to_top:
            area.verticalScrollBar().setValue(y - 40)
        else:
            area.ensureVisible(0, y, 0, 50)


def scroll_into_view(view: QWidget, margin: int) -> None:
    """Scroll the page around a widget to show all of it, or its top if it does not fit."""
    if (area := scroll_area_around(view)) and (content := area.widget()):
        activate_layouts(area)
        top = int(view.mapTo(content, QPoint()).y())
        for y in (top + view.height(), top):
            area.ensureVisible(0, y, 0, margin)
