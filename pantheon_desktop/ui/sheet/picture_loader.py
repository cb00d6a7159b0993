"""Giving a record its picture from a file, without holding up the window."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.tasks.process_task import ProcessTask

SMALL = 100_000  # bytes; such a file is read sooner than a process starts


class PictureLoader(ProcessTask):
    """A task that reads a picture file and stores it as a record's picture."""

    changed = Signal()  # it has begun or ended

    def __init__(self, parent: QObject, bridge: CampaignBridge) -> None:
        super().__init__(parent)
        self._bridge, self._record_id = bridge, ""
        self.failed.connect(self._refuse)

    def take(self, record_id: str, path: Path) -> None:
        """Load the file: at once if it is small, and otherwise in another process."""
        self.cancel()
        self._record_id = record_id
        if path.is_file() and path.stat().st_size > SMALL:
            self.start(self._keep, maps.read_picture, path)
            self.changed.emit()
            return
        try:
            self._keep(maps.read_picture(path))
        except UserError as error:
            self._refuse(str(error))

    def _keep(self, picture: tuple[bytes, bytes]) -> None:
        self.changed.emit()
        self._bridge.run(maps.set_picture, self._bridge.campaign, self._record_id, *picture)

    def _refuse(self, reason: str) -> None:
        self.changed.emit()
        self._bridge.failed.emit(f"{reason} Nothing has changed.")
