"""The factions that a new world needs."""

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Edit
from pantheon_desktop.model.kinds import FACTION


def find_or_create(edit: Edit, name: str, shared: bool) -> str:
    """Return the id of the one faction of this name, or of a new one."""
    found = [entry for entry in edit.campaign.read.named(name) if (entry.kind, entry.name) == (FACTION, name)]
    if len(found) == 1 and (found[0].shared or not shared):
        return found[0].id
    return records.create(edit, FACTION, name, shared=shared).id
