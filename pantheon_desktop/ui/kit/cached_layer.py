"""A layer of a canvas that is costly to paint, kept while the view only pans a little."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from pantheon_desktop.ui.kit.canvas import Canvas

MARGIN = 150  # pixels painted beyond the edges of the view


def blank_like(painter: QPainter) -> QPixmap:
    """Return a clear pixmap of the size of the one that a layer is painted on."""
    device = painter.device()
    pixmap = QPixmap(device.width(), device.height())
    pixmap.setDevicePixelRatio(device.devicePixelRatioF())
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


class CachedLayer:
    """Holds a painted layer until what it shows, or the zoom, changes."""

    def __init__(self) -> None:
        self._pixmap = QPixmap()
        self._painted_for: object = None
        self._area = QRectF()  # what the pixmap holds, from the corner of the whole

    def paint(
        self, painter: QPainter, canvas: Canvas, shown: object, draw: Callable[[QPainter, QRectF], None]
    ) -> None:
        """Paint the layer. `draw` is given the rectangle of the whole, and is called only if `shown` is new."""
        whole, density = canvas.whole, canvas.devicePixelRatioF()
        view, bounds = (rect.translated(-whole.topLeft()) for rect in (QRectF(canvas.rect()), whole))
        if (view & bounds).isEmpty():
            return
        state = shown, canvas.scale, canvas.bounds, density
        if state != self._painted_for or not self._area.contains(view & bounds):
            # While the zoom changes, a margin would be painted for nothing.
            margin = MARGIN if state == self._painted_for else 0
            self._area = QRectF((view.adjusted(-margin, -margin, margin, margin) & bounds).toAlignedRect())
            self._pixmap, self._painted_for = QPixmap((self._area.size() * density).toSize()), state
            self._pixmap.setDevicePixelRatio(density)
            self._pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(self._pixmap) as own:
                draw(own, bounds.translated(-self._area.topLeft()))
        painter.drawPixmap((whole.topLeft() + self._area.topLeft()).toPoint(), self._pixmap)
