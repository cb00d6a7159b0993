"""What the packages rely on. `dev.py smoke` tries the packages themselves."""

import os
import re
import subprocess
import sys
import tomllib

from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.resource_files import manual_folder
from tests.paths import ROOT

FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from pantheon_desktop.ui.shell import app

def double_click():
    application = app.QApplication.instance()
    for path in sys.argv[1:]:
        application.sendEvent(application, QFileOpenEvent(path))
        shown = [w for w in application.topLevelWidgets() if w.isVisible()]
        print([w.campaign.path.name if hasattr(w, "campaign") else w.windowTitle() for w in shown])
    application.exit()

start = app.Launcher.welcome
app.Launcher.welcome = lambda launcher: (start(launcher), QTimer.singleShot(0, double_click))
app.run(None)
"""


def test_a_checkout_reads_the_manual_in_docs():
    assert manual_folder().samefile(ROOT / "docs")


def test_the_notices_name_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    names = {re.match(r"[\w-]+", line)[0].lower() for line in project["dependencies"]}
    assert names - set(re.findall(r"[\w-]+", (ROOT / "NOTICES.md").read_text("utf-8").lower())) == set()


def test_a_file_open_event_opens_that_campaign_once(tmp_path):
    first, second = tmp_path / "first.pantheon", tmp_path / "second.pantheon"
    for path in (first, second):
        create_sample(path, "ionian-boar").close()
    done = subprocess.run(
        [sys.executable, "-c", FINDER, first, first, second],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.stdout.split() == ["['first.pantheon']", "['first.pantheon']", "['second.pantheon']"], (
        done.stderr
    )
