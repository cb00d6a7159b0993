"""The game sessions in which a record appeared, at the foot of its page."""

from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.sheet.record_parts import LinksFooter

MOST_APPEARANCES = 12


class AppearancesFooter(LinksFooter):
    """Links to the latest game sessions that the record appeared in."""

    def display(self) -> None:
        campaign = self.binding.campaign
        ids = game_sessions.appearances(campaign, self.binding.record, MOST_APPEARANCES)
        self.links.show_links(
            ((record_location(key), campaign.name_of(key)) for key in ids), "Last seen in: "
        )
        self.setVisible(bool(ids))
