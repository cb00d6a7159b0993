"""A loaded roll as a move in the fight: whom it could be aimed at, and what follows it."""

from pantheon_desktop.campaign.play.rolls import LoadedRoll
from pantheon_desktop.rules.checks import Outcome
from pantheon_desktop.rules.fight import Move, Referee
from pantheon_desktop.ui.dice.widgets import Aim


def aims(referee: Referee | None, loaded: LoadedRoll) -> list[Aim]:
    """List all that a roll in the fight could be for, beginning with what it is for now."""
    actor, action = loaded.actor, loaded.action
    if not (referee and actor and action and isinstance(loaded.request, Move)):
        return []
    others = [other.purpose for other in referee.system.variants(action)]
    found: list[Aim] = []
    for purpose in dict.fromkeys((action.purpose, *others)):
        found += [(purpose, target) for target in referee.targets(actor, purpose)]
        if purpose in ("test", action.purpose):
            found.append((purpose, None))
    return found


def with_next_step(effect: str, settled: LoadedRoll, outcome: Outcome, due: LoadedRoll | None) -> str:
    """Return what a move did, with whose it was and any damage that is still to roll."""
    message, actor = f"{settled.title}. {effect}", due.actor if due else None
    if actor and actor.landed:
        return f"{message.rstrip('. ')}. Now roll the damage."
    is_unjudged = settled.action and settled.action.purpose == "attack" and not outcome.words
    if is_unjudged and actor and actor.follow_up:
        return f"{message}. Roll the damage if it hits; if not, press Next."
    return message


def save_after_hit(referee: Referee | None, settled: LoadedRoll, outcome: Outcome) -> Move | None:
    """Return the hit that calls for a save, once it has done its damage."""
    action, actor = settled.action, settled.actor
    if not (referee and actor and action and action.row and action.save_after_hit and settled.target):
        return None
    target = referee.fight.find(settled.target.key)
    has_hit = outcome.tone == "good" if action.purpose == "attack" else actor.landed
    if has_hit and target and not referee.is_out(target) and not referee.owing_damage():
        return Move(actor.key, action.row.key, target.key)
    return None
