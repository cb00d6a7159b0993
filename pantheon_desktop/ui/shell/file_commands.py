"""The File menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pantheon_desktop.ui.core.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


@command("File", "New campaign…", "Ctrl+Shift+N")
def new_campaign(window: MainWindow) -> None:
    window.launcher.new_campaign()


@command("File", "Open a campaign…", "Ctrl+O")
def open_campaign(window: MainWindow) -> None:
    window.launcher.choose_file()


@command("File", "Recent campaigns and samples")
def welcome(window: MainWindow) -> None:
    window.launcher.welcome()


@command("File", "Show the campaign’s folder")
def show_folder(window: MainWindow) -> None:
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QDesktopServices

    QDesktopServices.openUrl(QUrl.fromLocalFile(window.campaign.path.parent))


@command("File", "Quit", "Ctrl+Q", separated=True, saves_first=False)
def quit_program(window: MainWindow) -> None:
    window.close()
