"""Fog: shapes that cover or clear parts of a picture, each lying over those before it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from pantheon_desktop.model.maps import SPAN, Spot
from pantheon_desktop.model.polygons import (
    Box,
    Point,
    Polygon,
    bounding_box,
    contains,
    distance_to_edge,
    edges,
    inner_point,
    parse_points,
    rectangle,
    show_points,
    signed_area,
)
from pantheon_desktop.model.records import Fields, RecordReader, rows_field

FOG, FOG_PICTURES = "fog", "fog_pictures"
WHOLE_MAP = rectangle((0, 0), (SPAN, SPAN))
INSET = 12  # how far inside its outline a region is tested for fog


class FogShape(Struct, frozen=True, cache_hash=True):
    """A polygon, or the path of a round brush."""

    points: Polygon
    clears: bool = False
    brush: Spot | None = None  # its radius across and down, which differ unless the picture is square

    def as_row(self) -> Fields:
        cells = {"points": show_points(self.points), "brush": self.brush and show_points([self.brush])}
        return {key: cell for key, cell in (cells | {"clears": self.clears}).items() if cell}

    def holds(self, point: Point) -> bool:
        left, top, right, bottom = box_of(self)
        if not (left <= point[0] <= right and top <= point[1] <= bottom):
            return False
        if not self.brush:
            return self.points == WHOLE_MAP or contains(self.points, point)
        across, down = self.brush
        path = [(x / across, y / down) for x, y in (self.points[0], *self.points)]
        return any(
            distance_to_edge((point[0] / across, point[1] / down), *step) <= 1 for step in pairwise(path)
        )


FogLayer = tuple[FogShape, ...]  # one map's
Fog = tuple[FogLayer, ...]  # that of every map which shows one picture; what any of them covers is covered


@lru_cache(maxsize=4096)
def box_of(shape: FogShape) -> Box:
    left, top, right, bottom = bounding_box(shape.points)
    across, down = shape.brush or (0, 0)
    return left - across, top - down, right + across, bottom + down


@lru_cache(maxsize=4096)
def _shape(points: str, brush: str, clears: bool) -> FogShape | None:
    corners, radii = parse_points(points), [(max(x, 1), max(y, 1)) for x, y in parse_points(brush)]
    return (
        FogShape(corners, clears, radii[0] if radii else None)
        if len(corners) >= (1 if radii else 3)
        else None
    )


def fog_in(fields: Fields) -> FogLayer:
    """Return a map's own fog."""
    rows = rows_field(fields, FOG)
    shapes = (
        _shape(str(row.get("points")), str(row.get("brush")), row.get("clears") is True) for row in rows
    )
    return tuple(shape for shape in shapes if shape)


def fog_on(reader: RecordReader, digest: object, own: FogLayer = ()) -> Fog:
    """Return the fog that lies on a picture, wherever it is used."""
    layers = (
        [fog_in(record.fields) for record in reader.fogged_maps(digest)] if isinstance(digest, str) else []
    )
    return tuple(dict.fromkeys(layer for layer in (*layers, own) if any(not shape.clears for shape in layer)))


def with_shapes(layer: FogLayer, new: Iterable[FogShape]) -> FogLayer:
    """Lay shapes over a layer, dropping those that no longer make a difference."""
    shapes = list(layer)
    for shape in new:
        if shape.points == WHOLE_MAP and not shape.brush:
            shapes = []
        shapes = [old for old in shapes if (old.points, old.brush) != (shape.points, shape.brush)]
        shapes.append(shape)
    return tuple(shapes[next((at for at, shape in enumerate(shapes) if not shape.clears), len(shapes)) :])


def is_covered(fog: Fog, point: Point) -> bool:
    return any(next((not s.clears for s in reversed(layer) if s.holds(point)), False) for layer in fog)


def _just_inside(polygon: Polygon) -> Iterator[Point]:
    yield inner_point(polygon)
    turn = INSET if signed_area(polygon) > 0 else -INSET
    for (ax, ay), (bx, by) in edges(polygon):
        length = max(abs(bx - ax) + abs(by - ay), 1)
        for along in (0.5,) if length < 20 * INSET else (0.05, 0.25, 0.5, 0.75, 0.95):
            yield (
                ax + (bx - ax) * along - (by - ay) * turn / length,
                ay + (by - ay) * along + (bx - ax) * turn / length,
            )


def _may_cover(layer: FogLayer, polygon: Polygon) -> bool:
    left, top, right, bottom = bounding_box(polygon)
    for shape in reversed(layer):
        if shape.clears and shape.points == polygon:
            return False
        box = box_of(shape)
        if not shape.clears and box[0] < right and left < box[2] and box[1] < bottom and top < box[3]:
            return True
    return False


def is_in_clear(fog: Fog, polygon: Polygon) -> bool:
    """Tell whether a region's outline can be drawn without showing anything of what fog covers."""
    doubtful = tuple(layer for layer in fog if _may_cover(layer, polygon))
    return not doubtful or not any(is_covered(doubtful, point) for point in _just_inside(polygon))
