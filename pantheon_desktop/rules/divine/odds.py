"""The odds of each divine procedure."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from pantheon_desktop.dice.odds import procedure_odds
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.rules.checks import OddsBar
from pantheon_desktop.rules.divine import procedures
from pantheon_desktop.rules.divine.bands import SCORNED, band_tone, high_esteem
from pantheon_desktop.rules.divine.procedures import Mortal, Verdict
from pantheon_desktop.rules.rulebook import Rulebook


def standing_odds(procedure: Callable[[Dice], Verdict]) -> dict[int, Fraction]:
    return dict(sorted(procedure_odds(lambda dice: procedure(dice).value or SCORNED).items()))


def standing_bars(procedure: Callable[[Dice], Verdict], rules: Rulebook) -> list[OddsBar]:
    return [
        OddsBar(str(value), chance, band_tone(value, rules))
        for value, chance in standing_odds(procedure).items()
    ]


def aid_chance(mortals: list[Mortal], rules: Rulebook) -> Fraction:
    """Return the chance that a plea is answered.

    It tallies the lead in good standing a member at a time, since the unnoticed multiply the dice.
    """
    leads = {0: Fraction(1)}
    for at, mortal in enumerate(mortals):
        following: dict[int, Fraction] = defaultdict(Fraction)
        for value, chance in standing_odds(partial(procedures.notice, mortal)).items():
            if at or value > SCORNED:
                vote = procedures.weight(value) * (1 if value >= high_esteem(rules) else -1)
                for lead, so_far in leads.items():
                    following[lead + vote] += so_far * chance
        leads = following
    return sum((chance for lead, chance in leads.items() if lead > 0), Fraction())
