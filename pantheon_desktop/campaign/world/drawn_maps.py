"""Turning a drawn map into records, and asking for one that suits the nations a campaign has."""

from collections.abc import Sequence

from msgspec import Struct

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Edit
from pantheon_desktop.mapmaking.request import DrawnMap, MapPlace
from pantheon_desktop.model.icons import icon_for
from pantheon_desktop.model.maps import PINS
from pantheon_desktop.model.records import Fields

MAP_NAME = "The Known World"


class NationPlaces(Struct):
    """The ids of the places that a map gave one nation."""

    capital: str = ""
    holy_place: str = ""
    towns: list[str] = []
    provinces: list[str] = []


class AddedMap(Struct, frozen=True):
    id: str
    nations: list[NationPlaces]


def add_drawn_map(
    edit: Edit, drawn: DrawnMap, nation_ids: Sequence[str], shared: bool, name: str = MAP_NAME
) -> AddedMap:
    """Create the map and its places. `nation_ids` are in the order of the request's nations."""
    from pantheon_desktop.campaign.pictures import add_picture_data

    def record_of(place: MapPlace, parent: str | None) -> str:
        fields = {"type": place.type, "nation": nation_ids[place.nation]}
        return (
            place.id
            or records.create(edit, "place", place.name, fields, place.text, parent=parent, shared=shared).id
        )

    made = [NationPlaces() for _ in nation_ids]
    provinces = [record_of(province, None) for province in drawn.provinces]
    for province, province_id in zip(drawn.provinces, provinces, strict=True):
        made[province.nation].provinces.append(province_id)
    pins: list[Fields] = []
    for place in drawn.places:
        place_id, own = record_of(place, provinces[place.province]), made[place.nation]
        icon = "castle" if place.is_capital else icon_for("place", place.type)
        pins.append({"record": place_id, "icon": icon, "x": place.spot[0], "y": place.spot[1]})
        if place.is_capital:
            own.capital = place_id
        elif place.type == "Holy place":
            own.holy_place = place_id
        else:
            own.towns.append(place_id)
    fields = {
        "portrait": add_picture_data(edit, drawn.picture, "The map", drawn.thumbnail),
        PINS: pins,
        "across": str(drawn.across),
        "unit": "miles",
    }
    return AddedMap(records.create(edit, "map", name, fields, shared=shared).id, made)
