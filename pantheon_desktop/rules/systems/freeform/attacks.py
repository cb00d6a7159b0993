"""Making a sheet's attacks and damage ready to roll, against a target's defence and resistances."""

import re

from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.checks import Options
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.sheet_rolls import dice_action
from pantheon_desktop.rules.systems.freeform import checks
from pantheon_desktop.rules.systems.freeform.figures import CONDITIONS, Figures

# For those whose sheet has no such roll, as when players keep their own. The GM types the total, or rolls the die.
OTHER_ATTACK = dice_action("other attack", "Attack not on the sheet", "1d20", "attack")
OTHER_DAMAGE = dice_action("other damage", "Damage not on the sheet", "1d6", "damage")


def edges(rules: Rulebook, actor: Combatant, target: Combatant) -> list[tuple[str, str]]:
    """List each advantage or disadvantage that both sides' conditions give an attack, with its reason."""
    return [
        (str(edge).capitalize(), f"{combatant.name} being {condition.name.lower()}")
        for combatant, column in ((actor, "attacks"), (target, "attacked"))
        for condition in combatant.conditions
        if (edge := rules.row(CONDITIONS, condition.name).get(column))
    ]


def defence(own: Figures, theirs: Figures) -> tuple[int, str] | None:
    """Return the total that hits and the defence in words, if either sheet says how attacks are judged."""
    if not (field := theirs.sheet.defence or own.sheet.defence) or not field.role:
        return None
    value = theirs.number(field.role) if theirs.sheet.defence else theirs.armour_class
    if not (found := re.fullmatch(r"\s*(-?[0-9]{1,3})\s*", str(value).replace("−", "-"))):
        return None
    number = int(found[1])
    words = f"{field.title if field.title.isupper() else field.title.lower()} {number}"
    if field.role == "main defence":
        return number, words
    zero = own.number("roll to hit zero")
    needed = (own.rules.number("fights.to_hit_zero") if zero is None else zero) - number
    return needed, f"{words}, needing {needed}"


def damage_parts(action: Action) -> tuple[tuple[str, str], ...]:
    """Return the dice of each type of damage, with that type."""
    return (action.row and action.row.damage) or ((action.dice or "", ""),)


def damage_check(actor: Combatant, figures: Figures, action: Action, options: Options) -> checks.DamageCheck:
    """Make a roll for damage or healing ready. It is critical if the hit before it was, or the GM says so."""
    grades = (checks.ORDINARY, checks.CRITICAL)
    if actor.landed == "critical" and actor.follow_up == action.key:
        grades = (checks.CRITICAL, checks.ORDINARY)
    graded = action.purpose == "damage" and not action.save
    is_critical = graded and (options.grade if options.grade in grades else grades[0]) == checks.CRITICAL
    critical = figures.rules.value("fights.critical") if is_critical else ""
    parts = [(figures.calculation.roll(dice), kind) for dice, kind in damage_parts(action)]
    is_called = action.key == OTHER_DAMAGE.key == actor.follow_up
    check = (checks.CalledDamage if is_called else checks.DamageCheck)(action.label, parts, options, critical)
    check.graded, check.grades = graded, grades
    return check
