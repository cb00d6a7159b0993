"""The rolls of a game whose sheets name a defence: a d20 with an edge, an attack, and damage by type."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from pantheon_desktop.dice import notation
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.checks import NotationCheck, OddsBar, Options, Outcome, Tone

USUAL, ADVANTAGE, DISADVANTAGE, NEITHER = EDGES = ("Usual", "Advantage", "Disadvantage", "Neither")
ORDINARY, CRITICAL = "Ordinary", "Critical"
HIT, MISS, CRITICAL_HIT = "Hit", "Miss", "Critical hit"
DOUBLE_DICE, DOUBLE_TOTAL = "Double the dice", "Double the total"
_D20 = re.compile(r"\s*1?[dD]20(?=\s*(?:[-+−]|$))")
_POOL = re.compile(r"([0-9]*)[dD](?=[0-9])")
_TONES: dict[str, Tone] = {MISS: "hurt", HIT: "good", CRITICAL_HIT: "good"}


class D20Check(NotationCheck):
    """A roll whose d20 is thrown twice with advantage or disadvantage. They cancel, however many there are."""

    def __init__(
        self, title: str, expression: str, options: Options, edges: Sequence[tuple[str, str]] = ()
    ) -> None:
        """`edges` has each advantage or disadvantage that applies as usual, with its reason."""
        if options.grade in EDGES[1:]:
            edges = [(options.grade, "")]
        if options.advantage:
            edges = [*edges, (ADVANTAGE, "divine aid")]
        kinds = {edge for edge, _ in edges} & {ADVANTAGE, DISADVANTAGE}
        self._edge = kinds.pop() if len(kinds) == 1 else ""
        self._reasons = ", ".join(why for edge, why in edges if why and edge == self._edge)
        d20 = _D20.match(expression)
        self._die = {ADVANTAGE: "2d20kh1", DISADVANTAGE: "2d20kl1"}.get(self._edge, "1d20") if d20 else ""
        self._rest = expression[d20.end() :] if d20 else expression
        super().__init__(title, self._die + self._rest, options.modifier, options.advantage and not d20)
        self.graded, self.grades = bool(d20), EDGES

    def explanation(self) -> str:
        if not (self._die and self._edge):
            return super().explanation()
        return f"{self.dice_label} with {self._edge.lower()}" + (self._reasons and f" for {self._reasons}")


class AttackCheck(D20Check):
    """A roll to hit. A d20 that shows 20 always hits, critically, and one that shows 1 misses."""

    def aim(self, needed: int, defence: str) -> "AttackCheck":
        """Set the total that hits, and the words for what it is rolled against."""
        self._needed, self._defence = needed, defence
        return self

    def explanation(self) -> str:
        return f"{super().explanation()}, against {self._defence}"

    def _words(self, total: int, natural: int | None) -> str:
        if natural == 20:
            return CRITICAL_HIT
        return HIT if total >= self._needed and natural != 1 else MISS

    def _judged(self, rolled: Outcome, natural: int | None) -> Outcome:
        words = self._words(rolled.result, natural)
        return Outcome(rolled.result, words, _TONES[words], rolled.faces, rolled.dropped, 0, natural == 20)

    def _totals(self, expression: str) -> dict[int, Fraction]:
        from pantheon_desktop.dice.odds import notation_odds

        return notation_odds(notation.parse(expression), self.QUICK_WORK)

    def odds(self) -> list[OddsBar]:
        chances = dict.fromkeys(_TONES, Fraction())
        if self._die:
            rest = self._totals(f"0{self._rest}")
            for natural, chance in self._totals(self._die).items():
                for more, also in rest.items():
                    chances[self._words(natural + more + self._modifier, natural)] += chance * also
        else:
            for bar in super().odds():
                chances[self._words(int(bar.label), None)] += bar.chance
        return [OddsBar(words, chance, _TONES[words]) for words, chance in chances.items() if chance]

    def roll(self, dice: Dice) -> Outcome:
        rolled = super().roll(dice)
        return self._judged(rolled, rolled.faces[0 in rolled.dropped] if self._die else None)

    def announced(self, result: int) -> Outcome:
        """Work out what the die showed, where all that is added to it is a number."""
        bonuses = list(self._totals(f"0{self._rest}")) if self._die else []
        return self._judged(super().announced(result), result - bonuses[0] if len(bonuses) == 1 else None)

    def could_be_called(self, result: int) -> bool:
        return True


class CalledAttack(AttackCheck):
    """A roll to hit whose bonus only the player knows, so that a total says nothing of the die."""

    def announced(self, result: int) -> Outcome:
        return self._judged(D20Check.announced(self, result), None)

    def doubt(self, result: int) -> str:
        return ""


class DamageCheck(NotationCheck):
    """Damage or healing, whose parts each have a type."""

    def __init__(
        self, title: str, parts: Sequence[tuple[str, str]], options: Options, critical: str = ""
    ) -> None:
        """`critical` is how a critical hit adds to it, if this is one."""
        if critical == DOUBLE_DICE:
            parts = [(_POOL.sub(lambda m: f"{2 * int(m[1] or 1)}d", dice), kind) for dice, kind in parts]
        elif critical == DOUBLE_TOTAL:
            parts = [(f"({dice}) × 2", kind) for dice, kind in parts]
        super().__init__(title, " + ".join(dice for dice, _ in parts), options.modifier, options.advantage)
        self._parts = [(notation.parse(dice), kind) for dice, kind in parts]
        self._words = " plus ".join(f"{dice} {kind}".strip() for dice, kind in parts)
        self._words += f" {options.modifier:+}" if options.modifier else ""
        self._words += ", for a critical hit" if critical else ""
        self.told_apart = ""  # why one total will not do

    def explanation(self) -> str:
        return f"{self._words}, the better of two" if self._tries > 1 else self._words

    def roll(self, dice: Dice) -> Outcome:
        return max((self._roll_once(dice) for _ in range(self._tries)), key=lambda outcome: outcome.result)

    def _roll_once(self, dice: Dice) -> Outcome:
        amounts, faces, dropped = Counter({self._parts[0][1]: self._modifier}), list[int](), list[int]()
        for node, kind in self._parts:
            rolled = notation.roll(node, dice)
            amounts[kind] += rolled.total
            dropped += (len(faces) + at for at in rolled.dropped)
            faces += rolled.faces
        parts = tuple((max(amount, 0), kind) for kind, amount in amounts.items())
        return Outcome(sum(a for a, _ in parts), "", "plain", tuple(faces), tuple(dropped), parts=parts)

    def announced(self, result: int) -> Outcome:
        if self.told_apart:
            raise UserError(f"{self.told_apart}, so one total will not do. Type each die, or press Enter.")
        total = max(result + self._modifier, 0)
        kinds = " and ".join(dict.fromkeys(kind for _, kind in self._parts if kind))
        return Outcome(total, "", "plain", parts=((total, kinds),))


class CalledDamage(DamageCheck):
    """The damage of a hit, from dice that only the player knows."""

    def could_be_called(self, result: int) -> bool:
        return True

    def doubt(self, result: int) -> str:
        return ""
