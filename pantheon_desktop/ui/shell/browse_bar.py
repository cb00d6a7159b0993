"""The switch at the navigator's foot, between kinds, folders and tags."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.kit.layouts import STRETCH, row
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button

HEIGHT = 34
_TITLES = {"kind": "Kinds", "folder": "Folders", "tag": "Tags"}


class BrowseBar(QWidget):
    """A button for each way of browsing that the campaign has a use for."""

    def __init__(self, parent: QWidget, choose: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._buttons = {
            key: Button(title, partial(choose, key), "link", f"Browse by {key}")
            for key, title in _TITLES.items()
        }
        self.setLayout(row(*self._buttons.values(), STRETCH, spacing=4, margins=(10, 2, 0, 0)))

    def display(self, offered: Sequence[str], current: str) -> None:
        for key, button in self._buttons.items():
            button.is_current = key == current
            button.setVisible(key == "kind" or key in offered)
        self.setVisible(bool(offered))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(0, 0, self.width(), 1, colours["line"])
