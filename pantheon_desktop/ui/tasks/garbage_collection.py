"""Python collects garbage on whichever thread happens to run. Destroying a widget on another can deadlock Qt."""

import gc
from collections.abc import Callable

from PySide6.QtCore import QTimer

POLL_MS = 50

_at_work: list[Callable[[], bool]] = []


def pause_while(is_at_work: Callable[[], bool]) -> None:
    """Call it from the window's thread. A worker that resumed collection would at once do the collecting."""
    if _at_work or gc.isenabled():
        gc.disable()
        _at_work.append(is_at_work)
        if len(_at_work) == 1:
            QTimer.singleShot(POLL_MS, _resume_when_alone)


def _resume_when_alone() -> None:
    _at_work[:] = [is_at_work for is_at_work in _at_work if is_at_work()]
    if _at_work:
        QTimer.singleShot(POLL_MS, _resume_when_alone)
    else:
        gc.enable()
