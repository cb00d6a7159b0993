"""A small map that does not pan or zoom, with its regions tinted."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.model.political_map import WASH, BoxList, PoliticalMap, political_map
from pantheon_desktop.model.regions import Region, region_at
from pantheon_desktop.ui.common.region_painting import paint_borders, placed_names
from pantheon_desktop.ui.kit.widgets import plain_tooltip

STRONG_WASH = 0.55  # where the tints are what the map is there to show
_FADE = 250, 245, 232, 110  # laid over the picture then


class RegionMap(QWidget):
    """A map's thumbnail with borders and the names of nations. A click on a region is signalled."""

    picked = Signal(object)  # a region

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(160, 110)
        self._picture, self._political, self._wash = QPixmap(), PoliticalMap(), WASH
        self._regions: Sequence[Region] = ()
        self._notes: Mapping[str, str] = {}

    def show_map(
        self,
        jpeg: bytes,
        regions: Sequence[Region],
        tints: Mapping[str, str] | None = None,
        notes: Mapping[str, str] | None = None,
    ) -> None:
        """Show a picture and its regions. `tints` and `notes`, for the tooltip, are by nation."""
        image = QImage.fromData(jpeg)
        if tints:  # A blue sea or a green wood would be taken for one of them.
            image = image.convertToFormat(QImage.Format.Format_Grayscale8)
        self._picture = QPixmap.fromImage(image)
        self._regions, self._notes = regions, notes or {}
        self._political, self._wash = political_map(regions, tints), STRONG_WASH if tints else WASH
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(380, 260)

    def _whole(self) -> QRectF:
        size = (
            self._picture.size().toSizeF().scaled(self.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        return QRectF(QPointF((self.width() - size.width()) / 2, 0), size)

    def _region_at(self, point: QPointF) -> Region | None:
        if self._picture.isNull():
            return None
        whole = self._whole()
        x, y = (point.x() - whole.x()) / whole.width(), point.y() / whole.height()
        return region_at(self._regions, (round(x * SPAN), round(y * SPAN)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            region = self._region_at(QPointF(event.pos()))
            lines = (region.nation_title, self._notes.get(region.nation), region.title) if region else ()
            tip = "".join(plain_tooltip(line) for line in dict.fromkeys(lines) if line)
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (region := self._region_at(event.position())):
            self.picked.emit(region)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture.isNull():
            return
        whole, names = self._whole(), [name for name in self._political.names if name.is_nation]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(whole, self._picture, QRectF(self._picture.rect()))
            if self._wash == STRONG_WASH:
                painter.fillRect(whole, QColor(*_FADE))
            paint_borders(painter, self._political, whole, wash=self._wash)
            for left, top, pixmap in placed_names(
                names, whole.size(), 1, self.devicePixelRatioF(), BoxList().take
            ):
                painter.drawPixmap(round(whole.x()) + left, top, pixmap)
