"""What someone can do, on a sheet or in a fight."""

from msgspec import Struct

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.model.sheets import Role
from pantheon_desktop.rules.blows import Save


class ActionRow(Struct, frozen=True):
    """The row of a sheet's table from which an action comes."""

    key: str  # of the action that spends its uses; the damage after a hit has another
    name: str
    table: str
    at: int
    role: Role
    damage: tuple[tuple[str, str], ...] = ()  # each part's dice and type
    save: Save | None = None
    level: int = 0  # of the spell slot that it takes
    text: str = ""

    @property
    def takes_turn(self) -> bool:
        return self.role in ("actions", "spell list")


class Action(Struct, frozen=True):
    """One thing to do, and what it is for."""

    key: str  # a field's key, or "field:row name"
    label: str
    purpose: Purpose = "test"
    rolls: bool = True
    full: bool = True  # uses up the turn
    dice: str | None = None  # the notation, for a roll that the sheet spells out in place of the rules
    on_self: bool = False  # care that can only be for the actor
    row: ActionRow | None = None

    @property
    def save(self) -> Save | None:
        """The save that each target makes. For one that follows a hit, see `save_after_hit`."""
        row = self.row
        return row.save if row and row.key == self.key and self.purpose == "damage" else None

    @property
    def save_after_hit(self) -> Save | None:
        """The save that an attack calls for once it has hit, as against a bite's poison."""
        row = self.row
        return row.save if row and (row.key != self.key or self.purpose == "attack") else None
