"""A picture with regions and pins, to pan and zoom. It takes plain values and knows no campaign."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen

from pantheon_desktop.model.maps import SPAN, Pin, Scale, Spot, clamp_coordinate
from pantheon_desktop.model.political_map import PoliticalMap, political_map
from pantheon_desktop.model.regions import Region
from pantheon_desktop.ui.common import region_painting
from pantheon_desktop.ui.common.image_levels import PictureDecoder
from pantheon_desktop.ui.common.sign_painting import Lettering, Placed
from pantheon_desktop.ui.kit import paint, sprites
from pantheon_desktop.ui.kit.cached_layer import CachedLayer
from pantheon_desktop.ui.kit.canvas import Canvas
from pantheon_desktop.ui.kit.sprites import DOT, LABEL_HEIGHT, PIN_HEIGHT, PIN_TIP, PIN_WIDTH, OccupancyGrid
from pantheon_desktop.ui.kit.theme import colours

LARGEST_PIXEL = 4  # of the picture, on screen
FEW_PINS = 40
ROOMY = 90  # pixels from pin to pin
BAR_WIDTH = 130
BROKEN = "This map’s picture is missing or damaged."


class MapView(Canvas):
    """A canvas that shows a map's picture, its regions, its pins with their labels, and a scale bar."""

    def __init__(self) -> None:
        super().__init__("Map")
        self.pins: list[Pin] = []
        self.regions: list[Region] = []
        self.political = PoliticalMap()
        self.magnified = 1.0  # how much larger than usual borders and their names are
        self.chosen: Pin | None = None
        self.map_scale: Scale | None = None
        self.levels: list[QImage] = []
        self.backdrop = "bar"
        self.label_role = "small"
        self.shows_labels = self.shows_pins = True
        self.decoder = PictureDecoder(self)
        self.decoder.finished.connect(self._show_levels)
        self._placed: list[Placed] = []
        self._placed_for: object = None
        self._names: list[region_painting.PlacedName] = []
        self._borders = CachedLayer()

    @property
    def aspect(self) -> float:
        return self.bounds.height() / self.bounds.width()

    @property
    def message(self) -> str:
        """What shows in place of the picture."""
        return "" if self.levels else "Unrolling the map…" if self.decoder.is_running else BROKEN

    def show_picture(self, data: bytes, preview: bytes = b"") -> None:
        """Start decoding a picture and return at once. `preview`, a small JPEG of it, is shown meanwhile."""
        self.decoder.cancel()
        self.is_fitted = True
        self._show_levels([small] if preview and not (small := QImage.fromData(preview)).isNull() else [])
        if data:
            self.decoder.decode(data)

    def _show_levels(self, levels: list[QImage]) -> None:
        self.levels = levels
        if levels:
            self.bounds = QRectF(0, 0, SPAN, SPAN * levels[0].height() / levels[0].width())
            self.closest_scale = LARGEST_PIXEL * levels[0].width() / SPAN
        if self.is_fitted:
            self.fit()
        self.update()

    def show_pins(self, pins: list[Pin], scale: Scale | None = None) -> None:
        self.pins, self.map_scale, self._placed_for = pins, scale, None
        self.update()

    def show_regions(self, regions: Iterable[Region], tints: Mapping[str, str] | None = None) -> None:
        """Show regions with their borders. `tints`, by nation, replace the usual colours."""
        self.regions = list(regions)
        political = political_map(self.regions, tints)
        if political != self.political:
            self.political, self._placed_for = political, None
        self.update()

    def choose(self, pin: Pin | None) -> None:
        """Highlight a pin and bring it into view."""
        self.chosen = pin
        if pin:
            self.bring_into_view(self.point_of((pin.x, pin.y)))
        self.update()

    def point_of(self, spot: Spot) -> QPointF:
        """Convert a spot on the map to a point of the canvas."""
        return QPointF(spot[0], spot[1] * self.aspect)

    def spot_at(self, on_screen: QPointF) -> Spot:
        """Convert a point on screen to the nearest spot on the map."""
        point = self.from_screen(on_screen)
        return clamp_coordinate(point.x()), clamp_coordinate(point.y() / self.aspect)

    def pin_at(self, on_screen: QPointF) -> Pin | None:
        point = on_screen - self.origin
        x, y = point.x(), point.y()
        for pin, left, top, width, height, _ in reversed(self._place()):
            if left <= x < left + width and top <= y < top + height:
                return pin
        return None

    def _gap(self) -> int:
        """Return the least gap between pins, so that hundreds of them do not bury the picture."""
        if len(self.pins) <= FEW_PINS:
            return 0
        spacing = SPAN * self.scale * (self.aspect / len(self.pins)) ** 0.5
        return min(max(round((ROOMY - spacing) / 2), 0), 28)

    def _place(self) -> list[Placed]:
        """Lay out pins and labels in painting order."""
        density = self.devicePixelRatioF()
        state = (
            self.scale,
            self.aspect,
            self.chosen,
            density,
            self.shows_labels,
            self.label_role,
            self.magnified,
        )
        if state != self._placed_for:
            is_lettered = self.pins and self.pins[0].lettered
            self._placed = self._place_signs(density) if is_lettered else self._place_pins(density)
            self._placed_for = state
        return self._placed

    def _place_signs(self, density: float) -> list[Placed]:
        """Lay out a lettered map. Only the chosen place has a pin."""
        chosen, room, on_top = self.chosen, OccupancyGrid(), list[Placed]()
        pins = [chosen if chosen and pin.row == chosen.row else pin for pin in self.pins]
        lettering = Lettering(pins, self.bounds.size() * self.scale, self.magnified, density, room)
        self._names = self._place_names(True, room)
        names = list(lettering.names()) if self.shows_labels else []
        self._names += self._place_names(False, room)
        if chosen:
            left, top = (
                round(chosen.x * self.scale) - PIN_WIDTH // 2,
                round(chosen.y * self.scale * self.aspect) - PIN_TIP,
            )
            marker = sprites.pin(chosen.icon, chosen.hidden, bool(chosen.inner), True, density)
            on_top.append((chosen, left, top, PIN_WIDTH, PIN_HEIGHT, marker))
        return [*lettering.signs, *names, *on_top]

    def _place_pins(self, density: float) -> list[Placed]:
        """Where pins crowd, some become dots and labels are dropped."""
        shades, role, room = sprites.light_colours(), self.label_role, OccupancyGrid()
        paper, text_ink, gm_ink = shades["page"].rgb(), shades["text"].rgb(), shades["gm"].rgb()
        dot = sprites.disc("", DOT, shades["accent"].rgb(), paper, False, density)
        gm_dot = sprites.disc("", DOT, gm_ink, paper, False, density)
        across, down, row = self.scale, self.scale * self.aspect, self.chosen.row if self.chosen else -1
        marker_room, gap = OccupancyGrid(), self._gap()
        dots, markers, labels = list[Placed](), list[Placed](), list[Placed]()
        for pin in (*filter(None, [self.chosen]), *(pin for pin in self.pins if pin.row != row)):
            x, y = round(pin.x * across), round(pin.y * down)
            left, top = x - PIN_WIDTH // 2, y - PIN_TIP
            if marker_room.take(
                left + 6 - gap, top + 6 - gap // 2, PIN_WIDTH - 12 + 2 * gap, PIN_HEIGHT - 14 + gap
            ):
                room.take(left + 6, top + 6, PIN_WIDTH - 12, PIN_HEIGHT - 14, anyway=True)
                marker = sprites.pin(pin.icon, pin.hidden, bool(pin.inner), pin.row == row, density)
                markers.append((pin, left, top, PIN_WIDTH, PIN_HEIGHT, marker))
            else:
                dots.append((pin, x - DOT // 2, y - DOT // 2, DOT, DOT, gm_dot if pin.hidden else dot))
        self._names = self._place_names(True, room)
        for pin, left, top, *_ in markers:
            if not pin.title or not (self.shows_labels or pin.row == row):
                continue
            width = sprites.label_width(pin.title, role)
            below = left + (PIN_WIDTH - width) // 2, top + PIN_HEIGHT
            sides = below, (left + PIN_WIDTH, top + 4), (left - width, top + 4)
            free = next((side for side in sides if room.take(*side, width, LABEL_HEIGHT)), None)
            if free or pin.row == row:
                words = sprites.label(pin.title, role, gm_ink if pin.hidden else text_ink, paper, density)
                labels.append((pin, *(free or below), width, LABEL_HEIGHT, words))
        self._names += self._place_names(False, room)
        on_top = [placed for placed in (*markers[:1], *labels[:1]) if placed[0].row == row]
        return [*dots, *markers[::-1], *labels, *on_top]

    def _place_names(self, of_nations: bool, room: OccupancyGrid) -> list[region_painting.PlacedName]:
        names = [name for name in self.political.names if name.is_nation == of_nations and self.shows_labels]
        size = self.bounds.size() * self.scale
        return region_painting.placed_names(names, size, self.magnified, self.devicePixelRatioF(), room.take)

    def name_boxes(self) -> list[QRectF]:
        """Return where the names of regions stand on screen."""
        return [
            QRectF(self.origin + QPointF(x, y), name.deviceIndependentSize()) for x, y, name in self._names
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours[self.backdrop])
            if not self.levels:
                paint.text(painter, self.rect(), self.message, "text", "muted", paint.CENTRE)
                return
            self._paint_picture(painter)
            x, y, width, height = round(self.origin.x()), round(self.origin.y()), self.width(), self.height()
            placed = self._place()
            if self.political.lands:
                self._borders.paint(painter, self, (self.political, self.magnified), self._paint_borders)
            self.paint_under_pins(painter)
            for left, top, pixmap in self._names:
                painter.drawPixmap(left + x, top + y, pixmap)
            for _, left, top, wide, tall, pixmap in placed if self.shows_pins else ():
                if -wide < left + x < width and -tall < top + y < height:
                    painter.drawPixmap(left + x, top + y, pixmap)
            if self.map_scale:
                self._paint_scale(painter, self.map_scale)
            self.paint_over_pins(painter)

    def _paint_borders(self, painter: QPainter, whole: QRectF) -> None:
        region_painting.paint_borders(painter, self.political, whole, self.magnified)

    def paint_under_pins(self, painter: QPainter) -> None:
        pass

    def paint_over_pins(self, painter: QPainter) -> None:
        pass

    def _paint_picture(self, painter: QPainter) -> None:
        whole = self.whole
        pixels = whole.width() * self.devicePixelRatioF()
        level = next((level for level in reversed(self.levels) if level.width() >= pixels), self.levels[0])
        shown, across, down = (
            whole & QRectF(self.rect()),
            level.width() / whole.width(),
            level.height() / whole.height(),
        )
        part = shown.translated(-self.origin)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(
            shown,
            level,
            QRectF(part.x() * across, part.y() * down, part.width() * across, part.height() * down),
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def paint_words(
        self, painter: QPainter, at: QPointF, words: str, role: str = "small", ink: str = "text"
    ) -> None:
        shades = sprites.light_colours()
        label = sprites.label(words, role, shades[ink].rgb(), shades["page"].rgb(), self.devicePixelRatioF())
        painter.drawPixmap(at.toPoint(), label)

    def _paint_scale(self, painter: QPainter, scale: Scale) -> None:
        shades, pixels = sprites.light_colours(), SPAN * self.scale
        length = scale.bar(BAR_WIDTH / pixels)
        bar = QRectF(12, self.height() - 17, round(length / scale.across * pixels), 5)
        painter.fillRect(bar.adjusted(-2, -2, 3, 3), shades["page"])
        painter.setPen(QPen(shades["text"], 1, j=Qt.PenJoinStyle.MiterJoin))
        painter.setBrush(shades["page"])
        painter.drawRect(bar)
        painter.fillRect(bar.adjusted(0, 0, -bar.width() / 2, 0), shades["text"])
        self.paint_words(painter, QPointF(11, bar.top() - LABEL_HEIGHT - 2), scale.show(length))
