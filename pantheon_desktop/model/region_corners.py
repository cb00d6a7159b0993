"""Changing the corners of regions. A corner or an edge that neighbours share changes in all of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from pantheon_desktop.model.maps import SPAN, Spot
from pantheon_desktop.model.polygons import bounding_box, edges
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
