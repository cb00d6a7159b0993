"""What other records say of a nation: its places, and the story of its ratings."""

from itertools import groupby

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.regions import NATION
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.calendar import Date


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


def rating_changes(campaign: Campaign, nation: Record) -> dict[str, list[int]]:
    """Return the values that each rating has had, oldest first, by title. One that has not moved is left out."""
    standing = campaign.journal.standing_edits(nation.id)
    versions = [version for version in past.versions(campaign, nation.id) if version.step.id in standing]
    edits = [(one.before.fields, one.after.fields) for one in reversed(versions) if one.before and one.after]
    found = {}
    for key, field in load_sheet(nation.sheet).fields.items():
        if field.type == "rating":
            earlier = (before.get(key) for before, after in edits if before.get(key) != after.get(key))
            known = (value for value in (*earlier, nation.fields.get(key)) if type(value) is int)
            if len(course := [value for value, _ in groupby(known)]) > 1:
                found[field.title] = course
    return found


def events_in(campaign: Campaign, nation: Record) -> list[Record]:
    """List the events that took place in a nation or involved it, the latest first."""
    events = {
        event.id: event
        for key in ("place", "involves")
        for event in campaign.read.referring("event", key, nation.id)
    }
    dated = [(campaign.calendar.read(event.fields.get("date")), event) for event in events.values()]
    happened = [(date, event) for date, event in dated if date and date <= campaign.today]
    return [event for _, event in sorted(happened, key=lambda pair: pair[0] or Date(0), reverse=True)]
