"""Asking for a map that suits the nations and places that a campaign already has."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world.drawn_maps import MAP_NAME, earlier_map
from pantheon_desktop.campaign.world.generate import world_generator
from pantheon_desktop.mapmaking.request import PROVINCE, MapRequest, NationBrief, OwnPlace, land_in
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.regions import nation_of
from pantheon_desktop.model.text import name_key
from pantheon_desktop.store import field_queries


def _type_of(place: Record) -> str:
    return str(place.fields.get("type") or "").strip().capitalize()


def _places_by_nation(campaign: Campaign, nations: Sequence[Record]) -> dict[str, list[OwnPlace]]:
    """List the places that a map of the world would show. An inn is left out, since it lies in a town."""
    get, found = cache(campaign.read.get), defaultdict[str, list[OwnPlace]](list)
    capitals = {str(nation.fields.get("capital")): nation for nation in reversed(nations)}
    for place in campaign.read.without_bodies("place"):
        outer = get(place.parent) if place.parent else None
        outer = outer if outer and outer.kind == "place" and not outer.trashed else None
        is_capital = place.id in capitals and _type_of(place) != PROVINCE
        nation = capitals[place.id] if is_capital else nation_of(place, get)
        if nation and (is_capital or outer is None or _type_of(outer) == PROVINCE):
            kind = _type_of(place) or ("City" if is_capital else "")
            is_secret = not place.shared and (outer or nation).shared
            province = outer.id if outer else ""
            found[nation.id].append(OwnPlace(place.id, place.title, kind, is_capital, province, is_secret))
    return found


def _with_capital(nation: Record, places: list[OwnPlace]) -> tuple[OwnPlace, ...]:
    """Settle the capital: the place that the nation names, a new one of that name, or else its first city."""
    named = nation.fields.get("capital")
    if any(place.is_capital for place in places):
        return tuple(places)
    if isinstance(named, str) and named.strip() and not is_id(named):
        name = plain_words(named)
        city = next((p for p in places if p.type != PROVINCE and name_key(p.name) == name_key(name)), None)
        if city is None:
            return (OwnPlace("", name, "City", True), *places)
    else:
        city = next((place for place in places if place.type == "City" and not place.is_secret), None)
    return tuple(replace(place, is_capital=place is city) for place in places)


def request_for(campaign: Campaign, nation_ids: Sequence[str], seed: int, era: int) -> MapRequest:
    """Describe these nations for the mapmaker. Their land comes only from words that players may read."""
    nations = [campaign.record(nation_id) for nation_id in nation_ids]
    places, order = _places_by_nation(campaign, nations), {key: at for at, key in enumerate(nation_ids)}
    generator, briefs = world_generator(campaign), []
    for nation in nations:
        rivals = (str(row.get("nation")) for row in rows_field(nation.fields, "rivals"))
        briefs.append(
            NationBrief(
                land_in(f"{nation.name}. {public_text(nation.body)}"),
                generator.people_of(nation.fields),
                tuple(order[rival] for rival in rivals if rival in order and rival != nation.id),
                _with_capital(nation, places[nation.id]),
                wants_arms=not (nation.fields.get("portrait") or nation.fields.get("blazon")),
            )
        )
    names = campaign.read.names_on(list(campaign.shelves))
    armed = field_queries.on_shelf(campaign.read, "nation", lambda _: ["blazon"])
    blazons = frozenset(str(nation.fields["blazon"]) for nation in armed)
    earlier = earlier_map(campaign)
    title = earlier.name if earlier and earlier.shared and earlier.name != MAP_NAME else ""
    return MapRequest(seed, era, tuple(briefs), frozenset(names), blazons, title)
