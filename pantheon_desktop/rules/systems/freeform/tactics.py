"""Choosing a combatant's action: the attack to load for the GM, and what a forecast plays."""

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.blows import AREA_CATCHES
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.systems.freeform import spending
from pantheon_desktop.rules.systems.freeform.figures import Figures


def _affordable(actor: Combatant, figures: Figures, purposes: tuple[Purpose, ...]) -> list[Action]:
    return [
        a
        for a in figures.actions
        if a.purpose in purposes and a.row and a.row.key == a.key and spending.can_pay(actor, figures, a.row)
    ]


def next_attack(actor: Combatant, figures: Figures) -> Action | None:
    """Return the attack that the sheet names for now, or the last one used, or the strongest that costs nothing."""
    if named := figures.routine[min(actor.attacks_made, len(figures.routine) - 1)]:
        return named
    own = [a for a in _affordable(actor, figures, ("attack",)) if a.row and a.row.takes_turn]
    if last := next((a for a in own if a.key == actor.action), None):
        return last
    # The first in a list may be a bare fist. Nothing that runs out is loaded unasked.
    free = [a for a in own if a.row and not spending.note(actor, figures, a.row)] or own[:1]
    return max(free, key=figures.average, default=None)


def strongest(actor: Combatant, figures: Figures, opponents: int) -> Action | None:
    """Choose the row that promises the most damage, and keep to the attacks of a turn once they have begun."""
    own = [a for a in _affordable(actor, figures, ("attack", "damage")) if a.row and a.row.takes_turn]
    if not own:
        return None
    weapons = [a for a in own if a.purpose == "attack" and a.row and a.row.role == "actions"]
    best = max(weapons, key=figures.average, default=None)
    choices = []
    if routine := [attack for named in figures.routine if (attack := named or best)]:
        choices.append((sum(map(figures.average, routine)), routine[actor.attacks_made % len(routine)]))
    for other in own if not actor.attacks_made else ():
        caught = min(opponents, AREA_CATCHES) if other.save and other.save.halves else 1
        choices.append((figures.average(other) * caught, other))
    return max(choices, key=lambda pair: pair[0], default=(0, own[0]))[1]


def legendary_attack(actor: Combatant, figures: Figures) -> Action | None:
    """Return the first legendary action that does damage and can be paid for."""
    if not spending.legendary_left(actor, figures):
        return None
    own = _affordable(actor, figures, ("attack", "damage"))
    return next((a for a in own if a.row and a.row.role == "legendary actions" and a.row.damage), None)
