"""Choosing among the party."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import attendance
from pantheon_desktop.ui.kit.checklist import Checklist


def heroes_checklist(campaign: Campaign) -> Checklist:
    """Return a checklist of the party, with those at the table ticked."""
    return Checklist(
        "Heroes",
        ((hero.title, hero.id) for hero in attendance.present_first(campaign)),
        attendance.present(campaign),
    )
