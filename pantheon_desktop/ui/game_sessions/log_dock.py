"""What has happened, newest first."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QAbstractItemView

from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dock_heading import DockHeading
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.theme import font

SHOWN = 40


class LogDock(ListView[str]):
    """The dock that lists the latest entries of the log."""

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__("Log", ListModel(key=str))
        self._bridge = bridge
        self.heading = DockHeading("Log")
        self.setFont(font("small"))
        self.setViewportMargins(4, 0, 0, 0)
        self.wrap_rows()
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setSpacing(1)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.activated.connect(lambda _: bridge.command_wanted.emit("open_log"))
        bridge.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 18)

    def _refresh(self, changes: ChangeSet | None = None) -> None:
        if changes is None or changes.logged:
            entries = self._bridge.campaign.read.log.latest(SHOWN)
            self.listing.set_rows(
                [plain_words(entry.text) for entry in entries] or ["Rolls, wounds and awards are noted here."]
            )
