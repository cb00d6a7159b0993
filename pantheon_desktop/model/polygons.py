"""Plane geometry for the shapes on a map, and how their corners are written in a field."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

from pantheon_desktop.model.maps import SPAN, Spot, clamp_coordinate

Point = tuple[float, float]
Polygon = tuple[Spot, ...]
Box = tuple[int, int, int, int]  # left, top, right, bottom

_CORNER = re.compile(r"(\d{1,6}),(\d{1,6})")


def parse_points(text: object) -> Polygon:
    """Read corners written as "x,y x,y", skipping whatever else is there."""
    found = _CORNER.findall(text) if isinstance(text, str) else []
    return tuple([(min(int(x), SPAN), min(int(y), SPAN)) for x, y in found])


def show_points(points: Iterable[Point]) -> str:
    return " ".join(f"{clamp_coordinate(x)},{clamp_coordinate(y)}" for x, y in points)


def rectangle(one: Spot, other: Spot) -> Polygon:
    return one, (other[0], one[1]), other, (one[0], other[1])


def edges(polygon: Sequence[Spot]) -> Iterator[tuple[Spot, Spot]]:
    return zip(polygon, (*polygon[1:], *polygon[:1]), strict=True)


def bounding_box(points: Sequence[Spot]) -> Box:
    across, down = zip(*points, strict=True)
    return min(across), min(down), max(across), max(down)


def signed_area(polygon: Sequence[Spot]) -> float:
    """Return the area, which is positive if the corners run clockwise on screen."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(polygon)) / 2


def _crossings(polygon: Sequence[Spot], y: float) -> list[float]:
    return [
        ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges(polygon) if (ay > y) != (by > y)
    ]


def contains(polygon: Sequence[Spot], point: Point) -> bool:
    return sum(x > point[0] for x in _crossings(polygon, point[1])) % 2 == 1


def spans(polygon: Sequence[Spot], y: float) -> list[tuple[float, float]]:
    """List the stretches of the level line at `y` that lie inside, from left to right."""
    crossings = sorted(_crossings(polygon, y))
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def inner_points(polygon: Sequence[Spot]) -> list[Spot]:
    """List points well inside, the most central first, even if the shape is hollow like a horseshoe."""
    _, top, _, bottom = bounding_box(polygon)
    levels = ((top + (bottom - top) * tenth / 10 + 0.01, 1 - abs(tenth - 5) / 7) for tenth in range(2, 9))
    found = [
        ((right - left) * weight, round((left + right) / 2), round(y))
        for y, weight in levels
        for left, right in spans(polygon, y)
    ]
    found.sort(reverse=True)
    return [(x, y) for room, x, y in found if room > found[0][0] / 4] or [polygon[0]]


def inner_point(polygon: Sequence[Spot]) -> Spot:
    return inner_points(polygon)[0]


def nearest_on_edge(point: Point, start: Point, end: Point) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across**2 + down**2 or 1)
    along = min(max(along, 0), 1)
    return start[0] + along * across, start[1] + along * down


def distance_to_edge(point: Point, start: Point, end: Point) -> float:
    return math.dist(point, nearest_on_edge(point, start, end))
