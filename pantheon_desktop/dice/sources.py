"""Where dice come from: the computer, or the table."""

import re
from collections.abc import Iterable, Sequence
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
    """Real dice, in the order rolled."""

    def __init__(self, faces: Iterable[int | str]) -> None:
        self._faces = list(faces)  # A Fate die's may be a sign.
        self._used = 0

    @classmethod
    def parse(cls, text: str) -> "TypedDice":
        faces: list[int | str] = []
        for part in filter(None, re.split(r"[\s,;]+", re.sub("[−–]", "-", text))):
            if re.fullmatch("[0-9]{1,7}", part):
                faces.append(int(part))
            elif re.fullmatch("[-+0]+|[-+]1", part):
                faces += (0 if sign == "0" else sign for sign in part.rstrip("1"))
            else:
                raise UserError(f"“{part}” is not the face of a die. Type the faces like this: 6 6 4")
        return cls(faces)

    def _next(self, die: str) -> int | str:
        if self._used == len(self._faces):
            raise UserError(f"That is {counted(self._used, 'die', 'dice')}; this roll needs a {die} next.")
        self._used += 1
        return self._faces[self._used - 1]

    def roll(self, sides: int, /) -> int:
        face = self._next(f"d{sides}")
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


def d66(dice: Dice) -> int:
    return dice.roll(6) * 10 + dice.roll(6)


def fate_die(dice: Dice) -> int:
    """Roll −1, 0 or 1."""
    return dice.roll_fate() if isinstance(dice, TypedDice) else dice.roll(3) - 2


def pick(dice: Dice, options: Sequence[T]) -> T:
    return options[dice.roll(len(options)) - 1]


def shuffled(dice: Dice, options: Iterable[T]) -> list[T]:
    left = list(options)
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(len(left))]
