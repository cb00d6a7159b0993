"""Any other game: typed initiative, hit points, and rolls in dice notation."""

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.purposes import PURPOSE_COLUMN, PURPOSES
from pantheon_desktop.model.records import Fields, rows_field
from pantheon_desktop.rules import sheet_rolls
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Check, Options, Outcome
from pantheon_desktop.rules.contract import Badge, FieldNote, Harm, SheetReading, Status, System
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.formulas import with_numbers
from pantheon_desktop.rules.purposes import name_words
from pantheon_desktop.rules.sheet_rolls import ROLLS

# For damage that the sheet has no roll for. The GM types the amount, or rolls the die.
_OTHER_DAMAGE = sheet_rolls.dice_action("other damage", "Damage not on the sheet", "1d6", "damage")
_ARMOUR_CLASS = ("armour class", "armor class", "ac")


def _hit_points(fields: Fields) -> tuple[int, int] | None:
    """Return what is left, and out of how much. Where the sheet has only one of the two, it stands for both."""
    given = [fields[key] for key in ("hit_points", "max_hit_points") if type(fields.get(key)) is int]
    return (given[0], given[-1]) if given else None


def _armour_class(fields: Fields) -> object:
    """Find it in a field of the sheet, an imported one, or a row of the stats."""
    stats = ((str(row.get("name", "")), row.get("value")) for row in rows_field(fields, "stats"))
    named = (
        value for name, value in (*fields.items(), *stats) if " ".join(name_words(name)) in _ARMOUR_CLASS
    )
    return next((value for value in named if value is not None), None)


class Freeform(System):
    """The rules for any game that the program does not know."""

    id = "freeform"
    harms_by = "damage"
    dice_purposes = tuple(PURPOSES)
    conditions = ("Prone", "Stunned", "Poisoned", "Frightened", "Blessed")
    quick_fields = ("max_hit_points",)

    def read(self, fields: Fields, kind: str) -> SheetReading:
        reading = SheetReading(dict(fields))
        if hit_points := _hit_points(fields):
            left, most = hit_points
            reading.fields.setdefault("hit_points", left)
            reading.marks["hit_points"] = FieldNote(limit=most)
            if left < most:
                reading.badges.append(Badge(f"{left} of {most} hit points", "hurt"))
        if table := rows_field(fields, ROLLS):
            reading.fields[ROLLS] = [
                {PURPOSE_COLUMN: PURPOSES[sheet_rolls.row_purpose(r)], **r} for r in table
            ]
        return reading

    def actions(self, fields: Fields) -> list[Action]:
        return [*sheet_rolls.row_actions(fields), _OTHER_DAMAGE]

    def actions_of(self, combatant: Combatant) -> list[Action]:
        own = sheet_rolls.sheet_actions(combatant)
        return [*own, _OTHER_DAMAGE]

    def check(self, actor: Combatant, action: str, target: Combatant | None, options: Options) -> Check:
        return sheet_rolls.dice_check(actor, self.action(actor, action), options)

    def follow_up(self, actor: Combatant, attack: Action) -> Action:
        """Take the damage roll that is named most like the attack, as "Bite damage" is like "Bite to hit"."""
        words = set(name_words(attack.label))
        own = (a for a in self.actions_of(actor)[:-1] if a.purpose == "damage" and a.key != attack.key)
        return max(own, key=lambda a: len(words & set(name_words(a.label))), default=_OTHER_DAMAGE)

    def missing(self, combatant: Combatant) -> list[str]:
        missing = [] if _hit_points(combatant.values) else ["hit points"]
        damage = next(action for action in self.actions_of(combatant) if action.purpose == "damage")
        return [*missing, "damage roll"] if damage is _OTHER_DAMAGE or not damage.dice else missing

    def initiative(self, fields: Fields, dice: Dice) -> int | None:
        """Roll initiative if the sheet says how. Otherwise it is left for the GM to type."""
        try:
            return notation.roll(
                notation.parse(with_numbers(str(fields.get("initiative", "")), fields)), dice
            ).total
        except UserError:
            return None

    def settle(
        self,
        fight: Fight,
        actor: Combatant,
        action: Action,
        target: Combatant | None,
        outcome: Outcome | None,
    ) -> str:
        if target is None or outcome is None:
            return ""
        if action.purpose == "attack":  # Games differ in what hits, so the GM judges.
            armour = _armour_class(target.values)
            return f"at {target.name}" + ("" if armour is None else f", armour class {armour}")
        return self.harm(target, "heal" if action.purpose == "care" else "damage", max(outcome.result, 0))

    def is_out(self, combatant: Combatant) -> bool:
        hit_points = _hit_points(combatant.values)
        return hit_points is not None and hit_points[0] <= 0

    def status(self, combatant: Combatant) -> Status:
        if (hit_points := _hit_points(combatant.values)) is None:
            return Status([Badge("No hit points given", "mixed")])
        return Status([Badge("Down", "hurt")] if self.is_out(combatant) else [], hit_points)

    def harms(self, combatant: Combatant) -> list[Harm]:
        return [Harm("damage", "Damage", True), Harm("heal", "Heal", True)]

    def harm(self, combatant: Combatant, key: str, amount: int) -> str:
        fields, name = combatant.fields, combatant.name
        if (hit_points := _hit_points(values := combatant.values)) is None:
            effect = f"heals {amount}" if key == "heal" else f"takes {amount} damage"
            return f"{name} {effect}, but the sheet has no hit points to count it against"
        left, most = hit_points
        if key == "heal":
            fields["hit_points"] = healed = max(left, min(left + amount, most or left + amount))
            return f"{name} heals {healed - left}"
        if "max_hit_points" not in values:
            fields["max_hit_points"] = most  # or the blow would wipe out the only figure given
        fields["hit_points"] = max(left - amount, 0)
        return f"{name} takes {amount} damage" + (" and is down" if self.is_out(combatant) else "")

    def rest(self, fields: Fields, long: bool) -> Fields:
        return {"hit_points": None} if long and type(fields.get("max_hit_points")) is int else {}

    def smite(self, fields: Fields, severity: int) -> Fields:
        victim = Combatant(0, "", "party", dict(fields))
        if hit_points := _hit_points(fields):
            self.harm(victim, "damage", hit_points[1] * severity // 3)
        return victim.fields
