"""Worship, acts, pleas and wrath: a standing and dice in, a new standing and its story out."""

from typing import Literal

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.records import Fields, int_field
from pantheon_desktop.rules.divine.bands import (
    FAVOURED,
    HIGHEST,
    SCORNED,
    UNFAVOURED_TOP,
    favour_die,
    high_esteem,
    low_esteem,
)
from pantheon_desktop.rules.rulebook import Rulebook

Cleric = Literal["no", "other", "patron"]
SEVERITIES = ("None", "Light", "Serious", "Mortal")
_CHARISMA_BY_RATING = (3, 7, 10, 13, 16, 18)


def charisma_of(fields: Fields, stand_in: str) -> int:
    """Return the sheet's Charisma, or else one that follows from the rating in the field `stand_in`."""
    rating = min(max(int_field(fields, stand_in, 3), 1), 6)
    return int_field(fields, "charisma", _CHARISMA_BY_RATING[rating - 1])


def adjustment_for(charisma: int, rules: Rulebook) -> int:
    table = sorted(rules.rows("divine.charisma"), key=lambda row: int_field(row, "from"))
    reached = [row for row in table if charisma >= int_field(row, "from")] or table[:1]
    return int_field(reached[-1], "adjustment")


class Mortal(Struct, frozen=True):
    """One character, as far as one god is concerned."""

    value: int | None = None
    adjustment: int = 0
    cleric: Cleric = "no"
    rival_favour: bool = False
    oathbroken: bool = False
    pleaded_today: bool = False


class Verdict(Struct):
    """A new standing, with the dice and the notes that explain it."""

    value: int | None
    faces: list[int] = []
    notes: list[str] = []
    wrath: bool = False
    aid: bool = False


class _Judgement:
    def __init__(self, mortal: Mortal, dice: Dice) -> None:
        self.mortal, self.dice = mortal, dice
        self.verdict = Verdict(mortal.value)

    def roll_unadjusted(
        self, count: int = 2, sides: int = 6, advantage: bool = False, disadvantage: bool = False
    ) -> int:
        thrown = count if advantage == disadvantage else count + 1
        faces = [self.dice.roll(sides) for _ in range(thrown)]
        self.verdict.faces += faces
        return sum(sorted(faces, reverse=advantage)[:count])

    def adjusted(self, natural: int) -> int:
        return min(max(natural + self.mortal.adjustment, SCORNED), UNFAVOURED_TOP)

    def roll_favour(self, disadvantage: bool) -> None:
        verdict = self.verdict
        assert verdict.value
        sides = favour_die(verdict.value)
        if self.roll_unadjusted(1, sides, disadvantage=disadvantage) > 1:
            verdict.notes.append(f"the favour d{sides} holds")
        elif verdict.value > FAVOURED:
            verdict.value -= 1
            verdict.notes.append(f"the favour die shrinks to d{sides - 2}")
        else:
            verdict.value = self.adjusted(self.roll_unadjusted())
            verdict.notes.append("favour is over")


def worship(mortal: Mortal, modifier: int, cap: int, dice: Dice) -> Verdict:
    """Roll for worship, which never lowers a standing."""
    judgement = _Judgement(mortal, dice)
    count = 2 if mortal.cleric == "no" else 3
    raw = judgement.roll_unadjusted(count, 6, mortal.cleric == "patron", mortal.oathbroken) + modifier
    result = min(raw, cap) if raw >= FAVOURED else judgement.adjusted(raw)
    if result >= FAVOURED and mortal.rival_favour:
        result = UNFAVOURED_TOP
        judgement.verdict.notes.append("a rival's favour stops it at 12")
    judgement.verdict.value = max(result, mortal.value or 0)
    return judgement.verdict


def act(mortal: Mortal, pleasing: bool, extreme: bool, rules: Rulebook, dice: Dice) -> Verdict:
    """Roll for an act that pleases or offends a god. `extreme` is a very pious or a very offensive one."""
    judgement = _Judgement(mortal, dice)
    verdict, old = judgement.verdict, mortal.value
    natural = judgement.roll_unadjusted(
        2, 6, extreme and pleasing, mortal.oathbroken or (extreme and not pleasing)
    )
    rolled = judgement.adjusted(natural)
    verdict.wrath = natural == 2 and not pleasing
    if pleasing and natural == 2:
        verdict.notes.append("a natural 2: the god takes it badly")
        new = min(old or HIGHEST, low_esteem(rules))
    elif not pleasing and natural == 12:
        verdict.notes.append("a natural 12: the god admires the nerve")
        new = max(old or SCORNED, high_esteem(rules))
    elif old is None:
        new = rolled
    else:
        new = max(old, rolled) if pleasing else min(old, rolled)
    if old is not None and new < old and favour_die(old):
        judgement.roll_favour(mortal.oathbroken)
    else:
        verdict.value = new
    return verdict


def weight(value: int | None) -> int:
    """Return how much a standing counts in a group's plea."""
    return favour_die(value) or 1


def is_aided(values: list[int], rules: Rulebook) -> bool:
    """Tell whether a plea is answered. The speaker comes first."""
    good = sum(weight(value) for value in values if value >= high_esteem(rules))
    return values[0] > SCORNED and 2 * good > sum(map(weight, values))


def notice(mortal: Mortal, dice: Dice) -> Verdict:
    """Make the plain roll that the unnoticed need before a plea."""
    judgement = _Judgement(mortal, dice)
    if mortal.value is None:
        judgement.verdict.value = judgement.adjusted(judgement.roll_unadjusted())
        judgement.verdict.notes.append(f"first noticed at {judgement.verdict.value}")
    return judgement.verdict


def plead(mortals: list[Mortal], rules: Rulebook, dice: Dice) -> list[Verdict]:
    """Roll a plea by one character, or by a group with its speaker first."""
    verdicts = [notice(mortal, dice) for mortal in mortals]
    values = [verdict.value or SCORNED for verdict in verdicts]
    verdicts[0].wrath = values[0] == SCORNED
    aid = is_aided(values, rules)
    for mortal, verdict, value in zip(mortals, verdicts, values, strict=True):
        judgement = _Judgement(mortal, dice)
        judgement.verdict = verdict
        verdict.aid = aid
        disadvantage = mortal.pleaded_today or mortal.oathbroken
        if favour_die(value):
            judgement.roll_favour(disadvantage)
        elif value > SCORNED:
            verdict.value = min(
                value, judgement.adjusted(judgement.roll_unadjusted(disadvantage=disadvantage))
            )
    return verdicts


def wrath(heinous: int, rules: Rulebook, dice: Dice) -> tuple[list[int], Fields]:
    """Roll on the table of wrath, and return the dice and the row."""
    faces = [dice.roll(6), dice.roll(6)]
    table = sorted(rules.rows("divine.wrath"), key=lambda row: int_field(row, "roll"))
    return faces, next((row for row in table if sum(faces) - heinous <= int_field(row, "roll")), table[-1])
