"""What other records say of a nation: its places and its events."""

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.regions import NATION
from pantheon_desktop.rules.calendar import Date

SCHEME_TAG = "scheme"  # on an event of the world's turn that changed nothing yet


class PlaceGroup(Struct, frozen=True):
    """A province, or any place that holds others, with the nation's places inside it."""

    area: Record | None  # None for those that lie in no place of the nation's
    places: list[Record]


def places_of(campaign: Campaign, nation: Record) -> list[PlaceGroup]:
    """List a nation's places under the outermost that holds each, the capital's first."""
    places = {place.id: place for place in campaign.read.referring("place", NATION, nation.id)}

    def outermost(place: Record) -> str:
        seen = {place.id}
        while place.parent in places and place.parent not in seen:
            seen.add((place := places[place.parent]).id)
        return place.id

    inside: dict[str, list[Record]] = {}
    capital = nation.fields.get("capital")
    for place in sorted(places.values(), key=lambda place: place.id != capital):
        within = inside.setdefault(top := outermost(place), [])
        if top != place.id:
            within.append(place)
    areas = [key for key, within in inside.items() if within or places[key].fields.get("type") == "Province"]
    loose = [places[key] for key in inside if key not in areas]
    groups = [PlaceGroup(places[key], inside[key]) for key in areas]
    return [*groups, PlaceGroup(None, loose)] if loose else groups


def events_in(campaign: Campaign, nation: Record) -> list[Record]:
    """List the events in a nation or involving it, the latest first. The steps of schemes are left out."""
    events = {
        event.id: event
        for key in ("involves", "place")
        for event in campaign.read.referring("event", key, nation.id, oldest_first=True)
        if SCHEME_TAG not in event.tags
    }
    dated = [(campaign.calendar.read(event.fields.get("date")), event) for event in events.values()]
    happened = [(date, event) for date, event in dated if date and date <= campaign.today]
    return [event for _, event in sorted(happened, key=lambda pair: pair[0] or Date(0))][::-1]
