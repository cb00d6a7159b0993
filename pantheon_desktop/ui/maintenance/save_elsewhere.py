"""Saving the open campaign, unsaved typing and all, to a new file, and going on there."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from pantheon_desktop.campaign.campaign import SUFFIX
from pantheon_desktop.campaign.maintenance import rescuing
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.context import Context


def save_elsewhere(context: Context) -> None:
    campaign = context.campaign
    suggested = preferences.unused_path(preferences.campaigns_folder(), campaign.path.stem)
    options = QFileDialog.Option.DontConfirmOverwrite  # Nothing is ever replaced.
    name, _ = QFileDialog.getSaveFileName(
        context.widget, "Save elsewhere", str(suggested), f"Campaigns (*{SUFFIX})", "", options
    )
    if not name:
        return
    target = Path(name.removesuffix(SUFFIX) + SUFFIX)
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        whole = rescuing.move(campaign, target)
    except UserError as error:
        context.bridge.failed.emit(str(error))
        return
    finally:
        QApplication.restoreOverrideCursor()
    if context.bridge.flush():
        caution = "" if whole else " It had to be made from an older backup, so some earlier work is missing."
        context.launcher.reopen(target, f"You are now working in “{target}”.{caution}")
