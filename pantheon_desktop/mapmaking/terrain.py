"""What lies on the land: mountains, lakes, rivers, woods and wastes."""

import heapq
from collections.abc import Sequence

from pantheon_desktop.mapmaking.mesh import HEIGHT, Mesh
from pantheon_desktop.mapmaking.request import NationBrief
from pantheon_desktop.mapmaking.territory import Territory

# For each land: its own cover, how much of the nation has it, its rain, and how much is wooded.
_CLIMATES = {
    "islands": ("hills", 0.15, 1.0, 0.2),
    "mountains": ("hills", 0.25, 1.4, 0.14),
    "plateau": ("moor", 0.7, 0.8, 0.16),
    "desert": ("desert", 0.85, 0.05, 0.0),
    "marsh": ("marsh", 0.55, 1.7, 0.12),
    "lakes": ("hills", 0.08, 1.3, 0.28),
    "forest": ("hills", 0.04, 1.2, 0.74),
    "coast": ("hills", 0.16, 1.0, 0.2),
    "hills": ("hills", 0.62, 1.0, 0.13),
    "valley": ("hills", 0.08, 2.2, 0.17),
    "grass": ("grass", 0.88, 0.6, 0.02),
    "ruins": ("ruins", 0.6, 0.8, 0.1),
    "plain": ("hills", 0.06, 1.0, 0.2),
}
_RANGED = ("mountains", "plateau", "coast", "hills", "valley", "lakes", "plain", "desert", "forest", "ruins")
RIVER_FLOW = 46


class Terrain:
    """The lie of a territory, cell by cell."""

    def __init__(self, mesh: Mesh, territory: Territory, nations: Sequence[NationBrief]) -> None:
        self.mesh, self.territory, self.land = mesh, territory, territory.land
        self.lands = [nation.land for nation in nations]
        self.homes: list[list[int]] = [[] for _ in nations]
        for province in territory.provinces:
            self.homes[province.nation] += province.cells
        self.nation = {cell: number for number, home in enumerate(self.homes) for cell in home}
        self.inland = mesh.depths(self.land)
        self.lakes = self._sink_lakes()
        self.peaks = self._raise_ranges()  # how lofty, up to 1
        self.height: dict[int, float] = {}
        self.downhill: dict[int, int] = {}
        self._drain()
        self.flow = self._rain()
        self.rivers = self._trace_rivers()
        self.wet = {cell for river in self.rivers for cell in river}
        self.cover = self._spread_cover()

    def land_at(self, cell: int) -> str:
        return self.lands[self.nation[cell]] if cell in self.nation else "islands"

    def is_cold(self, cell: int) -> bool:
        return self.land_at(cell) in ("plateau", "mountains") or self.mesh.at[cell].imag < HEIGHT * 0.24

    def _sink_lakes(self) -> set[int]:
        """Sink each lake well inside a province, so that no border crosses one."""
        mesh, lakes = self.mesh, set[int]()
        cost = [6**bump for bump in mesh.noise((45, 1.6), (90, 1))]
        for province in self.territory.provinces:
            land = self.lands[province.nation]
            if land == "lakes" or (land in ("forest", "valley", "plain") and mesh.random.random() < 0.15):
                depth = mesh.depths(province.cells)
                deep = [cell for cell in depth if depth[cell] >= min(max(*depth.values(), 2), 3)]
                for _ in range(2 if land == "lakes" and deep else len(deep[:1])):
                    spread = mesh.grow([mesh.random.choice(deep)], set(deep), cost)
                    lakes.update(
                        list(spread)[: min(mesh.random.choice((3, 5, 8, 12, 22)), len(depth) // 12 + 1)]
                    )
        return lakes

    def _raise_ranges(self) -> dict[int, float]:
        """Run ridges through mountain nations, and along some frontiers."""
        mesh, random, ridge = self.mesh, self.mesh.random, dict[int, float]()
        bumps = mesh.noise((16, 1.0))
        for number, home in enumerate(self.homes):
            land, depth = self.lands[number], mesh.depths(home)
            if land == "mountains":
                ground = [cell for cell in home if depth[cell] >= min(max(depth.values()), 3)]
            elif land in _RANGED and random.random() < (0.35 if land == "forest" else 0.8):
                ground = [cell for cell in home if depth[cell] <= 3 and self.inland[cell] >= 4]
            else:
                ground = [cell for cell in home if self.inland[cell] >= 3 and land == "islands"]
            for _ in range(
                (1 + (len(home) > 150) + (len(home) > 450) if land == "mountains" else 1) if ground else 0
            ):
                piece = mesh.pieces(ground)[0]
                start = max(random.choices(piece, k=6), key=lambda c: self._gap(c, ridge))
                end = max(random.choices(piece, k=8), key=lambda c: abs(mesh.at[c] - mesh.at[start]))
                prices = {cell: 2 ** bumps[cell] + 3 / self.inland[cell] for cell in piece}
                way = mesh.route(start, {end}, prices.get)[: 30 if land == "mountains" else 19]
                lofty = 1.0 if land == "mountains" else 0.55 if land == "islands" else 0.74
                for step, cell in enumerate(way):
                    ridge[cell] = lofty * min(0.6 + 0.12 * min(step, len(way) - 1 - step), 1)
        peaks, front = dict(ridge), ridge
        for _ in range(2):
            front = {
                other: lofty * 0.62
                for cell, lofty in sorted(front.items(), key=lambda pair: pair[1])
                for other in mesh.around[cell]
                if other not in peaks and lofty > 0.5 and self.inland.get(other, 0) > 1
            }
            peaks |= front
        shores = {other for cell in self.lakes for other in (cell, *mesh.around[cell])}
        return {cell: lofty for cell, lofty in peaks.items() if cell not in shores}

    def _gap(self, cell: int, others: dict[int, float]) -> float:
        return min((abs(self.mesh.at[cell] - self.mesh.at[other]) for other in others), default=0)

    def _drain(self) -> None:
        """Flood the land from the sea upwards, so that every cell has a lower one to drain into."""
        mesh = self.mesh
        bumps = mesh.noise((12, 1.6), (30, 1.5), (70, 0.8))
        raised = mesh.depths(cell for cell in self.land if cell not in self.peaks)
        slope = {"valley": 0.25, "marsh": 0.2, "desert": 1.2, "plateau": 0.9}
        ground = {
            cell: depth * slope.get(self.land_at(cell), 0.55)
            + bumps[cell]
            + 4
            + self.peaks.get(cell, 0) * 14
            + (3 / raised[cell] if raised.get(cell, depth) < depth else 0)
            - 4 * (cell in self.lakes)
            for cell, depth in self.inland.items()
        }
        queue = sorted({(0.0, o) for cell in self.land for o in mesh.around[cell] if o not in self.land})
        while queue:
            level, cell = heapq.heappop(queue)
            for other in mesh.around[cell]:
                if other in ground and other not in self.height:
                    self.height[other] = max(ground[other], level + 0.01 + mesh.random.random() * 0.2)
                    self.downhill[other] = cell
                    heapq.heappush(queue, (self.height[other], other))

    def _rain(self) -> dict[int, float]:
        flow = {cell: _CLIMATES[self.land_at(cell)][2] + self.peaks.get(cell, 0) * 2 for cell in self.height}
        for cell in reversed(self.downhill):
            if self.downhill[cell] in flow:
                flow[self.downhill[cell]] += flow[cell]
        return flow

    def _trace_rivers(self) -> list[list[int]]:
        """List rivers from source to mouth. A tributary ends on the river that it joins."""
        feeders: dict[int, list[int]] = {}
        for cell, lower in self.downhill.items():
            feeders.setdefault(lower, []).append(cell)
        mouths = [
            c for c, lower in self.downhill.items() if lower not in self.land and self.flow[c] > RIVER_FLOW
        ]
        for home, land in zip(self.homes, self.lands, strict=True):
            if land == "valley":  # However small it is, it has its river.
                cell = max(home, key=self.flow.__getitem__)
                while self.downhill[cell] in self.land:
                    cell = self.downhill[cell]
                mouths += [] if cell in mouths else [cell]
        rivers, outlets = [], len(mouths)
        for number, mouth in enumerate(mouths):
            river, branches = [self.downhill[mouth], mouth], []
            while above := sorted(feeders.get(river[-1], []), key=self.flow.__getitem__):
                branches += [cell for cell in above[:-1] if self.flow[cell] > RIVER_FLOW * 0.8]
                if self.flow[above[-1]] < 6 or self.peaks.get(river[-1], 0) > 0.4:
                    break
                river.append(above[-1])
            if len(river) > 5 or (number < outlets and self.land_at(mouth) == "valley"):
                rivers.append(river[::-1])
                mouths += branches
        return rivers

    def _spread_cover(self) -> dict[int, str]:
        mesh, cover = self.mesh, dict.fromkeys(sorted(self.land), "plain")
        damp, rough = mesh.noise((13, 1), (30, 0.55)), mesh.noise((15, 1), (36, 0.5))
        for home, land in zip(self.homes, self.lands, strict=True):
            own, share, _, wooded = _CLIMATES[land]
            depth = mesh.depths(home)
            if own == "marsh":
                order = sorted(home, key=lambda c: self.height[c] + rough[c] * 2)
            else:
                order = sorted(
                    home, key=lambda c: rough[c] + (1.5 / depth[c] if self.inland[c] > depth[c] else 0)
                )
            cover.update(dict.fromkeys(order[: round(len(home) * share)], own))
            order = sorted(home, key=lambda c: damp[c] + 0.8 / self.inland[c] + (c in self.peaks))
            cover.update(dict.fromkeys(order[: round(len(home) * wooded)], "forest"))
        for cell in self.peaks:
            for other in mesh.around[cell]:
                if cover.get(other) in ("plain", "marsh", "grass"):
                    cover[other] = "hills"
        return cover | dict.fromkeys(self.peaks, "mountain") | dict.fromkeys(sorted(self.lakes), "lake")
