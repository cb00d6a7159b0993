"""The player screen."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGradient,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRadialGradient,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from pantheon_desktop.audience.screen_content import Exhibit, ScreenContent
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.players import boards, screen_theme
from pantheon_desktop.ui.players.handout import Handout
from pantheon_desktop.ui.players.screen_map import ScreenMap
from pantheon_desktop.ui.players.screen_theme import CENTRE, DIM, IVORY, lettering

LEAST = QSizeF(1100, 720)  # It is drawn on a canvas of at least this size, and scaled to the window.
MARGIN, RAIL, CAPTION = 28, 290, 54
Key = Qt.Key


class PlayerScreen(QWidget):
    """The window that players see. It is handed a ScreenContent and a picture, and knows no campaign."""

    command_wanted = Signal(str)
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.content, self.is_blank, self.page = ScreenContent(), False, 0
        self._handout: Handout | None = None
        self._handout_for: object = None
        self._part: QRectF | None = None
        self.map = ScreenMap()  # It also decodes the pictures that are not maps, off this thread.
        self.map.setParent(self)
        self.map.hide()
        self.map.decoder.finished.connect(self._arrange)
        self.setWindowTitle("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setProperty("forPlayers", True)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)

    def steer(self, part: QRectF | None) -> None:
        """Show this part of the map, in the canvas's units, or all of it."""
        if part != self._part:
            self._part = part
            self.map.fit()
            self._arrange()

    def _map_size(self, room: QSizeF) -> QSizeF:
        """Return the map's size on screen: as large as lets the steered part fit."""
        whole = QSizeF(self.map.levels[0].size())
        if not self._part:
            return whole.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        return self.map.bounds.size() * min(
            room.width() / self._part.width(), room.height() / self._part.height()
        )

    def _aim_map(self, part: QRectF, width: float) -> None:
        """Centre the steered part, as far as that keeps the view on a map that is this wide."""
        view = self.map
        scale, middle = width / view.bounds.width(), part.center()
        across, down = view.width() / scale / 2, view.height() / scale / 2
        x = min(max(middle.x(), across), view.bounds.width() - across)
        view.look_at(QPointF(x, min(max(middle.y(), down), view.bounds.height() - down)), scale)

    def show_content(self, content: ScreenContent) -> None:
        if content != self.content:
            self.content, exhibit = content, content.exhibit or Exhibit()
            self.map.shown_pins = tuple(pin for pin in exhibit.pins if not pin.lettered)
            self.map.show_regions(exhibit.regions)
            self.map.show_pins([pin for pin in exhibit.pins if pin.lettered], exhibit.scale)
            self._arrange()

    def set_blank(self, blank: bool) -> None:
        self.is_blank = blank
        self._arrange()

    def turn_page(self, by: int = 1) -> None:
        self.page += by
        self.update()

    @property
    def pages(self) -> int:
        return self._handout.pages if self._handout else 1

    @property
    def _zoom(self) -> float:
        return min(self.width() / LEAST.width(), self.height() / LEAST.height())

    def _arrange(self) -> None:
        content, exhibit, zoom = self.content, self.content.exhibit, self._zoom
        main = QRectF(0, 0, self.width() / zoom, self.height() / zoom).adjusted(
            MARGIN, MARGIN, -MARGIN, -MARGIN
        )
        self._order = self._picture = QRectF()
        size = QSizeF()
        if exhibit and content.order.turns:
            self._order = main.adjusted(main.width() - RAIL, 0, 0, 0)
            main.setWidth(main.width() - RAIL - MARGIN)
        self._rolls = main.adjusted(0, main.height() - boards.ROLL_HEIGHT, 0, 0)
        if content.rolls:
            main.setHeight(main.height() - (boards.ROLL_HEIGHT + 20))
        if not exhibit and content.order.turns:
            self._order = main.adjusted(spare := (main.width() - 680) / 2, 0, -spare, 0)
        if exhibit and exhibit.picture and self.map.levels:
            room = main.adjusted(0, 0, 0, -CAPTION if exhibit.title else 0)
            if exhibit.body:
                room = main.adjusted(0, 0, -0.62 * main.width(), 0)
                main.setLeft(room.right() + MARGIN)
            size = self._map_size(room.size())
            self._picture = QRectF(room.topLeft(), size.boundedTo(room.size()))
            self._picture.moveCenter(room.center())
        self._main = main
        wanted = (exhibit, main.size()) if exhibit and (exhibit.body or not exhibit.picture) else None
        if wanted != self._handout_for:
            self._handout, self._handout_for = Handout(*wanted) if wanted else None, wanted
        self.map.setGeometry(QRectF(self._picture.topLeft() * zoom, self._picture.size() * zoom).toRect())
        self.map.magnified = zoom
        if size.isValid() and self._part:
            self._aim_map(self._part, size.width() * zoom)
        self.map.setVisible(bool(exhibit and exhibit.is_map) and not self.is_blank)
        self.setAccessibleName("Blank" if self.is_blank else self.spoken())
        self.update()

    def spoken(self) -> str:
        """Return what is showing, for a screen reader."""
        content = self.content
        turns = (
            ", ".join(filter(None, (turn.name, "their turn" if turn.acting else "", *turn.conditions)))
            for turn in content.order.turns
        )
        rolls = (f"{roll.who} rolled {roll.result} {roll.words}" for roll in content.rolls[:1])
        return ". ".join(
            filter(None, (content.exhibit.title if content.exhibit else content.title, *turns, *rolls))
        )

    def _level(self) -> QImage:
        """Return the smallest copy of the picture that is still sharp at its size on screen."""
        pixels = self._picture.width() * self._zoom * self.devicePixelRatioF()
        return next(
            (level for level in reversed(self.map.levels) if level.width() >= pixels), self.map.levels[0]
        )

    def _paint_title(self, painter: QPainter) -> None:
        main, content = self._main, self.content
        line = QRectF(main.left(), main.center().y() - 90, main.width(), 110)
        size = next(
            (s for s in (92, 70) if screen_theme.width_of(content.title, lettering(s)) < line.width()), 52
        )
        screen_theme.write(painter, line, content.title, lettering(size), IVORY, CENTRE)
        screen_theme.flourish(painter, main.center().x(), line.bottom() + 16, 220)
        screen_theme.write(
            painter, line.translated(0, 118), content.date, lettering(19, capitals=True), DIM, CENTRE
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.is_blank:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
                return
            glow = QRadialGradient(0.5, 0.42, 0.75)
            glow.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
            glow.setStops([(0, screen_theme.GLOW), (1, screen_theme.DARK)])
            painter.fillRect(self.rect(), glow)
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(self._zoom, self._zoom)
            content, exhibit, picture = self.content, self.content.exhibit, self._picture
            if exhibit and not picture.isEmpty() and self.map.levels:
                screen_theme.plate(painter, picture.adjusted(-3, -3, 3, 3), screen_theme.EDGE, radius=3)
                if not exhibit.is_map:
                    painter.drawImage(picture, self._level())
                if not self._handout:
                    line = QRectF(self._main.left(), picture.bottom() + 10, self._main.width(), CAPTION - 10)
                    screen_theme.write(painter, line, exhibit.title, lettering(34), IVORY, CENTRE)
            if self._handout:
                self._handout.paint(painter, self._main, self.page)
            if content.order.turns:
                boards.paint_order(painter, self._order, content.order, alone=not exhibit)
            elif not exhibit:
                self._paint_title(painter)
            if content.rolls:
                boards.paint_rolls(painter, self._rolls, content.rolls)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._handout_for = ()
            self._arrange()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if (key == Key.Key_B or REGISTRY["blank_player_screen"].has_key(event)) and not event.isAutoRepeat():
            self.command_wanted.emit("blank_player_screen")
        elif REGISTRY["turn_to_players"].has_key(event):
            self.command_wanted.emit("turn_to_players")
        elif REGISTRY["toggle_player_screen"].has_key(event) and not event.isAutoRepeat():
            self.command_wanted.emit("toggle_player_screen")
        elif key in (Key.Key_F11, Key.Key_F) or (key == Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
        elif key in (Key.Key_Space, Key.Key_PageDown, Key.Key_PageUp) or REGISTRY["show_to_players"].has_key(
            event
        ):
            self.turn_page(-1 if key == Key.Key_PageUp else 1)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
