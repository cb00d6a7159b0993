"""Random clicks and keys. Any exception or Qt warning fails the test.

MONKEY_ACTIONS and MONKEY_SEED give a longer run, which prints its memory with `-s`, and fails if that keeps growing.
With MONKEY_REWINDS set, all is undone before each measurement, which tells a leak from a campaign that has grown.
"""

import ctypes
import gc
import os
from pathlib import Path
from random import Random
from statistics import median

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QMenu,
    QWidget,
)

import pantheon_desktop.ui.shell.features  # noqa: F401  Registers the commands, so that `sandbox` finds them.
from pantheon_desktop.ui.core.bridge import HOME
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.pages import PLACES
from pantheon_desktop.ui.shell.window import MainWindow
from pantheon_desktop.ui.tasks.thread_task import BACKUPS
from tests.campaign.looking import assert_sound
from tests.campaign.operations import FOREIGN_FILES, jpeg, pdf
from tests.campaign.starts import STARTS
from tests.exchange.sources import write
from tests.ui.monkey import KEYS, TEXTS, any_record, open_furnished, use_mouse

ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 200))
AVOIDED = ("new_campaign", "welcome", "quit_program", "text_size_")  # These end the window or the program.
IS_LONG = ACTIONS >= 5000
if IS_LONG:  # These can open the campaign in a new window, which would hide a leak in the old one.
    AVOIDED += ("purge_", "empty_trash", "show_backups")
ACTIONS_IN_TEN_MINUTES = 500  # of a GM's time, after which the window would make a backup
M_TRIM_THRESHOLD = -1
SAMPLES_OF_MEMORY = 20
MOST_GROWTH = 0.05  # between the third quarter of a long run and the last


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    """Whatever the monkey opens or saves is in a folder of its own, and nothing else on the machine is started."""
    vault, out = tmp_path / "vault", tmp_path / "out"
    for folder in (vault, out):
        folder.mkdir()
    (vault / "Ion.md").write_text("# Ion\n\nSee [[Selene]] and ![[sea.jpg]].")
    (vault / "items.csv").write_text("Name,Value\nSpear,3\n")
    (vault / "sea.jpg").write_bytes(jpeg(Random(1), 200))
    (vault / "Book.pdf").write_bytes(pdf(Random(1)))
    random, files = (
        Random(1),
        [*sorted(vault.iterdir()), *sorted(write(tmp_path / "foreign", FOREIGN_FILES).iterdir())],
    )
    answers = {
        "getOpenFileName": lambda *_, **__: (str(vault / "sea.jpg"), ""),
        "getOpenFileNames": lambda *_, **__: (list(map(str, random.sample(files, 2))), ""),
        "getSaveFileName": lambda _, title, name, *__: (
            str(out / Path(name).name) * ("elsewhere" not in title),
            "",
        ),
        "getExistingDirectory": lambda _, title, *__: str(vault if "Import" in title else out),
    }
    for name, answer in answers.items():
        monkeypatch.setattr(QFileDialog, name, answer)
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    assert all(any(command.startswith(start) for command in REGISTRY) for start in AVOIDED)
    for command in [command for command in REGISTRY if command.startswith(AVOIDED)]:
        monkeypatch.setitem(REGISTRY, command, replace(REGISTRY[command], run=lambda _: None))


def hold_no_spare_memory():
    """glibc otherwise keeps up to 64 MB that a thread has freed, and `malloc_trim` does not reach it."""
    assert ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 128 * 1024)


def close_other_windows(gm):
    while popup := QApplication.activePopupWidget():
        popup.close()
    if gm.campaign.is_copy:
        gm.window.leave_wanted.emit()
    for window in QApplication.topLevelWidgets():
        if window is not gm.window and window.isVisible():
            window.close()


def megabytes_in_use(gm):
    """With only the one window open, and without what has been freed but not yet given back. Linux only."""
    close_other_windows(gm)
    gm.qtbot.waitUntil(BACKUPS.is_idle, timeout=60_000)
    gm.settle()
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def rewind(gm):
    close_other_windows(gm)
    assert gm.window.bridge.flush()
    standing = "SELECT id FROM edits WHERE undone = 0 AND id > 1 ORDER BY position DESC"
    for (edit,) in gm.campaign.read.select(standing):
        gm.campaign.replay(gm.campaign.journal.step(edit))
    while gm.window.tabs.bar.count() > 1:
        gm.window.tabs.close_tab(0)
    gm.window.bridge.go(HOME)


def tall_parts(window):
    heights = (
        (type(w).__name__, w.minimumSizeHint().height())
        for w in window.findChildren(QWidget)
        if w.isVisible()
    )
    return str([(name, height) for name, height in heights if height > 150])


def act(gm, random):
    popup, choice = QApplication.activePopupWidget(), random.random()
    top = popup or QApplication.activeWindow() or gm.window
    others = [window for window in gm.window.findChildren(MainWindow) if window.isVisible()]
    if others and top is gm.window and choice > 0.5:  # a view of the past, which is left before long
        (others[0].close if choice > 0.95 else lambda: use_mouse(others[0], random))()
    elif choice < 0.12 and top is gm.window:
        gm.command(random.choice(list(REGISTRY)))
    elif choice < 0.18 and top is gm.window:
        gm.window.bridge.go(any_record(gm.campaign, random))
    elif choice < 0.2 and top is gm.window:
        gm.window.bridge.go(random.choice([*PLACES, *(f"shelf:{key}" for key in gm.campaign.shelves)]))
    elif choice < 0.22 and top is gm.window and gm.campaign.is_copy:
        gm.press("Shift+F12")
    elif choice < 0.65 or isinstance(popup, QMenu):
        use_mouse(top, random)
        if isinstance(popup, QMenu) and choice > 0.8:
            popup.close()
    elif choice < 0.85 or not QApplication.focusWidget():
        gm.press(random.choice(KEYS))
    else:
        gm.type(random.choice(TEXTS))


@pytest.mark.parametrize("sample", STARTS)
def test_a_monkey_breaks_nothing(gm, sandbox, sample):
    random, memory = Random(f"{sample} {os.environ.get('MONKEY_SEED', 0)}"), []
    if IS_LONG:
        hold_no_spare_memory()
    open_furnished(gm, sample, random.random())
    window = gm.window
    for action in range(1, ACTIONS + 1):
        gm.qtbot.waitUntil(lambda: isinstance(gm.window, MainWindow), timeout=60_000)  # after a purge
        if action % ACTIONS_IN_TEN_MINUTES == 0 and not gm.campaign.is_copy:
            gm.launcher.file_monitor.back_up()
        gm.window.menuBar().setEnabled(False)
        act(gm, random)
        gm.settle()
        if gm.window is not window:  # A new one is as tall as the offscreen platform's screen.
            window = gm.ready().window
        assert gm.window.height() <= 690, tall_parts(gm.window)
        if IS_LONG and action % (ACTIONS // SAMPLES_OF_MEMORY) == 0:
            if "MONKEY_REWINDS" in os.environ:
                rewind(gm)
            memory.append(megabytes_in_use(gm))
            objects = len(gc.get_objects())
            print(
                f"{action}: {memory[-1]:.0f} MB, {len(QApplication.allWidgets())} widgets, {objects} objects"
            )
    gm.qtbot.waitUntil(lambda: isinstance(gm.window, MainWindow), timeout=60_000)
    while popup := QApplication.activePopupWidget():
        popup.close()
    assert gm.window.bridge.flush()
    assert_sound(gm.campaign.path)
    if memory:
        assert median(memory[-5:]) < median(memory[-10:-5]) * (1 + MOST_GROWTH)
