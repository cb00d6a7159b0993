"""Stands in for the campaign's window while work that needs the file to itself is done."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.widgets import Label, timer
from pantheon_desktop.ui.maintenance.widgets import ProgressBar
from pantheon_desktop.ui.tasks import backup_thread
from pantheon_desktop.ui.tasks.process_task import ProcessTask


class ProgressWindow(QWidget):
    def __init__(self, doing: str, like: QWidget | None) -> None:
        super().__init__()
        self.setWindowTitle("Pantheon Desktop")
        if like:
            self.setGeometry(like.geometry())
        else:
            self.resize(640, 320)
        bar = ProgressBar()
        bar.setMinimumWidth(360)
        middle = column(
            Label(doing, "heading"),
            bar,
            Label("The campaign opens by itself afterwards.", ink="muted"),
            spacing=12,
        )
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))
        self.job = ProcessTask(self)
        self._call: tuple[str, tuple[object, ...]] = "", ()
        self._timer = timer(self, 20, self._start_when_alone, repeats=True)

    def start(self, function: str, *arguments: object) -> None:
        self._call = function, arguments
        self._timer.start()

    def _start_when_alone(self) -> None:
        if backup_thread.is_idle():
            self._timer.stop()
            self.job.start(self._call[0], *self._call[1])

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.job.cancel()  # Each such work is one transaction, so it is done whole or not at all.
