"""Dice notation: `3d6`, `d%`, `d66`, `4dF`, `4d6kh3`, `2d6!`, arithmetic and brackets."""

import operator
import re
from collections.abc import Callable
from typing import Any, NoReturn

from msgspec import Struct

from pantheon_desktop.dice.sources import Dice, d66, fate_die
from pantheon_desktop.model.errors import UserError

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_EXPLOSIONS = 20  # for one die; this keeps rolls finite and their odds exact

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_DICE = re.compile(r"([0-9]*)d([0-9]+|%|[fF])?(!)?(?:\s*(kh|kl|dh|dl|k)([0-9]*))?(!)?")
NUMBER = re.compile("[1-9][0-9]{0,2}(?:[,\u00a0\u2009\u202f][0-9]{3})+(?![0-9dD])|[0-9]+")
_SPELLINGS = str.maketrans("−–×÷xDKHLX", "--*/*dkhl*")


class Pool(Struct, frozen=True):
    """Dice of one size, of which `keep` count toward the total."""

    count: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False
    fate: bool = False  # its three sides count −1, 0 and 1


class Operation(Struct, frozen=True):
    """Arithmetic on two parts of an expression."""

    symbol: str
    left: "Node"
    right: "Node"


Node = int | Pool | Operation


class RollResult(Struct, frozen=True):
    """The total of a roll, and the dice that made it."""

    total: int
    faces: list[int]
    dropped: list[int]  # positions in `faces`


class _DiceParser:
    def __init__(self, text: str) -> None:
        self.original = text
        self.text = text.translate(_SPELLINGS)
        self.at = 0
        self.dice = 0

    def fail(self, problem: str) -> NoReturn:
        place = f"character {self.at + 1}" if self.at < len(self.text) else "the end"
        raise UserError(f"At {place} of “{self.original}”: {problem}.")

    def take(self, symbols: str) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        symbol = self.text[self.at : self.at + 1]
        if not symbol or symbol not in symbols:
            return ""
        self.at += 1
        return symbol

    def chain(self, symbols: str, operand: Callable[[], Node]) -> Node:
        node = operand()
        while symbol := self.take(symbols):
            node = Operation(symbol, node, operand())
        return node

    def sum(self) -> Node:
        return self.chain("+-", lambda: self.chain("*/", self.term))

    def term(self) -> Node:
        if sign := self.take("+-"):
            return Operation(sign, 0, self.term())
        if self.take("("):
            node = self.sum()
            if not self.take(")"):
                self.fail("a closing bracket is missing")
            return node
        if match := _DICE.match(self.text, self.at):
            node = self.pool(match)
        elif match := NUMBER.match(self.text, self.at):
            node = int("".join(filter(str.isdigit, match[0])))
        else:
            self.fail("expected a number, or dice such as 2d6")
        self.at = match.end()
        return node

    def pool(self, match: re.Match[str]) -> Pool:
        if not match[2]:
            self.fail("say how many sides the dice have, as in d6")
        count, fate = int(match[1] or 1), match[2] in "fF"
        sides = 3 if fate else 100 if match[2] == "%" else int(match[2])
        explodes = bool(match[3] or match[6])
        self.dice += count
        if self.dice > MAX_DICE:
            self.fail(f"one roll takes at most {MAX_DICE:,} dice")
        if not 1 <= sides <= MAX_SIDES:
            self.fail(f"a die has from 1 to {MAX_SIDES:,} sides")
        if explodes and (fate or sides in (1, 66)):
            self.fail(f"a d{match[2]} cannot explode")
        if not match[4]:
            return Pool(count, sides, count, explodes=explodes, fate=fate)
        number = int(match[5] or 1)
        if number > count:
            self.fail(f"there are not {number} dice to {'keep' if match[4][0] == 'k' else 'drop'}")
        keep = number if match[4][0] == "k" else count - number
        return Pool(count, sides, keep, match[4] in ("k", "kh", "dl"), explodes, fate)


def parse(text: str) -> Node:
    """Parse an expression, or raise a UserError that says where it goes wrong."""
    if len(text) > MAX_LENGTH:
        raise UserError(f"A dice expression has at most {MAX_LENGTH} characters.")
    if text.count("(") > 30:
        raise UserError("A dice expression has at most 30 pairs of brackets.")
    parser = _DiceParser(text)
    node = parser.sum()
    if parser.at < len(parser.text):
        parser.fail(f"“{text[parser.at]}” does not belong here")
    return node


def expression_length(text: str) -> int:
    """Return how many characters at the start of the text are an expression: 0 if it goes wrong."""
    parser = _DiceParser(text[:MAX_LENGTH])
    try:
        parser.sum()
    except UserError:
        return 0
    return len(text[: parser.at].rstrip())


def _throw(pool: Pool, dice: Dice) -> int:
    if pool.fate:
        return fate_die(dice)
    if pool.sides == 66:
        return d66(dice)
    total = face = dice.roll(pool.sides)
    if not pool.explodes:
        return total
    for _ in range(MAX_EXPLOSIONS):
        if face < pool.sides:
            break
        face = dice.roll(pool.sides)
        total += face
    return total


def roll(node: Node, dice: Dice) -> RollResult:
    """Roll a parsed expression. An exploding die counts as one die, with its further throws added."""
    faces: list[int] = []
    dropped: list[int] = []

    def value(node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Operation):
            left, right = value(node.left), value(node.right)
            if node.symbol == "/" and right == 0:
                raise UserError("That roll divides by zero.")
            return int(OPERATORS[node.symbol](left, right))
        first = len(faces)
        faces.extend(_throw(node, dice) for _ in range(node.count))
        ranked = sorted(range(first, len(faces)), key=faces.__getitem__, reverse=node.highest)
        dropped.extend(ranked[node.keep :])
        return sum(faces[position] for position in ranked[: node.keep])

    return RollResult(value(node), faces, sorted(dropped))
