"""What the dialogs about the file share."""

from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from pantheon_desktop.campaign.maintenance.checking import CheckReport
from pantheon_desktop.model.permissions import can_write_in
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row
from pantheon_desktop.ui.kit.progress_bar import BusyBar
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.ui.tasks.process_task import ProcessTask

P = ParamSpec("P")
T = TypeVar("T")

SENTENCE_WIDTH = 520
_SIGNS = {"good": ("✓", "Fine"), "mixed": ("!", "Note"), "hurt": ("×", "Damage")}


def beside(path: Path | None, name: str) -> Path:
    """Return an unused path for a new copy, next to the campaign if its folder can be written to."""
    folder = path.parent if path and can_write_in(path.parent) else preferences.campaigns_folder()
    return preferences.unused_path(folder, name)


class _Sign(QWidget):
    def __init__(self, tone: str) -> None:
        super().__init__()
        self._tone = tone
        self.setFixedSize(QSize(20, 20))
        self.setAccessibleName(_SIGNS[tone][1])

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint.box(painter, self.rect(), f"{self._tone}_wash", radius=10)
        paint.text(painter, self.rect(), _SIGNS[self._tone][0], "small", self._tone, paint.CENTRE)


class FindingsList(QWidget):
    """A list of findings, each with a sign. It sets its dialog's width, and the dialog's height follows it."""

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self.setFixedWidth(SENTENCE_WIDTH + 30)
        if layout := dialog.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._lines = column(spacing=8)
        self.setLayout(self._lines)
        self.texts: list[str] = []

    def show_report(self, report: CheckReport) -> None:
        """Show the report's lines in place of the last."""
        clear(self._lines)
        self.texts = [sentence for _, sentence in report.lines]
        for tone, sentence in report.lines:
            label = Label(sentence, wrap=True)
            label.setFixedSize(SENTENCE_WIDTH, max(label.heightForWidth(SENTENCE_WIDTH), 20))
            put(self._lines, row(column(_Sign(tone), STRETCH, spacing=0), label, spacing=10))


class TaskDialog(Dialog):
    """A dialog whose work runs in another process. Closing it stops the work."""

    closes_when_done = False

    def __init__(self, parent: QWidget | None, title: str, verb: str, width: int) -> None:
        super().__init__(parent, title, verb, width)
        self.bar, self.task = BusyBar(), ProcessTask(self)
        self.bar.hide()
        self._layout.insertWidget(2, self.bar)
        self.task.failed.connect(self._failed)
        self.finished.connect(self.task.cancel)

    def run_task(
        self, on_done: Callable[[T], object], function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Do as `ProcessTask.start` does, and show that work is going on."""

        def finish(result: T) -> None:
            self.show_state()
            on_done(result)

        self.error.set_text_or_hide("")
        self.task.start(finish, function, *args, **kwargs)
        self.show_state()

    def show_state(self) -> None:
        """Show the progress bar and disable the buttons while the task runs."""
        self.bar.setVisible(self.task.is_running)
        self.ok.setEnabled(not self.task.is_running)

    def _failed(self, message: str) -> None:
        self.show_state()
        self.error.set_text_or_hide(message)
