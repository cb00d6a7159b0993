"""Random clicks and keys. Any exception or Qt warning fails the test."""

import os
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from pantheon_desktop.ui.commands import REGISTRY
from tests.store.test_journal import assert_indexes_equal_a_rebuild

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 250))
KEYS = (
    "Return",
    "Return",
    "Tab",
    "Down",
    "Up",
    "Space",
    "Delete",
    "Backspace",
    "Escape",
    "Ctrl+Z",
    "Ctrl+Y",
    "Ctrl+A",
)
TEXTS = (
    "3",
    "7\n",
    "6 6\n",
    "2d6\n",
    "lots",
    "[[a",
    "Ω😀",
    "\n\n",
    "> [!secret]\n",
    "%%",
    "Selene\n",
    "-99999\n",
)
AVOIDED = ("new_campaign", "welcome", "quit_program", "turn_to_players")


@pytest.mark.parametrize("sample", ["ionian-boar", "pantheon"])
def test_a_monkey_breaks_nothing(gm, sample, monkeypatch):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: ("", ""))
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    random = Random(f"{sample} {os.environ.get('MONKEY_SEED', 0)}")
    gm.sample(sample).window.menuBar().setEnabled(False)
    for command in AVOIDED:
        monkeypatch.setitem(REGISTRY, command, replace(REGISTRY[command], run=lambda _: None))
    commands = list(REGISTRY)
    for _ in range(ACTIONS):
        popup = QApplication.activePopupWidget()
        top = popup or QApplication.activeWindow() or gm.window
        choice = random.random()
        if choice < 0.15 and top is gm.window:
            gm.command(random.choice(commands))
        elif choice < 0.2 and top is gm.window:
            gm.window.session.go(f"record:{random.choice(gm.campaign.read.records()).id}")
        elif choice < 0.65 or isinstance(popup, QMenu):
            point = QPoint(random.randrange(top.width()), random.randrange(top.height()))
            # In PySide6 6.12, childAt can invalidate the wrapper of a completer's popup, so it comes last.
            on_screen, widget = top.mapToGlobal(point), top.childAt(point) or top
            QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.mapFromGlobal(on_screen))
            if isinstance(popup, QMenu) and choice > 0.8:
                popup.close()
        elif choice < 0.85 or not QApplication.focusWidget():
            gm.press(random.choice(KEYS))
        else:
            gm.type(random.choice(TEXTS))
        gm.settle()
    while popup := QApplication.activePopupWidget():
        popup.close()
    assert gm.window.session.flush()
    assert_indexes_equal_a_rebuild(gm.campaign)
