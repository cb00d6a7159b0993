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
MOST_PROVINCES = 180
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


def _room(point: complex, title: complex, rose: complex) -> float:
    """Return how far a point is from the sea that must stay open."""
    off = point - title
    return min(
        min(point.real, WIDTH - point.real, point.imag, HEIGHT - point.imag) - MARGIN,
        math.hypot(max(abs(off.real) - TITLE_SIZE.real, 0), max(abs(off.imag) - TITLE_SIZE.imag, 0)) - 16,
        abs(point - rose) - ROSE_SIZE - 26,
    )


def _raise_land(mesh: Mesh, share: float, title: complex, rose: complex) -> set[int]:
    """Raise land along a branching spine, so that it has peninsulas and gulfs."""
    random = mesh.random
    spine = [complex(random.uniform(300, 900), random.uniform(280, 580))]
    for _ in range(200):
        point = random.choice(spine[-4:]) + rect(random.uniform(120, 190), random.uniform(0, math.tau))
        fits = 150 < point.real < WIDTH - 150 and 140 < point.imag < HEIGHT - 140
        if fits and len(spine) < 13 and all(abs(point - other) > 140 for other in (*spine, title, rose)):
            spine.append(point)
    bumps = mesh.noise((5, 0.3), (10, 0.5), (19, 0.42), (36, 0.27), (70, 0.12))
    # Gulfs and straits wind along the line where `course` is nought, as deep as `sunken` makes them.
    course, sunken = mesh.noise((5, 1), (11, 0.35)), mesh.noise((4, 1.1))
    fray = mesh.noise((9, 42), (20, 20))
    heights = {}
    for cell, point in enumerate(mesh.at):
        room = _room(point, title, rose)
        if room > 0:
            nearest = min([abs(point - other) for other in spine])
            gulf = math.exp(-((course[cell] / 0.24) ** 2)) * max(0.85 + sunken[cell], 0)
            edge = 1.7 * math.exp(-max(room + fray[cell] - 12, -20) / 34) + 6 / room
            heights[cell] = bumps[cell] - nearest / 260 - gulf - edge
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
    deepest, radius = max(depth, key=depth.__getitem__), len(cells) ** 0.5 * 7
    inner = [cell for cell in cells if depth[cell] > 1] or [deepest]
    inner.sort(key=lambda c: abs(mesh.at[c] - mesh.at[deepest]) / radius + 1.6 / depth[c] + bumps[c])
    return mesh.pieces(inner[: max(len(cells) * 56 // 100, 1)])


def _strew_islets(mesh: Mesh, land: set[int], title: complex, rose: complex) -> None:
    random, depth = mesh.random, mesh.depths(set(mesh.cells) - land)
    open_sea = {cell for cell in depth if depth[cell] >= 2 and _room(mesh.at[cell], title, rose) > 4}
    offshore = [cell for cell in sorted(open_sea) if depth[cell] <= 4]
    for cell in random.sample(offshore, min(len(offshore), 7)):
        drift = rect(30, random.uniform(0, math.tau))
        for link in range(random.randint(1, 4)):
            islet = [mesh.cell_at(mesh.at[cell] + drift * link + rect(10, random.uniform(0, math.tau)))]
            if islet[0] in open_sea:
                for _ in range(random.randint(1, 14 // (link + 1))):
                    islet += open_sea.intersection([random.choice(mesh.around[random.choice(islet)])])
                land.update(islet)
                open_sea.difference_update(islet, *(mesh.around[part] for part in islet))


def province_count(nation: NationBrief, nations: int) -> int:
    """Return how many provinces a nation gets: its own, or as many as leave room for every name."""
    own = len(nation.provinces)
    return min(own, MOST_PROVINCES // nations) or (
        5 if nations <= 2 else 4 if nations <= 4 else 3 if nations <= 10 else 2
    )


def divide(mesh: Mesh, nations: Sequence[NationBrief]) -> Territory:
    """Raise land and share it out."""
    random, count = mesh.random, len(nations)
    left, top = random.random() < 0.6, random.random() < 0.7
    title = complex(176 if left else WIDTH - 176, 96 if top else HEIGHT - 96)
    rose = complex(WIDTH - 112 if left else 112, HEIGHT - 112 if top == (random.random() < 0.75) else 128)
    islanders = sum(nation.land == "islands" for nation in nations) / count
    land = _raise_land(mesh, min(0.40 + count * 0.003 + islanders * 0.12, 0.52), title, rose)
    pieces = mesh.pieces(land)
    least = min(len(land) * 0.7 / count, len(pieces[0]))
    seeds = mesh.centres(sorted(cell for piece in pieces if len(piece) >= least for cell in piece), count)
    cost = [math.exp(bump) for bump in mesh.noise((14, 1.0), (34, 1.5), (70, 1.0))]
    seeds = [seeds[share] for share in _match(mesh, nations, mesh.grow(seeds, land, cost), land)]
    owner = mesh.grow(seeds, land, cost)
    for _ in range(2 * count):
        if not (needy := _landlocked(mesh, nations, owner, land)):
            break
        _cut_firth(mesh, land, {cell for cell in owner if owner[cell] == needy[0]}, seeds, cost)
        owner = mesh.grow(seeds, land, cost)
    bumps, provinces = mesh.noise((22, 0.5), (48, 0.45)), list[Province]()

    def split(number: int) -> list[list[int]]:
        home = sorted(cell for cell in owner if owner[cell] == number)
        middles = mesh.centres(home, province_count(nations[number], count))
        parts = mesh.grow(middles, set(home), cost)
        return [[cell for cell in home if parts[cell] == part] for part in range(len(middles))]

    seafarers = [number for number, nation in enumerate(nations) if nation.land == "islands"]
    for number in seafarers:
        for cells in split(number):
            islands = _into_island(mesh, cells, bumps)
            land.difference_update(cells)
            land.update(*islands)
            provinces.append(Province(number, islands[0]))
    # The mainland is worn back too, or the straits would look like cracks.
    beyond = mesh.depths(cell for cell in mesh.cells if owner.get(cell) not in seafarers)
    wear = 5 / count**0.5
    land -= {c for c in owner if c in beyond and beyond[c] < wear * (0.9 + 2 * bumps[c]) and c not in seeds}
    isles = {cell: province.nation for province in provinces for cell in province.cells}
    owner = mesh.grow(seeds, land, cost)
    owner = {cell: number for cell, number in owner.items() if number not in seafarers} | isles
    for number in range(count):
        if number not in seafarers:
            provinces += [Province(number, cells) for cells in split(number)]
    for piece in mesh.pieces(land.difference(owner)):
        if len(piece) >= 30:
            nearest = min(owner, key=lambda cell: abs(mesh.at[cell] - mesh.at[piece[len(piece) // 2]]))
            if not nations[owner[nearest]].provinces:  # Drawing a map again must not add to them.
                provinces.append(Province(owner[nearest], piece))
    _strew_islets(mesh, land, title, rose)
    return Territory(land, provinces, title, rose)
