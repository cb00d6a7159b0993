"""Running text: paragraphs, lists, call-outs and pictures."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby

from msgspec.structs import replace

from pantheon_desktop.markup.blocks import Block, by_box, by_table, only_arranges
from pantheon_desktop.markup.headings import without_stacked_headings
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET
from pantheon_desktop.printing.layouts.blocks import Grid, Prose, Terms, Text
from pantheon_desktop.printing.pdf.fonts import BOLD, ITALIC, SANS, SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.grids import grid
from pantheon_desktop.printing.pdf.pen import Pen, picture_size
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.spans import Measure, mentions, styled
from pantheon_desktop.printing.pdf.strips import ROW, Strip, boxed, keep_together, set_lines
from pantheon_desktop.printing.pdf.wrapping import Run, TextLine, wrap

PICTURE_SCALE = 0.48  # points to a pixel: 150 dpi
CODE_PAD = 7
_STILL_SECRET = "GM ONLY, CONTINUED"
POINTS_TO_A_PIXEL, TALLEST_PICTURE = 0.75, 480  # for a picture that has been given a size


def _paragraph(
    runs: list[Run], width: float, measure: Measure, left: float = 0, bullet: str = "", ruled: bool = False
) -> list[Strip]:
    step = ROW if ruled else measure.step
    drop = step - 4 if ruled else step * 0.76

    def draw(line: TextLine, pen: Pen, x: float, y: float) -> None:
        if bullet and line is lines[0]:
            edge = x + width - left + 4 if line.rtl else x + left - 4
            pen.text(edge, y + drop, bullet, Style(SERIF, measure.size, "accent"), 0 if line.rtl else 1)
        pen.runs(x if line.rtl else x + left, y + drop, line, 1 if line.rtl else 0)
        if ruled:
            pen.rule(x, y + step, width)

    lines = wrap(runs, width - left, measure.hyphenated)
    strips = [Strip(step, partial(draw, line), links=mentions(line)) for line in lines]
    if len(strips) > 1:  # No line is left alone at either end of a column.
        strips[0].keep_with_next = strips[-2].keep_with_next = True
    return strips


def terms(item: Terms, width: float, measure: Measure) -> Iterator[Strip]:
    body, name = Style(SERIF, measure.size - 0.5), Style(SANS_BOLD, measure.size - 2.7, "accent")
    close = Measure(body.size, measure.step - 0.8, measure.hyphenated)
    texts = [
        [(f"{label} " if label and text else label, name), *styled(text, body)] for label, text in item.pairs
    ]
    if item.inline and texts:
        tied = ([(runs[0][0].replace(" ", "\u00a0"), name), *runs[1:], ("\u00a0· ", body)] for runs in texts)
        texts = [[run for runs in tied for run in runs][:-1]]
    for runs in texts:
        yield Strip(2.5, None, True)
        yield from _paragraph(runs, width, close)


def _picture(jpeg: bytes, width: float, asked: int) -> Strip:
    across, down = picture_size(jpeg)
    scale = min(asked * POINTS_TO_A_PIXEL / across, TALLEST_PICTURE / down) if asked else PICTURE_SCALE
    height = down * min(scale, width / across)
    return Strip(height + 6, lambda pen, x, y: pen.picture(x, y + 4, width, height, jpeg))


def _block(block: Block, width: float, measure: Measure, ruled: bool) -> list[Strip]:
    base = Style(ITALIC if block.callout == READ_ALOUD else measure.font, measure.size)
    if block.type == "rule":
        return keep_together(set_lines(wrap([("❦", Style(SERIF, 12, "accent"))], width), ROW, 0.5), True)
    if block.type == "heading":
        base = Style(BOLD, measure.size + max(4 - block.level, 0.5), "accent")
        measure = Measure(base.size, base.size * 1.2)
        if block.level > 2:  # Size alone would not tell it from the heading above.
            block = replace(block, spans=[replace(span, italic=not span.italic) for span in block.spans])
    elif block.type == "code":
        base, measure = Style(SANS, measure.size - 2), replace(measure, hyphenated=False)
    if not block.bullet and not any(span.text for span in block.spans):
        return []
    runs = (
        [(span.text.rstrip("\n"), base) for span in block.spans]
        if block.type == "code"
        else styled(block.spans, base)
    )
    bullet = "" if block.bullet == "•" and runs and runs[0][0].startswith(("☐", "☑")) else block.bullet
    left = min(block.indent * 15, width / 2)
    if block.type == "heading" and bullet == "•":
        left, bullet = 0, ""
    strips = _paragraph(runs, width, measure, left, bullet, ruled)
    is_label = not block.bullet and all(span.bold for span in block.spans)
    introduces = len(strips) <= 2 and runs and (runs[-1][0].endswith(":") or is_label)
    return keep_together(strips, with_next=True) if block.type == "heading" or introduces else strips


def _typed_list(block: Block) -> list[Block]:
    """Make items of a paragraph whose lines all begin with a typed bullet, so that they hang as others do."""
    if (
        block.type != "paragraph"
        or block.indent
        or not (block.spans and block.spans[0].text.startswith("• "))
    ):
        return [block]
    text = "".join([span.text for span in block.spans])
    items: list[Text] = [[]]
    for span in [replace(block.spans[0], text=block.spans[0].text[2:]), *block.spans[1:]]:
        first, *others = (replace(span, text=words) for words in span.text.split("\n• "))
        items[-1].append(first)
        items += [[other] for other in others]
    is_list = len(items) == 1 + text.count("\n")
    return [replace(block, spans=spans, indent=1, bullet="•") for spans in items] if is_list else [block]


def _blocks(item: Prose, blocks: list[Block], width: float, measure: Measure) -> Iterator[Strip]:
    # Each gap stays with what follows, so only the line above it decides where a column may end.
    previous = None
    for tabular, group in groupby(blocks, lambda block: block.type == "row"):
        if tabular:
            for at, table in enumerate(by_table(list(group))):
                yield Strip(9) if at else Strip(4, None, True)
                head, *rows = (row.cells for row in table)
                headings = ["".join(span.text for span in cell) for cell in head]
                yield from grid(
                    Grid(headings if any(headings) else [], rows, aligns=table[0].aligns), width, measure
                )
            continue
        for block in chain.from_iterable(map(_typed_list, group)):
            if not item.ruled:
                listing = previous and previous.indent and block.indent
                gap = 9 if block.type == "heading" else 1.5 if listing else measure.size * 0.4
                yield Strip(gap, None, True)
            if jpeg := item.pictures.get(block.picture):
                yield _picture(jpeg, width, block.width)
            if block.type == "code" and not (item.ruled or block.bullet):
                code = _block(block, width - 2 * CODE_PAD, measure, False)
                yield from boxed(code, width, CODE_PAD, "tint", "ends") if code else ()
            else:
                yield from _block(block, width, measure, item.ruled)
            previous = block


def prose(item: Prose, width: float, measure: Measure) -> Iterator[Strip]:
    # A heading, a titled box or the end divides well enough without a rule before it.
    following = ["heading" if block.caption else block.type for block in item.blocks[1:]] + ["heading"]
    pairs = zip(item.blocks, following, strict=False)
    needed = [b for b, after in pairs if b.type != "rule" or b.caption or after not in ("heading", "rule")]
    for blocks in by_box(without_stacked_headings(needed)):
        callout, caption, pad = blocks[0].callout, blocks[0].caption, 9
        if not callout or only_arranges(blocks[0]):
            yield from _blocks(item, blocks, width, measure)
            continue
        title = f"{caption.upper()} · GM ONLY" if callout == SECRET else caption.upper()
        style = Style(SANS_BOLD, 6.5, "grey" if callout == SECRET else "accent", 0.45)
        inside = []
        if caption:
            inside += keep_together(_paragraph([(title, style)], width - 2 * pad, Measure(6.5, 7)), True)
        narrow = replace(measure, page_width=0)
        words = [*_blocks(replace(item, ruled=False), blocks, width - 2 * pad, narrow)]
        if callout == SECRET:  # A column that begins inside a secret must not be read out either.
            again = [*_paragraph([(_STILL_SECRET, style)], width - 2 * pad, Measure(6.5, 12)), Strip(2)]
            words = [replace(strip, above=[*again, *strip.above]) for strip in words]
        inside += words
        yield Strip(2, None, True)
        yield from boxed(
            inside, width, pad, *(("shade", "dashed") if callout == SECRET else ("tint", "side"))
        )
