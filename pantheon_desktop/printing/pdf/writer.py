"""A binder as a PDF."""

import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from reportlab.lib.pagesizes import A4, LETTER

from pantheon_desktop.model.text import listed
from pantheon_desktop.printing.layouts.blocks import (
    BattleMap,
    Binder,
    Book,
    Deck,
    Document,
    Flow,
    Letter,
    Part,
)
from pantheon_desktop.printing.pdf.ornament import MOTIFS
from pantheon_desktop.printing.pdf.pages import set_document
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import STAND_IN
from pantheon_desktop.printing.pdf.strips import PdfPage

PAPERS = {"a4": A4, "letter": LETTER}
BOOKLET_SCALE = 0.86  # of the type on half a sheet


class RenderedPdf(Struct, frozen=True):
    """A rendered PDF, with warnings about what could not be printed."""

    pdf: bytes
    pages: int
    warnings: list[str]
    notes: list[str] = []


def _pages(part: Part, binder: Binder, advance: Callable[[float], None]) -> Iterator[PdfPage]:
    size = PAPERS[binder.paper]
    if binder.booklet:
        size = size[1] / 2 / BOOKLET_SCALE, size[0] / BOOKLET_SCALE
    if isinstance(part, Document):
        return set_document(part, binder, size)
    from pantheon_desktop.printing.pdf import (
        books,
        cards,
        columns,
        letters,
        tiles,
    )  # One sheet does not wait for these.

    match part:
        case Flow():
            return columns.set_flow(part, binder, size)
        case Letter():
            return letters.set_letter(part, size)
        case Book():
            return books.set_book(part, binder, size, advance)
        case BattleMap():
            return tiles.set_battle_map(part, binder, size)
        case Deck():
            return cards.set_deck(part, binder, size, advance)
    return cards.set_tents(part, binder, size)


def _named(character: str) -> str:
    """Give a character with its Unicode name, since the screen has no font for it either."""
    name = unicodedata.name(character[0], f"U+{ord(character[0]):04X}")
    return f"{character} ({name.lower()})" if character.isprintable() else name


def _warnings(missing: dict[str, dict[str, None]], title: str) -> Iterator[str]:
    """Yield a warning for each record with missing glyphs.

    Margins repeat the names of records, so they report only what no record does.
    """
    elsewhere = [c for c in missing.pop("", ()) if not any(c in own for own in missing.values())]
    for name, characters in (*missing.items(), (title, elsewhere)):
        if characters:
            lacking = listed([*map(_named, characters)], 20, "or")
            yield f"{name}: no font on this computer can print {lacking}, so {STAND_IN} stands instead."


def render(binder: Binder, progress: Callable[[float], None] = lambda share: None) -> RenderedPdf:
    """Render the binder as a PDF, telling `progress` how much is done, from 0 to 1."""
    output = io.BytesIO()
    pen = Pen(output, binder.title, MOTIFS[binder.motif].accent)
    done = 0.0

    def advance(share: float) -> None:
        nonlocal done
        done += share
        progress(done / len(binder.parts))

    def set_parts() -> Iterator[PdfPage]:
        count = 0
        for at, part in enumerate(binder.parts, 1):
            if binder.fresh_leaf and count % 2:
                yield PdfPage(PAPERS[binder.paper], lambda pen: None)
                count += 1
            for page in _pages(part, binder, advance):
                yield page
                count += 1
            advance(at - done)

    pages: Iterable[PdfPage] = [*set_parts()] if binder.numbered_as_one else set_parts()
    count = 0
    for count, page in enumerate(pages, 1):
        if isinstance(pages, list):
            pen.place = f"{count} of {len(pages)}"
        pen.begin_page(page.size)
        page.draw(pen)
        pen.end_page()
    pen.finish()
    warnings = [*_warnings(pen.missing, binder.title), *pen.remarks]
    if not binder.booklet:
        return RenderedPdf(output.getvalue(), count, warnings)
    from pantheon_desktop.printing.pdf import folding

    return RenderedPdf(
        *folding.fold(output.getvalue(), PAPERS[binder.paper]), warnings, [folding.how_to_fold(count)]
    )
