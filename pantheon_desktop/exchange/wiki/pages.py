"""What stands on each sort of page."""

from collections.abc import Mapping
from functools import partial
from html import escape

from msgspec.structs import replace

from pantheon_desktop.exchange.wiki.borders import WIDTH, borders_svg, names_svg
from pantheon_desktop.exchange.wiki.files import file_link
from pantheon_desktop.exchange.wiki.lettering import lettered_svg
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.sheet import SheetPanels
from pantheon_desktop.exchange.wiki.site_map import SiteMap, plain, summary
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.factions import member_in
from pantheon_desktop.model.maps import LETTERED, SPAN, Pin, pins_in, scale_of
from pantheon_desktop.model.political_map import BoxList, political_map
from pantheon_desktop.model.records import Record, int_field
from pantheon_desktop.model.regions import titled_regions
from pantheon_desktop.model.relations import Relation
from pantheon_desktop.model.text import counted, sort_key
from pantheon_desktop.rules.calendar import calendar_of
from pantheon_desktop.rules.rulebook import Rulebook

MAP_SIDE, PORTRAIT_SIDE = 3000, 1400
MOST_ON_FRONT = 12
MOST_NAMED = 25  # pins; beyond this, a map shows their names only when zoomed
_ZOOM = (
    '<div class="zoom" hidden><button data-by="-1" aria-label="Zoom out">−</button>'
    '<button data-by="1" aria-label="Zoom in">+</button></div>'
)


def _part(heading: str, inside: str) -> str:
    return tag("section", tag("h2", escape(heading), "part") + inside) if inside else ""


def _title(kicker: str, title: str) -> str:
    return tag("p", kicker, "label") + tag("h1", escape(title), dir="auto")


def _face(site_map: SiteMap, record: Record) -> str:
    picture = site_map.picture(record.fields["portrait"], "") if "portrait" in record.fields else ""
    return tag("span", picture or escape(record.title[0].upper()), "face", aria_hidden="true")


def _cards(site_map: SiteMap, records: list[Record], notes: Mapping[str, str] = {}) -> str:
    def card(record: Record) -> str:
        note = plain(notes.get(record.id, "")) or summary(record, 110)
        words = tag("b", escape(record.title)) + tag("small", escape(note))
        return tag("li", site_map.link(record, _face(site_map, record) + tag("span", words, dir="auto")))

    return tag(
        "ul", "".join(map(card, records)), "cards maps" if records and records[0].kind == "map" else "cards"
    )


def _address(site_map: SiteMap, pin: Pin) -> str:
    target = site_map.world.get(pin.record)
    return site_map.root + site_map.path(target.id) if target else f"#pin-{pin.row + 1}"


def _title_of(site_map: SiteMap, reference: str) -> str:
    target = site_map.world.get(reference)
    return target.title if target else plain_words(reference)


def _borders(site_map: SiteMap, record: Record) -> str:
    title_of = partial(_title_of, site_map)
    height = WIDTH * site_map.aspect(record.fields.get("portrait"), MAP_SIDE)
    political = political_map(titled_regions(record.fields, title_of))
    pins = [replace(pin, title=title_of(pin.title)) for pin in pins_in(record.fields)]
    if record.fields.get(LETTERED):
        return lettered_svg(political, pins, {pin.row: _address(site_map, pin) for pin in pins}, height)
    marks = [(pin.x * WIDTH / SPAN, pin.y * height / SPAN, 9 * len(pin.title)) for pin in pins]
    taken = BoxList(
        (x - 15 - (name if x > 0.7 * WIDTH else 0), y - 15, 30 + name, 30) for x, y, name in marks
    )
    return borders_svg(political, height, names_svg(political.names, height, taken.take))


def _map(site_map: SiteMap, record: Record) -> str:
    marks, key, pins = "", "", pins_in(record.fields)
    if is_lettered := bool(record.fields.get(LETTERED)):
        pins.sort(key=lambda pin: sort_key(_title_of(site_map, pin.title)))
    for number, pin in enumerate(pins, 1):
        target = site_map.world.get(pin.record)
        words = site_map.link(target, escape(plain_words(pin.label))) if target else site_map.value(pin.title)
        marks += tag(
            "span",
            tag("a", str(number), "dot", href=_address(site_map, pin)) + tag("span", words, "name"),
            "pin west" if pin.x > 0.7 * SPAN else "pin",
            style=f"left:{100 * pin.x / SPAN}%;top:{100 * pin.y / SPAN}%",
        )
        key += tag("li", words or "Marked", id=f"pin-{pin.row + 1}")
    picture = site_map.picture(record.fields.get("portrait"), record.title, MAP_SIDE)
    if not picture:
        return tag("ol", key, "key")
    view = tag(
        "div",
        tag("div", picture + _borders(site_map, record) + ("" if is_lettered else marks), "sheet"),
        "view",
        tabindex=0,
        role="group",
        aria_label="Map",
    )
    scale = scale_of(record.fields)
    caption = tag("figcaption", escape(f"{scale.show(scale.across)} from side to side")) if scale else ""
    return tag("figure", view + _ZOOM + caption, "map crowded" if pins[MOST_NAMED:] else "map") + tag(
        "ul" if is_lettered else "ol", key, "key"
    )


def _relation(site_map: SiteMap, record: Record, relation: Relation) -> str:
    words = relation.words(relation.source == record.id) or f"{relation.words()} them:"
    inside = (
        tag("span", escape(words), f"tone {relation.tone}")
        + " "
        + site_map.value(relation.far_end(record.id))
    )
    return tag("li", inside + tag("small", site_map.prose.line(relation.note)))


def _timeline(site_map: SiteMap, events: list[Record]) -> str:
    settings = site_map.world.settings
    calendar = calendar_of(settings.fields)

    def entry(event: Record) -> str:
        when = " to ".join(str(event.fields[key]) for key in ("date", "until") if key in event.fields)
        about = [
            escape(when),
            escape(str(event.fields.get("repeats", ""))),
            site_map.value(event.fields.get("place")),
        ]
        heading = tag("p", " · ".join(filter(None, about)), "when") + tag("h3", site_map.link(event))
        return tag("li", heading + tag("p", escape(summary(event, 260)), dir="auto"))

    days = {event.id: calendar.day_of(event.fields.get("date")) for event in events}
    once = [event for event in events if not event.fields.get("repeats")]
    dated = [(day, entry(event)) for event in once if (day := days[event.id]) is not None]
    if dated and (today := calendar.day_of(settings.date)) is not None:
        dated.append((today, tag("li", tag("p", escape(f"Today, {settings.date}"), "when"), "today")))
    undated = "".join(entry(event) for event in once if days[event.id] is None)
    returning = "".join(entry(event) for event in events if event.fields.get("repeats"))
    return (
        tag("ol", "".join(html for _, html in sorted(dated, key=lambda pair: pair[0])), "timeline")
        + tag("h3", "Recurring" if returning else "", "label")
        + tag("ul", returning, "timeline")
        + tag("h3", "Of no known date" if undated else "", "label")
        + tag("ul", undated, "timeline")
    )


def record_page(site_map: SiteMap, record: Record, rules: Rulebook) -> str:
    sheet = SheetPanels(site_map, record, rules)
    parent = site_map.world.get(record.parent or "")
    trail = tag(
        "a",
        escape(site_map.shelf_title(record.shelf)),
        href=site_map.root + site_map.shelf_path(record.shelf),
    )
    is_map = record.kind == "map"
    portrait = "" if is_map else site_map.picture(record.fields.get("portrait"), record.title, PORTRAIT_SIDE)
    heading = _title(trail + (f" · {site_map.link(parent)}" if parent else ""), record.title) + sheet.header()
    related = site_map.relations[record.id]
    ends = {relation.far_end(record.id) for relation in related}
    roles = {key: r.note for r in related if (key := member_in(r, record.id)) and site_map.world.get(key)}
    members = [member for member in map(site_map.world.get, roles) if member]
    related = [relation for relation in related if member_in(relation, record.id) not in roles]
    mentions = [other for other in site_map.mentions[record.id] if other.id not in ends]
    maps = [other for other in mentions if other.kind == "map"]
    events = [other for other in mentions if other.kind == "event"]
    others = (site_map.link(other) for other in mentions if other.kind not in ("map", "event"))
    return (
        tag("header", tag("div", heading) + tag("figure", portrait, "portrait"), "masthead")
        + (_map(site_map, record) if is_map else "")
        + file_link(site_map.world, record, site_map.root)
        + tag("div", site_map.prose.text(record.body), "prose")
        + sheet.panels()
        + _part("Members", _cards(site_map, members, roles))
        + _part("Relations", tag("ul", "".join(_relation(site_map, record, r) for r in related), "relations"))
        + _part("Within", _cards(site_map, site_map.children[record.id]))
        + _part("On the map", _cards(site_map, maps))
        + _part("Events", _timeline(site_map, events))
        + _part("Mentioned in", tag("ul", "".join(tag("li", link) for link in others), "chips"))
    )


def shelf_page(site_map: SiteMap, shelf: str) -> str:
    records = site_map.shelves[shelf]
    listing = _timeline(site_map, records) if shelf == "event" else _cards(site_map, records)
    return tag("header", _title(counted(len(records), "page"), site_map.shelf_title(shelf))) + listing


def front_page(site_map: SiteMap) -> str:
    world, shelves = site_map.world, site_map.shelves
    today = tag("p", escape(world.settings.date or ""), "today")
    cover = tag("header", _title("What the players know", world.title) + today, "cover")
    if not shelves:
        return cover + tag("p", "Nothing has been shared with the players yet.", "empty")
    recapped = [session for session in shelves.get("session", ()) if session.body]
    last = max(recapped, key=lambda session: int_field(session.fields, "number"), default=None)
    recap = ""
    if last:
        title = tag("p", site_map.link(last), "label")
        recap = _part("Last time", tag("div", title + site_map.prose.text(last.body), "prose recap"))
    contents = (
        tag(
            "li",
            tag(
                "a",
                tag("b", escape(site_map.shelf_title(shelf))) + tag("small", f"{len(records):,}"),
                href=site_map.shelf_path(shelf),
            ),
        )
        for shelf, records in shelves.items()
    )
    return (
        cover
        + _part("The heroes", _cards(site_map, shelves.get("party", [])[:MOST_ON_FRONT]))
        + recap
        + _part("Maps", _cards(site_map, shelves.get("map", [])[:2]))
        + _part("Contents", tag("ul", "".join(contents), "contents"))
    )
