"""Teamwork: a lead and helpers working toward 7, over one turn or several."""

from fractions import Fraction

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.pantheon.checks import TARGET
from pantheon_desktop.rules.systems.pantheon.vocabulary import ATTRIBUTES


def _passes(score: int, dice: Dice) -> tuple[bool, int]:
    face = dice.roll(6)
    return score + face >= TARGET, face


def _chance(score: int) -> Fraction:
    return Fraction(min(max(score + 7 - TARGET, 0), 6), 6)


def team_odds(lead: int, modifier: int, helpers: list[int]) -> dict[str, Fraction]:
    """Return the odds of finishing on the first turn."""
    helping = [Fraction(1)]  # the chance of each number of successful helpers
    for chance in map(_chance, helpers):
        helping = [
            fail * (1 - chance) + win * chance
            for fail, win in zip([*helping, Fraction()], [Fraction(), *helping], strict=True)
        ]
    success = sum((p * _chance(lead + modifier + count) for count, p in enumerate(helping)), Fraction())
    return {name: chance for name, chance in (("failure", 1 - success), ("success", success)) if chance}


class Effort(Struct):
    """A team's task under way."""

    lead: str
    score: int
    penalty: int
    rolled: int = 0
    turn: int = 0
    helpers: dict[str, bool] = {}
    broken: bool = False

    @property
    def total(self) -> int:
        return self.score - self.penalty + self.rolled + sum(self.helpers.values())

    @property
    def done(self) -> bool:
        return not self.broken and self.total >= TARGET

    @property
    def over(self) -> bool:
        return self.broken or self.done

    def begin(self, helpers: dict[str, int], dice: Dice) -> str:
        self.turn, self.rolled = 1, dice.roll(6)
        return self._report([f"{self.lead} led with a {self.rolled}", *self._join(helpers, dice)])

    def carry_on(self, newcomers: dict[str, int], dice: Dice) -> str:
        """Play a later turn: the lead keeps the effort up, and only then can newcomers add to it."""
        self.turn += 1
        kept, face = _passes(self.score + sum(self.helpers.values()), dice)
        self.broken = not kept
        events = [f"{self.lead} {'kept it up' if kept else 'gave way'} with a {face}"]
        if kept:
            events += self._join(newcomers, dice)
        return self._report(events)

    def leave(self, helper: str, dice: Dice) -> str:
        del self.helpers[helper]
        kept, face = _passes(self.score, dice)
        self.broken = not kept
        return self._report(
            [f"{helper} stepped away", f"{self.lead} {'held' if kept else 'gave way'} with a {face}"]
        )

    def _join(self, helpers: dict[str, int], dice: Dice) -> list[str]:
        events = []
        for name, score in helpers.items():
            self.helpers[name], face = _passes(score, dice)
            events.append(f"{name} {'helped' if self.helpers[name] else 'added nothing'} with a {face}")
        return events

    def _report(self, events: list[str]) -> str:
        verdict = (
            "The effort failed"
            if self.broken
            else f"Total {self.total}: {'done' if self.done else 'not yet'}"
        )
        return f"{'; '.join(events)}. {verdict}."


class PantheonTeamwork:
    """These rules, as the teamwork dialog asks for them."""

    target = TARGET
    die = "d6"

    def tests(self, rules: Rulebook) -> list[tuple[str, str]]:
        skills = [(row["name"], f"skills:{row['name']}") for row in rules.rows("pantheon.skills")]
        return [*((label, key) for key, label in ATTRIBUTES.items()), *skills]

    def first_turn_chance(self, score: int, penalty: int, helpers: list[int]) -> Fraction:
        return team_odds(score, -penalty, helpers).get("success", Fraction())

    def effort(self, lead: str, score: int, penalty: int) -> Effort:
        return Effort(lead, score, penalty)
