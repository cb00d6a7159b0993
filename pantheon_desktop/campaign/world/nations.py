"""What other records say of a nation: its places and its events."""

from collections.abc import Iterable

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.markup.secrets import hidden_spans
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.regions import NATION
from pantheon_desktop.model.text import shortened
from pantheon_desktop.rules.calendar import Date

LONGEST_SUMMARY = 240
SCHEME_TAG = "scheme"  # on an event of the world's turn that changed nothing yet


class PlaceGroup(Struct, frozen=True):
    """A province, or any place that holds others, with the nation's places inside it."""

    area: Record | None  # None for those that lie in no place of the nation's
    places: list[Record]


def places_of(campaign: Campaign, nation: Record) -> list[PlaceGroup]:
    return grouped(campaign.read.referring("place", NATION, nation.id), nation)


def grouped(own: Iterable[Record], nation: Record) -> list[PlaceGroup]:
    """List a nation's places under the outermost that holds each, the capital's first."""
    places = {place.id: place for place in own}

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


def events_naming(campaign: Campaign, nation: Record) -> list[Record]:
    """List the events in a nation or involving it."""
    events = {
        event.id: event
        for key in ("involves", "place")
        for event in campaign.read.referring("event", key, nation.id, oldest_first=True)
    }
    return list(events.values())


def latest_first(campaign: Campaign, events: Iterable[Record]) -> list[Record]:
    """List the events that have happened, without the steps of schemes."""
    dated = [(campaign.calendar.read(e.fields.get("date")), e) for e in events if SCHEME_TAG not in e.tags]
    happened = [(date, event) for date, event in dated if date and date <= campaign.today]
    return [event for _, event in sorted(happened, key=lambda pair: pair[0] or Date(0))][::-1]


def events_in(campaign: Campaign, nation: Record) -> list[Record]:
    return latest_first(campaign, events_naming(campaign, nation))


def first_words(record: Record) -> str:
    """Return the opening of a text, up to its first secret, which plain words could not mark as one."""
    text = record.body[:5000]
    blocks = parse_blocks(text[: min((start for start, _ in hidden_spans(text)), default=len(text))])
    return shortened("".join(span.text for span in blocks[0].spans), LONGEST_SUMMARY) if blocks else ""
