"""Merges made in format 2 kept a link's words and aimed it at the record that stayed."""

import shutil
from pathlib import Path

import pytest

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import purging
from tests.paths import FORMATS


@pytest.mark.parametrize("purged", [False, True])
def test_a_link_that_an_old_merge_moved_is_plain_words_to_players(tmp_path, purged):
    path = Path(shutil.copy(FORMATS / "merged.pantheon", tmp_path))
    with Campaign.open(path) as campaign:
        assert records.find(campaign, "Market").body == "We saw [[Duke|a stranger]] run."
        until = campaign.journal.position()
    if purged:
        purging.purge_history(path, until, False, False)
    with Campaign.open(path) as campaign:
        players = PlayerFilter(campaign.read, campaign.read.resolve)
        assert players.record(records.find(campaign, "Market")).body == "We saw a stranger run."
        assert players.record(records.find(campaign, "Court")).body == "We bowed to [[Duke|our host]]."
