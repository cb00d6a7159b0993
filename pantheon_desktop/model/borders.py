"""Which regions of a map touch, and along which lines."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from pantheon_desktop.model.maps import Spot
from pantheon_desktop.model.polygons import Point, Polygon, bounding_box, contains, edges, signed_area
from pantheon_desktop.model.regions import Region

NEAR = 45  # how wide a gap between two regions drawn by hand still counts as touching
PIECE = 150  # A longer edge is looked at piece by piece, since it may pass several neighbours.
SHORTEST_BORDER = 2 * NEAR  # Regions that only meet at a corner are not neighbours.


class Border(Struct, frozen=True):
    """A stretch of one polygon's outline, and what lies beyond it. Polygons are given by their index."""

    points: tuple[Spot, ...]
    inside: int
    outside: int | None
    exact: bool  # the other polygon has the very same edges


def _pieces(start: Spot, end: Spot) -> Iterator[tuple[Spot, Spot]]:
    count = math.ceil(math.dist(start, end) / PIECE)
    across, down = (end[0] - start[0]) / count, (end[1] - start[1]) / count
    return pairwise((round(start[0] + across * at), round(start[1] + down * at)) for at in range(count + 1))


@lru_cache(maxsize=8)
def borders_of(polygons: tuple[Polygon, ...]) -> list[Border]:
    """Cut every outline into borders. Where two polygons touch, each has its own."""
    owners = defaultdict[frozenset[Spot], list[int]](list)
    for at, polygon in enumerate(polygons):
        for edge in edges(polygon):
            owners[frozenset(edge)].append(at)
    boxes = [bounding_box(polygon) for polygon in polygons]
    areas = [signed_area(polygon) for polygon in polygons]
    smallest_first = sorted(range(len(polygons)), key=lambda at: abs(areas[at]))

    def holder(point: Point, others: list[int]) -> int | None:
        for other in others:
            left, top, right, bottom = boxes[other]
            if left <= point[0] <= right and top <= point[1] <= bottom and contains(polygons[other], point):
                return other
        return None

    def stretches(at: int) -> Iterator[tuple[Spot, Spot, int | None, bool]]:
        left, top, right, bottom = boxes[at]
        near = [
            other
            for other in smallest_first
            if other != at
            and boxes[other][0] - NEAR <= right
            and boxes[other][2] + NEAR >= left
            and boxes[other][1] - NEAR <= bottom
            and boxes[other][3] + NEAR >= top
        ]
        for start, end in edges(polygons[at]):
            if start == end:
                continue
            if sharing := [other for other in owners[frozenset((start, end))] if other != at]:
                yield start, end, sharing[0], True
                continue
            outward = math.copysign(NEAR, areas[at]) / math.dist(start, end)
            across, down = (end[1] - start[1]) * outward, (start[0] - end[0]) * outward
            for a, b in _pieces(start, end):
                yield a, b, holder(((a[0] + b[0]) / 2 + across, (a[1] + b[1]) / 2 + down), near), False

    found = []
    for at in range(len(polygons)):
        runs: list[tuple[list[Spot], int | None, bool]] = []
        for start, end, other, exact in stretches(at):
            if not runs or runs[-1][1:] != (other, exact):
                runs.append(([start], other, exact))
            runs[-1][0].append(end)
        found += [Border(tuple(points), at, other, exact) for points, other, exact in runs]
    return found


def touching(regions: Sequence[Region]) -> list[tuple[Region, Region]]:
    """List each pair of regions that share a border, once."""
    lengths = defaultdict[tuple[int, int], float](float)
    for border in borders_of(tuple(region.points for region in regions)):
        if border.outside is not None:
            length = sum(math.dist(a, b) for a, b in pairwise(border.points))
            lengths[border.inside, border.outside] += math.inf if border.exact else length
    pairs = {(min(pair), max(pair)) for pair, length in lengths.items() if length >= SHORTEST_BORDER}
    return [(regions[one], regions[other]) for one, other in sorted(pairs)]
