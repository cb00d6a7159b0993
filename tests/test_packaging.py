"""What the packages rely on. `dev.py smoke` tries the packages themselves."""

import os
import re
import subprocess
import sys
import tomllib

import pytest

import dev
import for_windows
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


@pytest.mark.parametrize(
    ("version", "system", "said"),
    [
        ((3, 10), "win-amd64", "3.10 is too old"),
        ((3, 16), "macosx-11.0-arm64", "3.16 is too new"),
        ((3, 13), "win-arm64", "Windows installer (64-bit)"),
        ((3, 13), "win32", "Windows installer (64-bit)"),
    ],
)
def test_a_python_without_wheels_is_told_which_to_use(version, system, said):
    assert said in dev.why_unfit(version, system)


@pytest.mark.parametrize("version", [(3, 11), (3, 15)])
@pytest.mark.parametrize("system", ["win-amd64", "macosx-10.15-universal2", "linux-aarch64"])
def test_a_python_with_wheels_is_accepted(version, system):
    assert dev.why_unfit(version, system) == ""


def test_the_newest_inno_setup_is_found_wherever_it_was_installed(tmp_path, monkeypatch):
    for name in ("PATH", "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / name))
    assert for_windows.inno_setup_compiler() is None
    for folder in (
        "PROGRAMFILES(X86)/Inno Setup 6",
        "LOCALAPPDATA/Programs/Inno Setup 7",
        "PROGRAMFILES/Inno Setup 7",
    ):
        compiler = tmp_path / folder / "ISCC.exe"
        compiler.parent.mkdir(parents=True)
        compiler.touch()
        assert for_windows.inno_setup_compiler() == compiler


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
