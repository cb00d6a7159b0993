"""Flowing a document's panels onto pages."""

from collections import deque

from msgspec import Struct

from pantheon_desktop.documents.blocks import Document, Panel
from pantheon_desktop.printing import furniture, strips
from pantheon_desktop.printing.strips import ROW, Strip

GUTTER = 20
BAND_GAP = 10
UNSPLIT = 170  # a band no taller than this moves to the next page whole

Placed = tuple[float, float, Strip]


class Column(Struct):
    panel: Panel
    left: float
    width: float
    strips: deque[Strip]
    head: float  # the height of its heading

    @property
    def height(self) -> float:
        return sum(strip.height for strip in self.strips)


def _band(panels: list[Panel], width: float) -> list[Column]:
    columns, left = [], 0.0
    for panel in panels:
        own = (width + GUTTER) * panel.span / 6 - GUTTER
        head = strips.heading(panel.title, own)
        body = [strip for item in panel.items for strip in strips.cut(item, own)]
        columns.append(Column(panel, left, own, deque([*head, *body]), sum(strip.height for strip in head)))
        left += own + GUTTER
    return columns


def _height(band: list[Column]) -> float:
    return max(column.height for column in band)


def _add_pencil_lines(bands: list[list[Column]], room: float) -> None:
    """Share out ruled lines, a round at a time, without ever pushing a one-page sheet onto a second."""
    heights = [_height(band) for band in bands]
    spare = room - sum(heights) - BAND_GAP * (len(bands) - 1)
    if spare < 0:
        spare = float("inf")
    wanted = [
        max((c.head + c.panel.lines * ROW for c in band if c.panel.lines), default=0) - height
        for band, height in zip(bands, heights, strict=True)
    ]
    extra = [0] * len(bands)
    for turn in range(round(max(wanted, default=0) / ROW + 0.5)):
        for at in range(len(bands)):
            if turn * ROW < wanted[at] and spare >= ROW:
                extra[at] += 1
                spare -= ROW
    for band, height, lines in zip(bands, heights, extra, strict=True):
        if spare != float("inf") and band[0].panel.stretches:
            lines += int(spare // ROW)
        for column in band:
            if column.panel.lines:
                count = int((height - column.height + 5) // ROW) + lines
                column.strips.extend([strips.ruled_line(column.width)] * min(count, 40))


def _take(column: Column, room: float, must: bool) -> list[Strip]:
    taken: list[Strip] = []
    while column.strips and (column.strips[0].height <= room + 0.01 or (must and not taken)):
        room -= column.strips[0].height
        taken.append(column.strips.popleft())
    if column.strips:
        last_free = max((at for at, strip in enumerate(taken) if not strip.keep_with_next), default=-1)
        if last_free >= 0 or not must:
            column.strips.extendleft(reversed(taken[last_free + 1 :]))
            del taken[last_free + 1 :]
    return taken


def paginate(document: Document, width: float, height: float) -> list[list[Placed]]:
    top = Column(Panel("", []), 0, width, deque(furniture.masthead(document, width)), 0)
    bands = [[top], *(_band(panels, width) for panels in document.bands)]
    room = height - furniture.CRIB_HEIGHT * bool(document.crib)
    _add_pencil_lines(bands, room)
    pages: list[list[Placed]] = [[]]
    y = 0.0
    for band in bands:
        turn_page = room - y + 0.01 < _height(band) <= UNSPLIT
        while any(column.strips for column in band):
            if turn_page:
                pages.append([])
                y, room = 0, height
            bottom = y
            for column in band:
                at = y
                taken = _take(column, room - y, must=y == 0)
                for strip in taken:
                    pages[-1].append((column.left, at, strip))
                    at += strip.height
                bottom = max(bottom, at)
                if taken and column.strips and column.panel.title:
                    column.strips.extendleft(
                        strips.heading(f"{column.panel.title}, continued", column.width)[::-1]
                    )
            y, turn_page = bottom + BAND_GAP, True
    return pages
