"""When Python looks for cyclic garbage. No other module calls `gc`.

Left to itself, Python collects wherever it happens to allocate: on a worker thread, or in the middle of a Qt call
that holds a lock. Destroying a widget there can deadlock Qt. So every process turns that off.

- A command or a task's process ends with its work, and so seldom needs to collect.
- The window calls `collect_if_due` from a timer.
"""

import gc
from collections.abc import Callable
from itertools import count

INTERVAL_MS = 500
ENOUGH_OBJECTS = 2000  # made since the last collection, and still there

_idle_checks: list[Callable[[], bool]] = []
_collections = count(1)


def turn_off() -> None:
    gc.disable()


def collect_now() -> None:
    """Free what a library has left in cycles, in a command or a task that would otherwise keep it all."""
    gc.collect()


def keep_all_so_far() -> None:
    """Keep what has been made so far out of every later search, even the one that Python makes as it exits."""
    gc.freeze()


def collect_only_when(is_idle: Callable[[], bool]) -> None:
    """Wait for a thread to be idle: the garbage may belong to a library that only one thread may be in."""
    _idle_checks.append(is_idle)


def collect_if_due() -> None:
    """Search the newest objects, and every tenth or hundredth time the older ones. Call it on the main thread."""
    if gc.get_count()[0] >= ENOUGH_OBJECTS and all(is_idle() for is_idle in _idle_checks):
        number = next(_collections)
        gc.collect(2 if number % 100 == 0 else 1 if number % 10 == 0 else 0)
