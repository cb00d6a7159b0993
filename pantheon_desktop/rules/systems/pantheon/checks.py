"""Pantheon's test: score + d6 against 7, with three grades for a score below 1."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar

from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.dice.sources import Dice, TypedDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.checks import Check, MissingNumber, OddsBar, Outcome, Terms

T = TypeVar("T")

TARGET = 7
GRADES = ("Unlikely", "Improbable", "Impossible")


def who_may_try(totals: Mapping[T, int]) -> list[T]:
    best = max(totals.values(), default=0)
    return [who for who, total in totals.items() if total == best]


class TestCheck(Check):
    """A Pantheon test or attack, ready to roll."""

    __test__ = False

    def __init__(
        self,
        title: str,
        terms: Terms,
        grade: str = "Unlikely",
        luck: int | None = 0,
        advantage: bool = False,
        damage: Callable[[int], int] | None = None,
        known: int | None = None,
        defence: int = 0,
    ) -> None:
        """Make a test.

        `known` is the part of the score that the player adds to the die. `defence` is among the terms.
        """
        self.title, self.terms, self.luck, self.advantage, self.damage = title, terms, luck, advantage, damage
        self.score = score = sum([value for _, value in terms])
        self.graded = score < 1 and damage is None
        self.grade = (grade or GRADES[0]) if score < 1 else ""
        self.known = max(score if known is None else known, 0)
        self.defence = defence
        rest = score - self.known
        self.dice_label = self.grade or f"{self.known} + d6"
        if rest and not self.grade:
            self.dice_label += f" {'−' if rest < 0 else '+'} {abs(rest)}"
        self.prompt = f"Total of {self.known} + d6" if self.known else "The die"
        if self.grade == "Improbable" and luck is None:
            raise MissingNumber("An Improbable test needs Luck, and the sheet has none.")

    def roll(self, dice: Dice) -> Outcome:
        if self.grade == "Impossible":
            return Outcome(0, "Impossible", "hurt")
        faces: tuple[int, ...] = (dice.roll(6), dice.roll(6)) if self.advantage else (dice.roll(6),)
        face = max(faces)
        dropped = (faces.index(min(faces)),) if self.advantage else ()
        total = self.score + face
        success = face == 6 if self.grade else total >= TARGET
        if success and self.grade == "Improbable":
            if self.luck:
                faces += (dice.roll(6),)
            success = bool(self.luck and self.luck + faces[-1] >= TARGET)
        # Players see the result, so it must not let them work out a Defence.
        result = face if self.graded and not self.defence else total + self.defence
        if not success:
            return Outcome(result, "Miss" if self.damage else "Failure", "hurt", faces, dropped)
        if self.damage:
            return Outcome(result, "Hit", "good", faces, dropped, self.damage(total))
        return Outcome(result, "Success", "good", faces, dropped)

    def announced(self, result: int) -> Outcome:
        face = result - self.known
        if not 1 <= face <= 6:
            low = self.known + 1
            hint = " For the die alone, press Dice." if self.known and 1 <= result <= 6 else ""
            raise UserError(f"{self.prompt} is from {low} to {low + 5}, not {result}.{hint}")
        if face == 6 and self.grade == "Improbable" and self.luck:
            raise UserError("A 6 calls for a Luck test. Type both dice, as in: 6 4")
        outcome = self.roll(TypedDice([face, face] if self.advantage else [face]))
        return Outcome(outcome.result, outcome.words, outcome.tone, damage=outcome.damage)

    def told_result(self, outcome: Outcome) -> str:
        """Give the total that met the target too, or a 7 that misses would look like a mistake."""
        if not self.defence or self.grade:
            return str(outcome.result)
        return f"{outcome.result}, or {outcome.result - self.defence} after Defence"

    def chances(self) -> dict[str, Fraction]:
        odds = procedure_odds(lambda dice: "success" if self.roll(dice).tone == "good" else "failure")
        return dict(sorted(odds.items()))

    def odds(self) -> list[OddsBar]:
        if self.damage is None:
            chances = self.chances()
            failure, success = (chances.get(name, Fraction()) for name in ("failure", "success"))
            return [OddsBar("Failure", failure, "hurt"), OddsBar("Success", success)]
        by_damage = procedure_odds(lambda dice: self.roll(dice).damage)
        miss = OddsBar("Miss", by_damage.pop(0, Fraction()), "hurt")
        return [miss, *(OddsBar(f"{damage} damage", by_damage[damage]) for damage in sorted(by_damage))]
