"""Work on a thread. It must touch no widget, and should spend its time outside the interpreter's lock."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import RLock
from typing import Any, ParamSpec, TypeVar

from PySide6.QtCore import QObject

from pantheon_desktop import garbage_collection
from pantheon_desktop.ui.kit.widgets import timer

P = ParamSpec("P")
T = TypeVar("T")

POLL_MS = 10


class WorkerThread:
    """A thread that makes calls in order. The program waits for them before it ends, even with no window left."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)
        self._unfinished: set[Future[Any]] = set()
        garbage_collection.collect_only_when(self.is_idle)

    def is_idle(self) -> bool:
        return not self._unfinished

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a call. To hear how it went, use a `ThreadTask`."""
        future = self._executor.submit(function, *args, **kwargs)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future


# They are separate so that a map never waits for a slow drive.
BACKUPS, PICTURES = WorkerThread("backups"), WorkerThread("pictures")
PDFIUM = RLock()  # Hold it for every use of that library, which only one thread may be in.


class ThreadTask(QObject):
    """A task that runs one call at a time on a `WorkerThread`. Starting another abandons the first."""

    def __init__(self, parent: QObject, thread: WorkerThread) -> None:
        super().__init__(parent)
        self._thread = thread
        self._running: tuple[Future[Any], Callable[[Any], object]] | None = None
        self._timer = timer(self, POLL_MS, self._poll, repeats=True)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(
        self, on_done: Callable[[T], object], function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Call `function` on the thread, and then `on_done` here with its result. An error is raised here."""
        self.cancel()
        self._running = self._thread.submit(function, *args, **kwargs), on_done
        self._timer.start()

    def cancel(self) -> None:
        """Drop the result. A call that has begun still runs to its end."""
        self._timer.stop()
        if self._running:
            self._running[0].cancel()
        self._running = None

    def _poll(self) -> None:
        if self._running and self._running[0].done():
            future, on_done = self._running
            self.cancel()
            on_done(future.result())
