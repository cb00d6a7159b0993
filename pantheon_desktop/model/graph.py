"""A relation graph as plain values, and where its records go on the page."""

import math

from msgspec import Struct

from pantheon_desktop.model.relations import Relation
from pantheon_desktop.model.stress_layout import Links, push_apart, stress_layout

Point = tuple[float, float]

LINK_LENGTH = 175.0
CLUSTER_GAP = 120.0
RECORD_GAP = 120.0
FEW, ROOM_EACH = 12, 210.0**2


class GraphNode(Struct, frozen=True):
    """A record as the graph draws it."""

    id: str
    title: str
    icon: str
    hidden: bool = False  # from players
    portrait: bytes = b""


class Graph(Struct, frozen=True):
    """The records and relations to draw."""

    nodes: list[GraphNode] = []
    relations: list[Relation] = []
    types: list[str] = []  # all that were met, shown or not
    left_out: int = 0  # records beyond the most that are drawn

    @property
    def shape(self) -> list[tuple[str, str]]:
        """The pairs of related records, which are all that the layout depends on."""
        return sorted({(min(r.source, r.other), max(r.source, r.other)) for r in self.relations})


def _cluster(links: list[tuple[int, int]], size: int) -> list[Point]:
    """Lay out one connected part, on its long side, with its top left corner at the origin."""
    around = [set[int]() for _ in range(size)]
    for a, b in links:
        around[a].add(b)
        around[b].add(a)
    wanted: Links = [{} for _ in range(size)]
    for a, b in links:
        # A record with many relations needs a wider ring, and a close family would huddle.
        ring = max(1.0, math.sqrt(max(len(around[a]), len(around[b])) / 6))
        wanted[a][b] = wanted[b][a] = ring + 0.3 * min(len(around[a] & around[b]), 3)
    points = stress_layout(wanted)
    middle = sum(points) / size
    lengths = sorted(abs(points[a] - points[b]) / wanted[a][b] for a, b in links)
    long_side = sum((point - middle) ** 2 for point in points) ** 0.5 or 1
    turn = abs(long_side) / long_side * LINK_LENGTH / (lengths[len(lengths) // 2] or 1)
    # A large graph is a tangle of long lines, and needs more room than their length would give it.
    area = 2 * math.pi * sum(abs((point - middle) * turn) ** 2 for point in points) / size
    spread = max(1, math.sqrt((size - FEW) * ROOM_EACH / area)) if size > FEW and area else 1
    points = [point * turn * spread for point in points]
    push_apart(points, RECORD_GAP)
    left, top = min(point.real for point in points), min(point.imag for point in points)
    return [(point.real - left, point.imag - top) for point in points]


def _connected_parts(shape: list[tuple[str, str]]) -> list[list[str]]:
    part_of: dict[str, list[str]] = {}
    for link in shape:
        smaller, larger = sorted((part_of.setdefault(end, [end]) for end in link), key=len)
        if smaller is not larger:
            larger += smaller
            part_of |= dict.fromkeys(smaller, larger)
    return [part for key, part in part_of.items() if key == part[0]]


def lay_out(shape: list[tuple[str, str]]) -> dict[str, Point]:
    """Return each record's position, the same every time. Separate clusters are set in rows, the largest first."""
    clusters = []
    for members in sorted(_connected_parts(shape), key=len, reverse=True):
        local = {key: at for at, key in enumerate(members)}
        points = _cluster([(local[a], local[b]) for a, b in shape if a in local], len(local))
        width, height = (max(point[axis] for point in points) + CLUSTER_GAP for axis in (0, 1))
        clusters.append((dict(zip(local, points, strict=True)), width, height))
    widest = math.sqrt(1.4 * sum(width * height for _, width, height in clusters))
    placed, x, y, row_height = dict[str, Point](), 0.0, 0.0, 0.0
    for cluster, width, height in clusters:
        if x and x + width / 2 > widest:
            x, y, row_height = 0.0, y + row_height, 0.0
        placed |= {key: (x + point[0], y + point[1]) for key, point in cluster.items()}
        x, row_height = x + width, max(row_height, height)
    return placed
