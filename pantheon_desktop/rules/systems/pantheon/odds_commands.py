"""Pantheon's odds on the command line."""

from fractions import Fraction

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.values import parse_number
from pantheon_desktop.rules.odds_commands import OddsCommand, OddsParameter
from pantheon_desktop.rules.systems.pantheon.checks import GRADES, TestCheck
from pantheon_desktop.rules.systems.pantheon.teamwork import team_odds

MAX_HELPERS = 200
_SCORE = (
    OddsParameter("--attribute", minimum=0, required=True, help="With any skill added."),
    OddsParameter("--modifier", default=0),
)


def _test_odds(attribute: int, modifier: int, grade: str, luck: int | None) -> dict[str, Fraction]:
    if grade == "Improbable" and luck is None:
        raise UserError("An Improbable test ends in a Luck test, so it needs --luck.")
    return TestCheck("", [("", attribute + modifier)], grade, luck or 0).chances()


def _team_odds(attribute: int, modifier: int, helpers: str) -> dict[str, Fraction]:
    scores = [parse_number(score, "Each helper") for score in helpers.replace(",", " ").split()]
    if len(scores) > MAX_HELPERS:
        raise UserError(f"A team has at most {MAX_HELPERS} helpers.")
    return team_odds(attribute, modifier, scores)


ODDS_COMMANDS = [
    OddsCommand(
        "test",
        "Of a Pantheon test.",
        (
            *_SCORE,
            OddsParameter("--grade", choices=GRADES, default=GRADES[0]),
            OddsParameter("--luck", minimum=0),
        ),
        _test_odds,
    ),
    OddsCommand(
        "team",
        "Of Pantheon teamwork succeeding on its first turn.",
        (*_SCORE, OddsParameter("--helpers", str, default="", help="Each helper's attribute + skill: 3,3,4")),
        _team_odds,
    ),
]
