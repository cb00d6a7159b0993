"""Gathering what other records say of a nation, as one audience knows them."""

import io
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace
from PIL import Image

from pantheon_desktop.campaign.contest.storage import WARS
from pantheon_desktop.campaign.world import nations, regions
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.map_details import nation_detail
from pantheon_desktop.model.maps import pins_in
from pantheon_desktop.model.records import Record, is_id, rows_field
from pantheon_desktop.model.regions import NATION, Region, titled_regions, with_nations
from pantheon_desktop.printing.jobs.collector import MAP_SIDE, Collector
from pantheon_desktop.printing.layouts.blocks import MapBlock
from pantheon_desktop.printing.layouts.edition import NationOverview
from pantheon_desktop.printing.layouts.printed_fields import GM_ONLY
from pantheon_desktop.rules.fight_state import DEPARTED

MAP_SHAPE = 1.2  # its width, in heights
MOST_NEWS = 5


class _KnownMap(Struct, frozen=True):
    record: Record
    regions: list[Region]

    @property
    def nation_count(self) -> int:
        return len({region.nation for region in self.regions if region.nation})


class NationReader:
    """Reads nations for one PDF. Every record passes the collector's filter before anything is asked of it."""

    def __init__(self, collector: Collector) -> None:
        self._collector, self._campaign = collector, collector.campaign
        self._pictures: dict[str, Image.Image | None] = {}

    def _known(self, found: list[Record]) -> list[Record]:
        return [self._collector.filtered_record(record) for record in found if self._collector.allows(record)]

    def _known_one(self, reference: object) -> Record | None:
        return next(
            iter(self._known(self._campaign.read.several([reference] if is_id(reference) else []))), None
        )

    def _marked(self, record: Record, nation: Record) -> str:
        """Return a title, marked if players know the nation and not this."""
        return record.title + GM_ONLY if nation.shared and not record.shared else record.title

    def _title(self, reference: str) -> str:
        if not is_id(reference):
            return plain_words(reference)
        return record.title if (record := self._known_one(reference)) else ""

    @cached_property
    def _maps(self) -> list[_KnownMap]:
        """List the maps with regions, first the one on which this audience sees the most nations."""
        found = []
        for record in self._known(regions.maps_with_regions(self._campaign)):
            fields = record.fields
            if self._collector.for_gm:  # The players' filter has done this.
                fields = with_nations(fields, self._campaign.read.get)
            if fields.get("portrait"):
                found.append(_KnownMap(record, titled_regions(fields, self._title)))
        return sorted(found, key=lambda known: (-known.nation_count, known.record.title, known.record.id))

    def _picture(self, record: Record) -> Image.Image | None:
        if record.id not in self._pictures:
            jpeg = self._collector.large_picture(record, MAP_SIDE)
            self._pictures[record.id] = Image.open(io.BytesIO(jpeg)) if jpeg else None
        return self._pictures[record.id]

    def _map(self, nation: Record, places: list[Record]) -> MapBlock | None:
        known = next((one for one in self._maps if any(r.nation == nation.id for r in one.regions)), None)
        if not known or not (picture := self._picture(known.record)):
            return None
        titles = {place.id: place.title for place in places}
        pins = [
            replace(
                pin, title=(plain_words(pin.label) or titles[pin.record]) + (GM_ONLY if pin.secret else "")
            )
            for pin in pins_in(known.record.fields)
            if pin.record in titles
        ]
        detail = nation_detail(picture, known.regions, pins, nation.id, MAP_SHAPE)
        return MapBlock(detail.jpeg, political=detail.political, lettered=detail.pins)

    def _enemies(self, nation: Record) -> list[str]:
        def attacked_by(one: Record) -> list[str]:
            return [str(row.get("enemy", "")) for row in rows_field(one.fields, WARS)]

        others = self._known(self._campaign.read.referring("nation", WARS, nation.id))
        ids = {*attacked_by(nation), *(other.id for other in others if nation.id in attacked_by(other))}
        return sorted(filter(None, map(self._title, ids - {nation.id})))

    def _news(self, nation: Record) -> list[tuple[str, str]]:
        def concerns_it(event: Record) -> bool:
            involved = (row.get("who") for row in rows_field(event.fields, "involves"))
            return self._collector.for_gm or nation.id in (event.fields.get("place"), *involved)

        events = filter(concerns_it, self._known(nations.events_naming(self._campaign, nation)))
        latest = nations.latest_first(self._campaign, events)[:MOST_NEWS]
        return [(str(event.fields["date"]), self._marked(event, nation)) for event in latest]

    def overview(self, record: Record) -> NationOverview:
        collector, nation = self._collector, self._collector.filtered_record(record)
        found = self._known(collector.in_order(self._campaign.read.referring("place", NATION, nation.id)))
        places = [place for place in found if collector.for_gm or place.fields.get(NATION) == nation.id]
        ruler = self._known_one(nation.fields.get("ruler"))
        status = ruler and ruler.fields.get("status")
        return NationOverview(
            (f"{ruler.title} ({str(status).lower()})" if status in DEPARTED else ruler.title)
            if ruler
            else "",
            nations.first_words(ruler) if ruler else "",
            self._enemies(nation),
            [
                (
                    group.area.title if group.area else "",
                    [self._marked(place, nation) for place in group.places],
                )
                for group in nations.grouped(places, nation)
            ],
            self._news(nation),
            self._map(nation, places),
        )
