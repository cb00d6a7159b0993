"""What surrounds a page's matter: masthead, chapter heads, crib, running head and footer."""

from functools import partial

from msgspec import Struct

from pantheon_desktop.printing.layouts.blocks import Binder, Document, Heading
from pantheon_desktop.printing.pdf import displays, ornament, panels, strips
from pantheon_desktop.printing.pdf.fonts import BOLD, SERIF
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style, width_of
from pantheon_desktop.printing.pdf.strips import SMALL, Strip
from pantheon_desktop.printing.pdf.wrapping import TextLine, shortened, wrap
from pantheon_desktop.rules.contract import Crib

CRIB_HEIGHT = 54
FRAME = 88


class Margins(Struct, frozen=True):
    """A page's size and margins, in points. `width` and `height` are those inside them."""

    size: tuple[float, float]
    side: float
    top: float
    bottom: float

    @property
    def width(self) -> float:
        return self.size[0] - 2 * self.side

    @property
    def height(self) -> float:
        return self.size[1] - self.top - self.bottom


def masthead(document: Document, width: float) -> list[Strip]:
    """Set the top of a sheet: its kicker, title, header fields and portrait."""
    text_width = width - (FRAME + 18) if document.frame else width
    size = 29 if width_of(document.title, Style(BOLD, 29)) <= text_width else 21

    def kicker(line: TextLine, pen: Pen, x: float, y: float) -> None:
        pen.runs(x, y + 7, line)

    def portrait(pen: Pen, x: float, y: float) -> None:
        if document.portrait:
            pen.picture(x + width - FRAME + 3, y + 3, FRAME - 6, FRAME - 6, document.portrait)
        if document.frame:
            pen.frame(x + width - FRAME, y, FRAME, FRAME, 5, "accent")

    def name(line: TextLine, pen: Pen, x: float, y: float) -> None:
        pen.runs(x, y + size * 0.9, line)
        if not document.title:
            pen.rule(x, y + size, text_width)

    kickers = wrap([(document.kicker.upper(), Style(SMALL.font, SMALL.size, "grey", 0.6))], text_width)
    lines = wrap([(document.title, Style(BOLD, size))], text_width)
    parts = [Strip(0, portrait), *(Strip(9, partial(kicker, line)) for line in kickers)]
    parts += [Strip(size * 1.24, partial(name, line)) for line in lines]
    parts += panels.facts(document.header, text_width, min(max(len(document.header.pairs), 2), 3))
    least = FRAME if document.frame else 0
    return [*parts, Strip(max(least - strips.height_of(parts), 0))]


def chapter_head(heading: Heading, width: float, motif: str, size: float = 27, face: float = 76) -> Strip:
    if not heading.portrait:
        face = 0
    words = displays.titled(heading, width - 40, size, 0.5)
    height = face + strips.height_of(words) + 7

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.anchor(heading.anchor, y, heading.title)
        if heading.portrait:
            pen.picture(x, y, width, face - 8, heading.portrait)
        strips.draw_all(pen, strips.stacked(words, x + 20, y + face))
        ornament.border(pen, x, y + height, width, motif)

    return Strip(height + ornament.BAND + 12, draw, True, True, opens=heading, opens_chapter=True)


def crib(pen: Pen, x: float, y: float, width: float, content: Crib) -> None:
    """Draw the reminder of the rules at the foot of a sheet."""

    def draw() -> None:
        strips.draw_all(pen, strips.stacked(strips.label(content.title, width)))
        for at, (number, words, note) in enumerate(content.cells):
            middle = (at + 0.5) * width / len(content.cells)
            pen.text(middle, 25, number, panels.FIGURE, 0.5)
            pen.text(middle, 36, words, Style(SERIF, 10), 0.5)
            pen.text(middle, 46, note, SMALL, 0.5)

    pen.stamp((content, width), x, y + 8, draw)


def ends(pen: Pen, margins: Margins, y: float, left: str, right: str, style: Style = SMALL) -> None:
    """Draw a line in the margin, with words at both its ends."""
    right = shortened(right, style, margins.width * 0.55)
    room = margins.width - pen.text(margins.side + margins.width, y, right, style, 1) - 40
    pen.text(margins.side, y, shortened(left, style, room), style)


def footer(pen: Pen, margins: Margins, binder: Binder, about: str, place: str) -> None:
    left, right = (
        " · ".join(filter(None, parts))
        for parts in ((binder.title, about), (binder.audience, pen.place or place))
    )
    pen.subject = ""
    ends(pen, margins, margins.size[1] - 28, left, right)
