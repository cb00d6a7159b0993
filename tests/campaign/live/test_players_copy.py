import sqlite3

import pytest

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live import for_players
from tests.helpers import add


def test_the_copy_that_players_lists_run_on_closes_with_the_campaign(tmp_path):
    with Campaign.create(tmp_path / "a.pantheon", "freeform") as campaign:
        mill = add(campaign, "place", "Mill", shared=True)
        assert "Mill" in for_players.PlayersLiveTexts(campaign).listed(mill, "kind:place")
        connection = for_players._known[campaign].read(False).connection
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")
