"""How a game describes a question about odds, for the command line to ask."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct


class OddsParameter(Struct, frozen=True):
    """An option such as `--luck`, or an argument if its name has no dashes."""

    name: str
    value_type: type[int] | type[str] = int
    minimum: int | None = None
    choices: tuple[str, ...] = ()
    default: int | str | None = None
    required: bool = False
    help: str | None = None


class OddsCommand(Struct, frozen=True):
    """A subcommand of `odds`. `compute` takes its parameters by name, and may raise UserError."""

    name: str
    help: str
    parameters: tuple[OddsParameter, ...]
    compute: Callable[..., Mapping[Any, Fraction]]
