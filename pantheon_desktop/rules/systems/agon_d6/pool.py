"""The AGON D6 roll: the highest die, plus one for each further six."""

from fractions import Fraction
from math import comb

from msgspec.structs import replace

from pantheon_desktop.dice.notation import MAX_DICE
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.checks import Check, OddsBar, Outcome, Terms, Tone

# The outcome, what it means in a fight, and its tone, for results from 1 or less to 9 or more.
LADDER: tuple[tuple[str, str, Tone], ...] = (
    ("Disaster", "dying", "hurt"),
    ("No, and", "serious wound", "hurt"),
    ("No", "nothing", "hurt"),
    ("Yes, if", "light wound", "mixed"),
    ("Yes, but", "−1 die next", "mixed"),
    ("Yes", "wound", "good"),
    ("Yes, and", "wound badly", "good"),
    ("Yes, and, and", "kill", "good"),
    ("You narrate", "victory", "good"),
)


def rung(result: int) -> int:
    """Return a result's place on the LADDER, from 1 to 9."""
    return min(max(result, 1), 9)


def _within_limit(dice: int) -> int:
    if dice > MAX_DICE:
        raise UserError(f"A pool has at most {MAX_DICE:,} dice.")
    return max(dice, 0)


def pool_odds(dice: int) -> dict[int, Fraction]:
    if not _within_limit(dice):
        return {0: Fraction(1)}
    ways = {face: face**dice - (face - 1) ** dice for face in range(1, 6)}
    ways |= {5 + sixes: comb(dice, sixes) * 5 ** (dice - sixes) for sixes in range(1, dice + 1)}
    return {result: Fraction(count, 6**dice) for result, count in ways.items()}


def _outcome(result: int, faces: tuple[int, ...] = ()) -> Outcome:
    words, _, tone = LADDER[rung(result) - 1]
    best = max(faces, default=0)
    counts = [face == 6 or (face == best and at == faces.index(best)) for at, face in enumerate(faces)]
    return Outcome(result, words, tone, faces, tuple(at for at, counted in enumerate(counts) if not counted))


def add_five(outcome: Outcome, ruling: str) -> Outcome:
    if ruling == "plus":
        return replace(_outcome(outcome.result + 5), faces=outcome.faces, dropped=outcome.dropped)
    return _outcome(max(outcome.result, 5), (*outcome.faces, 5) if outcome.faces else ())


class PoolCheck(Check):
    """A pool of d6s, ready to roll."""

    def __init__(self, title: str, terms: Terms, fate_adds: int = 0) -> None:
        self._fate_adds = fate_adds
        self.title = title
        self.terms = terms
        self.dice = _within_limit(sum(value for _, value in terms))
        self.dice_label = f"{self.dice}d6"
        self.prompt = "Result"

    def odds(self) -> list[OddsBar]:
        chances = [Fraction()] * 9
        for result, chance in pool_odds(self.dice).items():
            chances[rung(result) - 1] += chance
        return [OddsBar("9+" if at == 8 else str(at + 1), chances[at], LADDER[at][2]) for at in range(9)]

    def roll(self, dice: Dice) -> Outcome:
        faces = tuple([dice.roll(6) for _ in range(self.dice)])
        return _outcome(max(faces, default=0) + max(faces.count(6) - 1, 0), faces)

    def announced(self, result: int) -> Outcome:
        if not 0 <= result <= self.dice + 5 + self._fate_adds:
            raise UserError(f"{self.dice_label} cannot give {result}. Type the result, or every die.")
        return _outcome(result)
