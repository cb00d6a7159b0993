"""Stands in for the campaign's window while work that needs the file to itself is done."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.progress_bar import BusyBar
from pantheon_desktop.ui.kit.widgets import Label, timer
from pantheon_desktop.ui.tasks.process_task import ProcessTask
from pantheon_desktop.ui.tasks.thread_task import BACKUPS

T = TypeVar("T")


class ProgressWindow(QWidget):
    """The window shown while a task has the closed campaign's file to itself."""

    def __init__(self, doing: str, like: QWidget | None) -> None:
        super().__init__()
        self.setWindowTitle("Pantheon Desktop")
        if like:
            self.setGeometry(like.geometry())
        else:
            self.resize(640, 320)
        bar = BusyBar()
        bar.setMinimumWidth(360)
        middle = column(
            Label(doing, "heading"),
            bar,
            Label("The campaign opens by itself afterwards.", ink="muted"),
            spacing=12,
        )
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))
        self.task = ProcessTask(self)
        self._start: Callable[[], None] = lambda: None
        self._timer = timer(self, 20, self._start_when_alone, repeats=True)

    def start(self, on_done: Callable[[T], object], work: Callable[[], T]) -> None:
        """Run `work` in another process, once the closing backup is made."""
        self._start = lambda: self.task.start(on_done, work)
        self._timer.start()

    def _start_when_alone(self) -> None:
        if BACKUPS.is_idle():
            self._timer.stop()
            self._start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.task.cancel()  # Each such work is one transaction, so it is done whole or not at all.
