"""The one formula: numbers, names, arithmetic and a few functions. It is parsed to a tree, and runs no code."""

import math
import operator
import re
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import suppress
from typing import NoReturn, Protocol

from msgspec import Struct

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.text import key_of, listed

LONGEST, MOST_BRACKETS, MOST_HYPHENS, LARGEST_RESULT = 400, 30, 4, 10**12
PLUS = " plus "  # between the parts of a roll that count apart, such as two types of damage
SAVE = "save"  # a column of actions, whose words may hold a formula, as in "DC (Spell save DC) Wisdom"
IN_BRACKETS = re.compile(r"(?<=\()(?:[^()]|\([^()]*\))*(?=\))")
_PLACES = 9  # Rounding to this keeps 0.1 + 0.2 equal to 0.3.
_SPELLINGS = str.maketrans("−–×÷", "--*/")
_DICE = re.compile(
    r"[0-9]*[dD](?:[0-9]+|%|[fF](?![a-zA-Z]))!?(?:\s*(?i:k[hl]?|d[hl])[0-9]*(?![a-wyzA-WYZ]))?!?"
)
_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_GROUPED_NUMBER = re.compile("[1-9][0-9]{0,2}(?:[,\u00a0\u2009\u202f][0-9]{3})+(?![0-9dD])")
# A name may have a comma in it, except between a function's brackets.
_NAME, _ARGUMENT_NAME = (
    re.compile(rf"[^\W\d_]{letter}*(?:\b-\b{letter}+){{0,{MOST_HYPHENS}}}")
    for letter in ("[^-+*/()<>=!]", "[^-+*/()<>=!,]")
)
_COMPARISONS = ("<=", ">=", "!=", "<", ">", "=")
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "<=": operator.le, ">=": operator.ge, "!=": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + 0.5),
    "abs": abs,
    "steps": lambda value, *steps: sum(value >= step for step in steps),
}
# The least and the most values that each function takes.
_ARGUMENTS = {
    "min": (1, LONGEST), "max": (1, LONGEST), "floor": (1, 1), "ceil": (1, 1), "round": (1, 1), "abs": (1, 1),
    "steps": (2, LONGEST), "if": (3, 3), "sum": (2, 2), "count": (1, 1),
}  # fmt: skip


class FormulaError(UserError):
    """A formula cannot be read or worked out."""


class Name(Struct, frozen=True):
    """A field or a column, as it is written and where."""

    key: str
    words: str
    at: int


class DiceTerm(Struct, frozen=True):
    """Dice, which stay in a roll as written. A formula may say how many, as in `(Level)d6`."""

    text: str
    count: "Formula | None" = None


class Call(Struct, frozen=True):
    """An operator or a function, and its values."""

    function: str
    values: "tuple[Formula, ...]"


class TableSum(Struct, frozen=True):
    """A formula added up over a table's rows."""

    table: Name
    each: "Formula"


Formula = float | Name | DiceTerm | Call | TableSum


class Scope(Protocol):
    """What a formula's names stand for."""

    def number(self, name: Name) -> float: ...

    def total(self, node: TableSum) -> float: ...


class _FormulaParser:
    def __init__(self, text: str, known: Container[str]) -> None:
        self.original, self.text, self.known = text, text.translate(_SPELLINGS), known
        self.at = self.calls = 0
        self.names: list[Name] = []

    def fail(self, problem: str) -> NoReturn:
        place = f"character {self.at + 1}" if self.at < len(self.text) else "the end"
        raise FormulaError(f"At {place} of “{self.original}”: {problem}.")

    def take(self, *symbols: str) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        symbol = next((symbol for symbol in symbols if self.text.startswith(symbol, self.at)), "")
        self.at += len(symbol)
        return symbol

    def whole(self) -> Formula:
        if len(self.text) > LONGEST or self.text.count("(") > MOST_BRACKETS:
            raise FormulaError(f"A formula has at most {LONGEST} characters and {MOST_BRACKETS} brackets.")
        self.take("=")  # as in a spreadsheet
        node = self.comparison()
        if self.at < len(self.text):
            self.fail(f"“{self.original[self.at]}” does not belong here")
        return node

    def comparison(self) -> Formula:
        node = self.sum()
        return Call(symbol, (node, self.sum())) if (symbol := self.take(*_COMPARISONS)) else node

    def sum(self) -> Formula:
        node = self.product()
        while symbol := self.take("+", "-"):
            node = Call(symbol, (node, self.product()))
        return node

    def product(self) -> Formula:
        node = self.signed()
        while symbol := self.take("*", "/", "x", "X"):
            node = Call("/" if symbol == "/" else "*", (node, self.signed()))
        return node

    def signed(self) -> Formula:
        is_negative = False
        while sign := self.take("+", "-"):
            is_negative ^= sign == "-"
        return Call("-", (0, self.term())) if is_negative else self.term()

    def close(self) -> None:
        if not self.take(")"):
            self.fail("a closing bracket is missing")

    def match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def term(self) -> Formula:
        if self.take("("):
            node = self.comparison()
            self.close()
            return DiceTerm(self.match(_DICE), node) if self.text.startswith(("d", "D"), self.at) else node
        if dice := self.match(_DICE):
            return DiceTerm(dice)
        if not self.calls and (grouped := self.match(_GROUPED_NUMBER)):
            return float("".join(filter(str.isdigit, grouped)))
        if number := self.match(_NUMBER):
            return float(number)
        name = self.name()
        if self.take("("):
            return self.call(name)
        self.names.append(name)
        return name

    def name(self) -> Name:
        """Read a name. A hyphen belongs to it only if the sheet has such a name, as Hand-to-hand."""
        if not (run := (_ARGUMENT_NAME if self.calls else _NAME).match(self.text, self.at)):
            self.fail("expected a number or the name of a field")
        parts = run[0].split("-")
        while parts[1:] and (
            key_of(" ".join(parts)) not in self.known
            or all(key_of(part) in self.known or part.strip().isdigit() for part in parts)
        ):
            parts.pop()
        words = "-".join(parts).rstrip()
        self.at += len(words)
        return Name(key_of(words), words, run.start())

    def call(self, name: Name) -> Formula:
        if name.key not in _ARGUMENTS:
            self.at = name.at
            self.fail(f"“{name.words}” is none of {listed(list(_ARGUMENTS), 20, 'or')}")
        self.calls += 1
        values = [self.comparison()]
        while self.take(","):
            values.append(self.comparison())
        self.calls -= 1
        self.close()
        least, most = _ARGUMENTS[name.key]
        if not least <= len(values) <= most:
            self.at = name.at
            self.fail(f"{name.key} takes {least}{'' if least == most else ' or more'} in its brackets")
        if name.key not in ("sum", "count"):
            return Call(name.key, tuple(values))
        if not isinstance(table := values[0], Name):
            self.at = name.at
            self.fail(f"{name.key} begins with the name of a table")
        return TableSum(table, values[1] if values[1:] else 1)


def parse_formula(text: str, known: Container[str] = ()) -> Formula:
    """Parse a formula, or raise a FormulaError that says where it goes wrong. `known` are the sheet's names."""
    return _FormulaParser(text, known).whole()


def names_in(text: str, known: Container[str]) -> list[Name]:
    """List the names in a formula, as far as it can be read."""
    parser = _FormulaParser(text, known)
    with suppress(FormulaError):
        parser.whole()
    return parser.names


def with_names_replaced(text: str, replacements: Mapping[str, str]) -> str:
    """Return the formula with other words for some names, which are given by key."""
    for name in reversed(names_in(text, replacements)):
        if name.key in replacements:
            text = text[: name.at] + replacements[name.key] + text[name.at + len(name.words) :]
    return text


def leaves(node: Formula) -> Iterator[Name | DiceTerm | TableSum]:
    """Yield a formula's names, dice and sums, without looking inside the sums."""
    if isinstance(node, Call):
        for value in node.values:
            yield from leaves(value)
    elif isinstance(node, Name | DiceTerm | TableSum):
        yield node
        if isinstance(node, DiceTerm) and node.count is not None:
            yield from leaves(node.count)


def checked(value: float) -> float:
    """Return a result in its plainest form, which is an int if it is whole."""
    if not abs(value) <= LARGEST_RESULT:
        raise FormulaError("The result is too large.")
    value = round(value, _PLACES)
    return int(value) if value == int(value) else value


def evaluate(node: Formula, scope: Scope, rounds_down: bool = False) -> float:
    """Work out a formula. With `rounds_down` it divides as dice notation does, except inside a function."""
    if isinstance(node, Name):
        return checked(scope.number(node))
    if isinstance(node, TableSum):
        return checked(scope.total(node))
    if isinstance(node, DiceTerm):
        raise FormulaError(f"Dice such as {node.text or 'd6'} cannot be calculated with here.")
    if not isinstance(node, Call):
        return checked(node)
    if node.function == "if":
        return evaluate(node.values[1 if evaluate(node.values[0], scope) else 2], scope)
    if node.function in _FUNCTIONS:
        return checked(_FUNCTIONS[node.function](*(evaluate(value, scope) for value in node.values)))
    left, right = evaluate(node.values[0], scope, rounds_down), evaluate(node.values[1], scope, rounds_down)
    if node.function == "/" and not right:
        raise FormulaError("It divides by zero.")
    result = checked(_OPERATORS[node.function](left, right))
    return math.floor(result) if rounds_down and node.function == "/" else result


def _has_dice(node: Formula) -> bool:
    return any(isinstance(leaf, DiceTerm) for leaf in leaves(node))


def _addends(node: Formula, sign: int = 1) -> Iterator[tuple[int, Formula]]:
    if isinstance(node, Call) and node.function in ("+", "-"):
        yield from _addends(node.values[0], sign)
        yield from _addends(node.values[1], sign if node.function == "+" else -sign)
    else:
        yield sign, node


def _dice_words(node: Formula, scope: Scope) -> str:
    if isinstance(node, DiceTerm):
        count = "" if node.count is None else max(math.floor(evaluate(node.count, scope, True)), 0)
        return f"{count}{node.text}"
    if not isinstance(node, Call) or node.function not in ("*", "/"):
        raise FormulaError("Dice can be added, taken away, multiplied and divided, and no more.")
    parts = (as_notation(value, scope) for value in node.values)
    symbol = " × " if node.function == "*" else " / "
    return symbol.join(f"({part})" if " " in part or "−" in part else part for part in parts)


def as_notation(node: Formula, scope: Scope) -> str:
    """Return a roll with all but its dice worked out, as in `1d20 − 1`."""
    terms, constant = [], 0.0
    for sign, addend in _addends(node):
        if _has_dice(addend):
            terms.append((sign, _dice_words(addend, scope)))
        else:
            constant += sign * evaluate(addend, scope, True)
    if (whole := math.floor(checked(constant))) or not terms:
        terms.append((whole, str(abs(whole))))
    (first_sign, first), *others = terms
    later = "".join(f" {'−' if sign < 0 else '+'} {words}" for sign, words in others)
    return f"{'−' if first_sign < 0 else ''}{first}{later}"
