"""A glimpse of a map around one pin, which leads there."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPixmap

from pantheon_desktop.campaign.world.maps import PinOnMap
from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit import paint, sprites
from pantheon_desktop.ui.kit.widgets import Button, unescape_mnemonics

WIDTH, PICTURE_HEIGHT, TITLE_HEIGHT = 200, 112, 26
CLOSENESS = 2.0  # times the size at which the whole map would fill the card


class Locator(Button):
    """A button that shows the part of a map around a pin, and opens the map there."""

    def __init__(self, bridge: CampaignBridge, pinning: PinOnMap) -> None:
        self._bridge, self._map, self._pin = bridge, pinning.map, pinning.pin
        words = f"{'On' if self._pin else 'Its map:'} {self._map.title}"
        super().__init__(words, self._go, hint="A secret pin" if self._pin and self._pin.secret else words)
        self._picture = QPixmap()
        if jpeg := bridge.campaign.read.thumbnail(str(self._map.fields.get("portrait"))):
            self._picture.loadFromData(jpeg)

    def _go(self) -> None:
        self._bridge.go(record_location(self._map.id))
        if self._pin:
            self._bridge.heading_wanted.emit(f"pin {self._pin.row + 1}")

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, PICTURE_HEIGHT + TITLE_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(WIDTH // 2, PICTURE_HEIGHT + TITLE_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        pin, frame, outline = self._pin, QRectF(0, 0, self.width(), PICTURE_HEIGHT), QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 8, 8)
        with QPainter(self) as painter:
            paint.box(painter, self.rect(), "gm_wash" if pin and pin.secret else "bar", radius=8)
            if not self._picture.isNull():
                size = self._picture.size().toSizeF()
                size *= max(frame.width() / size.width(), frame.height() / size.height()) * (
                    CLOSENESS if pin else 1
                )
                spot = QPointF(
                    size.width() * (pin.x / SPAN if pin else 0.5),
                    size.height() * (pin.y / SPAN if pin else 0.5),
                )
                corner = QPointF(
                    min(max(frame.width() / 2 - spot.x(), frame.width() - size.width()), 0),
                    min(max(frame.height() * 0.58 - spot.y(), frame.height() - size.height()), 0),
                )
                painter.setClipPath(outline)
                painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawPixmap(QRectF(corner, size), self._picture, QRectF(self._picture.rect()))
                if pin:
                    marker = sprites.pin(pin.icon, pin.secret, False, False, self.devicePixelRatioF())
                    painter.drawPixmap(
                        (corner + spot - QPointF(sprites.PIN_WIDTH / 2, sprites.PIN_TIP)).toPoint(), marker
                    )
                painter.setClipping(False)
            title = QRect(8, PICTURE_HEIGHT, self.width() - 16, TITLE_HEIGHT)
            paint.text(
                painter,
                title,
                unescape_mnemonics(self.text()),
                "small",
                "gm" if pin and pin.secret else "accent",
            )
            paint.box(
                painter, self.rect(), "", "accent" if self.hasFocus() or self.underMouse() else "line", 8
            )
