"""Land and sea, and how the nations and their provinces divide the land."""

import math
from cmath import rect
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from pantheon_desktop.mapmaking.mesh import HEIGHT, WIDTH, Mesh
from pantheon_desktop.mapmaking.request import NationBrief

MARGIN = 52  # of open sea, with the frame
TITLE_SIZE, ROSE_SIZE = 124 + 44j, 54  # from the middle
_SEAFARING = ("islands", "coast", "marsh")
_INLAND = ("mountains", "plateau", "desert", "grass", "lakes")


class Province(Struct):
    nation: int
    cells: list[int]


class Territory(Struct):
    """The dry land. What is in no province is an islet."""

    land: set[int]
    provinces: list[Province]
    title: complex  # the sea that is kept clear for the title
    rose: complex


def _raise_land(mesh: Mesh, share: float, title: complex, rose: complex) -> set[int]:
    """Raise land along a branching spine, so that it has peninsulas and gulfs."""
    random = mesh.random
    spine = [complex(random.uniform(300, 900), random.uniform(280, 580))]
    for _ in range(200):
        point = random.choice(spine[-4:]) + rect(random.uniform(120, 190), random.uniform(0, math.tau))
        fits = 150 < point.real < WIDTH - 150 and 140 < point.imag < HEIGHT - 140
        if fits and len(spine) < 13 and all(abs(point - other) > 140 for other in (*spine, title, rose)):
            spine.append(point)
    bumps = mesh.noise((5, 0.42), (9, 0.5), (18, 0.34), (36, 0.2), (70, 0.09))
    heights = {}
    for cell, point in enumerate(mesh.at):
        off = point - title
        room = min(
            min(point.real, WIDTH - point.real, point.imag, HEIGHT - point.imag) - MARGIN,
            math.hypot(max(abs(off.real) - TITLE_SIZE.real, 0), max(abs(off.imag) - TITLE_SIZE.imag, 0)) - 16,
            abs(point - rose) - ROSE_SIZE - 26,
        )
        if room > 0:
            nearest = min([abs(point - other) for other in spine])
            heights[cell] = bumps[cell] - nearest / 190 - 2.1 * math.exp(-room / 30)
    land = set(sorted(heights, key=heights.__getitem__)[-int(len(mesh.at) * share) :])
    for pond in mesh.pieces(set(mesh.cells) - land)[1:]:
        if mesh.around[pond[0]]:
            land.update(pond)
    return land


def _match(mesh: Mesh, nations: Sequence[NationBrief], owner: dict[int, int], land: set[int]) -> list[int]:
    """Give each nation the share of land that best suits its words and its rivals."""
    shore, edge, touching = Counter[int](), Counter[int](), set()
    for cell, share in owner.items():
        for other in mesh.around[cell]:
            if owner.get(other) != share:
                edge[share] += 1
                shore[share] += other not in land
                touching.add((share, owner.get(other)))
    wants = [{"islands": 9, "coast": 3, "marsh": 1}.get(n.land, -(n.land in _INLAND)) for n in nations]
    pairs = [(a, b) for a, nation in enumerate(nations) for b in nation.rivals]

    def worth(shares: list[int]) -> float:
        total = sum(want * shore[s] / edge[s] for want, s in zip(wants, shares, strict=True))
        for a, b in pairs:
            total += 2 if (shares[a], shares[b]) in touching else bool(shore[shares[a]] and shore[shares[b]])
        return total

    shares = list(range(len(nations)))
    best = worth(shares)
    for _ in range(min(20 * len(nations) ** 2, 2500)):
        tried, a, b = shares[:], mesh.random.randrange(len(shares)), mesh.random.randrange(len(shares))
        tried[a], tried[b] = tried[b], tried[a]
        if (score := worth(tried)) >= best:
            shares, best = tried, score
    return shares


def _landlocked(
    mesh: Mesh, nations: Sequence[NationBrief], owner: dict[int, int], land: set[int]
) -> list[int]:
    """List the nations that need a coast and have none: seafarers, and rivals who share no border."""
    touching = {(nation, owner.get(other)) for cell, nation in owner.items() for other in mesh.around[cell]}
    coastal = {nation for cell, nation in owner.items() if not land.issuperset(mesh.around[cell])}
    needy = set()
    for a, nation in enumerate(nations):
        if nation.land in _SEAFARING or any(place.type == "Port" for place in nation.places):
            needy.add(a)
        for b in nation.rivals:
            if (a, b) not in touching or "islands" in (nation.land, nations[b].land):
                needy.update((a, b))
    return sorted(needy - coastal)


def _cut_firth(mesh: Mesh, land: set[int], home: set[int], seeds: list[int], cost: list[float]) -> None:
    """Let the sea in as far as a nation's land."""
    sea = set(mesh.cells) - land
    depth = mesh.depths(land)
    start = min(sorted(home.difference(seeds) or home), key=depth.__getitem__)
    way = mesh.route(start, sea, lambda cell: None if cell in seeds else cost[cell])
    for step, cell in enumerate(way):
        land.difference_update({cell, *mesh.around[cell][: 2 * step]}.difference(seeds))


def _into_island(mesh: Mesh, cells: list[int], bumps: list[float]) -> list[list[int]]:
    """Let the sea in all round a province, and return what stays dry."""
    depth = mesh.depths(cells)
    deepest = max(depth, key=depth.__getitem__)
    wear = min(depth[deepest] * 0.3, 1.9)
    dry = [cell for cell in cells if depth[cell] > max(1, wear * (1 + bumps[cell]))]
    return mesh.pieces(dry or [deepest])


def province_count(nation: NationBrief, nations: int) -> int:
    """Return how many provinces a nation gets: its own, or as many as leave room for every name."""
    own = sum(place.type == "Province" for place in nation.places)
    return own or (5 if nations <= 2 else 4 if nations <= 4 else 3 if nations <= 10 else 2)


def divide(mesh: Mesh, nations: Sequence[NationBrief]) -> Territory:
    """Raise land and share it out."""
    random, count = mesh.random, len(nations)
    left, top = random.random() < 0.6, random.random() < 0.7
    title = complex(176 if left else WIDTH - 176, 96 if top else HEIGHT - 96)
    rose = complex(WIDTH - 112 if left else 112, HEIGHT - 112 if top == (random.random() < 0.75) else 128)
    islanders = sum(nation.land == "islands" for nation in nations) / count
    land = _raise_land(mesh, min(0.42 + count * 0.004 + islanders * 0.12, 0.55), title, rose)
    pieces = mesh.pieces(land)
    least = min(len(land) * 0.7 / count, len(pieces[0]))
    seeds = mesh.centres(sorted(cell for piece in pieces if len(piece) >= least for cell in piece), count)
    cost = [math.exp(bump) for bump in mesh.noise((14, 0.7), (34, 1.1), (70, 0.7))]
    seeds = [seeds[share] for share in _match(mesh, nations, mesh.grow(seeds, land, cost), land)]
    owner = mesh.grow(seeds, land, cost)
    for _ in range(2 * count):
        if not (needy := _landlocked(mesh, nations, owner, land)):
            break
        _cut_firth(mesh, land, {cell for cell in owner if owner[cell] == needy[0]}, seeds, cost)
        owner = mesh.grow(seeds, land, cost)
    bumps, provinces = mesh.noise((22, 0.8), (48, 0.8)), []
    for number, nation in enumerate(nations):
        home = sorted(cell for cell in owner if owner[cell] == number)
        middles = mesh.centres(home, province_count(nation, count))
        parts = mesh.grow(middles, set(home), cost)
        for part in range(len(middles)):
            cells = [cell for cell in home if parts[cell] == part]
            if nation.land == "islands":
                land.difference_update(cells)
                islands = _into_island(mesh, cells, bumps)
                land.update(*islands)
                cells = islands[0]
            provinces.append(Province(number, cells))
    for piece in mesh.pieces(land.difference(owner)):
        if len(piece) >= 30:
            nearest = min(owner, key=lambda cell: abs(mesh.at[cell] - mesh.at[piece[len(piece) // 2]]))
            provinces.append(Province(owner[nearest], piece))
    return Territory(land, provinces, title, rose)
