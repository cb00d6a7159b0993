"""Any other game: typed initiative, hit points, and rolls in dice notation."""

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, rows, whole
from pantheon_desktop.rules.checks import Check, NotationCheck, Options, Outcome
from pantheon_desktop.rules.contract import Action, Badge, Harm, Mark, Reading, Status, System
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.formulas import with_numbers


def _hit_points(fields: Fields) -> tuple[int, int]:
    most = whole(fields, "max_hit_points", 10)
    return whole(fields, "hit_points", most), most


class Freeform(System):
    id = "freeform"
    conditions = ("Prone", "Stunned", "Poisoned", "Frightened", "Blessed")
    quick_fields = ("max_hit_points",)

    def read(self, fields: Fields, kind: str) -> Reading:
        left, most = _hit_points(fields)
        badges = [Badge(f"{left} of {most} hit points", "hurt")] if left < most else []
        return Reading({"hit_points": left, **fields}, {"hit_points": Mark(limit=most)}, badges)

    def actions(self, fields: Fields) -> list[Action]:
        names = [str(row["name"]) for row in rows(fields, "rolls") if row.get("name")]
        return [
            *(Action(f"rolls:{name}", name, attack=True) for name in names),
            Action("damage", "Damage", True),
        ]

    def check(self, actor: Combatant, action: str, target: Combatant | None, options: Options) -> Check:
        name = action.partition(":")[2]
        row = next((row for row in rows(actor.fields, "rolls") if row.get("name") == name), {})
        dice = with_numbers(str(row.get("dice") or "1d6"), actor.numbers)
        return NotationCheck(name or "Damage", dice, options.modifier, options.advantage)

    def initiative(self, fields: Fields, dice: Dice) -> int | None:
        """Rolled if the sheet says how, and otherwise typed."""
        try:
            return notation.roll(
                notation.parse(with_numbers(str(fields.get("initiative", "")), fields)), dice
            ).total
        except UserError:
            return None

    def settle(
        self, fight: Fight, actor: Combatant, action: str, target: Combatant | None, outcome: Outcome | None
    ) -> str:
        return self.harm(target, "damage", max(outcome.damage, 0)) if target and outcome else ""

    def is_out(self, combatant: Combatant) -> bool:
        return _hit_points(combatant.fields)[0] <= 0

    def status(self, combatant: Combatant) -> Status:
        return Status(
            [Badge("Down", "hurt")] if self.is_out(combatant) else [], _hit_points(combatant.fields)
        )

    def harms(self, combatant: Combatant) -> list[Harm]:
        return [Harm("damage", "Damage", True), Harm("heal", "Heal", True)]

    def harm(self, combatant: Combatant, key: str, amount: int) -> str:
        left, most = _hit_points(combatant.fields)
        if key == "heal":
            combatant.fields["hit_points"] = healed = max(left, min(left + amount, most))
            return f"{combatant.name} heals {healed - left}"
        combatant.fields["hit_points"] = max(left - amount, 0)
        return f"{combatant.name} takes {amount} damage" + (" and is down" if self.is_out(combatant) else "")

    def rest(self, fields: Fields, long: bool) -> Fields:
        return {"hit_points": None} if long else {}

    def smite(self, fields: Fields, severity: int) -> Fields:
        left, most = _hit_points(fields)
        return {"hit_points": max(left - most * severity // 3, 0)}
