"""Items cut into strips: slices of a column that are never split, so that pages can break between any two."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace
from reportlab.lib.utils import ImageReader

from pantheon_desktop.documents.blocks import Facts, Item, Prose, Rating, Table, Track
from pantheon_desktop.markup.blocks import Block, Span
from pantheon_desktop.printing.fonts import ITALIC, SANS, SANS_BOLD, SERIF, Style, width_of
from pantheon_desktop.printing.pen import MARK_STEP, Pen
from pantheon_desktop.printing.wrapping import Line, wrap

ROW = 17.5  # room for handwriting
PICTURE_SCALE = 0.48  # points to a pixel: 150 dpi
BOOK_LINE = 14.5
LABEL = Style(SERIF, 13)
VALUE = Style(SERIF, 11.5)
FIGURE = Style(SERIF, 12, heavy=True)
SMALL = Style(SANS, 7.5, grey=0.33)
HEADING = Style(SANS_BOLD, 8, spacing=0.9)

Draw = Callable[[Pen, float, float], None]


class Strip(Struct, frozen=True):
    height: float
    draw: Draw
    keep_with_next: bool = False


def ruled_line(width: float) -> Strip:
    return Strip(ROW, lambda pen, x, y: pen.rule(x, y + ROW, width))


def heading(title: str, width: float) -> list[Strip]:
    def draw(line: Line, last: bool, pen: Pen, x: float, y: float) -> None:
        pen.runs(x, y + 8, line)
        if last:
            pen.line(x, y + 12, x + width, y + 12)

    lines = wrap([(title.upper(), HEADING)], width) if title else []
    return [Strip(12, partial(draw, line, line is lines[-1]), True) for line in lines]


def _columns(cells: list[tuple[float, list[Line]]], step: float, rule: float) -> Iterator[Strip]:
    """Wrapped cells side by side, a strip for each line. `rule` is the width of a line under the last."""

    def draw(lines: tuple[Line, ...], last: bool, pen: Pen, x: float, y: float) -> None:
        for (left, _), line in zip(cells, lines, strict=True):
            pen.runs(x + left, y + step - 4, line)
        if last and rule:
            pen.rule(x, y + step, rule)

    across = list(zip_longest(*(lines for _, lines in cells), fillvalue=[]))
    for at, lines in enumerate(across):
        yield Strip(step, partial(draw, lines, at == len(across) - 1))


def _rating(item: Rating, width: float) -> Iterator[Strip]:
    figure = item.figure or ""
    frame_width = 0 if item.figure is None else max(20, width_of(figure, FIGURE) + 8)
    if frame_width > width / 3:
        yield from _table(Table([], [1], [[f"{item.label}: {figure}"]]), width)
        return

    def draw(pen: Pen) -> None:
        marks_width = item.marks * (MARK_STEP + 3 * item.boxes) - 3
        marks_left = width - marks_width - (frame_width + 8 if frame_width else 0)
        used = pen.text(0, 13, item.label, LABEL)
        if used + 6 + width_of(item.note, SMALL) < marks_left:
            pen.text(used + 5, 13, item.note, SMALL)
        if item.marks:
            pen.marks(marks_left, 9, item.marks, item.filled, item.boxes)
        if frame_width:
            pen.frame(width - frame_width, 1.8, frame_width, 14)
            pen.text(width - frame_width / 2, 12.6, figure, FIGURE, 0.5)
        pen.rule(0, ROW, width)

    yield Strip(ROW, lambda pen, x, y: pen.stamp((item, width), x, y, partial(draw, pen)))


def _track(item: Track, width: float) -> Iterator[Strip]:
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
        yield from (replace(strip, keep_with_next=True) for strip in _columns(labels, 13, 0))
        yield from _columns(
            [(at * cell, wrap([(value, VALUE)], cell - gap)) for at, (_, value) in pairs], 13.5, 0
        )
        yield Strip(0, partial(underline, len(pairs)))


def _grid(
    rows: list[list[list[tuple[str, Style]]]], weights: list[int], width: float, step: float
) -> Iterator[Strip]:
    unit = width / sum(weights)
    lefts = [sum(weights[:at]) * unit for at in range(len(weights))]
    for row in rows:
        cells = zip(lefts, weights, row, strict=False)
        yield from _columns(
            [(left, wrap(runs, weight * unit - 5)) for left, weight, runs in cells], step, width
        )


def _table(item: Table, width: float) -> Iterator[Strip]:
    if item.headings:
        head = _grid([[[(text, SMALL)] for text in item.headings]], item.weights, width, ROW)
        yield from (replace(strip, keep_with_next=True) for strip in head)
    yield from _grid([[[(text, VALUE)] for text in row] for row in item.rows], item.weights, width, ROW)


def _styled(spans: list[Span], base: Style) -> Line:
    def style(span: Span) -> Style:
        if span.code:
            return Style(SANS, base.size - 1.5)
        font = (SERIF if base.font == ITALIC else ITALIC) if span.italic else base.font
        return replace(base, font=font, heavy=base.heavy or span.bold, struck=span.struck)

    return [(span.text.rstrip("\n") if span is spans[-1] else span.text, style(span)) for span in spans]


def _block(block: Block, width: float, step: float, ruled: bool) -> Iterator[Strip]:
    left = min(block.indent, 8) * 14 + 12 * bool(block.callout)
    base = Style(ITALIC, VALUE.size) if block.callout == "read-aloud" else VALUE
    if block.type == "heading":
        base = Style(SERIF, max(17 - 1.5 * block.level, 12), heavy=True)
    elif block.type == "code":
        base = Style(SANS, 9.5)

    def draw(line: Line, bullet: str, pen: Pen, x: float, y: float) -> None:
        pen.text(x + left - 4, y + step - 4, bullet, VALUE, 1)
        pen.runs(x + left, y + step - 4, line)
        if block.callout:
            pen.line(x + 2, y, x + 2, y + step, 0.25 if block.callout == "secret" else 0.6, 2)
        if ruled:
            pen.rule(x, y + step, width)

    if block.caption:
        caption = block.caption.upper() + " · GM ONLY" * (block.callout == "secret")
        yield Strip(step, partial(draw, [(caption, replace(HEADING, size=7))], ""), True)
    if block.type == "rule":
        yield Strip(
            step, lambda pen, x, y: pen.line(x + width * 0.4, y + step / 2, x + width * 0.6, y + step / 2)
        )
    elif block.type == "row":
        cells = [_styled(cell, replace(VALUE, heavy=bool(block.level))) for cell in block.cells]
        yield from _grid([cells], [1] * len(cells), width, ROW)
    elif any(span.text for span in block.spans) or block.bullet:
        for at, line in enumerate(wrap(_styled(block.spans, base), width - left)):
            yield Strip(step, partial(draw, line, "" if at else block.bullet), block.type == "heading")


def _picture(jpeg: bytes, width: float) -> Strip:
    across, down = ImageReader(io.BytesIO(jpeg)).getSize()
    height = down * min(PICTURE_SCALE, width / across)
    return Strip(height + 6, lambda pen, x, y: pen.picture(x, y + 4, width, height, jpeg))


def _prose(item: Prose, width: float) -> Iterator[Strip]:
    previous = None
    for block in item.blocks:
        tight = previous and (previous.type == block.type == "row" or (previous.indent and block.indent))
        if not item.ruled and not tight:
            gap = 11 if block.type == "heading" else 5
            yield Strip(gap, lambda *_: None, previous is None or previous.type == "heading")
        if jpeg := item.pictures.get(block.picture):
            yield _picture(jpeg, width)
        yield from _block(block, width, ROW if item.ruled else BOOK_LINE, item.ruled)
        previous = block


def cut(item: Item, width: float) -> Iterator[Strip]:
    match item:
        case Rating():
            return _rating(item, width)
        case Track():
            return _track(item, width)
        case Facts():
            return facts(item, width, max(int(width // 120), 1))
        case Table():
            return _table(item, width)
        case Prose():
            return _prose(item, width)
