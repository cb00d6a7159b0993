"""The way in for outputs. It loads the query engine only when a text has a list or an embed."""

from functools import cache
from typing import TYPE_CHECKING

from pantheon_desktop.audience.player_filter import Fill
from pantheon_desktop.campaign.campaign import Campaign

if TYPE_CHECKING:
    from pantheon_desktop.campaign.live.texts import LiveTexts


def fill_for(campaign: Campaign, for_gm: bool = False) -> Fill:
    """Return the function that fills in a record's lists and embeds for the players, or for the GM.

    It caches look-ups, as the filter does, so ask for a new one after any change to the campaign.
    """

    @cache
    def texts() -> "LiveTexts":
        if for_gm:
            from pantheon_desktop.campaign.live.texts import LiveTexts

            return LiveTexts(campaign.read)
        from pantheon_desktop.campaign.live.for_players import PlayersLiveTexts

        return PlayersLiveTexts(campaign)

    return lambda holder, source: texts().contents(holder, source)
