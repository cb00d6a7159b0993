"""The front page, and the page of a record."""

from collections import defaultdict
from functools import partial
from html import escape

from pantheon_desktop.exchange.wiki.files import file_link, page_title
from pantheon_desktop.exchange.wiki.game_sessions import played_words
from pantheon_desktop.exchange.wiki.maps import map_figure, mark_of
from pantheon_desktop.exchange.wiki.parts import cards, chips, folded, listing, part, title
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.sheet import SheetPanels
from pantheon_desktop.exchange.wiki.site_map import SiteMap
from pantheon_desktop.exchange.wiki.timeline import moments, place_in_time, timeline, when_words
from pantheon_desktop.model.factions import member_in
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.relations import Relation
from pantheon_desktop.model.text import sort_key
from pantheon_desktop.rules.rulebook import Rulebook

PORTRAIT_SIDE = 900
OPENING = 500  # characters of a text, within which the portrait would be seen twice on one screen
MOST_ON_FRONT, LATEST_NEWS = 12, 4


def _relations(site_map: SiteMap, record: Record, relations: list[Relation]) -> str:
    """List the relations, those of one type together."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for relation in relations:
        words = relation.words(relation.source == record.id) or f"{relation.words()} them:"
        note = tag("small", site_map.prose.line(relation.note))
        groups[words, relation.tone].append(tag("li", site_map.value(relation.far_end(record.id)) + note))
    items = (
        tag("li", tag("span", escape(words), f"tone {tone}") + tag("ul", "".join(groups[words, tone])))
        for words, tone in sorted(groups, key=lambda group: sort_key(group[0]))
    )
    return tag("ul", "".join(items), "relations")


def _neighbours(site_map: SiteMap, session: Record) -> str:
    own = next(own for own in site_map.series.values() if session in own)
    at = own.index(session)
    links = (
        tag("li", site_map.link(other, tag("small", words) + tag("b", escape(other.title))), css)
        for words, css, others in (
            ("← Previous", "previous", own[:at][-1:]),
            ("Next →", "next", own[at + 1 :][:1]),
        )
        for other in others
    )
    return tag("ul", "".join(links), "neighbours")


def _events(site_map: SiteMap, events: list[Record]) -> str:
    day_of = site_map.calendar.day_of
    latest_first = sorted(
        events, key=lambda e: place_in_time(site_map, e, day_of(e.fields.get("date"))), reverse=True
    )
    return folded(latest_first, lambda own: timeline(moments(site_map, own, with_today=False)))


def _connections(site_map: SiteMap, record: Record) -> str:
    related = site_map.relations[record.id]
    ends = {relation.far_end(record.id) for relation in related}
    roles = {key: r.note for r in related if (key := member_in(r, record.id)) and site_map.world.get(key)}
    members = [member for member in map(site_map.world.get, roles) if member]
    related = [relation for relation in related if member_in(relation, record.id) not in roles]
    within = site_map.children[record.id]
    ends.update(child.id for child in within)
    mentions = [other for other in site_map.mentions[record.id] if other.id not in ends]
    maps = site_map.maps[record.id]
    events = [other for other in mentions if other.kind == "event"]
    others = [other for other in mentions if other.kind != "event" and other not in maps]
    if all(other.id in site_map.targets[record.id] for other in others):
        others = []  # The page links to each already, as a live list of them does.
    anchors = {one.id: f"#{mark_of(record.id)}" for one in maps}
    return (
        part("Members", folded(members, lambda own: cards(site_map, own, roles)))
        + part("Relations", _relations(site_map, record, related))
        + part("Within", listing(site_map, within, record.title, is_part=True))
        + part("On the map", cards(site_map, maps, anchors=anchors))
        + part("Events", _events(site_map, events))
        + part("Mentioned in", folded(others, partial(chips, site_map)))
    )


def record_page(site_map: SiteMap, record: Record, rules: Rulebook) -> str:
    sheet = SheetPanels(site_map, record, rules)
    parent = site_map.world.get(record.parent or "")
    shelf = escape(site_map.shelf_title(record.shelf))
    trail = tag("a", shelf, href=site_map.root + site_map.shelf_path(record.shelf))
    is_map = record.kind == "map"
    digest = record.fields.get("portrait")
    is_shown = is_map or f"(picture:{digest})" in site_map.texts[record.id].source[:OPENING]
    portrait = "" if is_shown else site_map.picture(digest, record.title, PORTRAIT_SIDE)
    heading = title(trail + (f" · {site_map.link(parent)}" if parent else ""), page_title(record))
    if record.kind == "session":
        heading += tag("p", escape(played_words(record)), "dated") + sheet.header(without=("date",))
    elif record.kind == "event":
        heading += tag("p", escape(when_words(site_map.calendar, record)), "dated")
        heading += sheet.header(without=("date", "until", "repeats"))
    else:
        heading += sheet.header()
    content = (
        (map_figure(site_map, record) if is_map else "")
        + file_link(site_map.world, record, site_map.root)
        + tag("div", site_map.html(site_map.texts[record.id]), "prose")
        + sheet.panels()
    )
    is_news = record.kind == "event" and "date" in record.fields
    says_enough = is_news or site_map.children[record.id]
    return (
        tag(
            "header",
            tag("div", heading)
            + tag("figure", portrait, "portrait arms" if record.kind == "nation" else "portrait"),
            "masthead",
        )
        + (content or ("" if says_enough else tag("p", "There is nothing to read here yet.", "empty")))
        + (_neighbours(site_map, record) if record.kind == "session" else "")
        + _connections(site_map, record)
    )


def _recap(site_map: SiteMap) -> str:
    """Return the last game session that has a recap. With several groups, each one's is only a card."""
    written = ([one for one in own if site_map.texts[one.id].blocks] for own in site_map.series.values())
    latest = [own[-1] for own in written if own]
    if len(latest) != 1:
        return cards(site_map, latest)
    heading = tag("p", site_map.link(latest[0]), "label")
    return tag("div", heading + site_map.html(site_map.texts[latest[0].id]), "prose recap")


def _news(site_map: SiteMap) -> str:
    day_of = site_map.calendar.day_of
    today = day_of(site_map.world.settings.date)
    past = [
        (place_in_time(site_map, event, day), event)
        for event in site_map.shelves.get("event", ())
        if event.kind == "event" and not event.fields.get("repeats")
        if (day := day_of(event.fields.get("date"))) is not None and today is not None and day <= today
    ]
    latest = [event for _, event in sorted(past, key=lambda pair: pair[0])[-LATEST_NEWS:]]
    return timeline(moments(site_map, latest, with_today=False)[::-1])


def front_page(site_map: SiteMap) -> str:
    world, shelves = site_map.world, site_map.shelves
    today = tag("p", escape(world.settings.date or ""), "today")
    cover = tag("header", title("What the players know", world.title) + today, "cover")
    if not shelves:
        return cover + tag("p", "Nothing has been shared with the players yet.", "empty")
    contents = (
        tag(
            "a",
            tag("b", escape(site_map.shelf_title(shelf))) + tag("small", f"{len(records):,}"),
            href=site_map.shelf_path(shelf),
        )
        for shelf, records in shelves.items()
    )
    heroes = shelves.get("party", [])
    return (
        cover
        + part("The heroes", cards(site_map, heroes if len(heroes) <= MOST_ON_FRONT else []))
        + part("Last time", _recap(site_map))
        + part("Latest events", _news(site_map))
        + part("Maps", cards(site_map, shelves.get("map", [])[:2]))
        + part("Contents", tag("ul", "".join(tag("li", link) for link in contents), "contents"))
    )
