"""Keeping the open campaign when its file can no longer be written."""

from pathlib import Path

from pantheon_desktop.campaign import backups
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.store import backups as stored
from pantheon_desktop.store.rescue import rescue


def move(campaign: Campaign, target: Path) -> bool:
    """From now on edits go to `target`. False if the copy lacks some earlier ones."""
    own = [
        b.path
        for b in backups.made_from(campaign.path, campaign.store.custody.birth)
        if b.reason != "displaced"
    ]
    whole = rescue(campaign.store, target, own)
    campaign.path = campaign.store.path
    return whole


def move_among_backups(campaign: Campaign) -> None:
    """For the GM's own version, when another program has put a different one in its place."""
    folder = stored.folder_for(campaign.path, campaign.store.custody.birth, backups.first_place())
    move(campaign, stored.next_path(campaign.path, folder, "displaced"))
