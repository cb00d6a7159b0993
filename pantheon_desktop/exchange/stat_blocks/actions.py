"""Reading the rolls out of an action's sentences. The sentences themselves are kept whole."""

import re
from itertools import zip_longest

from pantheon_desktop.exchange.stat_blocks.wording import signed_number, spaced_dice
from pantheon_desktop.model.formulas import PLUS
from pantheon_desktop.model.records import Fields

DICE = r"[0-9]{1,3}d[1-9][0-9]{0,2}(?: ?[-+−–] ?[0-9]{1,3}(?:d[1-9][0-9]{0,2})?){0,4}(?![0-9])"
_TYPES = (
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
    "|electricity|sonic|mental|void|vitality|spirit"
)
_DAMAGE = re.compile(
    rf"(?<![0-9])(?:[0-9]{{1,4}} ?\( ?(?P<averaged>{DICE}) ?\)|(?P<dice>{DICE})|(?P<flat>[0-9]{{1,3}}))"
    rf"(?: (?P<type>{_TYPES})\b(?: damage)?| (?P<other>[a-z]+ )?damage)",
    re.IGNORECASE,
)
_TO_HIT = re.compile(
    r"([-+−–] ?[0-9]{1,2}) to hit(?! with spell)|Attack(?: Roll)?: ?([-+−–] ?[0-9]{1,2})\b"
    r"|\A([-+−–][0-9]{1,2})\b(?=.{0,300}\n?Damage)",
    re.IGNORECASE,
)
_HIT = re.compile(r"\bHit ?:|\bDamage\b(?= [0-9])")
_SAVES = "Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma|Fortitude|Reflex|Will"
_SAVE = re.compile(
    rf"DC ([0-9]{{1,2}}) (?:basic )?({_SAVES})(?: check)? sav|({_SAVES}) Saving Throw: DC ([0-9]{{1,2}})",
    re.IGNORECASE,
)
_HALF = re.compile(r"half (?:as much |the (?:\w+ )?)?damage|\bbasic \w+ save", re.IGNORECASE)
_ADDED = re.compile(r",? (?:plus |and |\+ )?")
_ADDED_TO_EITHER = re.compile(r"[^.]{0,60}(?:hands|attack|ranged?),? plus ")
_ONLY_SOMETIMES = re.compile(r" (?:if|when|while|against|at the (?:start|end)|for e|every|per)\b")
_USES = re.compile(r" ?\(((?:[0-9]{1,2} ?/ ?[a-z]|recharge|costs? [0-9])[^()]{0,80})\)", re.IGNORECASE)
NEAR = 260  # characters between a saving throw and the damage that it is against


def split_uses(name: str) -> tuple[str, str]:
    """Part "Fire Breath (Recharge 5-6)" into its name and its uses, in the sheet's words."""
    if not (found := _USES.search(name)):
        return name, ""
    uses = found[1].lower()
    if rest := re.fullmatch(r"recharges? after an? (short|long)(?: or (?:a )?long)? rest", uses):
        uses = f"1/{rest[1]} rest"
    uses = re.sub(r"(costs? [0-9]+) actions?$", r"\1", re.sub(r"(?<=[0-9]) ?[-−—] ?(?=[0-9])", "–", uses))
    return (name[: found.start()] + name[found.end() :]).strip(), uses[0].upper() + uses[1:]


def _damage_parts(text: str, first: re.Match[str]) -> list[re.Match[str]]:
    """Return the first damage, and each that is always added to it."""
    parts, end = [first], first.end()
    if text.startswith((", or ", " or "), end) and (other := _DAMAGE.match(text, text.index("or ", end) + 3)):
        end = other.end()  # One hand or two: what follows may be added to either.
        link = _ADDED_TO_EITHER.match(text, end)
    else:
        link = _ADDED.match(text, end)
    while link and (more := _DAMAGE.match(text, link.end())) and not _ONLY_SOMETIMES.match(text, more.end()):
        parts.append(more)
        link = _ADDED.match(text, more.end())
    return parts


def _damage(text: str, first: re.Match[str] | None) -> Fields:
    if not first:
        return {}
    parts = _damage_parts(text, first)
    dice = PLUS.join(spaced_dice(part["averaged"] or part["dice"] or part["flat"]) for part in parts)
    types = [(part["type"] or part["other"] or "").strip().lower() for part in parts]
    return {"damage": dice} | ({"damage_type": ", ".join(types)} if all(types) else {})


def _save_after_hit(text: str, start: int) -> Fields:
    """Return the save that follows a hit. Its own damage goes in its cell, as the row's is the blow's."""
    save = _SAVE.search(text, start, start + NEAR)
    cells = _saving_throw(text[save.start() :]) if save else {}
    if "damage" not in cells:
        return cells
    parts = zip_longest(cells["damage"].split(PLUS), cells.get("damage_type", "").split(", "), fillvalue="")
    damage = [f"{dice} {kind}".strip() for dice, kind in parts if "d" in dice]
    name, *half = cells["save"].split(", ")
    return {"save": ", ".join((name, *damage, *half))}


def read_rolls(text: str) -> Fields:
    """Return the cells of an attack or of a saving throw."""
    if bonus := _TO_HIT.search(text):
        hit = _HIT.search(text, bonus.end())
        start = hit.end() if hit else bonus.end()
        first = _DAMAGE.search(text, start)
        is_the_blow = first and not _SAVE.search(text, start, first.start()) and first.start() - start < 60
        to_hit = signed_number(bonus[1] or bonus[2] or bonus[3])
        return (
            {"to_hit": to_hit} | _damage(text, first if is_the_blow else None) | _save_after_hit(text, start)
        )
    return _saving_throw(text)


def _saving_throw(text: str) -> Fields:
    if not (save := _SAVE.search(text)):
        return {}
    first = _DAMAGE.search(text, save.end())
    if not first and text[: save.start()].endswith("("):  # as in "3d6 acid damage (DC 20 Reflex save)"
        first = _DAMAGE.search(text, max(save.start() - NEAR, 0))
    if first and (first.start() - save.end() > NEAR or _ONLY_SOMETIMES.match(text, first.end())):
        first = None
    words = f"DC {save[1] or save[4]} {(save[2] or save[3]).capitalize()}"
    return _damage(text, first) | {"save": f"{words}, half" if first and _HALF.search(text) else words}
