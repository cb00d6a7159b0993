"""The program as the desktop sees it."""

import sys
import unicodedata
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QScreen, QWindow
from PySide6.QtWidgets import QApplication

from pantheon_desktop.resource_files import resource
from pantheon_desktop.ui.kit import theme


def follow_screen(window: QWindow | None) -> None:
    """Keep Qt's idea of a window's position on the screen that shows it. Under Wayland this moves nothing.

    Qt leaves a window that opens on a second screen at 0, 0, and then pushes its suggestions aside to fit.
    """
    if not window or window.type() == Qt.WindowType.Popup or window.property("followsScreen"):
        return
    window.setProperty("followsScreen", True)

    def move_to(screen: QScreen | None) -> None:
        if screen:
            window.setFramePosition(screen.geometry().topLeft())

    window.screenChanged.connect(move_to)
    move_to(window.screen())


class Application(QApplication):
    """The QApplication, with the program's name and icon."""

    # macOS hands over a double-clicked file as an event, where other systems pass an argument.
    file_wanted = Signal(Path)

    def __init__(self) -> None:
        # macOS sends each argument again as a file to open, and Qt drops only those that it was given.
        super().__init__([*sys.argv[:1], *theme.STYLE_ARGUMENTS, *sys.argv[1:]])
        self.setApplicationName("Pantheon Desktop")
        self.setDesktopFileName("pantheon-desktop")  # Wayland finds the icon by this.
        if self.platformName().startswith("wayland"):
            self.focusWindowChanged.connect(follow_screen)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            # Finder decomposes accents and the file chooser does not, so one file would be remembered as two.
            self.file_wanted.emit(Path(unicodedata.normalize("NFC", event.file())))
            return True
        return super().event(event)

    def show_icon(self) -> None:
        from PySide6.QtGui import QIcon

        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
