"""The File menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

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


def _print(window: MainWindow, ids: list[str]) -> None:
    from pantheon_desktop.ui.dialogs.printing import PrintDialog

    PrintDialog(window, window.campaign, ids).open()


@command("File", "Print…", "Ctrl+P", separated=True)
def print_sheets(window: MainWindow) -> None:
    """Offers what is on screen, and otherwise the party."""
    start, (scheme, _, shelf) = (
        window.campaign.settings.fields.get("start"),
        window.tabs.location.partition(":"),
    )
    ids = [record.id for record in window.selection() if record.id != start and record.kind != "draft"]
    if not ids:
        ids = [entry.id for entry in window.campaign.read.entries([shelf if scheme == "shelf" else "party"])]
    _print(window, ids)


@command("File", "Print the party’s sheets…", "Ctrl+Shift+P")
def print_party(window: MainWindow) -> None:
    _print(window, [hero.id for hero in window.campaign.read.entries(["party"])])


@command("File", "Quit", "Ctrl+Q", separated=True, saves_first=False)
def quit_program(window: MainWindow) -> None:
    window.close()
