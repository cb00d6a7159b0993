"""The child process of a `ProcessTask`. It lives outside `ui` so that it never loads Qt."""

import sys
from collections.abc import Callable
from multiprocessing import current_process
from typing import Any, Literal, TypeVar

from pantheon_desktop import garbage_collection
from pantheon_desktop.model.errors import UserError

T = TypeVar("T")
Message = tuple[Literal["progress", "paused", "finished", "failed"], Any]

_pipe: Any


def _use_pipe(action: Callable[..., T], *args: object) -> T:
    """Send, poll or receive. If the window has closed the pipe, nobody wants the work, and it ends quietly."""
    try:
        return action(*args)
    except (EOFError, OSError):
        sys.exit()


def _send(message: Message) -> None:
    _use_pipe(_pipe.send, message)


def send_progress(done: int, total: int) -> None:
    """Make the `ProcessTask` emit `progressed`. Pass this as the `progress` of the function that it runs.

    It raises a UserError if the task has been asked to stop.
    """
    _send(("progress", (done, total)))
    if _use_pipe(_pipe.poll):
        raise UserError("It was cancelled. Nothing was changed.")


def pause(value: object) -> None:
    """Make the `ProcessTask` emit `paused` with this value, and wait until it is resumed."""
    _send(("paused", value))
    _use_pipe(_pipe.recv)


def work(pipe: Any, call: Callable[[], object], prepare: Callable[[], None]) -> None:
    """Make the call, and send its result or its error back to the window."""
    global _pipe
    _pipe = pipe
    garbage_collection.turn_off()
    current_process().daemon = False  # so that it may start a helper, which ends when its own pipe closes
    prepare()
    try:
        _send(("finished", call()))
    except UserError as error:
        _send(("failed", str(error)))
    except Exception as error:
        from pantheon_desktop.model.error_log import log_error, log_path

        log_error(error)
        _send(("failed", f"Something went wrong, and the work stopped. The details are in {log_path()}"))
