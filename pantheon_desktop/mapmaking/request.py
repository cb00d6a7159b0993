"""What a map is drawn from, and what comes back. Importing this loads no drawing code."""

import re

from msgspec import Struct

from pantheon_desktop.model.maps import Spot

MOST_NATIONS = 60
PROVINCE, HOLY_PLACE = "Province", "Holy place"  # types of place
ERAS = {1: "Classical", 2: "Dark Ages", 3: "Medieval", 4: "Renaissance", 5: "Age of sail", 6: "Age of steam"}
# The first of these that a description names is the nation's land.
_LAND_WORDS = {
    "islands": r"isl(?:and|e)s?|archipelago|atolls?|skerries",
    "mountains": r"mountain\w*|peaks?|volcan\w+|alpine|crags?|glaciers?",
    "plateau": r"plateau|highlands?|uplands?|moor(?:s|lands?)?|tundra|taiga|snow\w*|frozen",
    "desert": r"deserts?|oas[ie]s|dunes?|sands?|arid|badlands|salt (?:pans?|flats?)",
    "marsh": r"marsh\w*|fens?|fenlands?|swamps?|bogs?|delta|wetlands?|reeds?|mangroves?",
    "lakes": r"lakes?|lochs?|meres",
    "forest": r"forest\w*|wood(?:s|ed|lands?)|jungles?|rainforests?|pines?|oaks?",
    "coast": r"coast\w*|harbou?rs?|fjords?|naval|seafar\w+|peninsula|shores?|bays?|lagoons?|thalasso\w+",
    "hills": r"hill\w*|downs|vineyards?|canyons?|gorges?",
    "valley": r"rivers?|valleys?|vales?|floodplains?",
    "grass": r"grass\w*|steppes?|prairies?|savannah?|nomad\w*|pastures?",
    "ruins": r"ruins",
    "plain": r"plains?|farmlands?|orchards?",
}
LANDS = tuple(_LAND_WORDS)


def land_in(words: str) -> str:
    """Return the one of `LANDS` that a description names first, or nothing."""
    words = re.sub(
        rf"\b\w+ (?=(?:{_LAND_WORDS['islands']})\b)", "", words, flags=re.IGNORECASE
    )  # volcanic isles
    found = [
        (match.start(), land)
        for land, pattern in _LAND_WORDS.items()
        if (match := re.search(rf"\b(?:{pattern})\b", words, re.IGNORECASE))
    ]
    lands = [land for _, land in sorted(found)]
    return "ruins" if lands[:2] == ["plain", "ruins"] else next(iter(lands), "")


class OwnPlace(Struct, frozen=True):
    """A place that a nation already has, and that the map must find room for."""

    id: str  # empty if it is only a name so far
    name: str
    type: str = ""  # as on a place's sheet
    is_capital: bool = False
    province: str = ""  # the id of the province that it lies in
    is_secret: bool = False  # so no road or field may point to it


class NationBrief(Struct, frozen=True):
    """What the land must agree with. It has no name, so that renaming a nation redraws nothing."""

    land: str = ""  # one of LANDS; the seed chooses if it is empty
    people: str = ""  # which decides how its places are named
    rivals: tuple[int, ...] = ()  # counted along the request's nations
    places: tuple[OwnPlace, ...] = ()
    wants_arms: bool = False

    @property
    def provinces(self) -> list[OwnPlace]:
        return [place for place in self.places if place.type == PROVINCE]


class MapRequest(Struct, frozen=True):
    """Equal requests give equal maps."""

    seed: int
    era: int  # one of ERAS
    nations: tuple[NationBrief, ...]
    taken: frozenset[str] = frozenset()  # names that no new place may have
    blazons: frozenset[str] = frozenset()  # that no new arms may have
    title: str = ""  # the world's name, if it has one


class MapPlace(Struct, frozen=True):
    """A province, or a place in one."""

    name: str
    type: str
    text: str
    nation: int
    province: int  # counted along the map's provinces
    spot: Spot
    outline: tuple[Spot, ...] = ()  # of a province
    is_capital: bool = False
    id: str = ""  # of the record, if it is an OwnPlace


class Arms(Struct, frozen=True):
    blazon: str
    picture: bytes


class DrawnMap(Struct, frozen=True):
    """A map that has been drawn but not yet accepted. Its picture shows no place, name or border."""

    request: MapRequest
    picture: bytes
    thumbnail: bytes
    provinces: tuple[MapPlace, ...]
    places: tuple[MapPlace, ...]
    ornaments: tuple[Spot, ...]  # the opposite corners of each thing painted that no name may cover
    across: int  # miles
    arms: dict[int, Arms]  # for each nation that wants them
