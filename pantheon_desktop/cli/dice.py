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
from pantheon_desktop.rules.divine import ceremony as ceremonies
from pantheon_desktop.rules.divine.odds import standing_odds
from pantheon_desktop.rules.divine.procedures import Cleric, Mortal, adjustment_for, worship
from pantheon_desktop.rules.odds_commands import OddsCommand, OddsParameter
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import GAMES

# Lets an expression such as "-1+d6" through, which would otherwise be taken for an option.
_LEADING_MINUS = {"ignore_unknown_options": True}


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


def _parameter(own: OddsParameter) -> click.Parameter:
    kind: click.ParamType[Any] | type = own.value_type
    if own.choices:
        kind = click.Choice(own.choices, case_sensitive=False)
    elif own.minimum is not None:
        kind = click.IntRange(own.minimum)
    if not own.name.startswith("--"):
        return click.Argument([own.name], type=kind)
    if own.default is None:
        return click.Option([own.name], type=kind, required=own.required, help=own.help)
    return click.Option([own.name], type=kind, default=own.default, help=own.help)


def game_odds_command(own: OddsCommand) -> click.Command:
    """Build the subcommand of `odds` that a game describes."""

    def run(as_json: bool, **given: object) -> None:
        _report(own.compute(**given), as_json)

    parameters = [*map(_parameter, own.parameters)]
    takes_argument = any(isinstance(parameter, click.Argument) for parameter in parameters)
    settings = _LEADING_MINUS if takes_argument else {}
    return json_option(click.Command(own.name, settings, run, parameters, own.help))


for _game in GAMES.values():
    for _command in _game.odds_commands():
        odds_command.add_command(game_odds_command(_command))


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
