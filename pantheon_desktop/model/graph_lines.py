"""The lines of a relation graph. A point is a complex number."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from pantheon_desktop.model.relations import Relation

FEW_LINES = 90
LANE = 0.24  # between two relations of one pair, as a share of their length
CLEARANCE = 42  # that a line keeps from a record that is not its own
_DETOURS = (0, 0.1, -0.1, 0.18, -0.18, 0.26, -0.26)


class GraphLine(Struct, frozen=True):
    """The curve that draws one relation, with its label."""

    relation: Relation
    words: str
    tone: str
    bend: float  # how far its middle lies aside, as a share of its length

    def meets(self, node_id: str) -> bool:
        return node_id in (self.relation.source, self.relation.other)

    def point(self, start: complex, end: complex, share: float) -> complex:
        """Return the point that lies this share of the way along the curve."""
        return start + (end - start) * complex(share, 4 * self.bend * share * (1 - share))


def distance(start: complex, end: complex, bend: float, point: complex) -> float:
    """Return the distance from a line to a point beside it. A point beyond its ends is infinitely far."""
    if start == end or not 0 < (along := (point - start) / (end - start)).real < 1:
        return float("inf")
    return abs(along.imag - 4 * bend * along.real * (1 - along.real)) * abs(end - start)


def route(relations: list[Relation], at: Mapping[str, complex]) -> list[GraphLine]:
    """Return a line for each relation.

    Those of one pair bow apart, and in a small graph they bow around other records.
    """
    pairs = defaultdict(list)
    for relation in relations:
        pairs[min(relation.source, relation.other), max(relation.source, relation.other)].append(relation)
    lines = []
    for (first, second), pair in pairs.items():
        detour = 0.0
        if len(relations) <= FEW_LINES:
            others = [point for key, point in at.items() if key not in (first, second)]
            clear = (
                d for d in _DETOURS if all(distance(at[first], at[second], d, p) > CLEARANCE for p in others)
            )
            detour = next(clear, 0.0)
        for lane, relation in enumerate(pair):
            bend = detour + (lane - (len(pair) - 1) / 2) * LANE / max(len(pair) / 3, 1)
            words = relation.words()
            words = words[:1].lower() + words[1:]
            lines.append(
                GraphLine(relation, words, relation.tone, bend if relation.source == first else -bend)
            )
    return lines
