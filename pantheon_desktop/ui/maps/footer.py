"""Where a record is pinned, at the foot of its page."""

from pantheon_desktop.campaign.world import maps
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, put, row
from pantheon_desktop.ui.kit.widgets import LinkLabel, caption
from pantheon_desktop.ui.sheet.record_parts import FooterPart

MOST_LOCATORS = 3


class MapsFooter(FooterPart):
    """Shows a glimpse of the first few maps that the record is on, and links to the rest."""

    def __init__(self, binding: Binding, offers_commands: bool) -> None:
        super().__init__(binding, offers_commands)
        self._pinnings: list[maps.PinOnMap] = []
        self._locators, self._other_maps = row(), LinkLabel(binding.bridge.go)
        self.setLayout(column(caption("On the map"), self._locators, self._other_maps))

    def is_outdated_by(self, changes: ChangeSet) -> bool:
        return changes.touches("trashed")

    def display(self) -> None:
        pinnings = maps.pinnings(self.binding.campaign, self.binding.record.id)
        if pinnings != self._pinnings:
            from pantheon_desktop.ui.maps.locator import Locator

            self._pinnings = pinnings
            clear(self._locators)
            locators = (Locator(self.binding.bridge, pinning) for pinning in pinnings[:MOST_LOCATORS])
            put(self._locators, *locators, STRETCH)
        others = {record_location(pinning.map.id): pinning.map.title for pinning in pinnings[MOST_LOCATORS:]}
        self._other_maps.show_links(others.items(), "Also on: ")
        self._other_maps.setVisible(bool(others))
        self.setVisible(bool(pinnings))
