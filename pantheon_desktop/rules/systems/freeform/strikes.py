"""Applying a blow to one target: their save, the harm or healing, and any condition."""

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.blows import Blow, Save, does_good
from pantheon_desktop.rules.fight_state import Combatant, Fight
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.freeform import harm
from pantheon_desktop.rules.systems.freeform.figures import CONDITIONS, Figures


def _saves(figures: Figures, save: Save, dice: Dice, called: int | bool | None) -> tuple[bool, str]:
    """Tell whether the save is made, and say how."""
    if isinstance(called, bool):
        return called, "saved" if called else "failed to save"
    own = "" if called is not None else figures.save_dice(save.name)
    total = notation.roll(notation.parse(own or "1d20"), dice).total if called is None else called
    bare = " on a bare d20" if called is None and not own else ""
    is_made = total >= save.difficulty
    return is_made, f"{'saved' if is_made else 'failed to save'} with {total}{bare}"


def _halved(parts: tuple[tuple[int, str], ...]) -> tuple[tuple[int, str], ...]:
    """Halve the total, rounding down once and not for each type."""
    halves, so_far = [], 0
    for amount, kind in parts:
        halves.append(((so_far + amount) // 2 - so_far // 2, kind))
        so_far += amount
    return tuple(halves)


def reminders(rules: Rulebook, hurt: Combatant) -> str:
    """Return what their conditions ask for whenever they are hurt, to follow the sentence that says so."""
    asked = (rules.row(CONDITIONS, c.name).get("when_hurt") for c in hurt.conditions)
    return "" if harm.is_down(hurt) else "".join(f". {words}" for words in asked if words)


def strike(
    fight: Fight,
    actor: Combatant | None,
    blow: Blow,
    target: Combatant,
    figures: Figures,
    dice: Dice,
    called: int | bool | None,
) -> str:
    """Apply a blow to the target, whose `figures` these are, and say what came of it."""
    parts, told, is_saved = blow.parts, [], False
    if blow.save:
        is_saved, how = _saves(figures, blow.save, dice, called)
        told.append(how)
        if is_saved or not blow.total:
            parts = _halved(parts) if blow.save.halves and blow.total else ()
    if parts and does_good(parts[0][1]):
        mend = harm.give_temporary if fold(parts[0][1]).startswith("temp") else harm.heal
        told.append(mend(target, blow.total))
    elif parts:
        was_up = not harm.is_down(target)
        told.append(harm.hurt_by_type(target, figures, parts) + reminders(figures.rules, target))
        if actor and was_up and target.has_defence and harm.is_down(target):
            target.felled_by = actor.key
    if blow.condition and not is_saved and not harm.is_down(target):
        if figures.resists_condition(blow.condition):
            told.insert(bool(blow.save), f"proved immune to “{blow.condition}”")
        else:
            fight.add_condition(target, blow.condition, blow.turns)
            told.insert(bool(blow.save), f"became “{blow.condition}”")
    if len(told) == 1 and told[0].startswith(target.name):
        return told[0]
    effects = ", ".join(part.removeprefix(f"{target.name} ") for part in told)
    return f"{target.name} {effects}" if told else ""
