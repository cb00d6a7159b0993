"""Keeping the castle of each lettered map on its nation's capital."""

from pantheon_desktop.campaign.campaign import Edit
from pantheon_desktop.model.lettering import CAPITAL_ICON, sign_for
from pantheon_desktop.model.maps import LETTERED, PINS, pins_in
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.values import secret_fields

CAPITAL = "capital"  # a nation's field


def set_sign(edit: Edit, place_id: object, is_capital: bool, on_shared_maps: bool = True) -> None:
    """Give a place the castle, or take it away, on each lettered map where the place is pinned."""
    read = edit.campaign.read
    if not is_id(place_id) or not (place := read.get(place_id)):
        return
    icon = sign_for(place.fields.get("type"), is_capital)
    for map_record in read.referring("map", PINS, place_id):
        if map_record.fields.get(LETTERED) and (on_shared_maps or not map_record.shared):
            table = rows_field(map_record.fields, PINS)
            for pin in pins_in(map_record.fields, place_id):
                if is_capital or pin.icon == CAPITAL_ICON:
                    table[pin.row] = table[pin.row] | {"icon": icon}
            edit.set(map_record.id, {PINS: table})


def move_castle(edit: Edit, before: Record, after: Record) -> None:
    """Follow a nation's change of capital. A shared map shows no move that the players cannot read of."""
    old, new = before.fields.get(CAPITAL), after.fields.get(CAPITAL)
    if old != new:
        is_known = after.shared and CAPITAL not in secret_fields(after.fields)
        set_sign(edit, old, False, is_known)
        set_sign(edit, new, True, is_known)
