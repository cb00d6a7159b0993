"""Attacks as a bestiary writes them, such as "Bite +2 (1d4+1)", as the rows of a table of rolls."""

import re

from pantheon_desktop.dice.in_text import find_dice
from pantheon_desktop.model.records import Fields

_BETWEEN_ATTACKS = re.compile(r"[;\n]|(?:,| or | and )(?![^()]{0,200}\))")
_NAME_AND_BONUS = re.compile(r"(.*?) ?(?:([-+−][0-9]{1,2})(?: to hit)?)?")
_LONGEST = 200  # characters in one attack


def _split(text: str) -> list[str]:
    """Split the text into attacks, keeping "Bite +2, 1d4+1" as one."""
    attacks: list[str] = []
    for piece in filter(None, (" ".join(piece.split()) for piece in _BETWEEN_ATTACKS.split(text))):
        starts_with_dice = next(find_dice(piece), (1, 1))[0] == 0
        if attacks and starts_with_dice and not any(find_dice(attacks[-1][-_LONGEST:])):
            attacks[-1] += f" {piece}"
        else:
            attacks.append(piece)
    return attacks


def _rows(attack: str) -> list[Fields]:
    found = list(find_dice(attack))
    if len(found) != 1 or len(attack) > _LONGEST:
        return [{"name": attack}]
    start, end = found[0]
    dice, remark = attack[start:end], attack[end:].strip(" ().,")
    named = _NAME_AND_BONUS.fullmatch(attack[:start].rstrip(" (:"))
    name, bonus = (named[1].rstrip(":"), named[2]) if named else ("", None)
    remark = f" ({remark})" if remark else ""
    if not bonus:
        return [{"name": (name or "Damage") + remark, "dice": dice}]
    name = name or "Attack"
    return [
        {"name": f"{name} to hit", "dice": f"1d20{bonus}"},
        {"name": f"{name} damage{remark}", "dice": dice},
    ]


def read_attacks(text: str) -> list[Fields]:
    """Give a roll to hit for each bonus, and one for damage. What cannot be read is a row of its own words."""
    return [row for attack in _split(text) for row in _rows(attack)]
