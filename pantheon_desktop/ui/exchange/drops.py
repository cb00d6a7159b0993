"""Files and folders dropped on the window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDropEvent

from pantheon_desktop.campaign.campaign import SUFFIX

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def consider(window: "MainWindow", event: QDropEvent) -> None:
    event.setDropAction(Qt.DropAction.CopyAction)  # A move would have the file manager delete the originals.
    event.setAccepted(
        bool(dropped_paths(event)) and window.campaign.writable and window.offers("import_files")
    )


def take(window: "MainWindow", event: QDropEvent) -> None:
    consider(window, event)
    if event.isAccepted():  # The file manager waits until this returns.
        QTimer.singleShot(0, window, partial(window.bridge.run, _open, window, dropped_paths(event)))


def _open(window: "MainWindow", paths: list[Path]) -> None:
    from pantheon_desktop.campaign.world import adventure_files
    from pantheon_desktop.ui.exchange.import_dialog import ImportDialog
    from pantheon_desktop.ui.game_sessions.commands import load_adventure_file

    alone = "" if paths[1:] else paths[0].suffix
    if alone == SUFFIX:
        window.launcher.open_path(paths[0])
    elif alone == adventure_files.SUFFIX:
        load_adventure_file(window, paths[0])
    else:
        ImportDialog(window, paths).open()
