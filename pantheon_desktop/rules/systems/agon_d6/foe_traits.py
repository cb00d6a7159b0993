"""Rulings that make an opponent dangerous, though only heroes roll."""

from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.fight_state import Combatant

FEARSOME, SAVAGE, RELENTLESS, SWARMING = TRAITS = ("fearsome", "savage", "relentless", "swarming")
_USUAL_HARM = {1: "dying", 2: "serious", 4: "light"}
_SAVAGE_HARM = {1: "dying", 2: "serious", 3: "light", 4: "serious"}


def has(foe: Combatant | None, trait: str) -> bool:
    return foe is not None and foe.fields.get(trait) is True


def trait_names(fields: Fields) -> list[str]:
    return [trait.title() for trait in TRAITS if fields.get(trait) is True]


def harm_to_hero(result: int, foe: Combatant, outnumbered: bool) -> str:
    """Return the harm that an attack's result brings on the hero who made it, if any."""
    harm = (_SAVAGE_HARM if has(foe, SAVAGE) else _USUAL_HARM).get(result, "")
    if not harm and result in (3, 5) and outnumbered and has(foe, SWARMING):
        return "light"
    return harm
