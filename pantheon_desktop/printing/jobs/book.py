"""Choosing a book's records and sorting them into chapters."""

from collections import defaultdict
from collections.abc import Iterable

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.campaign.world.nations import SCHEME_TAG
from pantheon_desktop.markup.links import find_links
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.model.maps import pins_in
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.model.values import map_values, secret_fields
from pantheon_desktop.printing.jobs.collector import Collector
from pantheon_desktop.printing.layouts.book import BookSection, bind
from pantheon_desktop.rules.calendar import calendar_of

# Chapters follow the world first, then its people, then play. The GM's own kinds come after these.
_ORDER = (
    "map",
    "deity",
    "nation",
    "faction",
    "place",
    "event",
    "party",
    "former",
    "character",
    "creature",
    "item",
    "spell",
    "adventure",
    "scene",
    "encounter",
    "table",
)
_LAST = ("note", "session")
_NOT_DRAWN_IN = (
    "adventure",
    "scene",
    "session",
    "party",
    "draft",
    "template",
    "settings",
    "fight",
    ATTACHED_FILE,
)


def mentioned(collector: Collector, records: Iterable[Record], in_text: bool = True) -> list[Record]:
    """Return what these records point at, in the parts of them that this audience may read."""
    read, ids = collector.campaign.read, list[str]()
    player_filter = PlayerFilter(read, read.resolve)

    def collect(_: Field, value: str) -> None:
        ids.append(value)

    for record in records:
        seen = record if collector.for_gm else player_filter.record(record)
        fields = {key: value for key, value in seen.fields.items() if key not in ("relations", "standing")}
        map_values(load_sheet(record.sheet), fields, collect)
        if in_text:
            ids.extend(entry.id for link in find_links(seen.body) if (entry := read.resolve(link)))
    found = (read.get(key) for key in dict.fromkeys(filter(is_id, ids)))
    return [record for record in found if record and collector.allows(record)]


def _shown_on(map_record: Record) -> set[str]:
    return {str(map_record.fields.get("place")), *(pin.record for pin in pins_in(map_record.fields))}


def _gives_away(map_record: Record) -> bool:
    """Tell whether the GM's picture of a shared map shows more than the players' does."""
    return bool(map_record.fields.get("fog")) or "portrait" in secret_fields(map_record.fields)


def _companions(collector: Collector, roots: list[Record]) -> list[Record]:
    """Return what the roots bring: an adventure's scenes and all they use, a nation's places, and their maps."""
    campaign, found = collector.campaign, list[Record]()
    for root in roots:
        if root.kind == "adventure":
            parts = (child for child in campaign.read.children(root.id) if child.kind != ATTACHED_FILE)
            inside = collector.allowed(campaign.record(part.id) for part in parts)
            used = [r for r in mentioned(collector, [root, *inside]) if r.shelf not in _NOT_DRAWN_IN]
            found += [*collector.in_order(inside), *used]
            found += mentioned(collector, (r for r in used if r.kind == "encounter"), in_text=False)
        elif root.kind == "nation":
            found += collector.allowed(campaign.read.referring("place", "nation", root.id))
    here = {record.id for record in (*roots, *found)} if found else set()
    maps = (m for m in campaign.read.records(["map"]) if collector.allows(m))
    return found + [
        map_record for map_record in maps if here & _shown_on(collector.filtered_record(map_record))
    ]


def _chapters(
    collector: Collector, records: list[Record], leads: list[Record]
) -> list[tuple[Record | str, list[Record]]]:
    under: dict[str, list[Record]] = {lead.id: [] for lead in leads}
    shelved: dict[str, list[Record]] = defaultdict(list)
    for record in (record for record in records if record.id not in under):
        owner = {"scene": record.parent, "place": record.fields.get("nation")}.get(record.kind)
        # Who belongs to whom is itself a secret, unless players can read it.
        known = str(owner) in under and collector.allows(collector.campaign.record(str(owner)))
        known = known and (record.kind == "scene" or "nation" in collector.filtered_record(record).fields)
        (under[str(owner)] if known else shelved[record.shelf]).append(record)
    calendar = calendar_of(collector.edition.settings.fields)
    added = {key: at for at, key in enumerate(collector.campaign.read.oldest_first("event"))}
    shelved["event"].sort(
        key=lambda event: (
            (day := calendar.day_of(collector.filtered_record(event).fields.get("date"))) is None,
            day,
            0 if day is None else added.get(event.id, 0),
        )
    )
    chapters: list[tuple[Record | str, list[Record]]] = []
    led = [(lead, under[lead.id]) for lead in leads]
    whole = collector.request.ids is None
    for shelf in dict.fromkeys((*_ORDER, *sorted(shelved.keys() - _LAST), *_LAST)):
        if whole and shelf == "adventure":
            chapters += led
        if shelved[shelf]:
            chapters.append((collector.shelf_title(shelf), shelved[shelf]))
    return chapters if whole else [*led, *chapters]


def gather(collector: Collector) -> None:
    """Add a book of the chosen records, or of the whole campaign."""
    roots, whole = collector.chosen(), collector.request.ids is None
    if not roots:
        raise collector.nothing_to_print("the campaign has no record yet")
    # The pages of news have each step of a scheme already.
    records = [r for r in roots if r.shared or r.kind != "event" or SCHEME_TAG not in r.tags]
    if not whole:
        found = {record.id: record for record in (*roots, *_companions(collector, roots))}
        place = {record.id: at for at, record in enumerate(collector.campaign.read.records(["scene"]))}
        records = sorted(
            found.values(),
            key=lambda r: (place.get(r.id, 0) if collector.for_gm else 0, sort_key(collector.name(r)), r.id),
        )
    leads = [root for root in roots if root.kind == "adventure" or (root.kind == "nation" and not whole)]
    chapters = _chapters(collector, records, leads)
    bound = [r for head, members in chapters for r in (head, *members) if isinstance(r, Record)]
    subjects = dict(zip((record.id for record in bound), collector.subjects(bound, linked=True), strict=True))
    groups = [
        BookSection(
            head if isinstance(head, str) else subjects[head.id], [subjects[record.id] for record in members]
        )
        for head, members in chapters
    ]
    title, kinds = collector.edition.title, {root.kind for root in roots}
    if whole:
        subtitle = "The book of the campaign"
    elif kinds == {"adventure"} and len(roots) == 1:
        own = collector.name(roots[0])
        title, subtitle = own, f"An adventure for {title}" if own != title else "An adventure"
    else:
        subtitle = "A gazetteer of its nations" if kinds == {"nation"} else "Pages from the campaign"
    # A cover lies open on the table, so even the GM's shows no map that players may not see.
    maps = (r for r in bound if r.kind == "map" and r.shared and not (collector.for_gm and _gives_away(r)))
    cover = next(filter(None, (subjects[record.id].picture for record in maps)), None)
    collector.parts.append(bind(title, subtitle, groups, collector.edition, cover))
