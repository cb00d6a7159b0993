"""The program as the desktop sees it."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from pantheon_desktop.resource_files import resource
from pantheon_desktop.ui.kit import theme


class Application(QApplication):
    """The QApplication, with the program's name and icon."""

    # macOS hands over a double-clicked file as an event, where other systems pass an argument.
    file_wanted = Signal(Path)

    def __init__(self) -> None:
        super().__init__([sys.argv[0], *theme.STYLE_ARGUMENTS])
        self.setApplicationName("Pantheon Desktop")
        self.setDesktopFileName("pantheon-desktop")  # Wayland finds the icon by this.

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)

    def show_icon(self) -> None:
        from PySide6.QtGui import QIcon

        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
