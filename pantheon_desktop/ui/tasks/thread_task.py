"""Work on pictures, in a thread. It runs without the interpreter's lock, and a job would have to copy every pixel."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

from PySide6.QtCore import QObject, Signal

from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.tasks import garbage_collection

POLL_MS = 10


@cache
def _worker() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "pictures")


class ThreadTask(QObject):
    """Runs one call at a time. Starting another abandons the first."""

    finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._future: Future[object] | None = None
        self._timer = timer(self, POLL_MS, self._poll, repeats=True)

    @property
    def is_running(self) -> bool:
        return self._future is not None

    def start(self, work: Callable[[], object]) -> None:
        self.cancel()
        garbage_collection.pause_while(lambda: not future.done())
        self._future = future = _worker().submit(work)
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if self._future:
            self._future.cancel()
        self._future = None

    def _poll(self) -> None:
        if (future := self._future) and future.done():
            self.cancel()
            self.finished.emit(future.result())
