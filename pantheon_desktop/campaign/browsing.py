"""Folders and nested tags: browsing by them, and filing records in a folder."""

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import counted
from pantheon_desktop.model.values import FOLDER
from pantheon_desktop.store.browsing import Branch, Grouping, groupings_in_use, tree

__all__ = ["Branch", "Grouping", "groupings_in_use", "move_to_folder", "tree"]

LONGEST_PATH = 400


def move_to_folder(campaign: Campaign, ids: list[str], path: str) -> None:
    """File records in a folder such as "World/Towns", as one undo step. An empty path is no folder."""
    if len(path) > LONGEST_PATH:
        raise UserError(f"A folder’s whole path has at most {LONGEST_PATH} characters.")
    path = "/".join(filter(None, map(str.strip, path.replace("\\", "/").split("/"))))
    what = campaign.name_of(ids[0]) if len(ids) == 1 else counted(len(ids), "record")
    with campaign.edit(f"Move {what} to a folder") as edit:
        for record_id in ids:
            records.update(edit, record_id, {FOLDER: path or None})
