"""Regions as an atlas shows them: tinted lands, border lines and names, for the window, print and the wiki."""

import math
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct

from pantheon_desktop.model.borders import borders_of
from pantheon_desktop.model.maps import SPAN, Spot
from pantheon_desktop.model.polygons import Polygon, bounding_box, inner_points, signed_area
from pantheon_desktop.model.regions import COLOURS, Region
from pantheon_desktop.model.text import shortened, sort_key

LineSort = Literal["frontier", "province", "edge", "secret"]
Line = tuple[Spot, ...]
TakeRoom = Callable[
    [int, int, int, int], bool
]  # claims a box by its left, top, width and height, if it is free

LONGEST_NAME = 40
LETTER_ROOM = 170  # of the map's width, for each letter of a nation's name
INK = "#33281f"
WASH = 0.1  # the opacity of a land's tint
BANDS = ((1.0, 0.16), (0.5, 0.3))  # the width, as a share of the whole band, and the opacity of each layer
# Each sort of line has its own weight and dashes, so that it can be told apart in grey. Dashes are in weights.
LINE_STYLES: dict[LineSort, tuple[float, tuple[float, ...]]] = {
    "frontier": (1.6, (5, 1.8, 1, 1.8)),
    "province": (0.9, (1.2, 2.6)),
    "edge": (0.5, ()),
    "secret": (1.6, (3, 2)),
}
# How far a nation's name may move from a spot that is taken, in its own widths and heights.
_NUDGES = tuple(product((0, -0.25, 0.25), (0, -0.4, 0.4, -0.8, 0.8)))


class Land(Struct, frozen=True):
    """Regions that share a nation and a tint. A band of the tint runs inside the outline."""

    colour: str  # such as "#c8452f"
    polygons: tuple[Polygon, ...]
    outline: tuple[Line, ...]


class MapName(Struct, frozen=True):
    """The name of a nation or a region, with the spots where it could stand, the best first."""

    words: str
    is_nation: bool
    spots: tuple[Spot, ...]
    width: int  # of what it names
    hidden: bool = False
    squeeze: float = 1  # less, where it would not fit otherwise

    @property
    def size(self) -> float:
        """The height of its letters, as a share of the largest. A long name is smaller, to stay on its land."""
        usual = min(max(self.width / len(self.words) / LETTER_ROOM, 0.72), 1) if self.is_nation else 0.58
        return usual * self.squeeze


class PoliticalMap(Struct, frozen=True):
    """All that there is to draw of a map's regions."""

    lands: tuple[Land, ...] = ()
    lines: tuple[tuple[LineSort, Line], ...] = ()
    names: tuple[MapName, ...] = ()


def nation_tints(regions: Iterable[Region]) -> dict[str, str]:
    """Return each nation's key of COLOURS: the one that it has, or else a little-used one that its name picks."""
    nations = {region.nation: region for region in regions if region.nation}
    palette, tints = list(COLOURS), {key: one.tint for key, one in nations.items() if one.tint in COLOURS}
    for nation, region in sorted(nations.items(), key=lambda item: sort_key(item[1].nation_title)):
        if nation not in tints:
            start, used = zlib.crc32(region.nation_title.encode()) % len(palette), list(tints.values())
            tints[nation] = min(palette[start:] + palette[:start], key=used.count)
    return tints


@lru_cache(
    maxsize=256
)  # A province counts for its nation's name too, and Home shows the map again and again.
def _room_in(outline: Polygon) -> tuple[list[Spot], float]:
    return inner_points(outline), abs(signed_area(outline)) + 1


def _name(words: str, is_nation: bool, regions: Sequence[Region]) -> MapName:
    weighted = [_room_in(region.points) for region in regions]
    whole = sum(area for _, area in weighted)
    middle = [sum(spots[0][axis] * area for spots, area in weighted) / whole for axis in (0, 1)]
    spots = sorted((spot for own, _ in weighted for spot in own), key=lambda spot: math.dist(spot, middle))
    left, _, right, _ = bounding_box([point for region in regions for point in region.points])
    words = shortened(words, LONGEST_NAME).upper()
    return MapName(words, is_nation, tuple(spots), right - left, all(region.hidden for region in regions))


def _names(regions: Sequence[Region]) -> Iterator[MapName]:
    nations = defaultdict[str, list[Region]](list)
    for region in regions:
        if region.nation:
            nations[region.nation].append(region)
    for own in nations.values():
        if own[0].nation_title:
            yield _name(own[0].nation_title, True, own)
    for region in regions:
        if region.title not in ("", region.nation_title):
            yield _name(region.title, False, [region])


def political_map(regions: Iterable[Region], tints: Mapping[str, str] | None = None) -> PoliticalMap:
    """Work out what to draw. A region with no colour and no nation, such as a room, is left out.

    `tints`, by nation, replace the usual ones and the regions' own colours.
    """
    shown = [region for region in regions if region.colour or region.nation]
    usual = nation_tints(shown)
    colours = [
        (tints or {}).get(region.nation) or COLOURS.get(region.colour) or COLOURS[usual[region.nation]]
        for region in shown
    ]
    owners = [region.nation or str(at) for at, region in enumerate(shown)]
    keys = list(zip(owners, colours, strict=True))
    outlines, lines = defaultdict[tuple[str, str], list[Line]](list), list[tuple[LineSort, Line]]()
    for border in borders_of(tuple(region.points for region in shown)):
        inside, outside = border.inside, border.outside
        if outside is None or keys[inside] != keys[outside]:
            outlines[keys[inside]].append(border.points)
        if shown[inside].secret:
            lines.append(("secret", border.points))
        elif outside is None:
            lines.append(("edge", border.points))
        elif not border.exact or inside < outside:
            lines.append(("province" if owners[inside] == owners[outside] else "frontier", border.points))
    lands = (
        Land(
            key[1], tuple(r.points for r, own in zip(shown, keys, strict=True) if own == key), tuple(outline)
        )
        for key, outline in outlines.items()
    )
    return PoliticalMap(tuple(lands), tuple(lines), tuple(_names(shown)))


def place_names(
    names: Iterable[MapName],
    size: tuple[float, float],
    measure: Callable[[MapName], tuple[float, float]],
    take: TakeRoom,
) -> Iterator[tuple[MapName, float, float]]:
    """Yield each name that finds room on a map of this size, with its middle."""
    for name in names:
        width, height = measure(name)
        if width > size[0] or (not name.is_nation and width > 1.1 * name.width * size[0] / SPAN):
            continue
        for (across, down), spot in product(_NUDGES if name.is_nation else _NUDGES[:1], name.spots):
            x = min(max(spot[0] * size[0] / SPAN + across * width, width / 2), size[0] - width / 2)
            y = spot[1] * size[1] / SPAN + down * height
            if take(round(x - width / 2), round(y - height / 2), round(width), round(height)):
                yield name, x, y
                break


class BoxList:
    """The boxes that are taken on a map, for `place_names`."""

    def __init__(self, taken: Iterable[tuple[float, float, float, float]] = ()) -> None:
        self._taken = list(taken)

    def take(self, left: float, top: float, width: float, height: float) -> bool:
        if any(
            x < left + width and left < x + w and y < top + height and top < y + h
            for x, y, w, h in self._taken
        ):
            return False
        self._taken.append((left, top, width, height))
        return True
