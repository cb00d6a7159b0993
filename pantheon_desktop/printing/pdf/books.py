"""A book's pages: cover, contents, chapters under running heads, and index."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from pantheon_desktop.model.text import sort_key
from pantheon_desktop.printing.layouts.blocks import Binder, Book, Heading
from pantheon_desktop.printing.pdf import displays, furniture, ornament, strips
from pantheon_desktop.printing.pdf.columns import Galley
from pantheon_desktop.printing.pdf.fonts import BOLD, ITALIC, SANS, SERIF
from pantheon_desktop.printing.pdf.furniture import Margins
from pantheon_desktop.printing.pdf.pen import Pen, picture_size
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.spans import IN_COLUMNS
from pantheon_desktop.printing.pdf.strips import SMALL, PdfPage, Strip
from pantheon_desktop.printing.pdf.wrapping import Run, TextLine, shortened, wrap

MOST_LISTED = 40  # a chapter with more records than this leaves them to the index
INDEX = Heading("Index", anchor="index")
ENTRY, RUNNING = Style(SERIF, 9.2), Style(ITALIC, 9.5, "grey")


def _cover(book: Book, binder: Binder, size: tuple[float, float], pen: Pen) -> None:
    width, height = size
    pen.subject = book.title
    pen.anchor("", 0, "Cover")
    ornament.surround(pen, 38, 38, width - 76, height - 76, binder.motif, 1.5)
    pen.frame(64, 64, width - 128, height - 128, 0.1, "accent")
    words = displays.titled(Heading(book.title), width - 190, 46 if len(book.title) < 90 else 22, 0.5)
    words += [
        Strip(8),
        *strips.set_lines(wrap([(book.subtitle, Style(ITALIC, 16, "accent"))], width - 190), 20, 0.5),
    ]
    top = max(height * 0.26 - strips.height_of(words) / 2, 90)
    strips.draw_all(pen, strips.stacked(words, 95, top))
    top += strips.height_of(words) + 30
    room = height - 140 - top
    if book.picture and room > 80:
        across, down = picture_size(book.picture)
        scale = min((width - 210) / across, room / down)
        box = (width - across * scale) / 2, top + (room - down * scale) / 2, across * scale, down * scale
        pen.picture(*box, book.picture)
        pen.frame(box[0] - 4, box[1] - 4, box[2] + 8, box[3] + 8, 0.1, "accent")
    elif room > 220:
        ornament.medallion(pen, width / 2, top + room * 0.46, 100, binder.motif)
    pen.text(width / 2, height - 96, binder.audience.upper(), Style(SANS, 9, "grey", 2), 0.5)


def _listing(heading: Heading, width: float, style: Style, step: float) -> list[Strip]:
    def draw(line: TextLine, pen: Pen, x: float, y: float) -> None:
        pen.runs(x, y + step * 0.76, line)
        if line is lines[-1]:
            number = pen.text(x + width, y + step * 0.76, str(pen.page_numbers[heading.anchor]), style, 1)
            pen.dashes(
                x + width - number - 4, y + step * 0.76, x + line.width + 4, y + step * 0.76, "[0.1 3.5]"
            )
        pen.link(heading.anchor, x, y, width, step)

    lines = wrap([(heading.title, style)], width - 34)
    return strips.keep_together([Strip(step, partial(draw, line), opens=heading) for line in lines])


def _contents(book: Book, margins: Margins, motif: str) -> Galley:
    listed = [(c.heading, [item for item in c.items if isinstance(item, Heading)]) for c in book.chapters]
    listed = [(chapter, own if len(own) <= MOST_LISTED else []) for chapter, own in (*listed, (INDEX, []))]
    galley = Galley(margins.width, margins.height, 1 if sum(len(own) + 2 for _, own in listed) < 42 else 2)
    content = [furniture.chapter_head(Heading("Contents"), galley.width, motif)]
    for chapter, own in listed:
        title = _listing(chapter, galley.column_width, Style(BOLD, 13, "accent"), 17)
        content += [Strip(9), *strips.keep_together(title, bool(own))]
        content += [
            s for heading in own for s in _listing(heading, galley.column_width, Style(SERIF, 11), 14.5)
        ]
    galley.add(content)
    return galley


def _page_runs(own: int, others: list[int]) -> Iterator[Run]:
    """Yield the record's own page in bold, and then the pages that mention it, with neighbours joined."""
    yield str(own), replace(ENTRY, font=BOLD, link=f"page{own}")
    for _, group in groupby(enumerate(page for page in others if page != own), lambda it: it[1] - it[0]):
        first, *rest = (page for _, page in group)
        yield ", ", ENTRY
        yield f"{first}–{rest[-1]}" if rest else str(first), replace(ENTRY, link=f"page{first}")


def _index(body: Galley, first_page: int, margins: Margins, motif: str) -> Galley:
    mentions: dict[str, dict[int, None]] = defaultdict(dict)
    opened: list[tuple[Heading, int]] = []
    for number, page in enumerate(body.pages, first_page):
        for _, _, strip in page:
            if strip.opens and strip.opens.anchor.isdigit():
                opened.append((strip.opens, number))
            for anchor in strip.links:
                mentions[anchor][number] = None
    entries = []
    for heading, number in opened:
        name = replace(ENTRY, link=heading.anchor)
        entries.append(
            (
                heading,
                [(heading.title, name), ("  ", ENTRY), *_page_runs(number, [*mentions[heading.anchor]])],
            )
        )
        see = [
            (", see ", replace(ENTRY, font=ITALIC)),
            (heading.title, name),
            ("  ", ENTRY),
            *_page_runs(number, []),
        ]
        entries += [(heading, [(alias, ENTRY), *see]) for alias in heading.aliases]

    def draw(line: TextLine, indent: float, pen: Pen, x: float, y: float) -> None:
        pen.runs(x + indent, y + 8.5, line)

    def filed(entry: tuple[Heading, list[Run]]) -> str:
        return sort_key(entry[1][0][0]).removeprefix("the ")

    def initial(entry: tuple[Heading, list[Run]]) -> str:
        letter = filed(entry)[:1]
        return letter.upper() if letter.islower() else "❦"

    galley = Galley(margins.width, margins.height, 3)
    content = [furniture.chapter_head(INDEX, galley.width, motif)]
    for letter, group in groupby(sorted(entries, key=filed), initial):
        initials = strips.set_lines(wrap([(letter, Style(BOLD, 13, "accent"))], galley.column_width), 15)
        content += [Strip(7), *strips.keep_together(initials, with_next=True)]
        for heading, runs in group:
            lines = wrap(runs, galley.column_width - 9)
            content += [
                Strip(11.2, partial(draw, line, 9 if at else 0), opens=heading)
                for at, line in enumerate(lines)
            ]
    galley.add(content)
    return galley


def set_book(
    book: Book, binder: Binder, size: tuple[float, float], advance: Callable[[float], None]
) -> Iterator[PdfPage]:
    """Yield a book's pages, telling `advance` each share of the work as it is done."""
    margins = Margins(size, 50, 60, 56)
    contents = _contents(book, margins, binder.motif)
    body = Galley(margins.width, margins.height, 2)
    share = 0.55 / max(sum(len(chapter.items) for chapter in book.chapters), 1)
    for chapter in book.chapters:
        head = furniture.chapter_head(chapter.heading, body.width, binder.motif)
        body.add_chapter(head, chapter, IN_COLUMNS, partial(advance, share))
    first_page = 2 + len(contents.pages)
    index = _index(body, first_page, margins, binder.motif)
    page_numbers = body.page_numbers(first_page) | {INDEX.anchor: first_page + len(body.pages)}

    def draw(page: list[strips.Placed], number: int, subject: str, running: str, pen: Pen) -> None:
        pen.page_numbers, pen.subject = page_numbers, subject
        pen.anchor(f"page{number}", 12)
        with pen.moved(margins.side, margins.top):
            strips.draw_all(pen, page)
        pen.subject, foot = "", size[1] - 32
        if running:
            left, right = (book.title, running) if number % 2 else (running, book.title)
            furniture.ends(pen, margins, 41, left, right, RUNNING)
            pen.rule(margins.side, 46, margins.width)
        # The number stands at the outer edge: the right of an odd page, and the left of an even one.
        outer = number % 2
        pen.text(margins.side + margins.width * outer, foot, str(number), Style(BOLD, 10.5, "accent"), outer)
        whose = f"{shortened(binder.title, SMALL, 300)} · {binder.audience}"
        pen.text(margins.side + margins.width * (1 - outer), foot, whose, SMALL, 1 - outer)

    yield PdfPage(size, partial(_cover, book, binder, size))
    pages = [*contents.pages, *body.pages, *index.pages]
    chapter_title = ""
    for number, (page, subject) in enumerate(
        zip(pages, contents.subjects + body.subjects + index.subjects, strict=True), 2
    ):
        running = "" if page[0][2].opens_chapter else chapter_title
        yield PdfPage(size, partial(draw, page, number, subject, running))
        begun = [strip.opens.title for *_, strip in page if strip.opens and strip.opens_chapter]
        chapter_title = begun[-1] if begun else chapter_title
        page.clear()  # It has been drawn, and a long book's lines are most of the memory in use.
        advance(0.45 / len(pages))
