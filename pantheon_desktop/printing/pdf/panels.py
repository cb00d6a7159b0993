"""The parts of a sheet, set with room for a pencil."""

from collections.abc import Iterator
from functools import lru_cache, partial

from pantheon_desktop.printing.layouts.blocks import (
    ChoiceList,
    Facts,
    Rating,
    ScoreBlock,
    TableBlock,
    TrackBlock,
)
from pantheon_desktop.printing.pdf.fonts import BOLD, SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.pen import MARK_STEP, Pen
from pantheon_desktop.printing.pdf.shaping import Style, width_of
from pantheon_desktop.printing.pdf.strips import ROW, SMALL, Draw, Strip, keep_together, ruled_line
from pantheon_desktop.printing.pdf.wrapping import TextLine, extent, wrap

LABEL = Style(SERIF, 13)
VALUE = Style(SERIF, 11.5)
FIGURE = Style(BOLD, 12)
OPTION = Style(SERIF, 10.5)
DESCRIPTION = Style(SERIF, 10)
CELL_GAP = 5
SCORE_STEP, SCORE_FRAME, NEAR_LABEL = 46, 26, 170
ROLL = Style(SANS_BOLD, 7.5, "accent")


Cells = list[tuple[float, list[TextLine]]]  # each with its left edge


def _draw_across(cells: Cells, at: int, step: float, rule: float, pen: Pen, x: float, y: float) -> None:
    for left, lines in cells:
        if at < len(lines):
            pen.runs(x + left, y + step - 4, lines[at], 1 if lines[at].rtl and len(lines) > 1 else 0)
    if rule:
        pen.rule(x, y + step, rule)


def _columns(cells: Cells, step: float, rule: float) -> list[Strip]:
    """Set wrapped cells side by side, a strip for each line. `rule` is the width of a line under the last."""
    last = max([len(lines) for _, lines in cells], default=0) - 1
    return [
        Strip(step, partial(_draw_across, cells, at, step, rule if at == last else 0))
        for at in range(last + 1)
    ]


@lru_cache(maxsize=4096)  # Labels and many cells repeat from sheet to sheet.
def _cell(text: str, style: Style, width: float) -> list[TextLine]:
    return wrap([(text, style)], width)


def _figure(pen: Pen, item: Rating, left: float, width: float) -> None:
    if not item.computed:
        pen.frame(left, 1.8, width, 14)
    pen.text(left + width / 2, 12.6, item.figure or "", FIGURE, 0.5)


def scores(item: ScoreBlock, width: float) -> Iterator[Strip]:
    """Set a grid of scores close to their labels. One that is too wide becomes a plain list."""
    cells = [cell for line in item.lines for cell in line]
    labels = max(width_of(line[0].label, LABEL) for line in item.lines) + 6
    widest = max(width_of(cell.figure or "", FIGURE) + 8 for cell in cells)
    least = max(widest, SCORE_FRAME + 4, *(width_of(heading, SMALL) + 4 for heading in item.headings))
    step = min((width - labels) / len(item.headings), max(SCORE_STEP * 1.2, least))
    if step < least:
        for cell in cells:
            yield from rating(cell, width)
        return
    first = min(width - step * len(item.headings), max(labels, NEAR_LABEL)) + step / 2

    def head(pen: Pen, x: float, y: float) -> None:
        for at, heading in enumerate(item.headings):
            pen.text(x + first + at * step, y + 9, heading, SMALL, 0.5)

    def draw(line: list[Rating], pen: Pen) -> None:
        pen.text(0, 13, line[0].label, LABEL)
        for at, cell in enumerate(line):
            middle = first + at * step
            if cell.marks:
                marks_width = cell.marks * (MARK_STEP + 3 if cell.boxes else MARK_STEP) - 3
                pen.marks(middle - marks_width / 2, 9, cell.marks, cell.filled, cell.boxes)
            else:
                frame = max(SCORE_FRAME, width_of(cell.figure or "", FIGURE) + 8)
                _figure(pen, cell, middle - frame / 2, frame)
        pen.rule(0, ROW, width)

    def place(line: list[Rating], pen: Pen, x: float, y: float) -> None:
        pen.stamp((*line, width, first, step), x, y, partial(draw, line, pen))

    yield Strip(11, head, True)
    for line in item.lines:
        yield Strip(ROW, partial(place, line))


def rating(item: Rating, width: float) -> Iterator[Strip]:
    if not (laid_out := _rating_line(item, width)):
        yield from table(TableBlock([], [1], [[f"{item.label}: {item.figure or ''}"]]), width)
        return
    crowded, draw = laid_out
    if crowded:
        yield from keep_together(_columns([(0, wrap([(item.label, LABEL)], width))], ROW, 0), with_next=True)
    yield Strip(ROW, draw)


@lru_cache(maxsize=2048)  # Sheets have the same few ratings.
def _rating_line(item: Rating, width: float) -> tuple[bool, Draw] | None:
    """Return whether the label needs a line of its own, and how to draw the rest. A long figure gives None."""
    figure = item.figure or ""
    frame_width = (
        0 if item.figure is None else max(20 if item.marks else SCORE_FRAME, width_of(figure, FIGURE) + 8)
    )
    if frame_width > width / 3:
        return None
    marks_width = item.marks * (MARK_STEP + 3 if item.boxes else MARK_STEP) - 3
    marks_left = width - marks_width - (frame_width + 8 if frame_width else 0)
    crowded = width_of(item.label, LABEL) > marks_left - 3

    def draw(pen: Pen) -> None:
        used = 0 if crowded else pen.text(0, 13, item.label, LABEL)
        if used + 6 + width_of(item.note, SMALL) < marks_left:
            pen.text(used + 5, 13, item.note, SMALL)
        if item.marks and marks_left >= 0:
            pen.marks(marks_left, 9, item.marks, item.filled, item.boxes)
        if frame_width:
            # Across a whole page, a box at the far end would be lost from its label.
            is_far = width > 2 * NEAR_LABEL and not item.marks and not item.note
            left = min(max(NEAR_LABEL, used + 8), width - frame_width) if is_far else width - frame_width
            _figure(pen, item, left, frame_width)
        pen.rule(0, ROW, width)

    return crowded, lambda pen, x, y: pen.stamp((item, width), x, y, partial(draw, pen))


def track(item: TrackBlock, width: float) -> Iterator[Strip]:
    if item.value or not item.marks:
        yield from _columns([(0, _cell(item.value, LABEL, width))], ROW, width)
    per_row = int((width + 3) // (MARK_STEP + 3))

    def draw(start: int, pen: Pen, x: float, y: float) -> None:
        pen.marks(x, y + 10, min(per_row, item.marks - start), item.filled - start, boxes=True)

    for start in range(0, item.marks, per_row):
        yield Strip(ROW, partial(draw, start))


def facts(item: Facts, width: float, per_row: int) -> Iterator[Strip]:
    gap = 14
    cell = (width + gap) / per_row

    def underline(count: int, pen: Pen, x: float, y: float) -> None:
        for at in range(count):
            pen.rule(x + at * cell, y, cell - gap)

    for start in range(0, len(item.pairs), per_row):
        pairs = list(enumerate(item.pairs[start : start + per_row]))
        labels = [(at * cell, _cell(label.upper(), SMALL, cell - gap)) for at, (label, _) in pairs]
        yield from keep_together(_columns(labels, 13, 0), with_next=True)
        yield from _columns(
            [(at * cell, _cell(value, VALUE, cell - gap)) for at, (_, value) in pairs], 13.5, 0
        )
        yield Strip(0, partial(underline, len(pairs)))


def _column_widths(item: TableBlock, width: float) -> list[float]:
    """Share out the width by weight. A column that would split a word borrows from those with room to spare."""
    weights = item.weights[:-1] if item.described else item.weights
    shares = [width * weight / sum(weights) for weight in weights]
    least = [0.0] * len(shares)
    for cells, style in ((item.headings, SMALL), *((cells, VALUE) for cells in item.rows)):
        for at, text in enumerate(cells[: len(shares)]):
            least[at] = max(least[at], extent((text, style))[0] + CELL_GAP + 0.1 if text else 0)
    lacking = sum(max(need - share, 0) for need, share in zip(least, shares, strict=True))
    spare = sum(max(share - need, 0) for need, share in zip(least, shares, strict=True))
    if not 0 < lacking < spare / 2:  # A very long word is split after all.
        return shares
    return [
        max(need, share - (share - need) * lacking / spare) for need, share in zip(least, shares, strict=True)
    ]


def table(item: TableBlock, width: float) -> Iterator[Strip]:
    shares = _column_widths(item, width)
    lefts = [sum(shares[:at]) for at in range(len(shares))]

    def row(cells: list[str], style: Style, below: str = "") -> list[Strip]:
        placed = zip(lefts, shares, cells, strict=False)
        wrapped = [(left, _cell(text, style, share - CELL_GAP)) for left, share, text in placed]
        if not below:
            return _columns(wrapped, ROW, width)
        description = _columns([(10, _cell(below, DESCRIPTION, width - 10))], 11.5, width)
        return [*keep_together(_columns(wrapped, ROW - 3, 0), with_next=True), *description]

    head = keep_together(row(item.headings, SMALL), with_next=True)
    yield from head
    for cells in item.rows:
        strips = row(cells, VALUE, cells[-1] if item.described else "")
        for strip in keep_together(strips) if len(strips) < 5 else strips:
            strip.above = head
            yield strip
    yield from [ruled_line(width)] * item.spare
    yield from row(item.totals, Style(BOLD, 11.5))


def choices(item: ChoiceList, width: float) -> Iterator[Strip]:
    cell, down = (width + 8) / item.across, -(-len(item.options) // item.across)
    inset = 11 + max((width_of(roll, ROLL) + 4 for roll, _, _ in item.options if roll), default=0)

    def draw(options: list[tuple[str, str, str]], pen: Pen, x: float, y: float) -> None:
        for at, (roll, _, _) in enumerate(options):
            pen.disc(x + at * cell + 3.6, y + 6, 3.3, "", "ink", 0.5)
            pen.text(x + at * cell + inset - 4, y + 8.6, roll, ROLL, 1)

    yield Strip(4)
    for start in range(down):
        options = item.options[start::down]
        yield Strip(0, partial(draw, options), True)
        texts = ([(name, OPTION), (f"  {note}", SMALL)] for _, name, note in options)
        cells = [(at * cell + inset, wrap(runs, cell - inset - 8)) for at, runs in enumerate(texts)]
        yield from keep_together(_columns(cells, 13, 0))
