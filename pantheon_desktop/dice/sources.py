"""Where dice come from: the computer, or the table."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol, TypeVar

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import counted

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, sides: int, /) -> int: ...

    def finish(self) -> None:
        """Called once the roll is over, to object to dice that were not used."""


class RandomDice:
    def __init__(self, seed: int | str | None = None) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int, /) -> int:
        return int(self._random() * sides) + 1

    def finish(self) -> None:
        pass


class TypedDice:
    """Real dice, in the order rolled."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    @classmethod
    def parse(cls, text: str) -> "TypedDice":
        parts = [part for part in re.split(r"[\s,;]+", text) if part]
        if wrong := next((part for part in parts if not re.fullmatch("[0-9]{1,7}", part)), None):
            raise UserError(f"“{wrong}” is not the face of a die. Type the faces like this: 6 6 4")
        return cls(map(int, parts))

    def roll(self, sides: int, /) -> int:
        if self._used == len(self._faces):
            raise UserError(f"That is {counted(self._used, 'die', 'dice')}; this roll needs a d{sides} next.")
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise UserError(f"Die {self._used} is a d{sides}, so it cannot show {face}.")
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise UserError(f"This roll takes {counted(self._used, 'die', 'dice')}, not {len(self._faces)}.")


def typed_or_random(text: str) -> Dice:
    return TypedDice.parse(text) if text.strip() else RandomDice()


def d66(dice: Dice) -> int:
    return dice.roll(6) * 10 + dice.roll(6)


def pick(dice: Dice, options: Sequence[T]) -> T:
    return options[dice.roll(len(options)) - 1]


def shuffled(dice: Dice, options: Iterable[T]) -> list[T]:
    left = list(options)
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(len(left))]
