"""Choosing a book's records and sorting them into chapters."""

from collections import defaultdict
from collections.abc import Iterable

from pantheon_desktop.audience.player_filter import PlayerFilter
from pantheon_desktop.markup.links import find_links
from pantheon_desktop.model.maps import pins_in
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.model.values import map_values
from pantheon_desktop.printing.jobs.gathering import Gathering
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
_NOT_DRAWN_IN = ("adventure", "scene", "session", "party", "draft", "template", "settings", "fight")


def mentioned(gathering: Gathering, records: Iterable[Record], in_text: bool = True) -> list[Record]:
    """Return what these records point at, in the parts of them that this audience may read."""
    read, ids = gathering.campaign.read, list[str]()
    sieve = PlayerFilter(read, read.resolve)

    def collect(_: Field, value: str) -> None:
        ids.append(value)

    for record in records:
        seen = record if gathering.for_gm else sieve.record(record)
        fields = {key: value for key, value in seen.fields.items() if key not in ("relations", "standing")}
        map_values(load_sheet(record.sheet), fields, collect)
        if in_text:
            ids.extend(entry.id for link in find_links(seen.body) if (entry := read.resolve(link)))
    found = (read.get(key) for key in dict.fromkeys(filter(is_id, ids)))
    return [record for record in found if record and gathering.allows(record)]


def _shown_on(chart: Record) -> set[str]:
    return {str(chart.fields.get("place")), *(pin.record for pin in pins_in(chart.fields))}


def _companions(gathering: Gathering, roots: list[Record]) -> list[Record]:
    """Return what comes with the roots: an adventure's scenes and all that they use, a nation's places, and their maps."""
    campaign, found = gathering.campaign, list[Record]()
    for root in roots:
        if root.kind == "adventure":
            inside = gathering.allowed(campaign.record(child.id) for child in campaign.read.children(root.id))
            used = [r for r in mentioned(gathering, [root, *inside]) if r.shelf not in _NOT_DRAWN_IN]
            found += [*gathering.in_order(inside), *used]
            found += mentioned(gathering, (r for r in used if r.kind == "encounter"), in_text=False)
        elif root.kind == "nation":
            found += gathering.allowed(campaign.read.referring("place", "nation", root.id))
    here = {record.id for record in (*roots, *found)} if found else set()
    maps = (m for m in campaign.read.records(["map"]) if gathering.allows(m))
    return found + [chart for chart in maps if here & _shown_on(gathering.seen(chart))]


def _chapters(
    gathering: Gathering, records: list[Record], leads: list[Record]
) -> list[tuple[Record | str, list[Record]]]:
    under: dict[str, list[Record]] = {lead.id: [] for lead in leads}
    shelved: dict[str, list[Record]] = defaultdict(list)
    for record in (record for record in records if record.id not in under):
        owner = {"scene": record.parent, "place": record.fields.get("nation")}.get(record.kind)
        # Who belongs to whom is itself a secret, unless players can read it.
        known = str(owner) in under and gathering.allows(gathering.campaign.record(str(owner)))
        known = known and (record.kind == "scene" or "nation" in gathering.seen(record).fields)
        (under[str(owner)] if known else shelved[record.shelf]).append(record)
    calendar = calendar_of(gathering.edition.settings.fields)
    shelved["event"].sort(
        key=lambda event: ((day := calendar.day_of(gathering.seen(event).fields.get("date"))) is None, day)
    )
    chapters: list[tuple[Record | str, list[Record]]] = []
    led = [(lead, under[lead.id]) for lead in leads]
    whole = gathering.order.ids is None
    for shelf in dict.fromkeys((*_ORDER, *sorted(shelved.keys() - _LAST), *_LAST)):
        if whole and shelf == "adventure":
            chapters += led
        if shelved[shelf]:
            chapters.append((gathering.shelf_title(shelf), shelved[shelf]))
    return chapters if whole else [*led, *chapters]


def gather(gathering: Gathering) -> None:
    """Add a book of the chosen records, or of the whole campaign."""
    roots, whole = gathering.chosen(), gathering.order.ids is None
    if not roots:
        raise gathering.nothing("the campaign has no record yet")
    records = roots
    if not whole:
        found = {record.id: record for record in (*roots, *_companions(gathering, roots))}
        place = {record.id: at for at, record in enumerate(gathering.campaign.read.records(["scene"]))}
        records = sorted(
            found.values(),
            key=lambda r: (place.get(r.id, 0) if gathering.for_gm else 0, sort_key(gathering.name(r)), r.id),
        )
    leads = [root for root in roots if root.kind == "adventure" or (root.kind == "nation" and not whole)]
    chapters = _chapters(gathering, records, leads)
    bound = [r for head, members in chapters for r in (head, *members) if isinstance(r, Record)]
    subjects = dict(zip((record.id for record in bound), gathering.subjects(bound, linked=True), strict=True))
    groups = [
        BookSection(
            head if isinstance(head, str) else subjects[head.id], [subjects[record.id] for record in members]
        )
        for head, members in chapters
    ]
    title, kinds = gathering.edition.title, {root.kind for root in roots}
    if whole:
        subtitle = "The book of the campaign"
    elif kinds == {"adventure"} and len(roots) == 1:
        own = gathering.name(roots[0])
        title, subtitle = own, f"An adventure for {title}" if own != title else "An adventure"
    else:
        subtitle = "A gazetteer of its nations" if kinds == {"nation"} else "Pages from the campaign"
    gathering.parts.append(bind(title, subtitle, groups, gathering.edition))
