"""Exact odds."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, TypeVar

from pantheon_desktop.dice.notation import MAX_EXPLOSIONS, OPERATORS, Node, Operation, Pool
from pantheon_desktop.dice.sources import Dice
from pantheon_desktop.model.errors import UserError

K = TypeVar("K", bound=Hashable)

# In rough steps of arithmetic. The worst expressions within it take a few seconds.
MAX_WORK = 16_000_000


class _ScriptedDice:
    """Dice that show 1 once their script runs out, and note what else they could have shown."""

    def __init__(self, faces: list[int]) -> None:
        self.faces = faces
        self.sides: list[int] = []

    def roll(self, sides: int, /) -> int:
        self.sides.append(sides)
        if len(self.sides) > len(self.faces):
            self.faces.append(1)
        return self.faces[len(self.sides) - 1]

    def finish(self) -> None:
        pass


def procedure_odds(procedure: Callable[[Dice], K]) -> dict[K, Fraction]:
    """Run a rule once for every way its few dice can fall, so that its odds cannot differ from its rolls."""
    ways: dict[tuple[K, int], int] = defaultdict(int)
    faces: list[int] = []
    while True:
        script = _ScriptedDice(faces)
        outcome = procedure(script)
        denominator = 1
        for sides in script.sides:
            denominator *= sides
        ways[outcome, denominator] += 1
        while faces and faces[-1] == script.sides[len(faces) - 1]:
            faces.pop()
        if not faces:
            break
        faces[-1] += 1
    odds: dict[K, Fraction] = defaultdict(Fraction)
    for (outcome, denominator), count in ways.items():
        odds[outcome] += Fraction(count, denominator)
    return dict(odds)


def _estimate_cost(node: Node) -> tuple[int, int]:
    """Return upper bounds on the number of outcomes, and on the work of finding their odds."""
    if isinstance(node, int):
        return 1, 0
    if isinstance(node, Operation):
        (left, left_work), (right, right_work) = _estimate_cost(node.left), _estimate_cost(node.right)
        # Products are sparse, so sums of them can have as many outcomes as pairs.
        dense = node.symbol in "+-" and not _multiplies(node)
        return left + right if dense else left * right, left_work + right_work + 2 * left * right
    faces = node.sides * (MAX_EXPLOSIONS + 1 if node.explodes else 1)
    outcomes = node.keep * faces + 1
    if node.keep == node.count:
        return outcomes, outcomes * max(node.count * faces if node.count > 1 else 0, 40)
    return outcomes, 2 * outcomes * faces * node.count * (node.keep + 1)


def _multiplies(node: Node) -> bool:
    return isinstance(node, Operation) and (
        node.symbol == "*" or any(map(_multiplies, (node.left, node.right)))
    )


def _sum_of(count: int, die: Any) -> Any:
    """Add the dice by halves: icepool's own `count @ die` recurses once for each die, and overflows the stack."""
    if count == 1:
        return die
    half = _sum_of(count // 2, die)
    return half + half + die if count % 2 else half + half


def _pool_die(pool: Pool) -> Any:
    import icepool

    if not pool.keep:
        return icepool.Die([0])
    die = icepool.d(6) * 10 + icepool.d(6) if pool.sides == 66 else icepool.d(pool.sides)
    if pool.fate:
        die -= 2
    if pool.explodes:
        die = die.explode(depth=MAX_EXPLOSIONS)
    if pool.keep == pool.count:
        return _sum_of(pool.count, die)
    return die.highest(pool.count, pool.keep) if pool.highest else die.lowest(pool.count, pool.keep)


def _die(node: Node) -> Any:
    import icepool

    if isinstance(node, int):
        return icepool.Die([node])
    if isinstance(node, Pool):
        return _pool_die(node)
    left, right = _die(node.left), _die(node.right)
    if node.symbol == "/" and right.quantity(0):
        raise UserError("That roll can divide by zero.")
    return OPERATORS[node.symbol](left, right)


def notation_odds(node: Node, max_work: int = MAX_WORK) -> dict[int, Fraction]:
    """Return the exact chance of each total. Raise a UserError if that would take more than `max_work`."""
    if _estimate_cost(node)[1] > max_work:
        raise UserError("That roll has too many outcomes to work out exact odds. It can still be rolled.")
    die = _die(node)
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}
