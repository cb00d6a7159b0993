"""Which heroes take part tonight."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import UNCLAIMED, RecordSummary, rows_field

LARGEST_TABLE = 10  # A campaign with more heroes has several groups, or years of old ones.


def _ticked(campaign: Campaign, session_id: str | None, party: list[str]) -> list[str]:
    rows = rows_field(campaign.record(session_id).fields, "present") if session_id else []
    here = {row.get("who") for row in rows}
    return [hero for hero in party if hero in here]


def present(campaign: Campaign) -> list[str]:
    """Return who is at the table: those ticked for the running game session, or else the whole party.

    Of more heroes than one table seats, it is those who came last time, or else those who have a player.
    """
    party = [hero.id for hero in campaign.read.summaries(["party"])]
    if here := _ticked(campaign, campaign.session_id, party):
        return here
    if len(party) <= LARGEST_TABLE:
        return party
    if last_time := _ticked(campaign, campaign.read.first_session(True, True, campaign.session_id), party):
        return last_time
    heroes = campaign.read.records(["party"])
    return [hero.id for hero in heroes if hero.fields.get("player") != UNCLAIMED] or party


def present_first(campaign: Campaign) -> list[RecordSummary]:
    """List the party for the GM to choose from, beginning with those at the table."""
    here = set(present(campaign))
    return sorted(campaign.read.summaries(["party"]), key=lambda hero: hero.id not in here)
