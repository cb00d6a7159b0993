"""Which heroes take part tonight."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import rows_field


def present(campaign: Campaign) -> list[str]:
    """Return who is at the table: those ticked for the running game session, or else the whole party."""
    party = [hero.id for hero in campaign.read.summaries(["party"])]
    here = (
        {row.get("who") for row in rows_field(campaign.record(campaign.session_id).fields, "present")}
        if campaign.session_id
        else set()
    )
    return [hero for hero in party if hero in here] or party
