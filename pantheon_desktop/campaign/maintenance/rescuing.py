"""Keeping the open campaign when its file can no longer be written."""

from pathlib import Path

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.store.backups import backup_files, backup_owners
from pantheon_desktop.store.maintenance.rescue import rescue


def move(campaign: Campaign, target: Path) -> bool:
    """Copy the campaign to `target` and go on editing there. Return False if the copy lacks some edits."""
    owner = backup_owners.owner_of(campaign.path, campaign.store.open_file.birth)
    own = [b.path for b in owner.backups() if b.reason != "displaced" and b.path.name not in owner.note.ahead]
    whole = rescue(campaign.store, target, own)
    campaign.path = campaign.store.path
    return whole


def move_among_backups(campaign: Campaign) -> None:
    """Save the GM's version as a backup, when another program has replaced the file."""
    path, place = campaign.path, backup_files.first_place()
    owner = backup_owners.owner_of(path, campaign.store.open_file.birth)
    move(campaign, backup_files.next_path(path, owner.key, place, "displaced", owner.backups()))
