"""A part of a map, cut out to be shown as a map of its own."""

import io
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from pantheon_desktop.model.maps import SPAN, Pin, Spot
from pantheon_desktop.model.political_map import PoliticalMap, political_map
from pantheon_desktop.model.polygons import bounding_box, parse_points, show_points
from pantheon_desktop.model.regions import Region

MARGIN = 1.25  # the size of the cut, in sizes of what it is to show
SMALLEST = 0.25  # of the picture's width; any less would be blurred


class MapDetail(Struct, frozen=True):
    """A cut from a map. Borders run on past its edges."""

    jpeg: bytes
    political: PoliticalMap
    pins: list[Pin]


def _box_around(regions: Sequence[Region], size: tuple[int, int], shape: float) -> tuple[int, int, int, int]:
    """Return the pixels around these regions, `shape` times as wide as high if the picture has room."""
    left, top, right, bottom = bounding_box([point for region in regions for point in region.points])
    across, down = size[0] / SPAN, size[1] / SPAN
    wanted = max(max((right - left) * across, (bottom - top) * down * shape) * MARGIN, size[0] * SMALLEST, 1)
    width, height = min(round(wanted), size[0]), min(max(round(wanted / shape), 1), size[1])
    x = min(max(round(((left + right) * across - width) / 2), 0), size[0] - width)
    y = min(max(round(((top + bottom) * down - height) / 2), 0), size[1] - height)
    return x, y, x + width, y + height


def nation_detail(
    picture: Image.Image, regions: Sequence[Region], pins: Sequence[Pin], nation: str, shape: float
) -> MapDetail:
    """Cut out a nation's land, with the given pins. Of its neighbours, only the borders and names are kept."""
    own = [region for region in regions if region.nation == nation]
    left, top, right, bottom = box = _box_around(own, picture.size, shape)

    def moved(spot: Spot) -> Spot:
        x, y = spot[0] * picture.width - left * SPAN, spot[1] * picture.height - top * SPAN
        return round(x / (right - left)), round(y / (bottom - top))

    def is_inside(spot: Spot) -> bool:
        return all(SPAN * 0.03 < length < SPAN * 0.97 for length in spot)

    def moved_pin(pin: Pin) -> Pin:
        x, y = moved((pin.x, pin.y))
        corners = [
            (min(max(a, 0), SPAN), min(max(b, 0), SPAN)) for a, b in map(moved, parse_points(pin.ornaments))
        ]
        return replace(pin, x=x, y=y, ornaments=show_points(tuple(corners)))

    political = political_map(
        replace(region, points=tuple(map(moved, region.points)), title=region.title if region in own else "")
        for region in regions
        if region.nation
    )
    names = (replace(name, spots=tuple(filter(is_inside, name.spots))) for name in political.names)
    picture.crop(box).save(encoded := io.BytesIO(), "JPEG", quality=85)
    return MapDetail(
        encoded.getvalue(),
        replace(political, names=tuple(name for name in names if name.spots)),
        [pin for pin in map(moved_pin, pins) if is_inside((pin.x, pin.y))],
    )
