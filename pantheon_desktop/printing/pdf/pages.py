"""Flowing a sheet's panels onto pages."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Binder, Document, Panel
from pantheon_desktop.printing.pdf import furniture, ornament, strips
from pantheon_desktop.printing.pdf.cutting import cut_all
from pantheon_desktop.printing.pdf.furniture import Margins
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.spans import ON_CARDS, ON_SHEETS, Measure
from pantheon_desktop.printing.pdf.strips import ROW, PdfPage, Placed, Strip, height_of

GUTTER = 20
BAND_GAP = 10
UNSPLIT = 170  # a band no taller than this moves to the next page whole
OVERGROWN = 700  # panels side by side that are taller than this each take the whole width
LEAST_PENCIL = 4  # spare lines
SQUEEZES = (1, 0.95, 0.9, 0.86)
SCALES = [share / 100 for share in range(120, 60, -4)]


class PanelColumn(Struct):
    """A panel cut into strips, with its place across the page."""

    panel: Panel
    left: float
    width: float
    strips: list[Strip]
    head: float  # the height of its heading
    height: float  # of all its strips
    done: int = 0


def _band(panels: list[Panel], width: float, measure: Measure) -> list[PanelColumn]:
    columns, left = [], 0.0
    for panel in panels:
        own = (width + GUTTER) * panel.span / 6 - GUTTER
        head = strips.label(panel.title, own)
        content = head + cut_all(panel.items, own, measure)
        columns.append(PanelColumn(panel, left, own, content, height_of(head), height_of(content)))
        left += own + GUTTER
    return columns


def _height(band: list[PanelColumn]) -> float:
    return max([column.height for column in band])


def _add_pencil_lines(bands: list[list[PanelColumn]], room: float) -> None:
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
                column.height = height_of(column.strips)


def _bands(document: Document, width: float) -> list[list[PanelColumn]]:
    masthead = furniture.masthead(document, width)
    top = PanelColumn(Panel("", []), 0, width, masthead, 0, height_of(masthead))
    measure = ON_CARDS if document.one_page else ON_SHEETS
    bands = [[top]]
    for panels in document.bands:
        band = _band(panels, width, measure)
        if panels[1:] and _height(band) > OVERGROWN:
            bands += [_band([replace(panel, span=6)], width, measure) for panel in panels]
        else:
            bands.append(band)
    return bands


def _paginate(document: Document, bands: list[list[PanelColumn]], height: float) -> list[list[Placed]]:
    room = height - furniture.CRIB_HEIGHT if document.crib else height
    _add_pencil_lines(bands, room)
    pages: list[list[Placed]] = [[]]
    y = 0.0
    for band in bands:
        turn_page = room - y + 0.01 < _height(band) <= UNSPLIT
        while waiting := [column for column in band if column.done < len(column.strips)]:
            if turn_page:
                pages.append([])
                y, room = 0, height
            bottom = y
            for column in waiting:
                title = f"{column.panel.title}, continued" if column.done and column.panel.title else ""
                again = strips.label(title, column.width)
                taken, column.done = strips.take(
                    column.strips, column.done, room - y - height_of(again), y == 0
                )
                pages[-1] += strips.stacked(again + taken, column.left, y)
                bottom = max(bottom, y + height_of(again + taken))
            y, turn_page = bottom + BAND_GAP, True
    return pages


def _fitted(document: Document, margins: Margins) -> tuple[list[list[Placed]], float]:
    """Return the pages and their scale.

    A sheet is set a little smaller if that saves a page, or leaves lines for pencil.
    """

    def at(scale: float, bands: list[list[PanelColumn]] | None = None) -> tuple[list[list[Placed]], float]:
        return _paginate(
            document, bands or _bands(document, margins.width / scale), margins.height / scale
        ), scale

    if document.one_page:
        return next((found for found in map(at, SCALES) if len(found[0]) == 1), None) or at(SCALES[-1])
    bands = _bands(document, margins.width)
    needed = sum(_height(band) + BAND_GAP for band in bands)
    if document.crib:
        needed += furniture.CRIB_HEIGHT
    wanted = needed + ROW * min(sum(any(c.panel.lines for c in band) for band in bands), LEAST_PENCIL)
    fitting = (scale for height in (wanted, needed) for scale in SQUEEZES if height * scale <= margins.height)
    scale = next(fitting, 1)
    return at(scale, bands if scale == 1 else None)


def set_document(document: Document, binder: Binder, size: tuple[float, float]) -> Iterator[PdfPage]:
    margins = Margins(size, 36, 48, 44)
    pages, scale = _fitted(document, margins)
    width, height = margins.width / scale, margins.height / scale

    def draw(number: int, pen: Pen) -> None:
        pen.subject = document.title
        if not number:
            pen.anchor("", 0, document.title or document.kicker)
        ornament.border(pen, margins.side, 30, margins.width, document.motif or binder.motif)
        with pen.moved(margins.side, margins.top, scale):
            strips.draw_all(pen, pages[number])
            if document.crib and not number:
                furniture.crib(pen, 0, height - furniture.CRIB_HEIGHT, width, document.crib)
        furniture.footer(
            pen, margins, binder, document.title if number else "", f"{number + 1} of {len(pages)}"
        )

    return (PdfPage(size, partial(draw, number)) for number in range(len(pages)))
