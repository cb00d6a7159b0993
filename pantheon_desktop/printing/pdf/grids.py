"""Tables set close, with columns as wide as their words need."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Grid
from pantheon_desktop.printing.pdf.fonts import SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style, width_of
from pantheon_desktop.printing.pdf.spans import Measure, mentions, styled
from pantheon_desktop.printing.pdf.strips import HEADING, Strip, height_of, keep_together
from pantheon_desktop.printing.pdf.wrapping import Run, TextLine, wrap

CELL_PAD = 3.5
LONGEST_WORD = 70  # points; a column is not widened for one longer than this
CENTRED = 30  # a column whose cells are all narrower than this holds figures
UNSPLIT = 195  # a table no taller than this moves to the next column whole
SHRINKS = (1, 0.92, 0.84, 0.76)

Row = list[list[Run]]


def _column_widths(head: Row, rows: list[Row], at: int) -> tuple[float, float]:
    """Return the least width at which no word is split, and that at which no cell but its heading takes two lines."""
    cells = [row[at] for row in rows if at < len(row)]
    runs = {run for cell in (*cells, *head[at : at + 1]) for run in cell}
    word = max((width_of(word, style) for text, style in runs for word in text.split(" ")), default=0)
    whole = max((sum([width_of(*run) for run in cell]) for cell in cells), default=0)
    return min(word, LONGEST_WORD), whole


def _shares(columns: list[tuple[float, float]], width: float) -> list[float]:
    """Give each column its least width. The rest goes where it saves lines, and more of it to the longer cells."""
    shares = [least + 2 * CELL_PAD + 0.5 for least, _ in columns]
    wants = [max(whole - least, 0) for least, whole in columns]
    spare, waiting = width - sum(shares), sorted(range(len(columns)), key=wants.__getitem__)
    while spare > 0 and waiting:
        at = waiting[0]
        given = min(
            wants[at], spare * wants[at] ** 0.8 / (sum(wants[other] ** 0.8 for other in waiting) or 1)
        )
        shares[waiting.pop(0)] += given
        spare -= given
    return [share * width / sum(shares) for share in shares]


class _Setter:
    def __init__(self, item: Grid, width: float, measure: Measure) -> None:
        self.width, self.wide = width, item.wide
        self.count = count = max([len(item.headings), *map(len, item.rows)])
        for shrink in SHRINKS:
            body = Style(SERIF, (measure.size - 1) * shrink)
            self.small = Style(SANS_BOLD, (measure.size - 3.5) * shrink, "accent")
            self.head = [[(heading, self.small)] for heading in item.headings]
            self.rows = [[styled(cell, body) for cell in row] for row in item.rows]
            full = [row for row in self.rows if len(row) > 1 or count == 1]
            columns = [] if item.weights else [_column_widths(self.head, full, at) for at in range(count)]
            if sum(least + 2 * CELL_PAD + 0.5 for least, _ in columns) <= width:
                break
        self.step = body.size + 1.8
        if item.weights:
            self.shares = [width * weight / sum(item.weights) for weight in item.weights]
            self.aligns = [0.5 if at else 0 for at in range(count)]
        else:
            self.shares = _shares(columns, width)
            self.aligns = [0.5 if whole < CENTRED else 0 for _, whole in columns]
        self.lefts = [sum(self.shares[:at]) + CELL_PAD for at in range(count)]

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
        wrapped = [wrap(cell, max(own - 2 * CELL_PAD, 1)) for cell, own in zip(row, widths, strict=False)]
        tiers, strips = list(zip_longest(*wrapped)), []
        for at, lines in enumerate(tiers, 1):
            padding, last = 6 if across else 1.4, at == len(tiers)
            top = padding if at == 1 else 0
            height = top + self.step + (1.4 if last else 0)
            draw = partial(self._draw, lines, top, height, look if last or look == "shade" else "")
            strips.append(Strip(height, draw, wide=self.wide, links=mentions(*lines)))
        return keep_together(strips, with_next=look == "ruled") if len(strips) < 8 else strips


def grid(item: Grid, width: float, measure: Measure) -> list[Strip]:
    strips = list(_strips(item, width, measure)) if any([item.headings, *item.rows]) else []
    return [*(keep_together(strips) if height_of(strips) < UNSPLIT else strips), Strip(5, wide=item.wide)]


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
