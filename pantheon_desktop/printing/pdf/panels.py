"""The parts of a sheet, set with room for a pencil."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from pantheon_desktop.printing.layouts.blocks import ChoiceList, Facts, Rating, TableBlock, TrackBlock
from pantheon_desktop.printing.pdf.fonts import BOLD, SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.pen import MARK_STEP, Pen
from pantheon_desktop.printing.pdf.shaping import Style, width_of
from pantheon_desktop.printing.pdf.strips import ROW, SMALL, Strip, keep_together
from pantheon_desktop.printing.pdf.wrapping import TextLine, wrap

LABEL = Style(SERIF, 13)
VALUE = Style(SERIF, 11.5)
FIGURE = Style(BOLD, 12)
OPTION = Style(SERIF, 10.5)
ROLL = Style(SANS_BOLD, 7.5, "accent")


def _columns(cells: list[tuple[float, list[TextLine]]], step: float, rule: float) -> list[Strip]:
    """Set wrapped cells side by side, a strip for each line. `rule` is the width of a line under the last."""

    def draw(lines: tuple[TextLine | None, ...], last: bool, pen: Pen, x: float, y: float) -> None:
        for (left, own), line in zip(cells, lines, strict=True):
            if line:
                pen.runs(x + left, y + step - 4, line, 1 if line.rtl and len(own) > 1 else 0)
        if last and rule:
            pen.rule(x, y + step, rule)

    across = list(zip_longest(*(lines for _, lines in cells)))
    return [Strip(step, partial(draw, lines, at == len(across) - 1)) for at, lines in enumerate(across)]


def rating(item: Rating, width: float) -> Iterator[Strip]:
    figure = item.figure or ""
    frame_width = 0 if item.figure is None else max(20, width_of(figure, FIGURE) + 8)
    if frame_width > width / 3:
        yield from table(TableBlock([], [1], [[f"{item.label}: {figure}"]]), width)
        return
    marks_width = item.marks * (MARK_STEP + 3 if item.boxes else MARK_STEP) - 3
    marks_left = width - marks_width - (frame_width + 8 if frame_width else 0)
    crowded = width_of(item.label, LABEL) > marks_left - 3
    if crowded:
        yield from keep_together(_columns([(0, wrap([(item.label, LABEL)], width))], ROW, 0), with_next=True)

    def draw(pen: Pen) -> None:
        used = 0 if crowded else pen.text(0, 13, item.label, LABEL)
        if used + 6 + width_of(item.note, SMALL) < marks_left:
            pen.text(used + 5, 13, item.note, SMALL)
        if item.marks and marks_left >= 0:
            pen.marks(marks_left, 9, item.marks, item.filled, item.boxes)
        if frame_width:
            pen.frame(width - frame_width, 1.8, frame_width, 14)
            pen.text(width - frame_width / 2, 12.6, figure, FIGURE, 0.5)
        pen.rule(0, ROW, width)

    yield Strip(ROW, lambda pen, x, y: pen.stamp((item, width), x, y, partial(draw, pen)))


def track(item: TrackBlock, width: float) -> Iterator[Strip]:
    if item.value or not item.marks:
        yield from _columns([(0, wrap([(item.value, LABEL)], width))], ROW, width)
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
        labels = [(at * cell, wrap([(label.upper(), SMALL)], cell - gap)) for at, (label, _) in pairs]
        yield from keep_together(_columns(labels, 13, 0), with_next=True)
        yield from _columns(
            [(at * cell, wrap([(value, VALUE)], cell - gap)) for at, (_, value) in pairs], 13.5, 0
        )
        yield Strip(0, partial(underline, len(pairs)))


def table(item: TableBlock, width: float) -> Iterator[Strip]:
    unit = width / sum(item.weights)
    lefts = [sum(item.weights[:at]) * unit for at in range(len(item.weights))]

    def row(cells: list[str], style: Style) -> list[Strip]:
        placed = zip(lefts, item.weights, cells, strict=False)
        return _columns(
            [(left, wrap([(text, style)], share * unit - 5)) for left, share, text in placed], ROW, width
        )

    head = keep_together(row(item.headings, SMALL), with_next=True)
    yield from head
    for cells in item.rows:
        strips = row(cells, VALUE)
        for strip in keep_together(strips) if len(strips) < 5 else strips:
            strip.above = head
            yield strip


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
