"""Painting a geography in the manner of an era."""

import io
from cmath import rect
from itertools import pairwise
from math import radians
from random import Random

from PIL import Image, ImageFilter

from pantheon_desktop.mapmaking import furniture, ground, shipping
from pantheon_desktop.mapmaking.geography import Geography, spot_of
from pantheon_desktop.mapmaking.manners import MANNERS, Manner
from pantheon_desktop.mapmaking.mesh import HEIGHT, STEP, WIDTH
from pantheon_desktop.mapmaking.paper import WHITE, Paper, Points, mix, rounded, spaced
from pantheon_desktop.mapmaking.planting import Planter
from pantheon_desktop.mapmaking.request import MapRequest
from pantheon_desktop.mapmaking.territory import ROSE_SIZE, TITLE_SIZE
from pantheon_desktop.model.maps import Spot

Box = tuple[complex, complex]  # a middle, and half its size

SHARPNESS = 2
_ROAD_INK = "#8a6238"
_WASHES = {
    "plain": "#e9e0b4", "forest": "#9fb074", "hills": "#ddd09a", "mountain": "#cdb990", "desert": "#f3dca4",
    "marsh": "#b3c29e", "grass": "#dfdb9f", "moor": "#d9d4b6", "ruins": "#e6dbae", "lake": "#c5d09c",
}  # fmt: skip


def _wash(geography: Geography, manner: Manner) -> Image.Image:
    paper = Paper(Image.new("RGB", (WIDTH // 4, HEIGHT // 4), manner.paper), 1 / 4, Random(0))
    terrain = geography.terrain
    for cell, cover in terrain.cover.items():
        colour = _WASHES["lake" if cell in terrain.wet and cover != "forest" else cover]
        square = "-1 -1 1 -1 1 1 -1 1"
        paper.figure(
            geography.mesh.at[cell], STEP * 0.6, square, mix(colour, manner.paper, manner.fade), None
        )
    return paper.image.filter(ImageFilter.GaussianBlur(2.4))


def _rivers(geography: Geography, pen: Paper, shores: list[Points]) -> list[tuple[Points, float, float]]:
    """Give each river a winding course, which ends just past the shore or on the river that it joins."""
    terrain, at = geography.terrain, geography.mesh.at
    banks = [z for shore in shores for z in shore[::2]]
    courses: dict[int, list[complex]] = {}
    found: list[tuple[Points, float, float]] = []
    for river in terrain.rivers:
        points = [at[cell] for cell in river]
        if river[-1] in courses:
            points[-1] = min(courses[river[-1]], key=lambda z: abs(z - points[-1]))
        else:
            seam = (points[-1] + points[-2]) / 2
            mouth = min(banks, key=lambda z: abs(z - seam))
            points[-1] = mouth + (points[-1] - points[-2]) / abs(points[-1] - points[-2]) * 1.5
        course = rounded(pen.rough(points, 0.2, 1, False), False, 2)
        courses.update(dict.fromkeys(river[:-1], course))
        found.append((course, 0.1, min(0.5 + terrain.flow[river[-2]] ** 0.5 / 7, 3.4)))
    return found


class _OpenSea:
    """The sea that nothing has been put on yet."""

    def __init__(self, geography: Geography) -> None:
        self.mesh, territory = geography.mesh, geography.territory
        busy = territory.land.union(*geography.lanes)
        self.free = {
            cell
            for cell, z in enumerate(self.mesh.at)
            if cell not in busy and 30 < z.real < WIDTH - 30 and 30 < z.imag < HEIGHT - 30
        }
        self.named: list[complex] = []
        self.offshore = self.mesh.depths(set(self.mesh.cells) - territory.land)
        self.take(territory.title, TITLE_SIZE + 14 + 12j)
        self.take(territory.rose - 8j, ROSE_SIZE * (1.2 + 1.35j))

    def take(self, at: complex, half: complex) -> None:
        points = self.mesh.at
        self.free = {
            c
            for c in self.free
            if abs((points[c] - at).real) > half.real or abs((points[c] - at).imag) > half.imag
        }

    def widest(self, least: int) -> complex | None:
        """Take the middle of the widest water, if it is this many cells from anything."""
        depth = self.mesh.depths(self.free)
        cell = max(depth, key=depth.__getitem__, default=0)
        if depth.get(cell, 0) < least:
            return None
        self.take(self.mesh.at[cell], 56 + 44j)
        return self.mesh.at[cell]

    def strip(self, length: float) -> tuple[complex, float] | None:
        """Take the best strip for a name, and return its middle and its angle."""
        depth, mesh, best = self.mesh.depths(self.free), self.mesh, (1.9, 0j, 0)
        apart = [c for c in depth if depth[c] >= 2 and all(abs(mesh.at[c] - z) > 480 for z in self.named)]

        def score_of(room: int, cell: int, turn: int) -> float:
            return min(room, 4) + depth[cell] / 20 - abs(turn) / 100 + 0.9

        for cell in apart[::3]:
            for turn in (0, -14, 14, -32, 32, -90):
                if score_of(depth[cell], cell, turn) <= best[0]:  # No strip has more room than its middle.
                    continue
                way = rect(length / 12, radians(turn))
                room = min([depth.get(mesh.cell_at(mesh.at[cell] + way * k), 0) for k in range(-6, 7)])
                if room > 1 and (score := score_of(room, cell, turn)) > best[0]:
                    best = score, mesh.at[cell], turn
        _, at, turn = best
        if not at:
            return None
        self.named.append(at)
        for k in range(-3, 4):
            self.take(at + rect(length / 6 * k, radians(turn)), 34 + 22j)
        return at, turn


def _fill_sea(paper: Paper, geography: Geography, manner: Manner, seas: list[str]) -> list[Box]:
    """Draw names, ships, beasts and waves. Return the boxes of all but the waves."""
    sea, random, boxes = _OpenSea(geography), paper.random, list[Box]()
    for name in map(str.upper, seas):
        if strip := sea.strip(length := paper.width_of(name, 15, 5, True) + 20):
            at, turn = strip
            bend = 0 if turn == -90 else 0.0005 if at.imag < HEIGHT / 2 else -0.0005
            paper.words(at, name, 15, 5, manner.deep, True, bend, turn)
            step = rect(length / 5, radians(turn))
            boxes += [
                (at + step * k, complex(abs(step.real) / 2 + 6, abs(step.imag) / 2 + 8)) for k in range(-2, 3)
            ]
    for drawing, size, room in ((shipping.ship, 24, 4), (shipping.beast, 21, 4), (shipping.ship, 15, 3)):
        if middle := sea.widest(room):
            drawing(paper, middle + size * 0.6j, size, manner)
            boxes.append((middle, size * (1.7 + 1.2j)))
    if manner.lines != "graticule":
        depth, waves = geography.mesh.depths(sea.free), list[complex]()
        spots = [geography.mesh.at[cell] for cell in depth if depth[cell] > 1 and sea.offshore[cell] > 3]
        for at in random.sample(spots, len(spots) // 6):
            if all(abs(at - other) > 58 for other in waves):
                waves.append(at)
                shipping.wave(paper, at, 0.8, manner)
    return boxes


def _draw_ways(paper: Paper, roads: list[Points], manner: Manner) -> None:
    """Draw roads or railways unbroken, since borders are dashed."""
    for road in roads:
        if manner.has_railways:
            paper.line(road, _ROAD_INK, 0.8)
            for one, other in pairwise(spaced(road, 5)):
                across = (other - one) * 0.32j
                paper.line([other - across, other + across], _ROAD_INK, 0.55)
        else:
            paper.line(road, _ROAD_INK, 1.7)
            paper.line(road, mix(manner.paper, WHITE, 0.5), 0.8)


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(encoded := io.BytesIO(), "JPEG", quality=84)
    return encoded.getvalue()


def _title(name: str) -> str:
    """Return a world's name in capitals, unless the plaque has no room or the font no letters for it."""
    can_be_set = all(letter < "\u0250" or "\u0386" <= letter < "\u0460" or letter == "’" for letter in name)
    return name.upper() if can_be_set and len(name) <= 28 else ""


def paint(
    geography: Geography, request: MapRequest, seas: list[str]
) -> tuple[bytes, bytes, tuple[Spot, ...]]:
    """Return the picture and its thumbnail, as JPEGs, and the corners of its ornaments."""
    manner, random, territory = MANNERS[request.era], Random(request.seed), geography.territory
    pen, at = Paper(Image.new("1", (1, 1)), 1, random), geography.mesh.at
    shores: list[Points] = [rounded(pen.rough(coast, 0.26, 1), times=1) for coast in geography.coasts]
    lakes: list[Points] = [rounded(pen.rough(lake, 0.26, 1), times=1) for lake in geography.lakes]
    rivers = _rivers(geography, pen, shores)
    roads: list[Points] = [rounded([at[cell] for cell in road], False, 2) for road in geography.roads]
    paper = ground.lay_ground(shores, _wash(geography, manner), territory.rose, manner, SHARPNESS, random)
    ground.waters(paper, rivers, lakes, manner)
    _draw_ways(paper, roads, manner)
    for lane in geography.lanes:
        for dot in spaced(rounded([at[cell] for cell in (*lane[:-1:2], lane[-1])], False), 4):
            paper.disc(dot, 0.7, manner.deep, None)
    boxes = _fill_sea(paper, geography, manner, seas)
    furniture.rose(paper, territory.rose, ROSE_SIZE, manner)
    furniture.title(
        paper, territory.title, TITLE_SIZE, _title(request.title) or manner.title, manner.motto, manner
    )
    furniture.frame(paper, manner)
    picture, planter = paper.reduced(), Planter(geography, manner, random)
    planter.keep_clear(shores, lakes, [*roads, *(course for course, _, _ in rivers)])
    planter.plant()
    planter.stamp(picture)
    picture = ground.aged(picture, random)
    boxes += [(territory.title, TITLE_SIZE + 4), (territory.rose - 6j, ROSE_SIZE * (1 + 1.2j))]
    corners = [corner for middle, half in boxes for corner in (middle - half, middle + half)]
    return _jpeg(picture), _jpeg(picture.reduce(4)), tuple(map(spot_of, [*corners, *furniture.FRAME_BOXES]))
