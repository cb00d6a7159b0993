"""Tables set close, with columns as wide as their words need."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Grid, Text
from pantheon_desktop.printing.pdf.fonts import SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.grid_notes import FEW_ROWS, split_at_gap, with_notes
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.spans import Measure, mentions, styled
from pantheon_desktop.printing.pdf.strips import HEADING, Strip, height_of, keep_together
from pantheon_desktop.printing.pdf.wrapping import Run, TextLine, extent, wrap

CELL_PAD, NOTE_INDENT = 3.5, 8
CENTRED = 30  # a column whose cells are all narrower than this holds figures
UNSPLIT = 195  # a table no taller than this moves to the next column whole
LONG_ROW = 8  # lines, from which a row may run on into the next column
SMALLEST = 0.55  # of the usual type, which shrinks rather than have a word split
SMALLEST_IN_A_COLUMN = 0.88  # a table that needs less goes across the page

Row = list[list[Run]]


class _Column(Struct):
    """The widths of a column's text."""

    least: float  # at which no word is split
    most: float  # at which three cells in four take one line
    whole: float  # at which no cell but the heading takes two lines
    mean: float


def _measured(head: Row, rows: list[Row], at: int) -> _Column:
    extents = [extent(*row[at]) for row in rows if at < len(row) and row[at]] or [(0, 0)]
    words, lines = zip(*extents, strict=True)
    least = max(*words, extent(*head[at])[0] if head[at:] else 0)
    return _Column(least, sorted(lines)[len(lines) * 3 // 4], max(lines), sum(lines) / (len(rows) or 1))


def _shrink(columns: list[_Column], width: float) -> float:
    """Return the share of the usual size at which every word fits."""
    needed = sum([column.least + 2 * CELL_PAD + 1 for column in columns])
    return min(math.floor(50 * width / needed) / 50, 1) if needed else 1


def _is_cramped(columns: list[_Column], rows: int, width: float) -> bool:
    """Tell whether a table would need small type, or have many columns of a word or two to the line."""
    usual = sum([max(column.least, column.mean) + 2 * CELL_PAD for column in columns])
    is_tall = len(columns) > 3 and rows > FEW_ROWS and usual > 1.3 * width
    return is_tall or _shrink(columns, width) < SMALLEST_IN_A_COLUMN


def _shares(columns: list[_Column], width: float) -> list[float]:
    """Give each column its least width. The rest goes where it saves lines, and more of it to the fuller columns."""
    shares = [column.least + 2 * CELL_PAD + 1 for column in columns]
    if sum(shares) > width:  # Only the longest words are split.
        for done, at in enumerate(sorted(range(len(shares)), key=shares.__getitem__)):
            shares[at] = min(shares[at], width / (len(shares) - done))
            width -= shares[at]
        return shares
    weights = [column.mean**0.8 + 0.01 for column in columns]
    for aims in ([column.most for column in columns], [column.whole for column in columns]):
        wants = [max(aim + 2 * CELL_PAD + 1 - share, 0) for aim, share in zip(aims, shares, strict=True)]
        spare, waiting = width - sum(shares), sum(weights)
        for _, at in sorted((want / weights[at], at) for at, want in enumerate(wants)):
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
        self.body = body = Style(SERIF, (measure.size - 1) * shrink)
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

    def _draw_note(self, line: TextLine, height: float, look: str, pen: Pen, x: float, y: float) -> None:
        if look == "shade":
            pen.fill(x, y, self.width, height + 0.3, look)
        pen.runs(x + self.pad + NOTE_INDENT, y + self.step * 0.66, line, 1 if line.rtl else 0)

    def note(self, note: Text, look: str) -> list[Strip]:
        """Set words under a row, across all its columns."""
        runs = styled(note, replace(self.body, size=self.body.size - 0.5))
        lines, strips = wrap(runs, self.width - 2 * self.pad - NOTE_INDENT), []
        for line in lines:
            height = self.step + (0.6 if line is lines[-1] else -0.6)
            draw = partial(self._draw_note, line, height, look)
            strips.append(Strip(height, draw, wide=self.wide, links=mentions(line)))
        return strips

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
        return keep_together(strips, with_next=look == "ruled") if len(strips) < LONG_ROW else strips


def grid(item: Grid, width: float, measure: Measure) -> list[Strip]:
    if measure.page_width <= width or item.weights:
        return _table(item, [], width, measure)
    parts = (with_notes(part, width / measure.size) for part in split_at_gap(item))
    return [strip for part, notes in parts for strip in _table(part, notes, width, measure)]


def _table(item: Grid, notes: list[Text], width: float, measure: Measure) -> list[Strip]:
    strips = list(_strips(item, notes, width, measure)) if any([item.headings, *item.rows]) else []
    wide = any(strip.wide for strip in strips)
    return [
        *(keep_together(strips) if height_of(strips) < UNSPLIT else strips),
        Strip(12 if wide else 5, wide=wide),
    ]


def _strips(item: Grid, notes: list[Text], width: float, measure: Measure) -> Iterator[Strip]:
    setter, shaded = _Setter(item, width, measure), False
    yield from (heading := setter.row(setter.head, "ruled"))
    for row, note in zip(setter.rows, chain(notes, repeat([])), strict=False):
        if len(row) == 1 < setter.count:
            title = "".join(text for text, _ in row[0]).upper(), replace(HEADING, size=setter.small.size)
            strips, shaded = setter.row([[title]], "ruled", across=True), False
        else:
            look, shaded = "shade" if shaded else "", not shaded
            strips = setter.row(row, look)
            if note:
                strips += setter.note(note, look)
                keep_together(strips[:LONG_ROW])
        for strip in strips:
            strip.above = heading
            yield strip
