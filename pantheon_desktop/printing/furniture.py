"""What surrounds a sheet's panels: ornament, masthead, crib and footer."""

from functools import partial

from pantheon_desktop.documents.blocks import Document
from pantheon_desktop.printing import strips
from pantheon_desktop.printing.fonts import SERIF, Style, width_of
from pantheon_desktop.printing.pen import Pen
from pantheon_desktop.printing.strips import FIGURE, SMALL, Strip
from pantheon_desktop.printing.wrapping import Line, wrap
from pantheon_desktop.rules.contract import Crib

ORNAMENT_HEIGHT = 18
CRIB_HEIGHT = 54
FRAME = 88


def ornament(pen: Pen, x: float, y: float, width: float, kind: str) -> None:
    def meander() -> None:
        count = round(width / 13)
        unit = width / count / 5
        turns = ((0, 4), (0, 0), (4, 0), (4, 3), (2, 3), (2, 2), (3, 2), (3, 1), (1, 1), (1, 4), (5, 4))
        pen.path([((at * 5 + dx) * unit, dy * unit) for at in range(count) for dx, dy in turns], weight=0.7)

    def lozenge() -> None:
        count = round(width / 16) * 2
        for flip in (0, 1):
            pen.path(
                [(at * width / count, 2 + 6.4 * ((at + flip) % 2)) for at in range(count + 1)], weight=0.5
            )
        pen.line(0, 0, width, 0, weight=0.9)
        pen.line(0, 10.4, width, 10.4, weight=0.9)

    pen.stamp(("ornament", kind), x, y, meander if kind == "meander" else lozenge)


def masthead(document: Document, width: float) -> list[Strip]:
    text_width = width - (FRAME + 18) * document.frame
    size = 29 if width_of(document.title, Style(SERIF, 29)) <= text_width else 21

    def kicker(pen: Pen, x: float, y: float) -> None:
        pen.text(x, y + 7, document.kicker.upper(), SMALL)
        if document.portrait:
            pen.picture(x + width - FRAME + 2, y + 2, FRAME - 4, FRAME - 4, document.portrait)
        if document.frame:
            pen.frame(x + width - FRAME, y, FRAME, FRAME, 5)

    def name(line: Line, pen: Pen, x: float, y: float) -> None:
        pen.runs(x, y + size * 0.9, line)
        if not document.title:
            pen.rule(x, y + size, text_width)

    lines = wrap([(document.title, Style(SERIF, size, heavy=True))], text_width)
    parts = [Strip(9, kicker), *(Strip(size * 1.24, partial(name, line)) for line in lines)]
    parts += strips.facts(document.header, text_width, min(max(len(document.header.pairs), 2), 3))
    short = FRAME * document.frame - sum(part.height for part in parts)
    return [*parts, Strip(max(short, 0), lambda *_: None)]


def crib(pen: Pen, x: float, y: float, width: float, content: Crib) -> None:
    def draw() -> None:
        strips.heading(content.title, width)[0].draw(pen, 0, 0)
        for at, (number, words, note) in enumerate(content.cells):
            middle = (at + 0.5) * width / len(content.cells)
            pen.text(middle, 25, number, FIGURE, 0.5)
            pen.text(middle, 36, words, Style(SERIF, 10), 0.5)
            pen.text(middle, 46, note, SMALL, 0.5)

    pen.stamp(content, x, y + 8, draw)


def footer(pen: Pen, x: float, y: float, width: float, left: str, right: str) -> None:
    room = width - pen.text(x + width, y, right, SMALL, 1) - 20
    first, *rest = wrap([(left, SMALL)], room)
    pen.runs(x, y, [*first, ("…" * bool(rest), SMALL)])
