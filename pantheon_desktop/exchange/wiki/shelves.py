"""The pages that list a shelf. A long one is an index, which leads to a page for each letter or sort."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from pantheon_desktop.exchange.wiki.parts import cards, listing, part, title
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.site_map import SiteMap, filing_name
from pantheon_desktop.exchange.wiki.timeline import Moment, moments, session_moment, timeline
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import counted, sort_key

MOST_LISTED = 60  # on one page
MOST_GROUPS, FEWEST_IN_GROUP, MOST_PROMINENT = 24, 3, 8

Page = tuple[str, str, str]  # its path, title and content
Groups = dict[str, list[Record]]


def _in_parts(groups: Groups) -> Groups:
    """Cut each group that is too long for a page into even parts, numbered after the first."""
    parts = {}
    for name, records in groups.items():
        count = -(-len(records) // MOST_LISTED)
        size = -(-len(records) // count)
        for at in range(count):
            parts[f"{name} ({at + 1})" if count > 1 else name] = records[at * size : (at + 1) * size]
    return parts


def _largest(groups: Groups) -> Groups:
    names = [name for name, own in groups.items() if name and len(own) >= FEWEST_IN_GROUP]
    names.sort(key=lambda name: -len(groups[name]))
    return {name: groups[name] for name in sorted(names[:MOST_GROUPS], key=sort_key)}


def _bar(site_map: SiteMap, paths: dict[str, str], current: str = "") -> str:
    links = (
        tag("a", escape(name), href=site_map.root + path, aria_current="page" if name == current else "")
        for name, path in paths.items()
    )
    return tag("ul", "".join(tag("li", link) for link in links), "chips index")


def _path(site_map: SiteMap, shelf: str, suffix: str) -> str:
    return site_map.shelf_path(shelf).removesuffix(".html") + f"_{suffix}.html"


def _indexed(site_map: SiteMap, shelf: str, heading: str) -> Iterator[Page]:
    records, name = (
        sorted(site_map.shelves[shelf], key=lambda r: sort_key(filing_name(r))),
        site_map.shelf_title(shelf),
    )
    letters, places, types = (defaultdict[str, list[Record]](list) for _ in range(3))
    for record in records:
        initial = site_map.initial(record)
        letters[initial if initial.isupper() else "#"].append(record)
        places[site_map.whereabouts(record)].append(record)
        types[site_map.type_of(record)].append(record)
    index, back = "", tag("a", escape(name), href=site_map.root + site_map.shelf_path(shelf))
    for key, label, whole in (
        ("name", "By name", letters),
        ("type", "By type", _largest(types)),
        ("place", "By where they belong", _largest(places)),
    ):
        groups = _in_parts(whole)
        paths = {group: _path(site_map, shelf, f"{key}-{at}") for at, group in enumerate(groups, 1)}
        index += part(label, _bar(site_map, paths))
        for group, own in groups.items():
            head = tag("header", title(f"{back} · {counted(len(own), 'page')}", group))
            content = head + listing(site_map, own, group) + part(label, _bar(site_map, paths, group))
            yield paths[group], f"{name}: {group}", content
    known = [record for record in records if site_map.mentions[record.id] and not site_map.is_bare(record)]
    known.sort(key=lambda record: -len(site_map.mentions[record.id]))
    prominent = part("Most mentioned", cards(site_map, known[:MOST_PROMINENT]))
    yield site_map.shelf_path(shelf), name, heading + index + prominent


def _in_time(site_map: SiteMap, shelf: str, heading: str, items: list[Moment]) -> Iterator[Page]:
    """Yield a timeline's pages. The one with today, or else the latest game session, is the shelf's own."""
    runs = [items[at : at + MOST_LISTED] for at in range(0, len(items), MOST_LISTED)]
    usual = len(runs) - 1 if shelf == "session" else 0
    front = next((at for at, run in enumerate(runs) if any(m.when == "Today" for m in run)), usual)
    paths = {
        f"{at + 1}. {run[0].heading or f'From {run[0].when}'}": (
            site_map.shelf_path(shelf) if at == front else _path(site_map, shelf, str(at + 1))
        )
        for at, run in enumerate(runs)
    }
    for (name, path), run in zip(paths.items(), runs, strict=True):
        bar = _bar(site_map, paths, name) if runs[1:] else ""
        yield path, site_map.shelf_title(shelf), heading + bar + timeline(run) + bar


def shelf_pages(site_map: SiteMap, shelf: str) -> Iterator[Page]:
    records, name = site_map.shelves[shelf], site_map.shelf_title(shelf)
    heading = tag("header", title(counted(len(records), "page"), name))
    if shelf == "event":
        yield from _in_time(site_map, shelf, heading, moments(site_map, records))
    elif shelf == "session":
        played = [
            session_moment(site_map, one, group) for group, own in site_map.series.items() for one in own
        ]
        yield from _in_time(site_map, shelf, heading, played)
    elif len(records) > MOST_LISTED:
        yield from _indexed(site_map, shelf, heading)
    else:
        yield site_map.shelf_path(shelf), name, heading + listing(site_map, records)
