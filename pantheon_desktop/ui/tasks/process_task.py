"""Long work in another process, with progress and Cancel. A busy thread would starve the window."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from pantheon_desktop.rules.systems import known_games_and_sheets
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.worker import Message, work

P = ParamSpec("P")
T = TypeVar("T")

POLL_MS = 10


class ProcessTask(QObject):
    """A task that runs one call at a time in another process. Starting another cancels the first."""

    progressed = Signal(int, int)
    paused = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: Any = None
        self._pipe: Any = None
        self._is_working = False
        self._on_done: Callable[[Any], object] | None = None
        self._timer = timer(self, POLL_MS, self._poll, repeats=True)

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(
        self, on_done: Callable[[T], object], function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Call `function` in a new process, and then `on_done` here with its result, unless it has `failed`.

        The function, its arguments and its result are pickled, so it must be a module's own function. To keep
        a heavy module out of the window, pass a function that imports it, as in exchange/background.py.
        """
        self.cancel()
        self._on_done, self._is_working = on_done, True
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(
            target=work,
            args=(far_end, partial(function, *args, **kwargs), known_games_and_sheets()),
            daemon=True,
        )
        self._process.start()
        far_end.close()
        self._timer.start()

    def resume(self) -> None:
        """Let a call that has `paused` go on."""
        self._wake()

    def ask_to_stop(self) -> None:
        """Make the call fail at its next report of progress, so that it can tidy up. It may finish first."""
        self._wake()

    def _wake(self) -> None:
        self._is_working = True
        with suppress(OSError):  # If the process has died, the next poll says so.
            self._pipe.send(None)

    def cancel(self) -> None:
        """Kill the process. Nothing more is heard from it."""
        self._timer.stop()
        self._on_done = None
        if self._process is not None:
            self._process.kill()
            if self._is_working:  # An idle one holds nothing, and may take long to free its memory.
                self._process.join()
            self._pipe.close()
            self._process = None

    def _receive(self) -> list[Message]:
        """Return the last of the waiting reports of progress, and then the next other message, if there are any."""
        progress: list[Message] = []
        try:
            while self._pipe.poll():  # On Windows, it is `poll` that raises once the process has died.
                if (message := self._pipe.recv())[0] != "progress":
                    return [*progress, message]
                progress = [message]
        except (EOFError, OSError):
            return [("failed", "The work stopped unexpectedly. Nothing was changed.")]
        return progress

    def _poll(self) -> None:
        for message in self._receive():
            self._handle(message)

    def _handle(self, message: Message) -> None:
        kind, value = message
        self._is_working = kind == "progress"
        if kind == "progress":
            self.progressed.emit(*value)
        elif kind == "paused":
            self.paused.emit(value)
        else:
            on_done = self._on_done
            self.cancel()
            if kind == "failed":
                self.failed.emit(value)
            elif on_done:
                on_done(value)
