"""What a nation's sheet takes from other records: its map, ruler, wars, places and news."""

from pantheon_desktop.model.text import listed
from pantheon_desktop.printing.layouts.blocks import Caption, Item, Panel, Terms, paragraph, plain
from pantheon_desktop.printing.layouts.edition import NationOverview

MOST_AREAS, MOST_PLACES = 8, 10


def _places(overview: NationOverview) -> list[Item]:
    pairs = [
        (area or ("Elsewhere" if overview.places[1:] else ""), plain(listed(names, MOST_PLACES)))
        for area, names in overview.places[:MOST_AREAS]
    ]
    more = sum(len(names) + bool(area) for area, names in overview.places[MOST_AREAS:])
    return [Terms(pairs), paragraph(f"And {more} more.", italic=True)] if more else [Terms(pairs)]


def overview_bands(overview: NationOverview) -> list[list[Panel]]:
    """Lay out the map with the ruler, wars and places beside it, and the news below."""
    parts: list[Panel] = []
    if overview.ruler:
        parts.append(Panel("Ruled by", [Terms([(overview.ruler, plain(overview.about_ruler))])]))
    if overview.enemies:
        parts.append(Panel("At war with", [paragraph(listed(overview.enemies, MOST_PLACES))]))
    if overview.places:
        parts.append(Panel("Places", _places(overview)))
    bands = [[part] for part in parts]
    if overview.map:
        bands = [[Panel("Its lands", [overview.map], 3)]]
        if parts:
            others = [item for part in parts[1:] for item in (Caption(part.title), *part.items)]
            bands[0].append(Panel(parts[0].title, [*parts[0].items, *others], 3))
    if overview.news:
        bands.append([Panel("Latest news", [Terms([(date, plain(words)) for date, words in overview.news])])])
    return bands
