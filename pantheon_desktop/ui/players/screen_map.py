"""A map whose pins grow with the screen, so that they can be read from across a table."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from pantheon_desktop.model.maps import Pin
from pantheon_desktop.ui.common.map_view import MapView
from pantheon_desktop.ui.common.region_painting import PlacedName
from pantheon_desktop.ui.kit.sprites import OccupancyGrid
from pantheon_desktop.ui.players import screen_theme
from pantheon_desktop.ui.players.screen_theme import CENTRE, DARK, GOLD, IVORY, lettering

DOT, LABEL_HEIGHT, WIDEST, MOST_LABELS = 7, 26, 260, 80
_SHADE = QColor(11, 13, 16, 215)


class ScreenMap(MapView):
    """A map on the player screen, with large dots and labels for pins."""

    def __init__(self) -> None:
        super().__init__()
        self.shown_pins: tuple[Pin, ...] = ()
        self.controls.hide()

    def _place_names(self, of_nations: bool, room: OccupancyGrid) -> list[PlacedName]:
        """Keep nations' names off the dots, and leave the rest of the room to the pins' labels."""
        if not of_nations:
            return [] if self.shown_pins else super()._place_names(of_nations, room)
        reach = round(DOT * self.magnified)
        for pin in self.shown_pins:
            spot = self.point_of((pin.x, pin.y)) * self.scale
            room.take(spot.x() - reach, spot.y() - reach, 2 * reach, 2 * reach, anyway=True)
        return super()._place_names(of_nations, room)

    def paint_over_pins(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(self.magnified, self.magnified)
        room, font = (
            QRectF(0, 0, self.width() / self.magnified, self.height() / self.magnified),
            lettering(19),
        )
        spots = [
            (self.to_screen(self.point_of((pin.x, pin.y))) * (1 / self.magnified), pin)
            for pin in self.shown_pins
        ]
        spots = [(spot, pin) for spot, pin in spots if room.adjusted(-DOT, -DOT, DOT, DOT).contains(spot)]
        painter.setPen(QPen(DARK, 2.5))
        painter.setBrush(GOLD)
        for spot, _ in spots:
            painter.drawEllipse(spot, DOT, DOT)
        shrink = 1 / self.magnified
        taken = [QRectF(box.topLeft() * shrink, box.size() * shrink) for box in self.name_boxes()]
        for spot, pin in [(spot, pin) for spot, pin in spots if pin.title][:MOST_LABELS]:
            width = min(screen_theme.width_of(pin.title, font), WIDEST) + 18
            for down in (DOT + 4, -DOT - 4 - LABEL_HEIGHT):
                left = min(max(spot.x() - width / 2, 0), room.width() - width)
                label = QRectF(
                    QPointF(left, spot.y() + down), QPointF(left + width, spot.y() + down + LABEL_HEIGHT)
                )
                if 0 <= label.top() <= room.height() - LABEL_HEIGHT and not any(map(label.intersects, taken)):
                    taken.append(label)
                    screen_theme.plate(painter, label, _SHADE, radius=6)
                    screen_theme.write(painter, label.adjusted(4, 0, -4, 0), pin.title, font, IVORY, CENTRE)
                    break
