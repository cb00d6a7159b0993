"""Any other game: hit points and rolls in dice notation. Where a sheet names a defence, attacks are judged too."""

from msgspec.structs import replace

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.purposes import HOSTILE, PURPOSE_COLUMN, PURPOSES
from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.rules import sheet_rolls
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.blows import HEALING, Blow, does_good
from pantheon_desktop.rules.checks import Check, Options, Outcome
from pantheon_desktop.rules.contract import (
    Badge,
    FieldNote,
    Harm,
    ListedCondition,
    SheetReading,
    Status,
    System,
)
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.purposes import name_words
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.sheet_rolls import ROLLS
from pantheon_desktop.rules.systems.freeform import attacks, checks, harm, spending, strikes, tactics
from pantheon_desktop.rules.systems.freeform.attacks import OTHER_ATTACK, OTHER_DAMAGE
from pantheon_desktop.rules.systems.freeform.figures import CONDITIONS, Figures

_WAIT = Action("wait", "Wait", rolls=False)  # in a forecast, for someone who has nothing left to use


class Freeform(System):
    """The rules for any game that the program does not know."""

    id = "freeform"
    harms_by = "damage"
    dice_purposes = tuple(PURPOSES)
    quick_fields = ("max_hit_points",)
    takes_blows = True
    sleep_does = "Sleep brings back uses and spell slots. For hit points, choose Play ▸ Nurse the party back to health."

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self._kept: dict[int, Figures] = {}

    def _figures(self, combatant: Combatant) -> Figures:
        if combatant.key in self._kept:
            return self._kept[combatant.key]
        figures = Figures(combatant, self.rules)
        if self.is_forecast and combatant.key:
            self._kept[combatant.key] = figures
        return figures

    def read(self, fields: Fields, kind: str) -> SheetReading:
        reading = SheetReading(dict(fields))
        if hit_points := harm.hit_points_in(fields):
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
        return [*sheet_rolls.row_actions(fields), OTHER_DAMAGE]

    def actions_of(self, combatant: Combatant) -> list[Action]:
        own = self._figures(combatant).actions
        if combatant.has_defence and not any(action.purpose in HOSTILE for action in own):
            return [*own, OTHER_ATTACK, OTHER_DAMAGE]
        return [*own, OTHER_DAMAGE]

    def variants(self, action: Action) -> list[Action]:
        return [replace(variant, row=action.row) for variant in super().variants(action)]

    def check(self, actor: Combatant, action: str, target: Combatant | None, options: Options) -> Check:
        return self.prepare(actor, self.action(actor, action), target, options)

    def prepare(self, actor: Combatant, action: Action, target: Combatant | None, options: Options) -> Check:
        is_judged = actor.has_defence or bool(target and target.has_defence)
        if not (action.dice and (is_judged or action.row)):
            return sheet_rolls.dice_check(actor, action, options)
        figures = self._figures(actor)
        if action.purpose in ("damage", "care"):
            check = attacks.damage_check(actor, figures, action, options)
            if target and self.tells_apart(target, [kind for _, kind in attacks.damage_parts(action)]):
                check.told_apart = f"These types of damage affect {target.name} differently"
            return check
        dice = figures.calculation.roll(action.dice)
        if action.purpose == "attack" and target and (defence := self._defence(actor, target)):
            edges = attacks.edges(self.rules, actor, target)
            check_type = checks.CalledAttack if action.key == OTHER_ATTACK.key else checks.AttackCheck
            return check_type(action.label, dice, options, edges).aim(*defence)
        return checks.D20Check(action.label, dice, options)

    def _defence(self, actor: Combatant, target: Combatant) -> tuple[int, str] | None:
        return attacks.defence(self._figures(actor), self._figures(target))

    def tells_apart(self, target: Combatant, kinds: list[str]) -> bool:
        figures = self._figures(target)
        return len({tuple(figures.treats(kind)) for kind in kinds}) > 1

    def situation(self, actor: Combatant) -> object:
        return actor.landed

    def follow_up(self, actor: Combatant, attack: Action) -> Action | None:
        """Take the row's own damage, or the roll that is named most like the attack, as "Bite damage" is."""
        figures = self._figures(actor)
        if attack.row:
            return figures.by_key.get(f"{attack.key} damage")
        words = set(name_words(attack.label))
        own = (a for a in figures.actions if a.purpose == "damage" and a.key != attack.key)
        return max(own, key=lambda a: len(words & set(name_words(a.label))), default=OTHER_DAMAGE)

    def missing(self, combatant: Combatant) -> list[str]:
        missing = [] if harm.hit_points(combatant) else ["hit points"]
        damage = next(action for action in self.actions_of(combatant) if action.purpose == "damage")
        return [*missing, "damage roll"] if damage is OTHER_DAMAGE or not damage.dice else missing

    def initiative(self, fields: Fields, dice: Dice) -> int | None:
        return self.initiative_of(Combatant(0, "", "foes", fields), dice)

    def initiative_of(self, combatant: Combatant, dice: Dice) -> int | None:
        """Roll initiative if the sheet says how. Otherwise it is left for the GM to type."""
        try:
            node = self._figures(combatant).initiative
            return None if node is None else notation.roll(node, dice).total
        except UserError:
            return None

    def initiative_grouping(self) -> str:
        return str(self.rules.value("fights.initiative"))

    def settle(
        self,
        fight: Fight,
        actor: Combatant,
        action: Action,
        target: Combatant | None,
        outcome: Outcome | None,
    ) -> str:
        row, effects = action.row, []
        if row and not action.rolls:
            effects.append(f"{actor.name} used {row.name}")
        elif target and outcome and action.purpose == "attack":
            effects.append(self._settle_attack(fight, actor, action, target, outcome))
        elif target and outcome:
            parts = outcome.parts or ((max(outcome.result, 0), ""),)
            if does_good(parts[0][1]) != (action.purpose == "care"):  # The GM's word counts.
                parts = ((max(outcome.result, 0), HEALING if action.purpose == "care" else ""),)
            effects.append(self.strike(fight, actor, Blow(parts, action.save), target, RandomDice()))
        if actor.landed and actor.follow_up == action.key:
            actor.landed, actor.follow_up = "", ""
        if row and row.key == action.key:
            effects.append(spending.spend(actor, self._figures(actor), row))
        return ". ".join(filter(None, effects))

    def _settle_attack(
        self, fight: Fight, actor: Combatant, action: Action, target: Combatant, outcome: Outcome
    ) -> str:
        row = action.row
        if fight.turn == actor.key and (row.takes_turn if row else outcome.words):
            is_spell = row and row.role != "actions"
            actor.attacks_made += len(self._figures(actor).routine) if is_spell else 1
        if not outcome.words:  # No sheet says what hits, so the GM judges.
            armour = self._figures(target).armour_class
            return f"at {target.name}" + ("" if armour is None else f", armour class {armour}")
        has_hit = outcome.words != checks.MISS
        damage = self.follow_up(actor, action) if has_hit else None
        actor.follow_up = damage.key if damage else ""
        actor.landed = "" if not damage else "critical" if outcome.critical else "hit"
        return f"it called for a {row.save}" if has_hit and row and row.save else ""

    def is_turn_over(self, actor: Combatant, action: Action, usually: bool) -> bool:
        row = action.row
        if row and (not row.takes_turn or (action.save and self._figures(actor).comes_with_attacks(row))):
            return False
        is_own_deed = row and row.key == action.key and action.purpose != "attack"
        if is_own_deed or not actor.attacks_made or action.purpose in ("care", "test"):
            return usually
        if action.purpose == "attack" and actor.follow_up:
            return False
        actor.follow_up = ""
        return actor.attacks_made >= len(self._figures(actor).routine)

    def next_attack(self, actor: Combatant) -> Action | None:
        return tactics.next_attack(actor, self._figures(actor))

    def forecast_action(self, actor: Combatant, target: Combatant, opponents: int) -> Action | None:
        """Where no sheet says what hits, go straight to the damage."""
        figures = self._figures(actor)
        if not (actor.has_defence or target.has_defence or any(a.row for a in figures.actions)):
            return None
        is_judged = self._defence(actor, target) is not None
        if choice := tactics.strongest(actor, figures, opponents):
            return (
                choice if is_judged or choice.purpose == "damage" else self.follow_up(actor, choice) or _WAIT
            )
        plain = [a for a in figures.actions if not a.row]
        purposes = ("attack", "damage") if is_judged else ("damage",)
        return next((a for purpose in purposes for a in plain if a.purpose == purpose), _WAIT)

    def forecast_interruption(self, actor: Combatant) -> Action | None:
        return tactics.legendary_attack(actor, self._figures(actor))

    def roll_for_turn(self, combatant: Combatant, dice: Dice) -> list[str]:
        return spending.roll_recharges(combatant, dice)

    def uses_note(self, actor: Combatant, action: Action) -> str:
        row = action.row
        return spending.note(actor, self._figures(actor), row) if row and row.key == action.key else ""

    def regain(self, actor: Combatant, action: Action) -> None:
        if action.row:
            spending.regain(actor, action.row)

    def listed_conditions(self) -> list[ListedCondition]:
        return [
            ListedCondition(row["name"], str(row.get("effect", "")), max(int_field(row, "turns"), 0) or None)
            for row in self.rules.rows(CONDITIONS)
        ]

    def resists_condition(self, combatant: Combatant, name: str) -> bool:
        return self._figures(combatant).resists_condition(name)

    def save_dice(self, combatant: Combatant, name: str) -> str:
        return self._figures(combatant).save_dice(name)

    def strike(
        self,
        fight: Fight,
        actor: Combatant | None,
        blow: Blow,
        target: Combatant,
        dice: Dice,
        called: int | bool | None = None,
    ) -> str:
        return strikes.strike(fight, actor, blow, target, self._figures(target), dice, called)

    def is_out(self, combatant: Combatant) -> bool:
        return harm.is_down(combatant)

    def status(self, combatant: Combatant) -> Status:
        if (hit_points := harm.hit_points(combatant)) is None:
            return Status([Badge("No hit points given", "mixed", for_gm=True)])
        if hit_points[0] <= 0:
            return Status([Badge("Down", "hurt")], hit_points)
        badges = [Badge(f"+{extra} temp", "good")] if (extra := harm.temporary(combatant)) else []
        if combatant.legendary_spent:
            badges.append(Badge(f"{spending.legendary_left(combatant, self._figures(combatant))} legendary"))
        return Status(badges, hit_points)

    def harms(self, combatant: Combatant) -> list[Harm]:
        harms = [Harm("damage", "Damage", True), Harm("heal", "Heal", True)]
        if harm.temporary_key(combatant):
            harms.append(Harm("temporary", "Temporary hit points", True))
        return harms

    def harm(self, combatant: Combatant, key: str, amount: int) -> str:
        if key == "temporary":
            return harm.give_temporary(combatant, amount)
        if key == "heal":
            return harm.heal(combatant, amount)
        return harm.hurt(combatant, amount) + strikes.reminders(self.rules, combatant)

    def rest(self, fields: Fields, long: bool) -> Fields:
        return {"hit_points": None} if long and type(fields.get("max_hit_points")) is int else {}

    def smite(self, fields: Fields, severity: int) -> Fields:
        victim = Combatant(0, "", "party", dict(fields))
        if hit_points := harm.hit_points_in(fields):
            harm.hurt(victim, hit_points[1] * severity // 3)
        return victim.fields
