"""Drawing a world's map. It takes about a second, so the window runs it as a task."""

from pantheon_desktop.mapmaking.request import MOST_NATIONS, Arms, DrawnMap, MapRequest
from pantheon_desktop.model.errors import UserError


def draw_map(request: MapRequest) -> DrawnMap:
    """Draw the map that a request asks for."""
    from pantheon_desktop.mapmaking.arms import draw_arms
    from pantheon_desktop.mapmaking.geography import Geography
    from pantheon_desktop.mapmaking.naming import Namer
    from pantheon_desktop.mapmaking.painting import paint

    count = len(request.nations)
    if not 1 <= count <= MOST_NATIONS:
        raise UserError(f"A map is drawn for 1 to {MOST_NATIONS} nations, not {count:,}.")
    geography = Geography(request)
    namer = Namer(request, geography)
    places = namer.places()
    picture, thumbnail, ornaments = paint(geography, request, namer.seas())
    arms: dict[int, Arms] = {}
    for at, nation in enumerate(geography.nations):
        if nation.wants_arms:
            taken = [*request.blazons, *(drawn.blazon for drawn in arms.values())]
            arms[at] = draw_arms(request.seed * MOST_NATIONS + at, request.era, nation.land, taken)
    across = round(3.5 * count**0.5) * 100
    return DrawnMap(request, picture, thumbnail, namer.provinces(), places, ornaments, across, arms)
