"""The docks that features put at the right of the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.core.context import Context

DockMaker = Callable[[Context], tuple[QWidget, QWidget]]  # gives the dock's contents and its title bar
DOCKS: dict[str, DockMaker] = {}  # from top to bottom


def dock(name: str) -> Callable[[DockMaker], DockMaker]:
    """Register a dock. Its name is its title, and its key in the stored layout."""

    def decorate(make: DockMaker) -> DockMaker:
        assert name not in DOCKS, name
        DOCKS[name] = make
        return make

    return decorate
