"""Cards the size of playing cards, and fold-over tents, with marks to cut by."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import Binder, Deck, Heading, PrintedCard, Tent, Tents
from pantheon_desktop.printing.pdf import displays, ornament, strips
from pantheon_desktop.printing.pdf.cutting import cut_all
from pantheon_desktop.printing.pdf.fonts import SANS, SANS_BOLD
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.spans import ON_CARDS
from pantheon_desktop.printing.pdf.strips import PdfPage, Strip, height_of
from pantheon_desktop.printing.pdf.wrapping import shortened

MM = 72 / 25.4
CARD = (63 * MM, 88 * MM)
TENT = (92 * MM, 84 * MM)  # unfolded
EDGE, PAD = 6, 12
SCALES = (0.95, 0.88, 0.81, 0.75, 0.7)
LEAST_PICTURE = 70
MOST_FACES = 4  # of one record; the rest of a longer one is left to its sheet
FINE = Style(SANS, 5.8, "grey")

Piece = Callable[[Pen], None]


def _faces(card: PrintedCard, width: float, height: float) -> tuple[list[list[Strip]], float]:
    """Return the strips for each of as many cards as it takes, and their scale."""
    for scale in SCALES:
        own, room = width / scale, height / scale
        content = cut_all(card.items, own, ON_CARDS)
        head = displays.heading(replace(card.heading, portrait=None), own, 16)
        spare = room - height_of(head + content)
        if card.heading.portrait and spare >= LEAST_PICTURE:
            head.append(_picture(card.heading.portrait, own, min(spare, own)))
        else:
            head = displays.heading(card.heading, own, 16, 44)
        if height_of(head + content) <= room + 0.01:
            return [head + content], scale
    faces, done = list[list[Strip]](), 0
    short = shortened(card.heading.title, Style(SANS, 11), 2 * own)
    while done < len(content) or not faces:
        if faces or height_of(head) > room * 0.7:
            head = displays.heading(replace(card.heading, title=short, portrait=None), own, 12)
        taken, done = strips.take(content, done, room - height_of(head), True)
        faces.append(head + taken)
    return [face for face in faces if face is faces[0] or any(strip.draw for strip in face[1:])], scale


def _picture(jpeg: bytes, width: float, height: float) -> Strip:
    return Strip(height, lambda pen, x, y: pen.picture(x, y + 1, width, height - 5, jpeg))


def _card(face: list[Strip], scale: float, place: str, cut: str, binder: Binder, pen: Pen) -> None:
    """Draw one card. `cut` is the name of the record, if this card is its last and there was more."""
    width, height = CARD
    pen.frame(EDGE, EDGE, width - 2 * EDGE, height - 2 * EDGE, 5, "accent")
    ornament.border(pen, PAD, PAD, width - 2 * PAD, binder.motif, 0.55)
    with pen.moved(PAD, PAD + 11, scale):
        strips.draw_all(pen, strips.stacked(face))
    spare = range(int(PAD + 11 + height_of(face) * scale + 20), int(height - 22), 15)
    if len(spare) > 1:
        for y in spare:  # lines for notes
            pen.rule(PAD, y, width - 2 * PAD)
    pen.subject = ""
    used = pen.text(width - PAD, height - 10.5, f"{binder.audience}{place}", FINE, 1)
    if cut:
        pen.text(PAD, height - 10.5, "The rest is on its sheet.", Style(SANS_BOLD, 5.8, "accent"))
        pen.remarks.append(f"{cut} is too long for {MOST_FACES} cards. Print its sheet for the rest.")
    else:
        pen.text(PAD, height - 10.5, shortened(binder.title, FINE, width - 2 * PAD - used - 6), FINE)


def _tent(tent: Tent, motif: str, pen: Pen) -> None:
    width, half = TENT[0], TENT[1] / 2
    inner, top, room = width - 2 * PAD, PAD + 9, half - 2 * PAD - 7
    pen.dashes(0, half, width, half)
    with pen.moved(width, half, turn=180):
        pen.subject, face = tent.outward.title, room if tent.outward.portrait else 0
        ornament.border(pen, PAD, PAD - 3, inner, motif, 0.7)
        ornament.border(pen, PAD, half - PAD - 4, inner, motif, 0.7)
        if tent.outward.portrait:
            pen.picture(PAD, top + 1, room - 9, room - 9, tent.outward.portrait, cover=True)
        name = replace(
            tent.outward, title=shortened(tent.outward.title, Style(SANS, 20), 2.4 * (inner - face))
        )
        words = displays.titled(name, inner - face, 27, 0.5)
        strips.draw_all(pen, strips.stacked(words, PAD + face, (half - height_of(words)) / 2))
    with pen.moved(0, half):
        ornament.border(pen, PAD, PAD - 3, inner, motif, 0.7)
        name = Heading(shortened(tent.inward.heading.title, Style(SANS, 14), inner))
        faces, scale = _faces(PrintedCard(name, tent.inward.items), inner, room)
        with pen.moved(PAD, top + 1, scale):
            strips.draw_all(pen, strips.stacked(faces[0]))


def _cutting_pages(
    pieces: list[Piece], each: tuple[float, float], size: tuple[float, float], title: str
) -> Iterator[PdfPage]:
    across, down = (int((whole - 40) // part) for whole, part in zip(size, each, strict=True))
    left, top = (size[0] - across * each[0]) / 2, (size[1] - down * each[1]) / 2

    def draw(start: int, pen: Pen) -> None:
        own = pieces[start : start + across * down]
        if not start:
            pen.anchor("", 0, title)
        for at, piece in enumerate(own):
            with pen.moved(left + at % across * each[0], top + at // across * each[1]):
                piece(pen)
        xs = [left + at * each[0] for at in range(min(len(own), across) + 1)]
        ys = [top + at * each[1] for at in range(-(-len(own) // across) + 1)]
        # An arm at each crossing too, since printers cannot reach far into the margins of Letter paper.
        for x in xs:
            for y in ys:
                pen.line(x - (12 if x == xs[0] else 3), y, x + (12 if x == xs[-1] else 3), y, weight=0.35)
                pen.line(x, y - (12 if y == ys[0] else 3), x, y + (12 if y == ys[-1] else 3), weight=0.35)

    return (PdfPage(size, partial(draw, start)) for start in range(0, len(pieces), across * down))


def set_deck(
    deck: Deck, binder: Binder, size: tuple[float, float], advance: Callable[[float], None]
) -> Iterator[PdfPage]:
    pieces: list[Piece] = []
    for card in deck.cards:
        faces, scale = _faces(card, CARD[0] - 2 * PAD, CARD[1] - PAD - 30)
        count = min(len(faces), MOST_FACES)
        for at, face in enumerate(faces[:count], 1):
            cut = card.heading.title if at == count < len(faces) else ""
            pieces.append(
                partial(_card, face, scale, f" · {at} of {count}" if count > 1 else "", cut, binder)
            )
        advance(0.7 / len(deck.cards))
    return _cutting_pages(pieces, CARD, size, "Cards")


def set_tents(tents: Tents, binder: Binder, size: tuple[float, float]) -> Iterator[PdfPage]:
    return _cutting_pages(
        [partial(_tent, tent, binder.motif) for tent in tents.tents], TENT, size, "Initiative tents"
    )
