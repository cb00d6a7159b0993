"""A map over several pages at one inch to the square, with marks for cutting and joining."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.political_map import BoxList
from pantheon_desktop.printing.layouts.blocks import BattleMap, Binder
from pantheon_desktop.printing.pdf.borders import draw_borders, draw_names
from pantheon_desktop.printing.pdf.fonts import SANS, SANS_BOLD
from pantheon_desktop.printing.pdf.pen import Pen, picture_size
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.strips import PdfPage
from pantheon_desktop.printing.pdf.wrapping import shortened

INCH = 72
BLEED = 5  # of the neighbouring page's picture, so that a cut a little off leaves no white line
MARK = 12
MOST_PAGES = 300
SLIVER = 0.05  # of a square: less than this left over gets no page
SMALL = Style(SANS, 7.5, "grey")
ADVICE = "Print at 100%, so that the bar is one inch. Cut between the corner marks."


class Tiling(Struct, frozen=True):
    """How a map lies on pages: each holds a whole number of squares."""

    paper: tuple[float, float]
    across: int  # squares on a page
    down: int
    columns: int
    rows: int


def tiling_for(wide: float, tall: float, paper: tuple[float, float]) -> Tiling:
    """Return the tiling of a map of so many squares, with the paper turned if that takes fewer pages."""

    def on(size: tuple[float, float]) -> Tiling:
        across, down = (int(side / INCH - 1) for side in size)
        columns, rows = (
            max(math.ceil((whole - SLIVER) / own), 1) for whole, own in ((wide, across), (tall, down))
        )
        return Tiling(size, across, down, columns, rows)

    return min(on(paper), on(paper[::-1]), key=lambda tiling: tiling.columns * tiling.rows)


def _name(column: int, row: int) -> str:
    return f"{chr(ord('A') + row % 26) * (row // 26 + 1)}{column + 1}"


def _marks(pen: Pen, tiling: Tiling, column: int, row: int, width: float, height: float) -> None:
    """Draw the corner marks, and name the page that joins each edge."""
    for x, across in ((0.0, -1), (width, 1)):
        for y, down in ((0.0, -1), (height, 1)):
            pen.line(x + across * (BLEED + 1), y, x + across * (BLEED + MARK), y, weight=0.5)
            pen.line(x, y + down * (BLEED + 1), x, y + down * (BLEED + 6), weight=0.5)
    edges = (
        (0, -1, width / 2, 0.0, 0),
        (1, 0, width, height / 2, 90),
        (0, 1, width / 2, height, 180),
        (-1, 0, 0.0, height / 2, 270),
    )
    for across, down, x, y, turn in edges:
        if 0 <= column + across < tiling.columns and 0 <= row + down < tiling.rows:
            with pen.moved(x, y, turn=turn):
                pen.line(0, -BLEED - 1, 0, -BLEED - 6, weight=0.5)
                with pen.moved(14, -BLEED - 4, turn=180 if turn == 180 else 0):
                    pen.text(0, 2.5, _name(column + across, row + down), SMALL, 0.5)


def set_battle_map(part: BattleMap, binder: Binder, paper: tuple[float, float]) -> Iterator[PdfPage]:
    pixels = picture_size(part.jpeg)
    whole = part.squares * INCH, part.squares * INCH * pixels[1] / pixels[0]
    tiling = tiling_for(whole[0] / INCH, whole[1] / INCH, paper)
    count, tile = tiling.columns * tiling.rows, (tiling.across * INCH, tiling.down * INCH)
    if count > MOST_PAGES:
        raise UserError(
            f"{part.title} would take {count:,} pages, and the most is {MOST_PAGES}. Check its squares under Scale."
        )
    left, top = ((side - own) / 2 for side, own in zip(tiling.paper, tile, strict=True))

    def draw(column: int, row: int, pen: Pen) -> None:
        pen.subject, x, y = part.title, column * tile[0], row * tile[1]
        width, height = min(tile[0], whole[0] - x), min(tile[1], whole[1] - y)
        if not column and not row:
            pen.anchor("", 0, part.title)
        with pen.moved(left, top):
            pen.put(f"q {-BLEED} {BLEED} {width + 2 * BLEED:.2f} {-height - 2 * BLEED:.2f} re W n")
            with pen.moved(-x, -y):
                pen.picture(0, 0, *whole, part.jpeg)
                draw_borders(pen, part.political, *whole)
                draw_names(pen, part.political.names, *whole, BoxList().take)
            pen.put("Q")
            _marks(pen, tiling, column, row, width, height)
            head, foot = -BLEED - 10, tile[1] + BLEED + 16
            used = pen.text(4, head, _name(column, row), Style(SANS_BOLD, 10))
            pen.text(used + 10, head, shortened(part.title, SMALL, tile[0] / 2 - 40), SMALL)
            place = f"{binder.audience} · {tiling.columns} across, {tiling.rows} down".strip(" ·")
            pen.text(tile[0] - 4, head, place, SMALL, 1)
            pen.path([(4, foot - 4), (4, foot), (4 + INCH, foot), (4 + INCH, foot - 4)], "grey")
            pen.text(INCH + 10, foot, ADVICE, SMALL)

    places = ((column, row) for row in range(tiling.rows) for column in range(tiling.columns))
    return (PdfPage(tiling.paper, partial(draw, *place)) for place in places)
