"""Changing the corners of regions. A corner or an edge that neighbours share changes in all of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from pantheon_desktop.model.maps import SPAN, Spot
from pantheon_desktop.model.polygons import Point, Polygon, bounding_box, edges, rectangle
from pantheon_desktop.model.regions import Region


def with_corner_moved(regions: Iterable[Region], corner: Spot, to: Spot) -> list[Region]:
    """Return the regions that have this corner, with it moved."""
    return [
        replace(region, points=tuple(to if point == corner else point for point in region.points))
        for region in regions
        if corner in region.points
    ]


def with_corner_added(regions: Iterable[Region], edge: tuple[Spot, Spot], corner: Spot) -> list[Region]:
    """Return the regions that have this edge, with it bent through a new corner."""
    return [
        replace(region, points=(*region.points[: at + 1], corner, *region.points[at + 1 :]))
        for region in regions
        for at in [at for at, own in enumerate(edges(region.points)) if edge in (own, own[::-1])][:1]
    ]


def without_corner(regions: Iterable[Region], corner: Spot) -> list[Region]:
    """Return the regions that have this corner, without it."""
    return [
        replace(region, points=tuple(point for point in region.points if point != corner))
        for region in regions
        if corner in region.points
    ]


def shifted(region: Region, across: int, down: int) -> Region:
    """Return a region moved whole, as far as the map's edges let it."""
    left, top, right, bottom = bounding_box(region.points)
    across, down = min(max(across, -left), SPAN - right), min(max(down, -top), SPAN - bottom)
    return replace(region, points=tuple((x + across, y + down) for x, y in region.points))


def rectangle_against(regions: Iterable[Region], one: Spot, other: Spot, reach: Point) -> Polygon:
    """Return the rectangle between two corners, with each side moved onto any wall that runs within reach of it."""
    walls = [edge for region in regions for edge in edges(region.points)]

    def moved(corner: Spot, axis: int) -> int:
        low, high = sorted((one[1 - axis], other[1 - axis]))
        alongside = (
            start[axis]
            for start, end in walls
            if start[axis] == end[axis]
            and abs(start[axis] - corner[axis]) <= reach[axis]
            and min(start[1 - axis], end[1 - axis]) < high
            and max(start[1 - axis], end[1 - axis]) > low
        )
        return min(alongside, key=lambda wall: abs(wall - corner[axis]), default=corner[axis])

    return rectangle((moved(one, 0), moved(one, 1)), (moved(other, 0), moved(other, 1)))
