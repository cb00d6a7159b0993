"""Clocks on paper: circles of segments, large enough to fill in with a pencil."""

from collections.abc import Iterator
from functools import partial

from pantheon_desktop.printing.layouts.blocks import ClockBlock, PrintedClock
from pantheon_desktop.printing.pdf.fonts import SERIF
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.strips import SMALL, Strip
from pantheon_desktop.printing.pdf.wrapping import TextLine, wrap

NAME = Style(SERIF, 11.5)
RADIUS, GAP, STEP = 15, 8, 12.5
NARROWEST = 160
MOST_LINES = 4  # of a name
MOST_SPOKES = 24


def _face(pen: Pen, x: float, y: float, clock: PrintedClock) -> None:
    box, sweep = (x - RADIUS, -y - RADIUS, x + RADIUS, -y + RADIUS), 360 / clock.size
    pen.put(f"{pen.inks['soft']} rg {pen.inks['ink']} RG 0.5 w 1 j")
    if clock.count:
        pen.canvas.wedge(*box, 90, -sweep * clock.count, stroke=0, fill=1)
    for at in range(clock.size if 1 < clock.size <= MOST_SPOKES else 0):
        with pen.moved(x, y, turn=sweep * at):
            pen.line(0, 0, 0, -RADIUS, weight=0.5)
    pen.disc(x, y, RADIUS, "", "ink", 0.9)


def clocks(item: ClockBlock, width: float) -> Iterator[Strip]:
    across = max(int(width // NARROWEST), 1)
    cell = width / across
    room = cell - 2 * RADIUS - 2 * GAP

    def draw(
        band: list[tuple[PrintedClock, list[TextLine]]], height: float, pen: Pen, x: float, y: float
    ) -> None:
        for at, (clock, lines) in enumerate(band):
            left, top = x + at * cell, y + (height - len(lines) * STEP) / 2
            _face(pen, left + RADIUS + 1, y + height / 2, clock)
            for number, line in enumerate(lines, 1):
                pen.runs(left + 2 * RADIUS + GAP, top + number * STEP - 3, line)

    for start in range(0, len(item.clocks), across):
        band = [
            (clock, [*wrap([(clock.name, NAME)], room)[:MOST_LINES], *wrap([(clock.note, SMALL)], room)])
            for clock in item.clocks[start : start + across]
        ]
        height = max(2 * RADIUS, *(len(lines) * STEP for _, lines in band)) + GAP
        yield Strip(height, partial(draw, band, height))
