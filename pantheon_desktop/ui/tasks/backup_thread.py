"""One backup at a time, on a thread. SQLite does the work outside the GIL, so the window is not slowed.

The program waits for the thread before it ends, which is how a backup is made on closing with no window left.
"""

import threading
from collections import deque
from collections.abc import Callable

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.tasks import garbage_collection

_waiting: deque["Task"] = deque()
_lock = threading.Lock()


class Task:
    """It touches no widget. Whoever cares how it went looks at it later."""

    def __init__(self, work: Callable[[], object]) -> None:
        self._work = work
        self.is_done = False
        self.error: UserError | None = None
        with _lock:
            _waiting.append(self)
            if len(_waiting) == 1:
                thread = threading.Thread(target=_work_through, name="backups")
                garbage_collection.pause_while(thread.is_alive)
                thread.start()

    def run(self) -> None:
        try:
            self._work()
        except UserError as error:
            self.error = error.with_traceback(None)
        except Exception as error:
            from pantheon_desktop.model.error_log import log_error

            log_error(error)
            self.error = UserError("Something unexpected went wrong, and is in the error log.")
        self.is_done = True


def _work_through() -> None:
    while True:
        _waiting[0].run()
        with _lock:
            _waiting.popleft()
            if not _waiting:
                return


def is_idle() -> bool:
    return not _waiting
