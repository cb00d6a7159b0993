"""When Python looks for cyclic garbage. No other module calls `gc`.

- Every process starts with collection off: importing makes no garbage, and looking for it is slow.
- A command or a task's process leaves it off, since it ends with its work. A command skips the last one too.
- The window turns it on once it is up, and pauses it while a worker thread runs. Python collects on
  whichever thread happens to allocate, and destroying a widget on another thread can deadlock Qt.

Call these from the main thread only.
"""

import gc
from collections.abc import Callable

_pauses: list[Callable[[], bool]] = []  # Each says whether its work is done.
_is_due = False  # Collection is to go on once the pauses are over.


def turn_off() -> None:
    gc.disable()


def collect_now() -> None:
    """Free what a library has left in cycles, in a command or a task that would otherwise keep it all."""
    gc.collect()


def skip_at_exit() -> None:
    """Keep what has been made so far out of the search that Python makes as it exits, even with collection off."""
    gc.freeze()


def turn_on() -> None:
    """Begin collecting, but never search what has been made so far: it lasts as long as the program."""
    global _is_due
    gc.freeze()
    _is_due = True
    resume_if_idle()


def pause_until(is_done: Callable[[], bool]) -> None:
    """Stop collecting until `resume_if_idle` finds this work done."""
    global _is_due
    _is_due = _is_due or gc.isenabled()
    gc.disable()
    _pauses.append(is_done)


def resume_if_idle() -> bool:
    """End the pause if no thread is at work any longer, and say whether that is so."""
    global _is_due
    _pauses[:] = [is_done for is_done in _pauses if not is_done()]
    if _is_due and not _pauses:
        _is_due = False
        gc.enable()
    return not _pauses
