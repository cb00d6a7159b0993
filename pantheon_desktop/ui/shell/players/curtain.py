"""Turning the window to the players, and back. It loads little, since the curtain must fall at once."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from pantheon_desktop.ui.shell.window import MainWindow

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.players.window import PlayersWindow


def _copy_geometry(window: QWidget, other: QWidget) -> None:
    spread = other.isMaximized() or other.isFullScreen()
    window.setGeometry(other.normalGeometry() if spread else other.geometry())
    window.setWindowState(other.windowState() & ~Qt.WindowState.WindowMinimized)


def _depth(widget: QWidget) -> int:
    parent = widget.parentWidget()
    return _depth(parent) + 1 if parent else 0


class Curtain(QWidget):
    """A cover over the GM's window while the players' one is built. If that should fail, the cover stays."""

    def __init__(self, window: MainWindow, on_lifted: Callable[[MainWindow], None]) -> None:
        super().__init__(window)
        self._window, self._launcher = window, window.launcher
        self._was_current = window.launcher.window
        self._players_window: PlayersWindow | None = None
        self._hidden: list[QWidget] = []
        self._on_lifted = on_lifted
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setGeometry(0, 0, 20_000, 20_000)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(event.rect(), colours["window"])
        paint.text(painter, self._window.rect(), "Players’ view", "title", "muted", paint.CENTRE)

    def fall(self) -> None:
        """Cover the GM's window, hide their other windows, and show the players' one."""
        self.show()
        self.raise_()
        self.repaint()
        QToolTip.hideText()
        while (popup := QApplication.activePopupWidget()) and popup.close():
            pass
        shown = (other for other in QApplication.topLevelWidgets() if other.isVisible())
        for other in [o for o in shown if o is not self._window and not o.property("forPlayers")]:
            self._hide(other)
        self._window.bridge.flush()
        self._show_players_window()

    def _hide(self, other: QWidget) -> None:
        if other.windowType() != Qt.WindowType.ToolTip:
            self._hidden.append(other)
        other.hide()

    def _show_players_window(self) -> None:
        from pantheon_desktop.audience.turn_order import TurnOrderTracker
        from pantheon_desktop.campaign.play import combat
        from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
        from pantheon_desktop.ui.shell.players.window import PlayersWindow

        window, real = self._window, self._window.campaign
        tracker = (
            controller.order if (controller := SCREEN_CONTROLLER.existing(window)) else TurnOrderTracker()
        )
        order = tracker.follow(combat.load(real), real.read)
        location = window.tabs.location
        copy = PlayersCampaign(real, [location.removeprefix("record:")])
        self._players_window = players_window = PlayersWindow(copy, self._launcher, order, location)
        # Until then its pages may still be reading it. PySide never frees this slot, so it must not hold the copy.
        close = copy.close
        players_window.destroyed.connect(lambda: close())
        players_window.leave_wanted.connect(self.lift)
        players_window.blank_wanted.connect(lambda: window.run_command("blank_player_screen"))
        players_window.closed.connect(self._quit)
        _copy_geometry(players_window, window)
        players_window.show()
        players_window.activateWindow()
        self._launcher.window = players_window
        self._hidden.insert(0, window)
        window.hide()

    def _quit(self) -> None:
        """Close the GM's window unseen, since closing the players' one must not uncover it."""
        if self._players_window and self._was_current:
            self._players_window = None
            self._was_current.close()
            self._was_current.deleteLater()

    def lift(self) -> None:
        """Return to the GM's windows, unless the players' typing cannot be saved."""
        if players_window := self._players_window:
            if not players_window.bridge.flush():
                return
            self._players_window, self._launcher.window = None, self._was_current
            _copy_geometry(self._window, players_window)
        self._on_lifted(self._window)
        self.setParent(None)
        self.deleteLater()
        # Parents first: of two modal dialogs, the one shown last takes the keys.
        for other in sorted(self._hidden, key=lambda other: (other is not self._was_current, _depth(other))):
            other.show()
        (QApplication.activeModalWidget() or self._window).activateWindow()
        if players_window:
            players_window.hide()
            players_window.deleteLater()
