"""A political map over a printed picture: tinted bands, border lines and names."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.model.political_map import (
    BANDS,
    LINE_STYLES,
    WASH,
    Line,
    MapName,
    PoliticalMap,
    TakeRoom,
    place_names,
)
from pantheon_desktop.printing.pdf.fonts import BOLD
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style, width_of


def draw_borders(pen: Pen, political: PoliticalMap, width: float, height: float) -> None:
    """Draw the lands and their borders over a picture of this size, whose corner is at the origin."""

    def path(lines: Iterable[Line]) -> str:
        return " ".join(
            f"{x * width / SPAN:.2f} {-y * height / SPAN:.2f} {'l' if at else 'm'}"
            for line in lines
            for at, (x, y) in enumerate(line)
        )

    canvas, band = pen.canvas, min(width / 110, 12)
    pen.put(f"q 0 0 {width:.2f} {-height:.2f} re W n")  # Those of a cut from a map run past its edges.
    for land in political.lands:
        inside, outline = path(land.polygons), path(land.outline)
        canvas.saveState()
        canvas.setFillColor(land.colour, WASH)
        pen.put(f"{inside} W* f* 1 J 1 j")
        for share, opacity in BANDS:
            canvas.setStrokeColor(land.colour, opacity)
            pen.put(f"{2 * band * share:.2f} w {outline} S")
        canvas.restoreState()
    for sort, (share, dashes) in LINE_STYLES.items():
        if steps := path(line for own, line in political.lines if own == sort):
            weight = share * band / 7
            pattern = " ".join(f"{dash * weight:.2f}" for dash in dashes)
            pen.put(f"q {pen.inks['ink']} RG {weight:.2f} w 1 j [{pattern}] 0 d {steps} S Q")
    pen.put("Q")


def name_style(name: MapName, width: float) -> Style:
    """Return the type for a name on a map of this width."""
    size = max(min(max(width / 50, 9), 26) * name.size, 5.2)
    return Style(BOLD, round(size, 1), "ink", round(size * 0.1, 1))


def name_size(name: MapName, width: float) -> tuple[float, float]:
    style = name_style(name, width)
    return width_of(name.words, style) + 3, style.size + 1


def draw_rimmed(pen: Pen, x: float, y: float, words: str, style: Style) -> None:
    """Draw words about a middle, with a white rim."""
    y += style.size * 0.33
    pen.put("q 1 1 1 RG 1 j 1.6 w 1 Tr")
    pen.text(x, y, words, replace(style, ink="white"), 0.5)
    pen.put("Q")
    pen.text(x, y, words, style, 0.5)


def draw_names(pen: Pen, names: Iterable[MapName], width: float, height: float, take: TakeRoom) -> None:
    """Letter the names that find room."""
    for name, x, y in place_names(names, (width, height), partial(name_size, width=width), take):
        draw_rimmed(pen, x, y, name.words, name_style(name, width))
