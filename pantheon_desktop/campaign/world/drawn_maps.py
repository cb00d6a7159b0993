"""Turning a drawn map into records."""

from collections.abc import Sequence

from msgspec import Struct

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.world.regions import settle_tints
from pantheon_desktop.mapmaking.request import HOLY_PLACE, DrawnMap, MapPlace
from pantheon_desktop.model.lettering import sign_for
from pantheon_desktop.model.maps import LETTERED, ORNAMENTS, PINS, Pin, pins_in
from pantheon_desktop.model.polygons import show_points
from pantheon_desktop.model.records import Fields, Record
from pantheon_desktop.model.regions import REGIONS, Region
from pantheon_desktop.rules.worlds import unused_name
from pantheon_desktop.store import field_queries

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


def _lettering(drawn: DrawnMap, references: Sequence[str]) -> Fields:
    """Return the fields that put the places on the map, given each one's id or name."""
    pins = [
        {
            "record": reference,
            "icon": sign_for(place.type, place.is_capital),
            "x": place.spot[0],
            "y": place.spot[1],
        }
        for place, reference in zip(drawn.places, references, strict=True)
    ]
    return {PINS: pins, LETTERED: True, ORNAMENTS: show_points(drawn.ornaments)}


def preview_of(drawn: DrawnMap, nation_names: Sequence[str]) -> tuple[list[Pin], list[Region]]:
    """Return the pins and regions that accepting a map would give it."""
    pins = pins_in(_lettering(drawn, [place.name for place in drawn.places]))
    regions = [
        Region(
            part.outline,
            title=part.name,
            nation=str(part.nation),
            nation_title=nation_names[part.nation],
            row=at,
        )
        for at, part in enumerate(drawn.provinces)
    ]
    return pins, regions


def add_drawn_map(
    edit: Edit, drawn: DrawnMap, nation_ids: Sequence[str], shared: bool, name: str = MAP_NAME
) -> AddedMap:
    """Create the map and its places. `nation_ids` are in the order of the request's nations.

    The places of a nation that players do not know stay hidden, even if the rest is `shared`.
    """
    from pantheon_desktop.campaign.pictures import add_picture_data

    campaign = edit.campaign
    nations = [campaign.record(nation_id) for nation_id in nation_ids]

    def record_of(place: MapPlace, parent: Record | None) -> Record:
        if place.id:
            return campaign.record(place.id)
        nation = nations[place.nation]
        return records.create(
            edit,
            "place",
            place.name,
            {"type": place.type, "nation": nation.id},
            place.text,
            parent=parent.id if parent else None,
            shared=shared and nation.shared and (parent is None or parent.shared),
        )

    made = [NationPlaces() for _ in nations]
    provinces = [record_of(province, None) for province in drawn.provinces]
    regions: list[Fields] = []
    for province, record in zip(drawn.provinces, provinces, strict=True):
        made[province.nation].provinces.append(record.id)
        regions.append(Region(province.outline, record.id).as_row())
    place_ids = [record_of(place, provinces[place.province]).id for place in drawn.places]
    for place, place_id in zip(drawn.places, place_ids, strict=True):
        own = made[place.nation]
        if place.is_capital:
            own.capital = place_id
        elif place.type == HOLY_PLACE:
            own.holy_place = place_id
        else:
            own.towns.append(place_id)
    for nation, own in zip(nations, made, strict=True):
        named = campaign.read.get(str(nation.fields.get("capital")))
        if named is None or named.trashed:
            edit.set(nation.id, {"capital": own.capital})
    fields = _lettering(drawn, place_ids) | {
        "portrait": add_picture_data(edit, drawn.picture, "The map", drawn.thumbnail),
        REGIONS: regions,
        "across": str(drawn.across),
        "unit": "miles",
    }
    name = unused_name(lambda: name, {entry.name for entry in campaign.read.summaries(["map"])})
    map_id = records.create(edit, "map", name, fields, shared=shared).id
    settle_tints(edit, map_id)
    return AddedMap(map_id, made)


def earlier_map(campaign: Campaign) -> Record | None:
    """Return the map that a new drawing would replace: the only lettered one with regions."""
    maps = field_queries.on_shelf(campaign.read, "map", lambda _: [LETTERED, REGIONS])
    drawn = [record for record in maps if record.fields.get(LETTERED) and record.fields.get(REGIONS)]
    return drawn[0] if len(drawn) == 1 else None


def accept_map(
    campaign: Campaign,
    drawn: DrawnMap,
    nation_ids: Sequence[str],
    shared: bool,
    with_arms: bool = True,
    replaces: Record | None = None,
) -> str:
    """Add a map for nations that exist, as one undo step, and return its id. What it `replaces` is trashed."""
    from pantheon_desktop.campaign.pictures import add_picture_data

    with campaign.edit("Draw a map") as edit:
        if replaces:
            records.update(edit, replaces.id, trashed=True)
        for at, arms in drawn.arms.items() if with_arms else ():
            picture = add_picture_data(edit, arms.picture, "The arms")
            edit.set(nation_ids[at], {"portrait": picture, "blazon": arms.blazon})
        return add_drawn_map(edit, drawn, nation_ids, shared, replaces.name if replaces else MAP_NAME).id
