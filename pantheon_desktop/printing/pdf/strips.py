"""Strips: slices of a column that are never split, so that pages can break between any two."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Heading
from pantheon_desktop.printing.pdf.fonts import SANS, SANS_BOLD
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.wrapping import TextLine, wrap

ROW = 17.5  # room for handwriting
SMALL = Style(SANS, 7.5, "grey")
HEADING = Style(SANS_BOLD, 8, "accent", spacing=0.6)
UNBROKEN = 250  # a box no taller than this moves to the next column whole

Draw = Callable[[Pen, float, float], None]


class Strip(Struct):
    """A slice of a column that is never split: its height, and how to draw it."""

    height: float
    draw: Draw | None = None  # a gap has none, and is dropped at the top of a column
    keep_with_next: bool = False
    wide: bool = False
    above: "Sequence[Strip]" = ()  # repeated over it when it starts a column
    links: Sequence[str] = ()  # the anchors that it mentions
    opens: Heading | None = None
    opens_chapter: bool = False


Placed = tuple[float, float, Strip]


class PdfPage(Struct):
    """A page's size, and the function that draws it."""

    size: tuple[float, float]
    draw: Callable[[Pen], None]


def height_of(strips: Iterable[Strip]) -> float:
    return sum([strip.height for strip in strips])


def stacked(strips: Iterable[Strip], x: float = 0, y: float = 0) -> list[Placed]:
    """Place the strips one under another."""
    placed = []
    for strip in strips:
        placed.append((x, y, strip))
        y += strip.height
    return placed


def draw_all(pen: Pen, placed: Iterable[Placed]) -> None:
    for x, y, strip in placed:
        if strip.opens:
            pen.subject = strip.opens.title
        if strip.draw:
            strip.draw(pen, x, y)


def take(strips: Sequence[Strip], start: int, room: float, must: bool) -> tuple[list[Strip], int]:
    """Return what fits in one column, and where the next begins. It `must` take something if no column is longer."""
    while must and start < len(strips) - 1 and not strips[start].draw:
        start += 1
    above = strips[start].above if start < len(strips) else ()
    if above:
        above = above if height_of(above) < room / 3 else ()
        room -= height_of(above)
    end = free = start
    count = len(strips)
    while end < count and ((strip := strips[end]).height <= room + 0.01 or (must and end == start)):
        room -= strip.height
        end += 1
        if not strip.keep_with_next or end == count:
            free = end
    end = end if must and free == start else free
    return [*(above if end > start else ()), *strips[start:end]], end


def keep_together(strips: list[Strip], with_next: bool = False) -> list[Strip]:
    """Mark the strips to stay in one column, and return them."""
    for strip in strips if with_next else strips[:-1]:
        strip.keep_with_next = True
    return strips


def set_lines(lines: list[TextLine], step: float, align: float = 0) -> list[Strip]:
    def draw(line: TextLine, pen: Pen, x: float, y: float) -> None:
        pen.runs(x, y + step * 0.76, line, align)

    return [Strip(step, partial(draw, line)) for line in lines]


def ruled_line(width: float) -> Strip:
    return Strip(ROW, lambda pen, x, y: pen.rule(x, y + ROW, width))


@lru_cache(maxsize=512)
def _label_lines(title: str, width: float) -> list[Draw]:
    def draw(line: TextLine, pen: Pen, x: float, y: float) -> None:
        pen.runs(x, y + 8, line)
        if line is lines[-1]:
            pen.line(x, y + 12, x + width, y + 12, "accent")

    lines = wrap([(title.upper(), HEADING)], width)
    return [partial(draw, line) for line in lines]


def label(title: str, width: float) -> list[Strip]:
    return [Strip(12.4, draw, True) for draw in _label_lines(title, width)] if title else []


def _redrawn(strip: Strip, draw: Callable[[Strip, Pen, float, float], None]) -> Strip:
    return replace(strip, draw=partial(draw, strip), above=[_redrawn(own, draw) for own in strip.above] or ())


def boxed(inside: list[Strip], width: float, pad: float, ink: str, edge: str) -> list[Strip]:
    """Set the strips on a tint, with an `edge` at its "ends", at its "side" or "dashed" all round."""
    while inside and not inside[0].draw:
        inside = inside[1:]
    while inside and not inside[-1].draw:
        inside = inside[:-1]
    strips = [Strip(pad - 3, None, True), *inside, Strip(pad - 2)]
    strips[-2].keep_with_next = True

    def draw(strip: Strip, pen: Pen, x: float, y: float) -> None:
        foot = y + strip.height
        pen.fill(x, y, width, strip.height + 0.4, ink)  # The overlap hides the seam.
        if edge == "side":
            pen.fill(x, y, 2.2, strip.height + 0.4, "accent")
        elif strip is strips[0] or strip is strips[-1]:
            at = y if strip is strips[0] else foot
            if edge == "dashed":
                pen.dashes(x, at, x + width, at, "[2 2]")
            else:
                pen.line(x, at, x + width, at, "accent", 1.1)
        if strip.draw:
            strip.draw(pen, x + pad, y)

    result = [_redrawn(strip, draw) for strip in strips]
    return [
        Strip(5, None, True),
        *(keep_together(result) if height_of(result) < UNBROKEN else result),
        Strip(4),
    ]
