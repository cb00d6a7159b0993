"""How hard a fight is, and finding the version of it that is as hard as the GM wants."""

from collections.abc import Sequence
from functools import cache

from pantheon_desktop.model.records import Fields
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.rules.forecast import Forecast, forecast

EASY, FAIR, DEADLY = "Easy", "Fair", "Deadly"
# By a hero's average risk of falling.
AIMS = {EASY: 0.02, FAIR: 0.16, DEADLY: 0.45}
FAIR_FROM, DEADLY_FROM = 0.06, 0.30
_TRIAL_RUNS = 300


def risk(result: Forecast) -> float:
    """Return the average hero's chance of falling."""
    return sum(count for _, count in result.falls) / (result.runs * len(result.falls))


def difficulty(result: Forecast) -> str:
    shown = round(risk(result), 2)  # The word must agree with the percentage beside it.
    if shown < FAIR_FROM:
        return EASY
    return FAIR if shown < DEADLY_FROM else DEADLY


def summary(result: Forecast) -> str:
    wins = result.endings["Victory"] / result.runs
    odds = f"the party wins {wins:.0%} of the time, and a hero’s risk of falling is {risk(result):.0%}"
    return f"{difficulty(result)}: {odds}."


def nearest(versions: Sequence[list[Combatant]], wanted: str, system_id: str, house_rules: Fields) -> int:
    """Return the place of the version that comes nearest to a difficulty. They run from weakest to strongest."""

    @cache
    def played(at: int) -> Forecast:
        return forecast(versions[at], system_id, house_rules, seed=0, runs=_TRIAL_RUNS)

    low, high = 0, len(versions) - 1
    while high - low > 1:
        middle = (low + high) // 2
        if risk(played(middle)) < AIMS[wanted]:
            low = middle
        else:
            high = middle
    return min(
        (low, high), key=lambda at: (difficulty(played(at)) != wanted, abs(risk(played(at)) - AIMS[wanted]))
    )
