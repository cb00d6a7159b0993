"""What the teamwork dialog asks of a game in which several people work at one task."""

from fractions import Fraction
from typing import Protocol

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.rules.rulebook import Rulebook


class JointEffort(Protocol):
    """A task under way. Helpers are scores by name, and each step returns what happened, in words."""

    turn: int
    helpers: dict[str, bool]

    @property
    def total(self) -> int: ...

    @property
    def over(self) -> bool: ...

    def begin(self, helpers: dict[str, int], dice: Dice) -> str: ...

    def carry_on(self, newcomers: dict[str, int], dice: Dice) -> str: ...

    def leave(self, helper: str, dice: Dice) -> str: ...


class Teamwork(Protocol):
    """A game's rules for a lead and helpers."""

    target: int  # the total to reach
    die: str  # what the lead rolls

    def tests(self, rules: Rulebook) -> list[tuple[str, str]]:
        """Return the label and the action of each test that a team can make."""

    def first_turn_chance(self, score: int, penalty: int, helpers: list[int]) -> Fraction: ...

    def effort(self, lead: str, score: int, penalty: int) -> JointEffort: ...
