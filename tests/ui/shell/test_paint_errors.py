"""In a process of its own, under the real event loop: beneath `processEvents`, PySide6 holds such errors back."""

import subprocess
import sys

from pantheon_desktop.model.error_log import log_path
from tests.paths import ROOT

PROGRAM = """
import itertools, sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.shell.app import Launcher

application, path = QApplication([]), Path(sys.argv[1])
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(path.parent))
launcher = Launcher()
sys.excepthook = launcher.report_crash
launcher.open_path(path)
sound, steps = paint.text, itertools.count()
def step():
    at = next(steps)
    paint.text = sound if at > 5 else lambda painter, *_, **__: 1 / 0
    launcher.window.resize(1100 + at * 10, 690)
    if at == 10:
        print(type(QApplication.activeModalWidget()).__name__)
        launcher.window.close()
        application.exit()
timer = QTimer(interval=30, timeout=step)
timer.start()
application.exec()
"""


def test_an_error_while_painting_is_shown_and_the_window_carries_on(boar):
    boar.close()
    command, root = [sys.executable, "-c", PROGRAM, boar.path], ROOT
    run = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout) == (0, "CrashDialog\n"), run.stderr[-2000:]
    assert "ZeroDivisionError" in log_path().read_text("utf-8")
