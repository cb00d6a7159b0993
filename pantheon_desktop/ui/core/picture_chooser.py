"""Asking for a picture file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.attached_files import PICTURES
from pantheon_desktop.ui.core.bridge import CampaignBridge

_FILTER = f"Pictures (*.{' *.'.join(PICTURES)})"


def choose_picture(parent: QWidget, bridge: CampaignBridge, use: Callable[[Path], object]) -> None:
    """Open a file chooser and pass on the choice, unless players are at the keyboard."""
    from PySide6.QtWidgets import QFileDialog  # PySide builds a class when it is first imported.

    if not bridge.may_show_folders:
        bridge.failed.emit("Ask the GM to add the picture: choosing it here would show their folders.")
    elif name := QFileDialog.getOpenFileName(parent, "Choose a picture", "", _FILTER)[0]:
        use(Path(name))
