"""The way in for outputs. It loads the query engine only when a text has a list or an embed."""

from pantheon_desktop.audience.player_filter import Fill
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import Record


def fill_for(campaign: Campaign, for_gm: bool = False) -> Fill:
    """Return the function that fills in a record's lists and embeds for the players, or for the GM."""

    def fill(holder: Record, source: str) -> str:
        from pantheon_desktop.campaign.live.for_players import PlayersLiveTexts
        from pantheon_desktop.campaign.live.texts import LiveTexts

        return (LiveTexts(campaign.read) if for_gm else PlayersLiveTexts(campaign)).contents(holder, source)

    return fill
