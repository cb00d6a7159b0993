"""A political map as SVG, which lies over the map's picture."""

from collections.abc import Iterable, Iterator
from html import escape

from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.model.political_map import (
    BANDS,
    INK,
    LINE_STYLES,
    WASH,
    Line,
    MapName,
    PoliticalMap,
    TakeRoom,
    place_names,
)

WIDTH = 1000  # of the drawing, in its own units
BAND, WEIGHT, NAME_SIZE = 9, 1.2, 19
LETTER_WIDTH = 0.8  # of the type size, with spacing; the browser's own measure is not known here


def _lands(political: PoliticalMap, height: float) -> Iterator[str]:
    def path(lines: Iterable[Line]) -> str:
        return "".join(
            "M" + " ".join(f"{x * WIDTH / SPAN:.1f},{y * height / SPAN:.1f}" for x, y in line)
            for line in lines
        )

    for at, land in enumerate(political.lands):
        yield (
            f'<defs><path id="land{at}" d="{path(land.polygons)}"/><path id="rim{at}" d="{path(land.outline)}"/></defs>'
            f'<clipPath id="in{at}"><use href="#land{at}"/></clipPath>'
            f'<use href="#land{at}" fill="{land.colour}" opacity="{WASH}"/>'
        )
        for share, opacity in BANDS:
            yield (
                f'<use href="#rim{at}" clip-path="url(#in{at})" stroke="{land.colour}" opacity="{opacity}" '
                f'stroke-width="{2 * BAND * share}" stroke-linecap="round"/>'
            )
    for sort, (share, dashes) in LINE_STYLES.items():
        if steps := path(line for own, line in political.lines if own == sort):
            pattern = " ".join(f"{dash * share * WEIGHT:.1f}" for dash in dashes) or "none"
            yield f'<path d="{steps}" stroke="{INK}" stroke-width="{share * WEIGHT:.1f}" stroke-dasharray="{pattern}"/>'


def _measure(name: MapName) -> tuple[float, float]:
    return len(name.words) * NAME_SIZE * name.size * LETTER_WIDTH, NAME_SIZE * name.size


def names_svg(names: Iterable[MapName], height: float, take: TakeRoom) -> str:
    """Return the names that find room."""
    return "".join(
        tag("text", escape(name.words), x=round(x), y=round(y), font_size=round(NAME_SIZE * name.size, 1))
        for name, x, y in place_names(names, (WIDTH, height), _measure, take)
    )


def borders_svg(political: PoliticalMap, height: float, names: str) -> str:
    """Return the drawing for a picture that is `height` units high, or "" if there is nothing to draw."""
    return tag(
        "svg", "".join((*_lands(political, height), names)), "borders", viewBox=f"0 0 {WIDTH} {height:.1f}"
    )
