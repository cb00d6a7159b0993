"""The spells on a Pantheon sheet: whom each is aimed at, and what it does."""

from msgspec import Struct

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.action_keys import keyed_rows
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.rulebook import Rulebook

SPELLS = "spells"
CASTING = "Spell: "  # begins the label of each action that is magic
DAMAGE, HEAL = "damage", "heal"
_PURPOSES: dict[str, Purpose] = {"a foe": "attack", "an ally": "care", "self": "care", "anything": "test"}


class Spell(Struct, frozen=True):
    """A spell as one character casts it."""

    name: str
    skill: str
    target: str
    effect: str  # damage, healing, or else a condition that it gives
    amount: int | None  # points, or a condition's turns

    def action(self, key: str) -> Action:
        purpose = _PURPOSES.get(fold(self.target), "test")
        return Action(key, f"{CASTING}{self.name}", purpose, on_self=fold(self.target) == "self")

    @property
    def about(self) -> str:
        if fold(self.effect) in (DAMAGE, HEAL):
            return f"{self.effect} {self.amount}"
        return f"{self.effect}, turns: {self.amount}" if self.effect and self.amount else self.effect


def spell_from(row: Fields, rules: Rulebook) -> Spell:
    """Read a row. Damage is aimed at a foe and healing at an ally, for the usual amount, unless it says otherwise."""
    effect = str(row.get("effect", ""))
    usual_target = {DAMAGE: "A foe", HEAL: "An ally"}.get(fold(effect))
    amount = max(int_field(row, "amount"), 0) or (
        rules.number("pantheon.spell_amount") if usual_target else None
    )
    target = str(row.get("target") or usual_target or "Anything")
    return Spell(str(row.get("name", "")), str(row.get("skill", "")), target, effect, amount)


def spells(fields: Fields, rules: Rulebook) -> dict[str, Spell]:
    """Return the spells on the sheet, by action key."""
    return {key: spell_from(row, rules) for key, row in keyed_rows(fields, SPELLS).items()}
