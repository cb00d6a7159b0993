"""Tables set close, with columns as wide as their words need."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Grid, plain
from pantheon_desktop.printing.pdf.fonts import SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.spans import Measure, mentions, styled
from pantheon_desktop.printing.pdf.strips import HEADING, Strip, height_of, keep_together
from pantheon_desktop.printing.pdf.wrapping import Run, TextLine, extent, wrap

CELL_PAD = 3.5
CENTRED = 30  # a column whose cells are all narrower than this holds figures
UNSPLIT = 195  # a table no taller than this moves to the next column whole
SPARSE = 0.17  # of the rows
SMALLEST = 0.55  # of the usual type, which shrinks rather than have a word split
SMALLEST_IN_A_COLUMN = 0.88  # a table that needs less goes across the page

Row = list[list[Run]]


class _Column(Struct):
    """The widths of a column's text."""

    least: float  # at which no word is split
    whole: float  # at which no cell but the heading takes two lines
    mean: float


def _measured(head: Row, rows: list[Row], at: int) -> _Column:
    extents = [extent(*row[at]) for row in rows if at < len(row) and row[at]] or [(0, 0)]
    words, lines = zip(*extents, strict=True)
    return _Column(
        max(*words, extent(*head[at])[0] if head[at:] else 0), max(lines), sum(lines) / (len(rows) or 1)
    )


def _shrink(columns: list[_Column], width: float) -> float:
    """Return the share of the usual size at which every word fits."""
    needed = sum([column.least + 2 * CELL_PAD + 1 for column in columns])
    return min(math.floor(50 * width / needed) / 50, 1) if needed else 1


def _is_cramped(columns: list[_Column], rows: int, width: float) -> bool:
    """Tell whether a table would need small type, or have many columns of a word or two to the line."""
    usual = sum([max(column.least, column.mean) + 2 * CELL_PAD for column in columns])
    is_tall = len(columns) > 3 and rows > 3 and usual > 1.3 * width
    return is_tall or _shrink(columns, width) < SMALLEST_IN_A_COLUMN


def _shares(columns: list[_Column], width: float) -> list[float]:
    """Give each column its least width. The rest goes where it saves lines, and more of it to the fuller columns."""
    shares = [column.least + 2 * CELL_PAD + 1 for column in columns]
    if sum(shares) > width:  # Only the longest words are split.
        for done, at in enumerate(sorted(range(len(shares)), key=shares.__getitem__)):
            shares[at] = min(shares[at], width / (len(shares) - done))
            width -= shares[at]
        return shares
    wants = [max(column.whole - column.least, 0) for column in columns]
    weights = [column.mean**0.8 + 0.01 for column in columns]
    spare, waiting = width - sum(shares), sum(weights)
    for at in sorted(range(len(columns)), key=lambda at: wants[at] / weights[at]):
        given = min(wants[at], spare * weights[at] / waiting)
        shares[at] += given
        spare, waiting = spare - given, waiting - weights[at]
    return [share * width / sum(shares) for share in shares]


class _Setter:
    def __init__(self, item: Grid, width: float, measure: Measure) -> None:
        self.width, self.wide = width, item.wide
        self.count = count = max([len(item.headings), *map(len, item.rows)])
        self._style(item, measure, 1)
        full = [row for row in self.rows if len(row) > 1 or count == 1]
        columns = [] if item.weights else [_measured(self.head, full, at) for at in range(count)]
        if measure.page_width > width and _is_cramped(columns, len(full), width):
            self.width, self.wide = measure.page_width, True
        shrink = max(_shrink(columns, self.width), SMALLEST)
        if shrink < 1:
            self._style(item, measure, shrink)
        self.pad = CELL_PAD * shrink
        if item.weights:
            self.shares = [width * weight / sum(item.weights) for weight in item.weights]
            usual = [0.5 if at else 0 for at in range(count)]
        else:
            self.shares = [share * shrink for share in _shares(columns, self.width / shrink)]
            usual = [0.5 if column.whole < CENTRED else 0 for column in columns]
        asked = zip(usual, chain(item.aligns, repeat(None)), strict=False)
        self.aligns = [own if given is None else given for own, given in asked]
        self.lefts = [sum(self.shares[:at]) + self.pad for at in range(count)]

    def _style(self, item: Grid, measure: Measure, shrink: float) -> None:
        body = Style(SERIF, (measure.size - 1) * shrink)
        self.small = Style(SANS_BOLD, (measure.size - 3.5) * shrink, "accent")
        self.head = [[(heading, self.small)] for heading in item.headings]
        self.rows = [[styled(cell, body) for cell in row] for row in item.rows]
        self.step = body.size + 1.8

    def _draw(
        self,
        lines: tuple[TextLine | None, ...],
        top: float,
        height: float,
        look: str,
        pen: Pen,
        x: float,
        y: float,
    ) -> None:
        if look == "shade":
            pen.fill(x, y, self.width, height + 0.3, look)
        for left, align, line in zip(self.lefts, self.aligns, lines, strict=False):
            if line:
                if not align or len(lines) != self.count:
                    align = 1 if line.rtl else 0
                pen.runs(x + left, y + top + self.step * 0.76, line, align)
        if look == "ruled":
            pen.line(x, y + height - 0.3, x + self.width, y + height - 0.3, "accent")

    def row(self, row: Row, look: str, across: bool = False) -> list[Strip]:
        widths = [self.width] if across else self.shares
        wrapped = [wrap(cell, max(own - 2 * self.pad, 1)) for cell, own in zip(row, widths, strict=False)]
        tiers, strips = list(zip_longest(*wrapped)), []
        for at, lines in enumerate(tiers, 1):
            padding, last = 6 if across else 1.4, at == len(tiers)
            top = padding if at == 1 else 0
            height = top + self.step + (1.4 if last else 0)
            draw = partial(self._draw, lines, top, height, look if last or look == "shade" else "")
            strips.append(Strip(height, draw, wide=self.wide, links=mentions(*lines)))
        return keep_together(strips, with_next=look == "ruled") if len(strips) < 8 else strips


def _without_sparse_columns(item: Grid) -> Grid:
    """Move the few cells of a nearly empty column under the first of their rows, to leave the others room."""
    count = len(item.headings)
    if count < 4 or any(len(row) != count for row in item.rows):
        return item
    filled = [sum(bool(row[at]) for row in item.rows) for at in range(count)]
    sparse = [at for at in range(1, count) if 0 < filled[at] <= SPARSE * len(item.rows)]
    kept = [at for at in range(count) if at not in sparse]
    rows = [[row[at] for at in kept] for row in item.rows]
    for at in sparse:
        for row, own in zip(item.rows, rows, strict=True):
            if row[at]:
                own[0] = own[0] + plain(f"\n{item.headings[at]}: ", italic=True) + row[at]
    aligns = [align for at, align in enumerate(item.aligns) if at in kept]
    return replace(item, headings=[item.headings[at] for at in kept], rows=rows, aligns=aligns)


def grid(item: Grid, width: float, measure: Measure) -> list[Strip]:
    if measure.page_width > width and not item.weights:
        item = _without_sparse_columns(item)
    strips = list(_strips(item, width, measure)) if any([item.headings, *item.rows]) else []
    return [
        *(keep_together(strips) if height_of(strips) < UNSPLIT else strips),
        Strip(5, wide=any(strip.wide for strip in strips)),
    ]


def _strips(item: Grid, width: float, measure: Measure) -> Iterator[Strip]:
    setter, shaded = _Setter(item, width, measure), False
    yield from (heading := setter.row(setter.head, "ruled"))
    for row in setter.rows:
        if len(row) == 1 < setter.count:
            title = "".join(text for text, _ in row[0]).upper(), replace(HEADING, size=setter.small.size)
            strips, shaded = setter.row([[title]], "ruled", across=True), False
        else:
            strips, shaded = setter.row(row, "shade" if shaded else ""), not shaded
        for strip in strips:
            strip.above = heading
            yield strip
