"""The pieces that several sorts of page are made of."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape

from pantheon_desktop.exchange.wiki.files import page_title
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.site_map import SiteMap
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import shortened

FACE_SIDE, MAP_CARD_SIDE = 160, 480  # pixels
MOST_UNFOLDED, MOST_BARE_CARDS = 24, 6


def part(heading: str, inside: str) -> str:
    return tag("section", tag("h2", escape(heading), "part") + inside) if inside else ""


def title(kicker: str, words: str) -> str:
    return tag("p", kicker, "label") + tag("h1", escape(words), dir="auto")


def folded(records: list[Record], listing: Callable[[list[Record]], str]) -> str:
    """List the records, with the end of a long list behind a tap."""
    if len(records) <= MOST_UNFOLDED + 3:
        return listing(records)
    more = tag("summary", f"{len(records) - MOST_UNFOLDED:,} more") + listing(records[MOST_UNFOLDED:])
    return listing(records[:MOST_UNFOLDED]) + tag("details", more)


def cards(
    site_map: SiteMap,
    records: list[Record],
    notes: Mapping[str, str] = {},
    anchors: Mapping[str, str] = {},
    here: str = "",
) -> str:
    def card(record: Record) -> str:
        side = MAP_CARD_SIDE if record.kind == "map" else FACE_SIDE
        picture = site_map.picture(record.fields["portrait"], "", side) if "portrait" in record.fields else ""
        face = tag("span", picture or escape(site_map.initial(record)), "face", aria_hidden="true")
        note = plain_words(notes.get(record.id, "")) or shortened(site_map.texts[record.id].summary, 110)
        about = site_map.about(record, here=here) if not note or site_map.has_namesake(record) else ""
        words = tag("b", escape(page_title(record))) + tag(
            "small", escape(" · ".join(filter(None, (about, note))))
        )
        address = site_map.root + site_map.path(record.id) + anchors.get(record.id, "")
        return tag("li", tag("a", face + tag("span", words, dir="auto"), href=address))

    is_maps = records and records[0].kind == "map"
    return tag("ul", "".join(map(card, records)), "cards maps" if is_maps else "cards")


def chips(site_map: SiteMap, records: list[Record]) -> str:
    def chip(record: Record) -> str:
        about = site_map.about(record) if site_map.has_namesake(record) else ""
        return tag(
            "li", site_map.link(record, escape(f"{record.title} ({about})" if about else record.title))
        )

    return tag("ul", "".join(map(chip, records)), "chips")


def listing(site_map: SiteMap, records: list[Record], here: str = "", is_part: bool = False) -> str:
    """Give a card to each page that has something on it. If many have not, those are only named.

    As a part of a page, a long list is folded.
    """
    bare = [record for record in records if site_map.is_bare(record)]
    bare = bare if len(bare) > MOST_BARE_CARDS else []
    full = [record for record in records if not (bare and site_map.is_bare(record))]
    as_cards, as_chips = partial(cards, site_map, here=here), partial(chips, site_map)
    label = tag("h3", "Known only by name" if bare else "", "label")
    if is_part:
        return folded(full, as_cards) + label + folded(bare, as_chips)
    return as_cards(full) + label + as_chips(bare)
