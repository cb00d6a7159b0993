"""What has happened, newest first."""

from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QListView

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dock_heading import DockHeading
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import see_through

SHOWN = 40


class LogDock(QListView):
    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.heading = DockHeading("Log")
        self.lines = QStringListModel(self)
        self.setModel(self.lines)
        self.setAccessibleName("Log")
        self.setFont(font("small"))
        unframe(self)
        self.setViewportMargins(4, 0, 0, 0)
        see_through(self)
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setSpacing(1)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.activated.connect(lambda _: bridge.command_wanted.emit("open_log"))
        bridge.changed.connect(self._refresh)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 18)

    def _refresh(self, changes: ChangeSet | None = None) -> None:
        if changes is None or changes.logged:
            entries = self._bridge.campaign.read.log.latest(SHOWN)
            self.lines.setStringList(
                [entry.text for entry in entries] or ["Rolls, wounds and awards are noted here."]
            )
