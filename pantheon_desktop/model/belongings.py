"""The fields that say who has what."""

from pantheon_desktop.model.kinds import FACTION
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import PARTY_TYPE

GEAR, SILVER = "gear", "silver"  # on a character's sheet, and on the party's
COINS = (SILVER, "gold", "coins", "money")  # what a sheet may call its money
HOLDER = "holder"  # of an item, which only the GM knows
KNOWN_HOLDER = "known_holder"  # whom the players believe to have it


def is_the_party(record: Record) -> bool:
    return record.kind == FACTION and record.fields.get("type") == PARTY_TYPE


def holds_openly(holder: Record) -> bool:
    """Tell whether players know of a shared item that comes into these hands."""
    return holder.shelf in ("party", "former") or is_the_party(holder)
