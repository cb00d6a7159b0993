"""How a roll is worded in the log, so that it can be understood a week later.

Whatever the log says of a combatant is in the past tense, and without "was", since one may be called "The Bandits".
"""

from pantheon_desktop.model.purposes import Purpose
from pantheon_desktop.rules.checks import Check, Outcome

_MOST_FACES = 20
_AIMED: dict[Purpose, str] = {
    "attack": "attacked {target} with {check}",
    "damage": "rolled {check} against {target}",
    "care": "tended {target} with {check}",
}


def sentence(who: str, target: str, purpose: Purpose, check: Check, outcome: Outcome, effect: str) -> str:
    """Say who rolled what at whom, what came of it, and then how the number came about."""
    deed = _AIMED.get(purpose if target else "test", "rolled {check}").format(
        target=target, check=check.title
    )
    text = f"{who or 'The GM'} {deed} and got {check.told_result(outcome)}"
    if outcome.words:
        text += f": “{outcome.words}”"
    if effect:
        text += f". {effect[:1].upper()}{effect[1:]}"
    working = [] if check.explanation() == check.title else [check.explanation()]
    if 0 < len(outcome.faces) <= _MOST_FACES:
        working.append(f"{'dice' if outcome.faces[1:] else 'die'} {' '.join(map(str, outcome.faces))}")
    return f"{text} ({'; '.join(filter(None, working))})" if any(working) else text
