"""A roll that is ready to be made: its modifiers, its odds and its outcome."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice, TypedDice
from pantheon_desktop.model.errors import UserError

Tone = Literal["plain", "good", "mixed", "hurt", "gm"]
Terms = list[tuple[str, int]]


class MissingNumber(UserError):
    """A rule needs a number that the sheet leaves empty. Nothing is made up in its place."""


class OddsBar(Struct, frozen=True):
    """One bar in a chart of odds."""

    label: str
    chance: Fraction
    tone: Tone = "good"


class Outcome(Struct, frozen=True):
    """The result of a roll, and what it means."""

    result: int
    words: str
    tone: Tone
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()  # positions in `faces` that did not count
    damage: int = 0  # of an attack that settles its own damage
    critical: bool = False
    parts: tuple[tuple[int, str], ...] = ()  # the result, by type of damage


class Options(Struct, frozen=True):
    """What the GM adds to a roll."""

    modifier: int = 0
    grade: str = ""  # one of the system's grades; its first unless given
    bonus: bool = False  # what the system's `bonus` says
    advantage: bool = False


class Check(ABC):
    """A roll that is ready to be made."""

    title: str
    dice_label: str
    prompt: str  # what the GM is asked to type
    terms: Terms
    graded = False
    grades: tuple[str, ...] = ()  # in place of the system's
    about = ""  # what the skill is for, or the spell does

    @abstractmethod
    def odds(self) -> list[OddsBar]: ...

    @abstractmethod
    def roll(self, dice: Dice) -> Outcome: ...

    @abstractmethod
    def announced(self, result: int) -> Outcome:
        """Return the outcome of what the player calls out, which holds only what the player can know."""

    def could_be_called(self, result: int) -> bool:
        """Tell whether a number may be a called result, and so is not to be read as dice that run together."""
        try:
            self.announced(result)
        except UserError:
            return False
        return True

    def doubt(self, result: int) -> str:
        """Say why the dice cannot have made a called result, if that is so and `announced` still takes it."""
        return ""

    def told_result(self, outcome: Outcome) -> str:
        """Return the result as the GM's log tells it."""
        return str(outcome.result)

    def explanation(self) -> str:
        parts = (f"{'−' if value < 0 else '+'} {abs(value)} {label}" for label, value in self.terms)
        return " ".join(parts).removeprefix("+ ")


class UnreadyCheck(Check):
    """Stands in for a roll that lacks a number, so that the GM can still aim it elsewhere."""

    def __init__(self, title: str, problem: str) -> None:
        self.title, self.problem = title, problem
        self.dice_label, self.prompt, self.terms = "", "Total", []

    def explanation(self) -> str:
        return self.problem

    def odds(self) -> list[OddsBar]:
        return []

    def roll(self, dice: Dice) -> Outcome:
        raise MissingNumber(self.problem)

    def announced(self, result: int) -> Outcome:
        raise MissingNumber(self.problem)


class NotationCheck(Check):
    """A roll in dice notation. With advantage, the better of two counts."""

    QUICK_WORK = 60_000  # odds that would stall the window are left to the command line

    def __init__(self, title: str, expression: str, modifier: int = 0, advantage: bool = False) -> None:
        self.title = title
        self.dice_label = f"{expression}{modifier:+}" if modifier else expression
        self.prompt = f"Total before the {modifier:+}" if modifier else "Total"
        self.terms = []
        self._expression, self._modifier = expression, modifier
        self._node = notation.parse(self.dice_label)
        self._tries = 2 if advantage else 1

    def explanation(self) -> str:
        return f"{self.dice_label}, the better of two" if self._tries > 1 else self.dice_label

    def odds(self) -> list[OddsBar]:
        from pantheon_desktop.dice.odds import notation_odds

        bars, below = [], Fraction()
        for total, chance in notation_odds(self._node, self.QUICK_WORK).items():
            bars.append(OddsBar(str(total), (below + chance) ** self._tries - below**self._tries))
            below += chance
        return bars

    def roll(self, dice: Dice) -> Outcome:
        rolled = max((notation.roll(self._node, dice) for _ in range(self._tries)), key=lambda r: r.total)
        return Outcome(rolled.total, "", "plain", tuple(rolled.faces), tuple(rolled.dropped))

    def announced(self, result: int) -> Outcome:
        return Outcome(result + self._modifier, "", "plain")

    def could_be_called(self, result: int) -> bool:
        """Allow for a critical hit, which may double the dice."""
        try:
            return result <= 2 * int(self.odds()[-1].label)
        except UserError:
            return True  # So many dice can make almost anything.

    def doubt(self, result: int) -> str:
        from pantheon_desktop.dice.odds import notation_odds

        try:
            totals = notation_odds(notation.parse(self._expression), self.QUICK_WORK)
        except UserError:
            return ""  # So many dice can make almost anything.
        return "" if result in totals else f"{self._expression} cannot make {result}."


def read_as_faces(check: Check, digits: str) -> Outcome | None:
    """Read a number that cannot be a called result as dice that run together, or return None."""
    if len(digits) < 2 or not digits.isdecimal() or "0" in digits or check.could_be_called(int(digits)):
        return None
    try:
        outcome = check.roll(dice := TypedDice.parse(" ".join(digits)))
        dice.finish()
    except UserError:
        if len(digits) > 2 and not isinstance(check, NotationCheck):
            raise
        return None
    return outcome
