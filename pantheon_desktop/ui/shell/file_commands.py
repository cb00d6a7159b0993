"""The File menu."""

from PySide6.QtGui import QKeySequence

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.shell.window import main_window


@command("File", "New campaign…", "Ctrl+Shift+N")
def new_campaign(context: Context) -> None:
    main_window(context).launcher.new_campaign()


@command("File", "Open a campaign…", "Ctrl+O", standard_key=QKeySequence.StandardKey.Open)
def open_campaign(context: Context) -> None:
    main_window(context).launcher.choose_file()


@command("File", "Recent campaigns and samples")
def welcome(context: Context) -> None:
    main_window(context).launcher.welcome()


@command("File", "Show the campaign’s folder")
def show_folder(context: Context) -> None:
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QDesktopServices

    QDesktopServices.openUrl(QUrl.fromLocalFile(context.campaign.path.parent))


@command(
    "File", "Quit", "Ctrl+Q", separated=True, saves_first=False, standard_key=QKeySequence.StandardKey.Quit
)
def quit_program(context: Context) -> None:
    # From a window on the past, too, it is the whole program that quits.
    (main_window(context).launcher.window or context.widget).close()
