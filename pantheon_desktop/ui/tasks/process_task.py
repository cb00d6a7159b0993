"""Long work in another process, with progress and Cancel. A busy thread would starve the window."""

import multiprocessing
from typing import Any

from PySide6.QtCore import QObject, Signal

from pantheon_desktop.model.sheets import DESIGNS
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.worker import work

POLL_MS = 10


class ProcessTask(QObject):
    """Runs one call at a time. Starting another cancels the first."""

    progressed = Signal(int, int)
    finished = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: Any = None
        self._pipe: Any = None
        self._timer = timer(self, POLL_MS, self._poll, repeats=True)

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, function: str, *arguments: object) -> None:
        """`function` is "module:name", which only the other process imports. It takes a `progress` keyword."""
        self.cancel()
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe(duplex=False)
        self._process = context.Process(
            target=work, args=(far_end, function, arguments, DESIGNS), daemon=True
        )
        self._process.start()
        far_end.close()
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def _poll(self) -> None:
        while self.is_running and self._pipe.poll():
            try:
                kind, value = self._pipe.recv()
            except (EOFError, OSError):
                kind, value = "failed", "The work stopped unexpectedly. Nothing was changed."
            if kind == "progress":
                self.progressed.emit(*value)
                continue
            self.cancel()
            (self.finished if kind == "finished" else self.failed).emit(value)
