"""How the mapmakers of each era coloured and decorated their work."""

from msgspec import Struct


class Manner(Struct, frozen=True):
    paper: str
    sea: str
    shallows: str
    deep: str  # the ink for what is at sea
    accent: str
    dark: str
    fade: float  # how far the colours of woods and fields are from full
    ripples: tuple[float, ...]  # how far each lies from the shore
    lines: str  # across the sea: rhumbs, swell or a graticule
    frame: str
    ship: str
    beast: str
    title: str  # for a world with no name
    motto: str
    has_railways: bool = False


MANNERS = {
    1: Manner(
        "#f1e4c0", "#95bab3", "#d8e6d5", "#3f6b70", "#b5552f", "#27434a", 0.0, (4, 9, 16, 25, 36),
        "rhumbs", "meander", "galley", "dolphins", "THE PEOPLED LANDS", "as far as the encircling ocean",
    ),
    2: Manner(
        "#ead9ae", "#9fb3ad", "#d2d9c4", "#34504e", "#96382a", "#33402f", 0.1, (4, 9, 15, 22),
        "swell", "plait", "longship", "serpent", "THE MIDDLE LANDS", "from the tales of far-farers",
    ),
    3: Manner(
        "#f3e5bf", "#92b3c6", "#d0e0dc", "#284a70", "#ab2f2a", "#27406e", 0.0, (4, 10, 18, 28),
        "swell", "quatrefoils", "cog", "serpent", "MAPPA MUNDI", "the realms, with their woods and waters",
    ),
    4: Manner(
        "#f6ebcd", "#a2baa0", "#e0e4c8", "#3d5f52", "#a8402c", "#2f5548", 0.12, (3, 7, 12, 18),
        "rhumbs", "vine", "carrack", "whale", "ORBIS TERRARUM", "newly described from the pilots’ books",
    ),
    5: Manner(
        "#f6efd9", "#aabdb6", "#e0e8db", "#3c5560", "#8c3b34", "#26344f", 0.3, (2, 4.4, 7.3, 11, 15.5, 21, 28, 37),
        "graticule", "degrees", "frigate", "whale", "A NEW MAP", "drawn from the best authorities",
    ),
    6: Manner(
        "#f5edd5", "#93b7c9", "#dcebea", "#2f566e", "#8f3528", "#2b2b2e", 0.22, (5, 14, 30),
        "graticule", "girder", "steamer", "", "THE NATIONS", "showing the railways and packet routes", True,
    ),
}  # fmt: skip
