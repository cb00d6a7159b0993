"""Showing the PDF itself, so that the preview cannot differ from the print."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.tasks.thread_task import PDFIUM

ZOOM = 2.4
WHEEL_NOTCH = 120
_TURNS = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_PageUp: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_PageDown: 1,
    Qt.Key.Key_Home: -(10**6),
    Qt.Key.Key_End: 10**6,
}


def render_page(pdf: bytes, number: int, scale: float | QSize) -> QImage:
    """Render a page at so many pixels to a point, or as large as fits a size."""
    import pypdfium2

    with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
        page = document[number]
        if isinstance(scale, QSize):
            scale = min(scale.width() / page.get_width(), scale.height() / page.get_height())
        bitmap = page.render(scale=scale, rev_byteorder=True, prefer_bgrx=True)
        return QImage(
            bitmap.buffer, bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGBX8888
        ).copy()


class PrintPreview(QWidget):
    """One page of the PDF. A click zooms in, and the pointer then moves over the page."""

    turned = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._pdf, self._number, self._message = b"", 0, ""
        self._image: tuple[QSize, QImage] | None = None
        self._focus: QPoint | None = None  # while zoomed in
        self._rolled = 0
        self.setAccessibleName("Preview")
        self.setMinimumSize(280, 240)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_page(self, pdf: bytes, number: int, message: str = "") -> None:
        self._pdf, self._number, self._message, self._image = pdf, number, message, None
        self.setCursor(Qt.CursorShape.PointingHandCursor if pdf else Qt.CursorShape.ArrowCursor)
        self.update()

    def _zoom(self, point: QPoint) -> None:
        self._focus = None if self._focus is not None else point
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._zoom(event.position().toPoint())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._focus is not None:
            self._focus = event.position().toPoint()
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._rolled -= event.angleDelta().y()
        if steps := int(self._rolled / WHEEL_NOTCH):
            self._rolled = 0
            self.turned.emit(steps)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = (
            Qt.Key(event.key())
            if event.key() in (*_TURNS, Qt.Key.Key_Space, Qt.Key.Key_Up, Qt.Key.Key_Down)
            else None
        )
        if key in _TURNS:
            self.turned.emit(_TURNS[key])
        elif key == Qt.Key.Key_Space:
            self._zoom(QPoint(self.width() // 2, 0))
        elif key and self._focus is not None:
            step = self.height() // 6 * (1 if key == Qt.Key.Key_Down else -1)
            self._focus.setY(min(max(self._focus.y() + step, 0), self.height()))
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint.box(painter, self.rect(), "bar", "accent" if self.hasFocus() else "line")
        if not self._pdf:
            paint.text(painter, self.rect(), self._message, colour="muted", align=paint.CENTRE)
            return
        room = (self.size() - QSize(24, 24)) * (1 if self._focus is None else ZOOM)
        if self._image is None or self._image[0] != room:
            # Drawn large and then shrunk, or every hairline would be a whole pixel wide.
            times = 3 if self._focus is None else 2
            large = render_page(self._pdf, self._number, room * times * self.devicePixelRatioF())
            self._image = (
                room,
                large.scaledToWidth(large.width() // times, Qt.TransformationMode.SmoothTransformation),
            )
            self._image[1].setDevicePixelRatio(self.devicePixelRatioF())
        rect = QRect(QPoint(), self._image[1].deviceIndependentSize().toSize())
        rect.moveCenter(self.rect().center())
        if self._focus is not None:
            across, down = self._focus.x() / self.width() - 0.5, self._focus.y() / self.height() - 0.5
            rect.translate(
                round(across * min(self.width() - rect.width(), 0)),
                round(down * min(self.height() - rect.height(), 0)),
            )
        painter.setClipRect(self.rect().adjusted(1, 1, -1, -1))
        painter.fillRect(rect.adjusted(-1, -1, 2, 2), colours["line"])
        painter.drawImage(rect.topLeft(), self._image[1])
