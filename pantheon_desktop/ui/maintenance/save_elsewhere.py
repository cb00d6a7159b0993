"""Saving the open campaign, unsaved typing and all, to a new file, and going on there."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from pantheon_desktop.campaign.campaign import SUFFIX
from pantheon_desktop.campaign.maintenance import rescuing
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.kit import preferences

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def save_elsewhere(window: MainWindow) -> None:
    campaign = window.campaign
    suggested = preferences.unused_path(preferences.campaigns_folder(), campaign.path.stem)
    options = QFileDialog.Option.DontConfirmOverwrite  # Nothing is ever replaced.
    name, _ = QFileDialog.getSaveFileName(
        window, "Save elsewhere", str(suggested), f"Campaigns (*{SUFFIX})", "", options
    )
    if not name:
        return
    target = Path(name.removesuffix(SUFFIX) + SUFFIX)
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        whole = rescuing.move(campaign, target)
    except UserError as error:
        window.bridge.failed.emit(str(error))
        return
    finally:
        QApplication.restoreOverrideCursor()
    if window.bridge.flush():
        caution = "" if whole else " It had to be made from an older backup, so some earlier work is missing."
        window.launcher.reopen(target, f"You are now working in “{target}”.{caution}")
