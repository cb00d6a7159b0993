"""A second process, which makes a large import's pure calls before their results are wanted.

It is only a help. A call that it has not made, for whatever reason, is made here, and so raises its errors here.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, TypeVar, cast

from pantheon_desktop import garbage_collection
from pantheon_desktop.rules.systems import known_games_and_sheets

T = TypeVar("T")

ENOUGH_TEXT = 2 << 20  # characters, from which a second process pays for its start
_Calls = dict[int, Callable[[], object]]


def _serve(pipe: Any, module: str, prepare: Callable[[], None]) -> None:
    """Answer each message of calls with their results, until the importing process ends or is killed."""
    with suppress(EOFError, OSError, KeyboardInterrupt):
        garbage_collection.turn_off()
        prepare()
        import_module(module)
        results: dict[int, object] = {}
        while True:
            pipe.send(results)
            results = {}
            for number, call in pipe.recv().items():
                with suppress(Exception):
                    results[number] = call()


class WorkAhead:
    """A queue of calls whose results will be asked for in the same order, each once.

    The processes take turns at the pipe, so no thread is needed: one would wait for the interpreter at every read.
    """

    def __init__(self, at_once: int) -> None:
        """`at_once` calls are sent at a turn. They should take some tens of milliseconds."""
        self._at_once = at_once
        self._calls: _Calls = {}
        self._results: dict[int, object] = {}
        self._count = 0
        self._sent = range(1, 1)  # the calls that the other process is making
        self._process: Any = None
        self._pipe: Any = None

    def start(self, module: str, text_length: int) -> None:
        """Start the process and have it load the calls' module, if they have enough text to work on."""
        if text_length < ENOUGH_TEXT:
            return
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        with far_end, suppress(OSError):
            process = context.Process(
                target=_serve, args=(far_end, module, known_games_and_sheets()), daemon=True
            )
            process.start()
            self._process = process

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def add(self, call: Callable[[], T]) -> Callable[[], T]:
        """Queue a call, which must be picklable and change nothing. Return the function that gives its result."""
        self._count += 1
        self._calls[self._count] = call
        if self._count > self._sent.stop + self._at_once:
            self._keep_busy(self._count, self._sent.stop)
        return cast(Callable[[], T], partial(self._result, self._count))

    def _result(self, number: int) -> object:
        # Once this process has caught up with the other, it takes a share of the calls.
        self._keep_busy(number, max(self._sent.stop, number + self._at_once * 3 // 2))
        call = self._calls.pop(number)
        return self._results.pop(number) if number in self._results else call()

    def _keep_busy(self, number: int, first: int) -> None:
        """Take the other process's results if they are ready or needed, and send it the calls from `first` on."""
        is_time_to_look = number % max(self._at_once // 10, 1) == 0
        try:
            if self._process and (number in self._sent or (is_time_to_look and self._pipe.poll())):
                self._results |= self._pipe.recv()
                self._sent = range(first, first + self._at_once)
                self._pipe.send({later: self._calls[later] for later in self._sent if later in self._calls})
        except (EOFError, OSError):
            self.close()
