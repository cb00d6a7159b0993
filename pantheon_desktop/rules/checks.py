"""A roll that is ready to be made: its modifiers, its odds and its outcome."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice

Tone = Literal["plain", "good", "mixed", "hurt", "gm"]
Terms = list[tuple[str, int]]


class Bar(Struct, frozen=True):
    label: str
    chance: Fraction
    tone: Tone = "good"


class Outcome(Struct, frozen=True):
    result: int
    words: str
    tone: Tone
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()  # positions in `faces` that did not count
    damage: int = 0


class Options(Struct, frozen=True):
    """What the GM adds to a roll."""

    modifier: int = 0
    grade: str = "Unlikely"
    trait: bool = False
    advantage: bool = False


class Check(ABC):
    title: str
    dice_label: str
    prompt: str  # what the GM is asked to type
    terms: Terms
    graded = False

    @abstractmethod
    def odds(self) -> list[Bar]: ...

    @abstractmethod
    def roll(self, dice: Dice) -> Outcome: ...

    @abstractmethod
    def announced(self, result: int) -> Outcome:
        """The outcome when the player has done the sum."""

    def explanation(self) -> str:
        parts = (f"{'−' if value < 0 else '+'} {abs(value)} {label}" for label, value in self.terms)
        return " ".join(parts).removeprefix("+ ")


class NotationCheck(Check):
    QUICK_WORK = 60_000  # odds that would stall the window are left to the command line

    def __init__(self, title: str, expression: str, modifier: int = 0, advantage: bool = False) -> None:
        self.title = title
        self.dice_label = f"{expression}{modifier:+}" if modifier else expression
        self.prompt = "Total"
        self.terms = []
        self._node = notation.parse(self.dice_label)
        self._tries = 1 + advantage

    def explanation(self) -> str:
        return self.dice_label + ", the better of two" * (self._tries > 1)

    def odds(self) -> list[Bar]:
        from pantheon_desktop.dice.odds import notation_odds

        bars, below = [], Fraction()
        for total, chance in notation_odds(self._node, self.QUICK_WORK).items():
            bars.append(Bar(str(total), (below + chance) ** self._tries - below**self._tries))
            below += chance
        return bars

    def roll(self, dice: Dice) -> Outcome:
        rolled = max((notation.roll(self._node, dice) for _ in range(self._tries)), key=lambda r: r.total)
        return Outcome(rolled.total, "", "plain", tuple(rolled.faces), tuple(rolled.dropped), rolled.total)

    def announced(self, result: int) -> Outcome:
        return Outcome(result, "", "plain", damage=result)
