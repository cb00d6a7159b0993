"""A short run of `kills.py`, and a window that is killed while the GM types."""

import os
import subprocess
import sys
import time

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from tests.campaign.looking import assert_sound
from tests.helpers import add
from tests.paths import ROOT

# It types a letter every 30 ms and says so. Letters are counted, not seconds, so a busy machine is not blamed.
TYPIST = """
import itertools, sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from pantheon_desktop.ui.shell.app import Launcher

application, path = QApplication([]), Path(sys.argv[1])
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(path.parent))
launcher = Launcher()
launcher.open_path(path)
launcher.window.bridge.go("record:" + sys.argv[2])
QTest.qWaitForWindowActive(launcher.window)
page = launcher.window.tabs.page
QTest.qWait(50)
name = next(widget for widget in page.findChildren(QWidget) if widget.accessibleName() == "Name")
editor = page.body if sys.argv[3] == "text" else name
editor.setFocus()
if sys.argv[3] == "dialog":
    launcher.window.run_command("quick_note")
    QTest.qWaitForWindowActive(dialog := QApplication.activeModalWidget())
    editor = dialog.text
keys = itertools.count(1)
def press():
    QTest.keyClicks(editor, "a")
    print(next(keys), flush=True)
timer = QTimer(interval=30, timeout=press)
timer.start()
application.exec()
"""
KEYS_IN_A_SECOND = 33


def test_no_kill_loses_an_acknowledged_edit():
    run = subprocess.run(
        [sys.executable, "-m", "tests.store.kills", "12"], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0 and "All 12 files opened" in run.stdout, run.stdout + run.stderr


@pytest.mark.parametrize("where", ["text", "typing", "dialog"] * int(os.environ.get("WINDOW_KILLS", 1)))
def test_a_killed_window_loses_at_most_a_second_of_typing(campaign, where, request):
    note = add(campaign, "note", "")
    campaign.close()
    wanted = 45 + sum(request.node.name.encode()) * 7 % 25
    command = [sys.executable, "-c", TYPIST, campaign.path, note.id, where]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as window:
        while int(window.stdout.readline()) < wanted:
            pass
        time.sleep(wanted % 5 / 200)
        window.kill()
        typed = int([wanted, *window.stdout][-1])
    with Campaign.open(campaign.path) as reopened:
        kept = records.find(reopened, note.id).body if where == "text" else reopened.marks.get(where)
    assert "a" * (typed - KEYS_IN_A_SECOND) in kept
    assert_sound(campaign.path)
