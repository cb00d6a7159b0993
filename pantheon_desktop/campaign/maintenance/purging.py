"""Purging: the one step that cannot be undone. It takes the file to itself, so the window closes it first."""

from pathlib import Path

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import marked_by_former_names
from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.model.errors import FileError
from pantheon_desktop.model.text import counted
from pantheon_desktop.store.maintenance import purging
from pantheon_desktop.store.maintenance.purging import (
    Loss,
    last_edit_before,
    loss_of_history,
    loss_of_records,
)

__all__ = ["Loss", "last_edit_before", "loss_of_history", "loss_of_records"]


def purge_trash(path: Path, ids: list[str], backups_too: bool, inherited_too: bool = False) -> str:
    backups.follow(path)
    with Campaign.open(path) as campaign:
        purging.purge_records(campaign.store, set(ids))
    return (
        f"Purged {counted(len(ids), 'record')}.{_renew_backups(path, inherited_too) if backups_too else ''}"
    )


def purge_history(
    path: Path, until: int, log_too: bool, backups_too: bool, inherited_too: bool = False
) -> str:
    backups.follow(path)
    with Campaign.open(path) as campaign:
        lost = loss_of_history(campaign.read, until)
        with campaign.edit("Keep links by former names as plain words") as edit:
            for record in marked_by_former_names(campaign.read):
                edit.put(record)
        purging.purge_history(campaign.store, until, log_too)
    renewal = _renew_backups(path, inherited_too) if backups_too else ""
    return f"Purged {counted(lost.edits, 'edit')} from the history.{renewal}"


def _renew_backups(path: Path, inherited_too: bool) -> str:
    """Replace the older backups, and return a sentence.

    Only this file's own go, and only from a place that has a verified new one.
    """
    try:
        trouble = backups.replace_all(path, inherited_too)
    except (FileError, OSError) as error:
        return f" Older backups were kept. {error}"
    if trouble:
        return f" The second backup place still has older ones. {trouble}"
    if kept := backups.inherited(path):
        folder = kept[0].path.parent
        return (
            f" One new backup replaces this file’s own. Those from before its move are still in “{folder}”."
        )
    return " One new backup replaces the rest."
