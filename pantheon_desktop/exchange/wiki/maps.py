"""A map with its pins, borders and key."""

from functools import partial
from html import escape

from msgspec.structs import replace

from pantheon_desktop.exchange.wiki.borders import WIDTH, borders_svg, names_svg
from pantheon_desktop.exchange.wiki.lettering import lettered_svg
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.site_map import SiteMap
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.maps import LETTERED, SPAN, Pin, pins_in, scale_of
from pantheon_desktop.model.political_map import BoxList, political_map
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.regions import regions_in, titled_regions
from pantheon_desktop.model.text import sort_key

MAP_SIDE = 3000
MOST_NAMED = 25  # pins; beyond this, a map shows their names only when zoomed
_ZOOM = (
    '<div class="zoom" hidden><button data-by="-1" aria-label="Zoom out">−</button>'
    '<button data-by="1" aria-label="Zoom in">+</button></div>'
)


def mark_of(record_id: str) -> str:
    """Return the id of what marks a record on a map, when an address ends with it."""
    return f"at-{record_id[:10]}"


def _marks(site_map: SiteMap, record: Record) -> str:
    """Return a ring for each record's pins, and an outline for its regions. Only the one asked for shows."""
    shapes: dict[str, str] = {}
    for region in regions_in(record.fields):
        corners = " ".join(f"{x},{y}" for x, y in region.points)
        for key in dict.fromkeys((region.record, region.nation)):
            shapes[key] = shapes.get(key, "") + f'<path d="M{corners}z"/>'
    for pin in pins_in(record.fields):
        shapes[pin.record] = shapes.get(pin.record, "") + f'<path class="spot" d="M{pin.x},{pin.y}h1"/>'
    groups = (tag("g", own, id=mark_of(key)) for key, own in shapes.items() if site_map.world.get(key))
    return tag("svg", "".join(groups), "marks", viewBox=f"0 0 {SPAN} {SPAN}", preserveAspectRatio="none")


def _side(pin: Pin, pins: list[Pin]) -> str:
    """Return where a pin's name goes, if not east of it: away from the map's edge, or from a neighbour."""
    if pin.x > 0.7 * SPAN:
        return "west"
    beside = (other.x - pin.x for other in pins[:MOST_NAMED] if abs(other.y - pin.y) < 0.04 * SPAN)
    has_room = min(pin.x, pin.y) > 0.1 * SPAN
    return "north" if has_room and any(0 < gap < 0.2 * SPAN for gap in beside) else ""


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


def map_figure(site_map: SiteMap, record: Record) -> str:
    marks, key, pins = "", "", pins_in(record.fields)
    if is_lettered := bool(record.fields.get(LETTERED)):
        pins.sort(key=lambda pin: sort_key(_title_of(site_map, pin.title)))
    for number, pin in enumerate(pins, 1):
        target = site_map.world.get(pin.record)
        words = site_map.link(target, escape(plain_words(pin.label))) if target else site_map.value(pin.title)
        marks += tag(
            "span",
            tag("a", str(number), "dot", href=_address(site_map, pin)) + tag("span", words, "name"),
            f"pin {_side(pin, pins)}".strip(),
            style=f"left:{100 * pin.x / SPAN}%;top:{100 * pin.y / SPAN}%",
        )
        key += tag("li", words or "Marked", id=f"pin-{pin.row + 1}")
    picture = site_map.picture(record.fields.get("portrait"), record.title, MAP_SIDE)
    if not picture:
        return tag("ol", key, "key")
    view = tag(
        "div",
        tag(
            "div",
            picture + _marks(site_map, record) + _borders(site_map, record) + ("" if is_lettered else marks),
            "sheet",
        ),
        "view",
        tabindex=0,
        role="group",
        aria_label="Map",
    )
    scale = scale_of(record.fields)
    caption = tag("small", escape(f"{scale.show(scale.across)} from side to side")) if scale else ""
    return tag(
        "figure", view + tag("div", caption + _ZOOM, "under"), "map crowded" if pins[MOST_NAMED:] else "map"
    ) + tag("ul" if is_lettered else "ol", key, "key")
