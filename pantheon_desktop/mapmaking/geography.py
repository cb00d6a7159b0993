"""A whole world's land, before it is named or painted."""

from random import Random

from msgspec.structs import replace

from pantheon_desktop.mapmaking.mesh import HEIGHT, WIDTH, Mesh
from pantheon_desktop.mapmaking.request import MapRequest
from pantheon_desktop.mapmaking.settlement import lay_roads, settle
from pantheon_desktop.mapmaking.terrain import Terrain
from pantheon_desktop.mapmaking.territory import divide
from pantheon_desktop.model.maps import SPAN, Spot
from pantheon_desktop.model.polygons import signed_area

_USUAL_LANDS = ("plain", "forest", "hills", "valley", "coast", "mountains", "lakes", "plain", "grass")


def spot_of(point: complex) -> Spot:
    return round(point.real / WIDTH * SPAN), round(point.imag / HEIGHT * SPAN)


class Geography:
    """The terrain, sites, roads and outlines that a request gives. The era changes none of them."""

    def __init__(self, request: MapRequest) -> None:
        random = Random(request.seed)
        usual = random.sample(_USUAL_LANDS, len(_USUAL_LANDS))
        self.nations = [
            replace(nation, land=nation.land or usual[at % len(usual)])
            for at, nation in enumerate(request.nations)
        ]
        self.mesh = mesh = Mesh(random)
        self.territory = divide(mesh, self.nations)
        self.terrain = Terrain(mesh, self.territory, self.nations)
        self.sites, self.hamlets = settle(self.terrain, self.nations)
        self.painted_towns = [site for site in (*self.sites, *self.hamlets) if site.is_open_town]
        self.roads, self.lanes = lay_roads(self.terrain, self.painted_towns)
        borders = [mesh.outlines(province.cells)[0] for province in self.territory.provinces]
        shores, lakes = mesh.outlines(self.territory.land), mesh.outlines(self.terrain.lakes)
        # A shore that runs the other way round has the land outside it, and so is a lake's.
        ways = [
            signed_area(tuple(spot_of(sum(mesh.at[c] for c in corner) / 3) for corner in loop)) > 0
            for loop in shores
        ]
        coasts = [loop for loop, way in zip(shores, ways, strict=True) if way == ways[0]]
        lakes += [loop for loop, way in zip(shores, ways, strict=True) if way != ways[0]]
        corners = mesh.eased([*borders, *coasts, *lakes])
        self.borders, self.coasts, self.lakes = (
            [[corners[corner] for corner in loop] for loop in loops] for loops in (borders, coasts, lakes)
        )
