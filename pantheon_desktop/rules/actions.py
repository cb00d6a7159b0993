"""What someone can do, on a sheet or in a fight."""

from msgspec import Struct

from pantheon_desktop.model.purposes import Purpose


class Action(Struct, frozen=True):
    """One thing to do, and what it is for."""

    key: str  # a field's key, or "field:row name"
    label: str
    purpose: Purpose = "test"
    rolls: bool = True
    full: bool = True  # uses up the turn
    dice: str | None = None  # the notation, for a roll that the sheet spells out in place of the rules
    on_self: bool = False  # care that can only be for the actor
