"""The scene's map, on the evening's page."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign import references
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import RECORD_PAGES
from pantheon_desktop.ui.kit.layouts import clear, column, put


def map_at_hand(campaign: Campaign, scene: Record) -> Record | None:
    """Return a map of the scene's place, or else one on which that place is pinned."""
    place = references.resolved(campaign, scene).fields.get("place")
    found = maps.pinnings(campaign, place) if is_id(place) else []
    return next((one.map for one in found if not one.map.trashed), None)


class MapPane(QWidget):
    """Holds a map's own page, with its fog and steering. That page is made on first use."""

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge, self._slot = bridge, column()
        self.setLayout(self._slot)
        self.page: Page | None = None
        self.map_id: str | None = None
        self._sheet = ""

    def display(self, record: Record | None) -> None:
        """Show a map, or hide the pane. A map that is already showing keeps its view."""
        if record and record.sheet != self._sheet:
            clear(self._slot)
            self.page, self._sheet = RECORD_PAGES["map"]()(self._bridge, record.id), record.sheet
            self.map_id = None
            put(self._slot, self.page)
        self.setVisible(record is not None)
        if record and self.page and record.id != self.map_id:
            self.page.display(record.id)
        self.map_id = record.id if record else None

    def refresh(self, changes: ChangeSet) -> None:
        if self.page and self.map_id:
            self.page.refresh(changes)
