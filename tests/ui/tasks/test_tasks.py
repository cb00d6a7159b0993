"""Work in a process or on a thread, and what the window is spared."""

import multiprocessing
import os
import subprocess
import sys
import threading
import weakref
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtCore import QObject

from pantheon_desktop import garbage_collection
from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.model.error_log import log_path
from pantheon_desktop.rules.systems import known_games_and_sheets
from pantheon_desktop.ui.tasks.process_task import ProcessTask
from pantheon_desktop.ui.tasks.thread_task import PICTURES
from pantheon_desktop.worker import pause, send_progress, work
from tests.paths import ROOT

PATIENCE = 60_000


def test_only_the_last_call_of_a_process_task_is_heard(qtbot):
    owner, heard = QObject(), []
    task = ProcessTask(owner)
    task.start(heard.append, int, "1")
    task.start(heard.append, int, "ff", base=16)
    qtbot.waitUntil(lambda: not task.is_running, timeout=PATIENCE)
    assert heard == [255]


def test_the_last_progress_is_heard_even_if_the_result_is_waiting_behind_it(qtbot):
    owner, heard = QObject(), []
    task = ProcessTask(owner)
    task.progressed.connect(lambda *steps: heard.append(steps))
    task.start(heard.append, send_progress, 2, 2)
    task._process.join()
    qtbot.waitUntil(lambda: not task.is_running, timeout=PATIENCE)
    assert heard == [(2, 2), None]


def test_a_refusal_in_a_process_is_a_failure_and_no_result(qtbot, tmp_path):
    owner, heard = QObject(), []
    task = ProcessTask(owner)
    with qtbot.waitSignal(task.failed, timeout=PATIENCE) as failure:
        task.start(heard.append, backups.restore, tmp_path / "old", tmp_path / "new.txt")
    assert "ends in .pantheon" in failure.args[0] and not heard


def test_a_process_that_dies_is_a_failure(qtbot):
    owner = QObject()
    task = ProcessTask(owner)
    with qtbot.waitSignal(task.failed, timeout=PATIENCE) as failure:
        task.start(print, os._exit, 3)
    assert "stopped unexpectedly" in failure.args[0] and not task.is_running


@pytest.mark.parametrize(
    "call",
    [int, partial(send_progress, 1, 2), partial(pause, None), partial(backups.restore, Path(), Path())],
    ids=["result", "progress", "pause", "refusal"],
)
def test_a_process_ends_quietly_once_the_window_has_closed_the_pipe(call, capfd):
    context = multiprocessing.get_context("spawn")
    near_end, far_end = context.Pipe()
    near_end.close()
    process = context.Process(target=work, args=(far_end, call, known_games_and_sheets()))
    process.start()
    process.join()
    far_end.close()
    assert process.exitcode == 0 and not capfd.readouterr().err and not log_path().exists()


def test_the_window_collects_garbage_between_events_once_no_thread_is_at_work(gm):
    release, freed_on = threading.Event(), []
    gm.blank("pantheon")
    PICTURES.submit(release.wait, 60)
    for _ in range(5 * garbage_collection.ENOUGH_OBJECTS):
        widget = QObject()
        widget.itself = widget
    weakref.finalize(widget, lambda: freed_on.append(threading.current_thread()))
    del widget
    gm.qtbot.wait(2 * garbage_collection.INTERVAL_MS)
    freed_meanwhile = [*freed_on]
    release.set()
    gm.qtbot.waitUntil(lambda: bool(freed_on), timeout=PATIENCE)
    assert not freed_meanwhile and freed_on == [threading.main_thread()]


def test_the_dialogs_load_nothing_that_only_their_process_needs():
    dialogs = ("printing.dialog", "exchange.import_dialog", "exchange.export_dialog")
    code = "".join(f"import pantheon_desktop.ui.{dialog}\n" for dialog in dialogs)
    code += "import sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True, text=True)
    heavy = ("exchange.imports", "exchange.exports", "exchange.vault.reader", "printing.jobs.run")
    loaded = {name.removeprefix("pantheon_desktop.") for name in done.stdout.split()}
    assert "ui.printing.dialog" in loaded and loaded.isdisjoint({"reportlab", *heavy})
