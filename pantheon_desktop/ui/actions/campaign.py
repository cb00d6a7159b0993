"""The File menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pantheon_desktop.model.kinds import KINDS
from pantheon_desktop.ui.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.window import MainWindow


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


def _print(window: MainWindow, chosen: list[str], shelf: str) -> None:
    """Prints what the GM chose. Failing that it offers a shelf, of which only the shared records start ticked."""
    from pantheon_desktop.ui.dialogs.printing import PrintDialog

    offered = [] if chosen else window.campaign.read.entries([shelf])
    ticked = chosen or [entry.id for entry in offered if entry.shared]
    PrintDialog(window, window.campaign, ticked, [entry for entry in offered if not entry.shared]).open()


@command("File", "Print…", "Ctrl+P", separated=True)
def print_sheets(window: MainWindow) -> None:
    start, (scheme, _, shelf) = (
        window.campaign.settings.fields.get("start"),
        window.tabs.location.partition(":"),
    )
    chosen = [record.id for record in window.selection() if record.id != start and record.kind in KINDS]
    _print(window, chosen, shelf if scheme == "shelf" else "party")


@command("File", "Print the party’s sheets…", "Ctrl+Shift+P")
def print_party(window: MainWindow) -> None:
    _print(window, [], "party")


@command("File", "Quit", "Ctrl+Q", separated=True, saves_first=False)
def quit_program(window: MainWindow) -> None:
    window.close()
