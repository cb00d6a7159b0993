"""The game sessions in which a record appeared, at the foot of its page."""

from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import column
from pantheon_desktop.ui.kit.widgets import LinkLabel
from pantheon_desktop.ui.sheet.record_parts import FooterPart

MOST_APPEARANCES = 12


class AppearancesFooter(FooterPart):
    """Links to the latest game sessions that the record appeared in."""

    def __init__(self, binding: Binding, offers_commands: bool) -> None:
        super().__init__(binding, offers_commands)
        self.links = LinkLabel(binding.bridge.go)
        self.setLayout(column(self.links))

    def display(self) -> None:
        campaign = self.binding.campaign
        ids = game_sessions.appearances(campaign, self.binding.record, MOST_APPEARANCES)
        self.links.show_links(
            ((record_location(key), campaign.name_of(key)) for key in ids), "Last seen in: "
        )
        self.setVisible(bool(ids))
