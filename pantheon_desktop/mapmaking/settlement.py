"""Where people live and worship, and the roads and sea lanes between them."""

from collections.abc import Sequence

from msgspec import Struct

from pantheon_desktop.mapmaking.request import HOLY_PLACE, PROVINCE, NationBrief, OwnPlace
from pantheon_desktop.mapmaking.terrain import Terrain

SETTLEMENTS = ("City", "Town", "Port", "Village")
ROOM_PER_PLACE = 40  # cells; any closer, and the signs would leave no room for names
HAMLET_GAP = 22  # from any other place, on the paper
_FIRST_SHOWN = (HOLY_PLACE, "City", "Port", "Town")
_GOING = {"mountain": 7.0, "marsh": 2.6, "forest": 2.0, "hills": 1.6, "desert": 1.5}
_WANTED_COVER = {"Forest": "forest", "Mountain": "mountain", "Lair": "mountain", "Ruin": "ruins"}


class Site(Struct):
    cell: int
    type: str
    province: int
    is_capital: bool = False
    own: OwnPlace | None = None

    @property
    def is_open_town(self) -> bool:
        return self.type in SETTLEMENTS and not (self.own and self.own.is_secret)


def setting_of(terrain: Terrain, cell: int) -> str:
    """Say in one word what a visitor would first notice about a spot."""
    near = [terrain.cover.get(other, "sea") for other in terrain.mesh.around[cell]]
    if "sea" in near:
        return "mouth" if cell in terrain.wet else "island" if terrain.land_at(cell) == "islands" else "coast"
    if "lake" in near:
        return "lake"
    if "mountain" in near:
        return "mountain"
    return "river" if cell in terrain.wet else terrain.cover[cell]


def own_provinces(terrain: Terrain, nations: Sequence[NationBrief]) -> dict[int, OwnPlace]:
    """Match the provinces that nations already have with those of the territory."""
    found: dict[int, OwnPlace] = {}
    for number, nation in enumerate(nations):
        drawn = [at for at, province in enumerate(terrain.territory.provinces) if province.nation == number]
        found.update(zip(drawn, nation.provinces, strict=False))
    return found


class _Settler:
    def __init__(self, terrain: Terrain, room: float) -> None:
        self.terrain, self.room = terrain, room
        self.sites: list[Site] = []
        self.province = {c: at for at, part in enumerate(terrain.territory.provinces) for c in part.cells}
        self.depth: dict[int, int] = {}
        for part in terrain.territory.provinces:
            self.depth |= terrain.mesh.depths(part.cells)
        # How many cells lie between each one and another nation. Up to three are counted.
        self.from_frontier: dict[int, int] = {}
        for number in range(len(terrain.homes)):
            abroad = {
                o
                for c in terrain.homes[number]
                for o in terrain.mesh.around[c]
                if terrain.nation.get(o, number) != number
            }
            for steps in range(3):
                abroad = {
                    o for c in abroad for o in terrain.mesh.around[c] if terrain.nation.get(o) == number
                }
                self.from_frontier = dict.fromkeys(abroad, steps) | self.from_frontier
        self.gap = dict.fromkeys(self.province, room)
        self.under_name: set[int] = set()  # a strip across the middle of each nation
        at = terrain.mesh.at
        for home in terrain.homes:
            middle = sum(at[cell] for cell in home) / len(home)
            offsets = ((cell, at[cell] - middle) for cell in home)
            self.under_name.update(cell for cell, off in offsets if abs(off.real) < 70 and abs(off.imag) < 20)

    def _appeal(self, cell: int, kind: str, is_capital: bool) -> float:
        terrain, cover = self.terrain, self.terrain.cover[cell]
        on_coast = terrain.inland[cell] == 1
        on_border = self.depth[cell] == 1 and any(
            self.province.get(other, self.province[cell]) != self.province[cell]
            for other in terrain.mesh.around[cell]
        )
        score = 9 * self.gap[cell] / self.room - 4 * on_border + terrain.mesh.random.random()
        score -= (3 - self.from_frontier.get(cell, 3)) * (1.5 if is_capital else 0.6)
        score -= 4 * (cell in self.under_name)
        if kind in ("Port", "Island"):
            return score + 100 * on_coast + (cell in terrain.wet)
        if kind in SETTLEMENTS:
            score += 1.3 * (cell in terrain.wet) - 5 * (cover == "mountain") - 0.7 * (cover == "forest")
            score += not terrain.lakes.isdisjoint(terrain.mesh.around[cell])
            if is_capital and terrain.land_at(cell) in ("coast", "islands"):
                return score + 4 * on_coast
            return score + min(self.depth[cell], 3) * 0.4 - on_coast
        if kind in _WANTED_COVER:
            return score + 8 * (cover == _WANTED_COVER[kind])
        return score + (cover not in ("plain", "mountain")) - on_coast - 2 * terrain.peaks.get(cell, 0)

    def settle(
        self, cells: list[int], kind: str, is_capital: bool = False, own: OwnPlace | None = None
    ) -> None:
        terrain = self.terrain
        dry = [cell for cell in cells if cell not in terrain.lakes]
        cell = max([c for c in dry if self.gap[c]] or dry, key=lambda c: self._appeal(c, kind, is_capital))
        if not own and kind in ("Town", "Port"):
            kind = "Port" if terrain.inland[cell] == 1 else "Town"
        self.sites.append(Site(cell, kind, self.province[cell], is_capital, own))
        at = terrain.mesh.at
        for other in self.gap:
            off = at[other] - at[cell]
            if abs(off) < self.room * 1.5:  # Names are wide, so places need more room across than down.
                self.gap[other] = min(self.gap[other], abs(complex(off.real / 1.5, off.imag)))


def settle(terrain: Terrain, nations: Sequence[NationBrief]) -> tuple[list[Site], list[Site]]:
    """Give each nation a capital and a holy place, each province a town, and a nation's own places their sites.

    Return those, and hamlets with no name or record. They are painted just as towns are, so that the picture
    does not give away a town that is hidden later.
    """
    provinces, count = terrain.territory.provinces, len(nations)
    settler = _Settler(terrain, 70 if count <= 10 else 44)
    by_id = {place.id: provinces[at].cells for at, place in own_provinces(terrain, nations).items()}
    capitals = [next((place for place in nation.places if place.is_capital), None) for nation in nations]
    for number, own in enumerate(capitals):
        largest = max((p.cells for p in provinces if p.nation == number), key=len)
        if own:
            settler.settle(by_id.get(own.province, terrain.homes[number]), own.type, True, own)
        else:
            settler.settle(largest, "City", True)
    for number, nation in enumerate(nations):
        others = [place for place in nation.places if place.type != PROVINCE and place != capitals[number]]
        others.sort(key=lambda place: (*_FIRST_SHOWN, place.type).index(place.type))
        drawn = sum(province.nation == number for province in provinces)
        for place in others[: max(len(terrain.homes[number]) // ROOM_PER_PLACE, drawn + 2)]:
            cells = by_id.get(place.province, terrain.homes[number])
            if place.type == "Port" and all(terrain.inland[cell] > 1 for cell in cells):
                cells = terrain.homes[number]
            settler.settle(cells, place.type, own=place)
    for at, province in enumerate(provinces):
        towns = sum(site.province == at and site.is_open_town for site in settler.sites)
        has_port = any(
            s.type == "Port" and provinces[s.province].nation == province.nation for s in settler.sites
        )
        is_island = nations[province.nation].land == "islands"
        is_wide = len(province.cells) > 230 and not nations[province.nation].provinces
        for _ in range(towns, 2 if is_wide else 1):
            settler.settle(province.cells, "Town" if has_port and not is_island else "Port")
            has_port = True
    for number, nation in enumerate(nations):
        if all(place.type != HOLY_PLACE for place in nation.places):
            settler.settle(terrain.homes[number], HOLY_PLACE)
    named = len(settler.sites)
    for number, home in enumerate(terrain.homes):
        for _ in range(max(sum(province.nation == number for province in provinces) - 1, 1)):
            if free := [c for c in home if settler.gap.get(c, 0) >= HAMLET_GAP and c not in terrain.lakes]:
                settler.settle(free, "Village")
    return settler.sites[:named], settler.sites[named:]


def lay_roads(terrain: Terrain, sites: Sequence[Site]) -> tuple[list[list[int]], list[list[int]]]:
    """Join the towns by road, and their landmasses by sea. No two ways run over the same ground."""
    mesh = terrain.mesh
    towns = [site.cell for site in sites]
    landmass = {cell: number for number, piece in enumerate(mesh.pieces(terrain.land)) for cell in piece}
    going = {
        cell: _GOING.get(cover, 1)
        + 3 * (cell in terrain.wet)
        + 2.5 * (terrain.inland[cell] == 1)
        + mesh.random.random()
        for cell, cover in terrain.cover.items()
        if cover != "lake"
    }
    sailing = {
        cell: 1 + 0.8 / depth**2 for cell, depth in mesh.depths(set(mesh.cells) - terrain.land).items()
    }
    roads: list[list[int]] = []
    lanes: list[list[int]] = []
    laid: set[frozenset[int]] = set()

    def lay(way: list[int], prices: dict[int, float], ways: list[list[int]]) -> None:
        stretch = way[:1]
        for cell in way[1:]:
            if (step := frozenset((stretch[-1], cell))) in laid:
                ways += [stretch] if len(stretch) > 1 else []
                stretch = []
            stretch.append(cell)
            laid.add(step)
            if cell in prices:
                prices[cell] = 0.6
        ways += [stretch] if len(stretch) > 1 else []

    def gap(a: int, b: int) -> float:
        return abs(mesh.at[a] - mesh.at[b])

    # Two towns are joined unless a third is nearer to both.
    for a in towns:
        near = sorted((b for b in towns if b != a and landmass[b] == landmass[a]), key=lambda b: gap(a, b))[
            :7
        ]
        for b in near:
            if a < b and not any(max(gap(a, c), gap(b, c)) < gap(a, b) for c in near):
                lay(mesh.route(a, {b}, going.get), going, roads)
    ports, joined = [cell for cell in towns if terrain.inland[cell] == 1], {n: n for n in landmass.values()}
    for length, a, b in sorted((gap(a, b), a, b) for a in ports for b in ports if landmass[a] < landmass[b]):
        if length < 330 and (one := joined[landmass[a]]) != (other := joined[landmass[b]]):
            joined = {n: one if group == other else group for n, group in joined.items()}
            way = mesh.route(a, {b}, (sailing | {b: 1}).get)
            lay(way if len(way) < 40 else [], sailing, lanes)
    return roads, lanes
