"""Any other game: hit points and rolls in dice notation. Where a sheet names a defence, attacks are judged too."""

import re

from msgspec.structs import replace

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice, RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.purposes import PURPOSE_COLUMN, PURPOSES, Purpose
from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules import sheet_rolls
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.blows import AREA_CATCHES, HEALING, Blow, Save, does_good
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
from pantheon_desktop.rules.systems.freeform import checks, harm, spending
from pantheon_desktop.rules.systems.freeform.figures import Figures

# For damage that the sheet has no roll for. The GM types the amount, or rolls the die.
_OTHER_DAMAGE = sheet_rolls.dice_action("other damage", "Damage not on the sheet", "1d6", "damage")
_WAIT = Action("wait", "Wait", rolls=False)  # in a forecast, for someone who has nothing left to use
_CONDITIONS = "fights.conditions"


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
        return [*sheet_rolls.row_actions(fields), _OTHER_DAMAGE]

    def actions_of(self, combatant: Combatant) -> list[Action]:
        return [*self._figures(combatant).actions, _OTHER_DAMAGE]

    def variants(self, action: Action) -> list[Action]:
        return [replace(variant, row=action.row) for variant in super().variants(action)]

    def check(self, actor: Combatant, action: str, target: Combatant | None, options: Options) -> Check:
        return self.prepare(actor, self.action(actor, action), target, options)

    def prepare(self, actor: Combatant, action: Action, target: Combatant | None, options: Options) -> Check:
        is_judged = actor.has_defence or bool(target and target.has_defence)
        if not (action.dice and (is_judged or action.row)):
            return sheet_rolls.dice_check(actor, action, options)
        if action.purpose in ("damage", "care"):
            return self._damage_check(actor, action, target, options)
        dice = self._figures(actor).calculation.roll(action.dice)
        if action.purpose == "attack" and target and (defence := self._defence(actor, target)):
            edges = self._edges(actor, "attacks") + self._edges(target, "attacked")
            return checks.AttackCheck(action.label, dice, options, edges).aim(*defence)
        return checks.D20Check(action.label, dice, options)

    def _edges(self, combatant: Combatant, column: str) -> list[tuple[str, str]]:
        return [
            (str(edge).capitalize(), f"{combatant.name} being {condition.name.lower()}")
            for condition in combatant.conditions
            if (edge := self.rules.row(_CONDITIONS, condition.name).get(column))
        ]

    def _defence(self, actor: Combatant, target: Combatant) -> tuple[int, str] | None:
        """Return the total that hits and the defence in words, if either sheet says how attacks are judged."""
        own, theirs = self._figures(actor), self._figures(target)
        if not (field := theirs.sheet.defence or own.sheet.defence) or not field.role:
            return None
        value = theirs.number(field.role) if theirs.sheet.defence else theirs.armour_class
        if not (number := re.fullmatch(r"\s*(-?[0-9]{1,3})\s*", str(value).replace("−", "-"))):
            return None
        defence = int(number[1])
        words = f"{field.title if field.title.isupper() else field.title.lower()} {defence}"
        if field.role == "main defence":
            return defence, words
        zero = own.number("roll to hit zero")
        needed = (self.rules.number("fights.to_hit_zero") if zero is None else zero) - defence
        return needed, f"{words}, needing {needed}"

    def _damage_check(
        self, actor: Combatant, action: Action, target: Combatant | None, options: Options
    ) -> Check:
        roll = self._figures(actor).calculation.roll
        written = (action.row and action.row.damage) or ((action.dice or "", ""),)
        grades = (checks.ORDINARY, checks.CRITICAL)
        if actor.landed == "critical" and actor.follow_up == action.key:
            grades = (checks.CRITICAL, checks.ORDINARY)
        graded = action.purpose == "damage" and not action.save
        is_critical = graded and (options.grade if options.grade in grades else grades[0]) == checks.CRITICAL
        critical = self.rules.value("fights.critical") if is_critical else ""
        check = checks.DamageCheck(action.label, [(roll(d), kind) for d, kind in written], options, critical)
        check.graded, check.grades = graded, grades
        if target and self.tells_apart(target, [kind for _, kind in written]):
            check.told_apart = f"{target.name} takes these types of damage differently"
        return check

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
        return max(own, key=lambda a: len(words & set(name_words(a.label))), default=_OTHER_DAMAGE)

    def missing(self, combatant: Combatant) -> list[str]:
        missing = [] if harm.hit_points(combatant) else ["hit points"]
        damage = next(action for action in self.actions_of(combatant) if action.purpose == "damage")
        return [*missing, "damage roll"] if damage is _OTHER_DAMAGE or not damage.dice else missing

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
            effects.append(f"{actor.name} uses {row.name}")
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
        return f"it calls for a {row.save}" if has_hit and row and row.save else ""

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

    def _affordable(self, actor: Combatant, figures: Figures, purposes: tuple[Purpose, ...]) -> list[Action]:
        return [
            a
            for a in figures.actions
            if a.purpose in purposes
            and a.row
            and a.row.key == a.key
            and spending.can_pay(actor, figures, a.row)
        ]

    def next_attack(self, actor: Combatant) -> Action | None:
        figures = self._figures(actor)
        if named := figures.routine[min(actor.attacks_made, len(figures.routine) - 1)]:
            return named
        own = [a for a in self._affordable(actor, figures, ("attack",)) if a.row and a.row.takes_turn]
        if last := next((a for a in own if a.key == actor.action), None):
            return last
        # The first in a list may be a bare fist. Nothing that runs out is loaded unasked.
        free = [a for a in own if not self.uses_note(actor, a)] or own[:1]
        return max(free, key=figures.average, default=None)

    def forecast_action(self, actor: Combatant, target: Combatant, opponents: int) -> Action | None:
        """Choose what promises the most damage, and keep to the attacks of a turn once they have begun."""
        figures = self._figures(actor)
        if not (actor.has_defence or target.has_defence or any(a.row for a in figures.actions)):
            return None
        is_judged = self._defence(actor, target) is not None
        own = [
            a for a in self._affordable(actor, figures, ("attack", "damage")) if a.row and a.row.takes_turn
        ]
        if not own:
            plain = [a for a in figures.actions if not a.row]
            purposes = ("attack", "damage") if is_judged else ("damage",)
            return next((a for purpose in purposes for a in plain if a.purpose == purpose), _WAIT)
        weapons = [a for a in own if a.purpose == "attack" and a.row and a.row.role == "actions"]
        best = max(weapons, key=figures.average, default=None)
        routine = [attack for named in figures.routine if (attack := named or best)]
        choices = (
            [(sum(map(figures.average, routine)), routine[actor.attacks_made % len(routine)])]
            if routine
            else []
        )
        for other in own if not actor.attacks_made else ():
            caught = min(opponents, AREA_CATCHES) if other.save and other.save.halves else 1
            choices.append((figures.average(other) * caught, other))
        choice = max(choices, key=lambda pair: pair[0], default=(0, own[0]))[1]
        return choice if is_judged or choice.purpose == "damage" else self.follow_up(actor, choice) or _WAIT

    def forecast_interruption(self, actor: Combatant) -> Action | None:
        figures = self._figures(actor)
        if not spending.legendary_left(actor, figures):
            return None
        own = self._affordable(actor, figures, ("attack", "damage"))
        return next((a for a in own if a.row and a.row.role == "legendary actions" and a.row.damage), None)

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
            for row in self.rules.rows(_CONDITIONS)
        ]

    def resists_condition(self, combatant: Combatant, name: str) -> bool:
        words = set(name_words(name))
        return bool(words) and words <= self._figures(combatant).words("condition immunities")

    def save_dice(self, combatant: Combatant, name: str) -> str:
        return self._figures(combatant).save_dice(name)

    def _saves(self, figures: Figures, save: Save, dice: Dice, called: int | bool | None) -> tuple[bool, str]:
        """Tell whether the save is made, and say how."""
        if isinstance(called, bool):
            return called, "saves" if called else "fails to save"
        own = "" if called is not None else figures.save_dice(save.name)
        total = notation.roll(notation.parse(own or "1d20"), dice).total if called is None else called
        bare = " on a bare d20" if called is None and not own else ""
        is_made = total >= save.difficulty
        return is_made, f"{'saves' if is_made else 'fails to save'} with {total}{bare}"

    def strike(
        self,
        fight: Fight,
        actor: Combatant | None,
        blow: Blow,
        target: Combatant,
        dice: Dice,
        called: int | bool | None = None,
    ) -> str:
        figures, parts, told, is_saved = self._figures(target), blow.parts, [], False
        if blow.save:
            is_saved, how = self._saves(figures, blow.save, dice, called)
            told.append(how)
            if is_saved or not blow.total:
                parts = _halved(parts) if blow.save.halves and blow.total else ()
        if parts and does_good(parts[0][1]):
            mend = harm.give_temporary if fold(parts[0][1]).startswith("temp") else harm.heal
            told.append(mend(target, blow.total))
        elif parts:
            was_up = not self.is_out(target)
            told.append(harm.hurt_by_type(target, figures, parts) + self._reminders(target))
            if actor and was_up and target.has_defence and self.is_out(target):
                target.felled_by = actor.key
        if blow.condition and not is_saved and not self.is_out(target):
            if self.resists_condition(target, blow.condition):
                told.insert(bool(blow.save), f"is immune to “{blow.condition}”")
            else:
                fight.add_condition(target, blow.condition, blow.turns)
                told.insert(bool(blow.save), f"is now “{blow.condition}”")
        if len(told) == 1 and told[0].startswith(target.name):
            return told[0]
        return (
            f"{target.name} " + ", ".join(part.removeprefix(f"{target.name} ") for part in told)
            if told
            else ""
        )

    def is_out(self, combatant: Combatant) -> bool:
        hit_points = harm.hit_points(combatant)
        return hit_points is not None and hit_points[0] <= 0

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
        return (
            harm.heal(combatant, amount)
            if key == "heal"
            else harm.hurt(combatant, amount) + self._reminders(combatant)
        )

    def _reminders(self, hurt: Combatant) -> str:
        """Return what their conditions ask for whenever they are hurt, to follow the sentence that says so."""
        asked = (self.rules.row(_CONDITIONS, c.name).get("when_hurt") for c in hurt.conditions)
        return "" if self.is_out(hurt) else "".join(f". {words}" for words in asked if words)

    def rest(self, fields: Fields, long: bool) -> Fields:
        return {"hit_points": None} if long and type(fields.get("max_hit_points")) is int else {}

    def smite(self, fields: Fields, severity: int) -> Fields:
        victim = Combatant(0, "", "party", dict(fields))
        if hit_points := harm.hit_points_in(fields):
            harm.hurt(victim, hit_points[1] * severity // 3)
        return victim.fields


def _halved(parts: tuple[tuple[int, str], ...]) -> tuple[tuple[int, str], ...]:
    """Halve the total, rounding down once and not for each type."""
    halves, so_far = [], 0
    for amount, kind in parts:
        halves.append(((so_far + amount) // 2 - so_far // 2, kind))
        so_far += amount
    return tuple(halves)
