"""Files and folders dropped on the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDropEvent

from pantheon_desktop.campaign.campaign import SUFFIX
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit.drag_data import dropped_paths


def accept_drag(context: Context, event: QDropEvent) -> None:
    """Accept a drag if it holds files that this window can import."""
    event.setDropAction(Qt.DropAction.CopyAction)  # A move would have the file manager delete the originals.
    event.setAccepted(
        bool(dropped_paths(event)) and context.campaign.writable and context.offers("import_files")
    )


def handle_drop(context: Context, event: QDropEvent) -> None:
    """Open, import or attach what was dropped."""
    accept_drag(context, event)
    if event.isAccepted():  # The file manager waits until this returns.
        QTimer.singleShot(
            0, context.widget, partial(context.bridge.run, _open, context, dropped_paths(event))
        )


def _open(context: Context, paths: list[Path]) -> None:
    from pantheon_desktop.campaign.world import adventure_files
    from pantheon_desktop.exchange.formats import READERS
    from pantheon_desktop.ui.adventures.feature import load_adventure_file
    from pantheon_desktop.ui.exchange.import_dialog import ImportDialog
    from pantheon_desktop.ui.files.feature import attach_here

    imported = (*READERS, "zip")
    alone = "" if paths[1:] else paths[0].suffix
    if alone == SUFFIX:
        context.launcher.open_path(paths[0])
    elif alone == adventure_files.SUFFIX:
        load_adventure_file(context, paths[0])
    elif not any(path.is_dir() or path.suffix[1:].lower() in imported for path in paths):
        attach_here(context, paths)
    else:
        ImportDialog(context, paths).open()
