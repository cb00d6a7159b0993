"""Harm or healing on its way to someone, and the save that may lessen it."""

import re

from msgspec import Struct

from pantheon_desktop.model.text import fold

HEALING, TEMPORARY = "healing", "temporary hit points"  # types of "damage" that do good
AREA_CATCHES = 3  # in a forecast
_SAVE_FILLER = re.compile(
    r"\b(?:dc|saves?|saving|throws?|vs|versus|against|for|half|halves|damage|on|a|an|or|success|negates|none)\b"
)
_SAVE_DAMAGE = re.compile(r"\b([0-9]{1,3}d[0-9]{1,3}(?: ?[-+−] ?[0-9]{1,3}\b)?)(?: (?!half|damage)([a-z]+))?")


class Save(Struct, frozen=True):
    """A roll that each target makes."""

    name: str  # as the target's sheet has it, or its first letters
    difficulty: int
    halves: bool = False  # otherwise a success escapes it all
    damage: tuple[tuple[str, str], ...] = ()  # the dice and types of its own, if it follows a hit

    def __str__(self) -> str:
        return f"{self.name} save against {self.difficulty}" + (", for half" if self.halves else "")


class Blow(Struct, frozen=True):
    """What one roll does to each of its targets."""

    parts: tuple[tuple[int, str], ...] = ()  # each amount, with its type
    save: Save | None = None
    condition: str = ""  # for those who do not save
    turns: int | None = None

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.parts)


def read_save(cell: object, usual_difficulty: int) -> Save | None:
    """Read a cell such as "DC 15 Dexterity, half", "DC 11 Constitution, 2d8 poison" or "Breath"."""
    text = fold(str(cell or ""))
    damage, text = tuple(_SAVE_DAMAGE.findall(text)), _SAVE_DAMAGE.sub(" ", text)
    number = re.search("[0-9]{1,3}", text)
    if not (words := re.findall(r"[^\W\d_]+", _SAVE_FILLER.sub(" ", re.sub("[0-9]+", " ", text)))):
        return None
    halves = "half" in text or "halve" in text
    return Save(words[0].capitalize(), int(number[0]) if number else usual_difficulty, halves, damage)


def does_good(kind: str) -> bool:
    return fold(kind).startswith((HEALING[:4], TEMPORARY[:4]))
