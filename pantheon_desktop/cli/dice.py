"""`pantheon roll` and `pantheon odds`."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import click

from pantheon_desktop.cli.common import json_option, print_json, seed_option
from pantheon_desktop.dice import notation
from pantheon_desktop.dice.odds import notation_odds
from pantheon_desktop.dice.sources import Dice, RandomDice, TypedDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.values import parse_number
from pantheon_desktop.rules.divine import ceremony as ceremonies
from pantheon_desktop.rules.divine.odds import standing_odds
from pantheon_desktop.rules.divine.procedures import Cleric, Mortal, adjustment_for, worship
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems.agon_d6.pool import pool_odds
from pantheon_desktop.rules.systems.pantheon.checks import GRADES, TestCheck
from pantheon_desktop.rules.systems.pantheon.teamwork import team_odds

MAX_HELPERS = 200
# Lets an expression such as "-1+d6" through, which would otherwise be taken for an option.
_LEADING_MINUS = {"ignore_unknown_options": True}
_attribute_option = click.option(
    "--attribute", type=click.IntRange(0), required=True, help="With any skill added."
)
_modifier_option = click.option("--modifier", type=int, default=0)


@click.command("roll", context_settings=_LEADING_MINUS)
@click.argument("expression")
@click.option("--dice", "faces", help="Real dice, in the order rolled: 6,6,4")
@seed_option
@json_option
def roll_command(expression: str, faces: str | None, seed: int | None, as_json: bool) -> None:
    """Roll dice: 2d6+1, d%, d66, 4d6kh3, 3d6!, (d8+2)*3."""
    dice: Dice = RandomDice(seed) if faces is None else TypedDice.parse(faces)
    rolled = notation.roll(notation.parse(expression), dice)
    dice.finish()
    if as_json:
        dropped = [rolled.faces[at] for at in rolled.dropped]
        print_json(
            {"expression": expression, "total": rolled.total, "dice": rolled.faces, "dropped": dropped}
        )
    else:
        shown = " ".join(
            f"({face})" if at in rolled.dropped else str(face) for at, face in enumerate(rolled.faces)
        )
        click.echo(f"{rolled.total}  [{shown}]" if shown else rolled.total)


def _report(odds: Mapping[Any, Fraction], as_json: bool) -> None:
    if as_json:
        print_json({str(outcome): str(chance) for outcome, chance in odds.items()})
    else:
        click.echo(
            "\n".join(f"{outcome!s:>8}  {float(chance):7.2%}  {chance}" for outcome, chance in odds.items())
        )


@click.group("odds")
def odds_command() -> None:
    """Exact odds, under the default rulings."""


@odds_command.command("dice", context_settings=_LEADING_MINUS)
@click.argument("expression")
@json_option
def dice_odds(expression: str, as_json: bool) -> None:
    """Of any dice expression."""
    _report(notation_odds(notation.parse(expression)), as_json)


@odds_command.command("test")
@_attribute_option
@_modifier_option
@click.option("--grade", type=click.Choice(GRADES, case_sensitive=False), default="Unlikely")
@click.option("--luck", type=click.IntRange(0))
@json_option
def test_odds(attribute: int, modifier: int, grade: str, luck: int | None, as_json: bool) -> None:
    """Of a Pantheon test."""
    if grade == "Improbable" and luck is None:
        raise UserError("An Improbable test ends in a Luck test, so it needs --luck.")
    _report(TestCheck("", [("", attribute + modifier)], grade, luck or 0).chances(), as_json)


@odds_command.command("team")
@_attribute_option
@_modifier_option
@click.option("--helpers", default="", help="Each helper's attribute + skill: 3,3,4")
@json_option
def teamwork_odds(attribute: int, modifier: int, helpers: str, as_json: bool) -> None:
    """Of Pantheon teamwork succeeding on its first turn."""
    scores = [parse_number(score, "Each helper") for score in helpers.replace(",", " ").split()]
    if len(scores) > MAX_HELPERS:
        raise UserError(f"A team has at most {MAX_HELPERS} helpers.")
    _report(team_odds(attribute, modifier, scores), as_json)


@odds_command.command("pool", context_settings=_LEADING_MINUS)
@click.argument("dice", type=int)
@json_option
def agon_odds(dice: int, as_json: bool) -> None:
    """Of an AGON D6 pool."""
    _report(pool_odds(dice), as_json)


@odds_command.command("worship")
@click.option(
    "--house",
    type=click.Choice(["shrine", "fane", "temple", "grand-temple"], case_sensitive=False),
    required=True,
)
@click.option("--ceremony", type=click.IntRange(0), default=0, help="The ceremony's modifier.")
@click.option("--charisma", type=click.IntRange(3), default=10)
@click.option("--cleric", type=click.Choice(["no", "other", "patron"], case_sensitive=False), default="no")
@json_option
def worship_odds(house: str, ceremony: int, charisma: int, cleric: Cleric, as_json: bool) -> None:
    """Of an unnoticed character's standing after a ceremony."""
    rules = Rulebook()
    if ceremony > (tier := ceremonies.house_tier(house, rules)):
        raise UserError(f"A ceremony at a {house.replace('-', ' ')} gives at most +{tier}, not +{ceremony}.")
    mortal, cap = Mortal(None, adjustment_for(charisma, rules), cleric), ceremonies.house_cap(house, rules)
    _report(standing_odds(lambda dice: worship(mortal, ceremony, cap, dice)), as_json)
