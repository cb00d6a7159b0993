"""What Wayland does differently, staged offscreen."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication

from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER
from pantheon_desktop.ui.shell.application import follow_screen


@pytest.mark.parametrize("is_on_second_screen", [True, False])
def test_a_second_screen_hands_the_keyboard_back(gm, monkeypatch, is_on_second_screen):
    screen, asked = SCREEN_CONTROLLER.of(gm.sample("ionian-boar").window).screen, []
    screen.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, is_on_second_screen)
    monkeypatch.setattr(gm.window, "activateWindow", lambda: asked.append(True))
    QApplication.sendEvent(screen, QEvent(QEvent.Type.WindowActivate))
    assert bool(asked) == is_on_second_screen


def test_a_window_follows_its_screen_and_a_popup_stays_put(qapp):
    window, popup = QWindow(), QWindow()
    popup.setFlags(Qt.WindowType.Popup)
    for each in (window, popup):
        follow_screen(each)
        each.setFramePosition(each.screen().geometry().center())
        each.screenChanged.emit(each.screen())
    assert window.framePosition() == window.screen().geometry().topLeft()
    assert popup.framePosition() == popup.screen().geometry().center()
