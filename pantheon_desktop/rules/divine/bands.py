"""What a standing means."""

from typing import TYPE_CHECKING

from pantheon_desktop.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from pantheon_desktop.rules.checks import Tone

SCORNED, UNFAVOURED_TOP, FAVOURED, HIGHEST = 2, 12, 13, 16


def favour_die(value: int | None) -> int:
    """Return the number of sides of the favour die, or 0 for someone who is not favoured."""
    return 4 + 2 * (min(value, HIGHEST) - FAVOURED) if value and value >= FAVOURED else 0


def high_esteem(rules: Rulebook) -> int:
    """Return the lowest standing that is high esteem."""
    return min(rules.number("divine.high_esteem"), UNFAVOURED_TOP)


def low_esteem(rules: Rulebook) -> int:
    """Return the highest standing that is low esteem."""
    return min(rules.number("divine.indifferent"), high_esteem(rules)) - 1


def band(value: int | None, rules: Rulebook) -> str:
    """Return the name of a standing's band."""
    if value is None:
        return "unnoticed"
    if value >= FAVOURED:
        return f"favoured d{favour_die(value)}"
    if value >= high_esteem(rules):
        return "high esteem"
    if value > low_esteem(rules):
        return "indifferent"
    return "low esteem" if value > SCORNED else "scorned"


def band_tone(value: int | None, rules: Rulebook) -> "Tone":
    tones: dict[str, Tone] = {"favoured": "gm", "high": "good", "low": "mixed", "scorned": "hurt"}
    return tones.get(band(value, rules).split()[0], "plain")


def who_meets(condition: str, standings: dict[str, int | None], rules: Rulebook) -> list[str]:
    """List who meets a condition, in order. The unnoticed meet no threshold, and rank with the indifferent."""
    lowest, highest = {
        "The favoured": (FAVOURED, HIGHEST),
        "High esteem or better": (high_esteem(rules), HIGHEST),
        "Low esteem or worse": (SCORNED, low_esteem(rules)),
        "The scorned": (SCORNED, SCORNED),
    }.get(condition, (0, HIGHEST))
    middling = (low_esteem(rules) + high_esteem(rules)) / 2
    met = [who for who, value in standings.items() if lowest <= (value or 0) <= highest]
    best_first = condition in ("The favoured", "High esteem or better", "Most loved first")
    return sorted(met, key=lambda who: standings[who] or middling, reverse=best_first)
