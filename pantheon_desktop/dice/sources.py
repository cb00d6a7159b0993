"""Where dice come from: the computer, or the table."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from random import Random
from typing import Protocol, TypeVar

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import counted

T = TypeVar("T")
_FATE_FACES: dict[int | str, int] = {"-": -1, 0: 0, "+": 1, 1: 1}


class Dice(Protocol):
    """A source of die faces."""

    def roll(self, sides: int, /) -> int: ...

    def finish(self) -> None:
        """Raise a UserError if dice are left over. Call it once the roll is over."""


class RandomDice:
    """The computer's dice. The same seed gives the same faces."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int, /) -> int:
        return int(self._random() * sides) + 1

    def finish(self) -> None:
        pass


class TypedDice:
    """Real dice, in the order rolled. Faces may run together, as in 6641, and a d6 may stand in for a d3 or a d2."""

    def __init__(self, faces: Iterable[int | str]) -> None:
        self._faces = list(faces)  # A Fate die's may be a sign.
        self._used = 0

    @classmethod
    def parse(cls, text: str) -> "TypedDice":
        faces: list[int | str] = []
        for part in filter(None, re.split(r"[\s,;]+", re.sub("[−–]", "-", text))):
            if re.fullmatch("[0-9]{1,100}", part):
                faces.append(int(part))
            elif re.fullmatch("[-+0]+|[-+]1", part):
                faces += (0 if sign == "0" else sign for sign in part.rstrip("1"))
            else:
                raise UserError(f"“{part}” is not the face of a die. Type the faces like this: 6 6 4")
        return cls(faces)

    def _next(self, die: str) -> int | str:
        if self._used == len(self._faces):
            raise UserError(
                f"That is {counted(self._used, 'die', 'dice')}, which is too few: this roll needs a {die} next."
            )
        self._used += 1
        return self._faces[self._used - 1]

    def separate(self) -> None:
        """Read the next number as one face for each digit."""
        at = self._used
        if at < len(self._faces) and isinstance(number := self._faces[at], int):
            self._faces[at : at + 1] = map(int, str(number))

    def two_d6_for(self, sides: int) -> int | None:
        """Read two d6 as one larger die, if they are all that was typed."""
        if self._used or len(self._faces) != 2 or not 6 < sides <= 36:
            return None
        place = (self.roll(6) - 1) * 6 + self.roll(6) - 1
        if place >= 36 - 36 % sides:
            raise UserError(f"Those two dice fall outside this list of {sides}. Roll them again.")
        return place % sides + 1

    def roll(self, sides: int, /) -> int:
        if sides < 10:
            if len(self._faces) == 1 and (lone := self._faces[0]) in range(11, 2 * sides + 1):
                raise UserError(f"{lone} may be a total. Type each die, with a space between them.")
            self.separate()
        face = self._next(f"d{sides}")
        # Halving would change what a real d3's faces mean. Counting round again is as fair, and does not.
        if sides in (2, 3) and isinstance(face, int) and 1 <= face <= 6:
            return (face - 1) % sides + 1
        if sides in (4, 5) and face in range(sides + 1, 7):
            raise UserError(f"Die {self._used} is a d{sides}, so it cannot show {face}. Roll that d6 again.")
        if face == 0 and sides in (10, 100, 1000):  # That is how such dice show their top face.
            return sides
        if isinstance(face, str) or not 1 <= face <= sides:
            raise UserError(f"Die {self._used} is a d{sides}, so it cannot show {face}.")
        return face

    def roll_fate(self) -> int:
        face = self._next("Fate die")
        if face not in _FATE_FACES:
            raise UserError(f"Die {self._used} is a Fate die, so it cannot show {face}. Type +, - or 0.")
        return _FATE_FACES[face]

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise UserError(f"This roll takes {counted(self._used, 'die', 'dice')}, not {len(self._faces)}.")


def typed_or_random(text: str) -> Dice:
    """Return the faces that were typed, or random dice if the text is blank."""
    return TypedDice.parse(text) if text.strip() else RandomDice()


@contextmanager
def thrown_by(name: str, text: str) -> Iterator[Dice]:
    """Give one person's typed dice, all of which must be used. An error in them names the person."""
    try:
        dice = TypedDice.parse(text)
        yield dice
        dice.finish()
    except UserError as error:
        raise UserError(f"{name}: {error}") from error


class _CountedDice(RandomDice):
    def __init__(self) -> None:
        self.thrown: list[int] = []

    def roll(self, sides: int, /) -> int:
        self.thrown.append(sides)
        return 1


def dice_needed(procedure: Callable[[Dice], object]) -> str:
    """Name the dice that a procedure throws when all show 1, such as "2d6"."""
    procedure(dice := _CountedDice())
    return " ".join(f"{len([*same])}d{sides}" for sides, same in groupby(dice.thrown))


def d66(dice: Dice) -> int:
    if isinstance(dice, TypedDice):
        dice.separate()
    return dice.roll(6) * 10 + dice.roll(6)


def fate_die(dice: Dice) -> int:
    """Roll −1, 0 or 1."""
    return dice.roll_fate() if isinstance(dice, TypedDice) else dice.roll(3) - 2


def pick(dice: Dice, options: Sequence[T]) -> T:
    place = dice.two_d6_for(len(options)) if isinstance(dice, TypedDice) else None
    return options[(place or dice.roll(len(options))) - 1]


def shuffled(dice: Dice, options: Iterable[T]) -> list[T]:
    left = list(options)
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(len(left))]
