"""Larger text. Qt scales the whole window with it, so that nothing is clipped, but only from a fresh start."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pantheon_desktop.ui.core import preferences

SIZES = (90, 100, 115, 130, 150, 175)  # per cent
_SCALE = "QT_SCALE_FACTOR"


def chosen() -> int:
    """Return the preferred text size, in per cent."""
    stored = str(preferences.settings().value("text_size"))
    return next((size for size in SIZES if str(size) == stored), 100)


@contextmanager
def applied() -> Iterator[None]:
    """Set Qt's scale factor only while the application is made, so that programs opened later do not inherit it."""
    if (size := chosen()) == 100 or _SCALE in os.environ:
        yield
        return
    os.environ[_SCALE] = str(size / 100)
    yield
    del os.environ[_SCALE]


def restart_with(size: int, campaign: Path) -> None:
    """Store the size and start the program again. Call it once the window has closed and released the file."""
    from PySide6.QtCore import QProcess

    preferences.settings().setValue("text_size", size)
    preferences.settings().remove("geometry")
    program = [] if getattr(sys, "frozen", False) else ["-m", "pantheon_desktop"]
    QProcess.startDetached(sys.executable, [*program, str(campaign)])
