"""A book's pages: cover, contents, chapters under running heads, and index."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.model.text import sort_key
from pantheon_desktop.printing.layouts.blocks import Binder, Book, BookChapter, Heading
from pantheon_desktop.printing.pdf import displays, furniture, ornament, strips
from pantheon_desktop.printing.pdf.columns import GIVE, Galley
from pantheon_desktop.printing.pdf.fonts import BOLD, ITALIC, SANS, SERIF
from pantheon_desktop.printing.pdf.furniture import Margins
from pantheon_desktop.printing.pdf.pen import Pen, picture_size
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.spans import IN_COLUMNS
from pantheon_desktop.printing.pdf.strips import SMALL, PdfPage, Strip
from pantheon_desktop.printing.pdf.wrapping import Run, TextLine, shortened, wrap

MOST_LISTED = 40  # a chapter with more records than this leaves them to the index
# Pages that wait to be drawn. A page that is cited from further back has the three digits that are kept for it.
HELD_BACK = 100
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
            foot = y + step * 0.76
            pen.page_number(x + width, foot, heading.anchor, style)
            pen.dashes(x + width - 27, foot, x + line.width + 4, foot, "[0.1 3.5]")
        pen.link(heading.anchor, x, y, width, step)

    lines = wrap([(heading.title, style)], width - 34)
    return strips.keep_together([Strip(step, partial(draw, line), opens=heading) for line in lines])


def _contents(book: Book, margins: Margins, motif: str) -> Galley:
    listed = [(c.heading, c.listed) for c in book.chapters]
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


def _index_names(heading: Heading) -> list[str]:
    """Return a record's name, and the aliases that are more than that name with a title in front."""
    bare = heading.title.removeprefix("The ")
    return [heading.title, *(alias for alias in heading.aliases if not alias.endswith(bare))]


def _index(
    opened: list[tuple[Heading, int]], mentions: dict[str, list[int]], width: float
) -> Iterator[list[Strip]]:
    """Yield the strips of each entry, and of each initial."""
    entries = [(name, heading, page) for heading, page in opened for name in _index_names(heading)]

    def draw(line: TextLine, indent: float, pen: Pen, x: float, y: float) -> None:
        pen.runs(x + indent, y + 8.5, line)

    def filed(entry: tuple[str, Heading, int]) -> str:
        return sort_key(entry[0]).removeprefix("the ")

    def initial(entry: tuple[str, Heading, int]) -> str:
        letter = filed(entry)[:1]
        return letter.upper() if letter.islower() else "❦"

    for letter, group in groupby(sorted(entries, key=filed), initial):
        initials = strips.set_lines(wrap([(letter, Style(BOLD, 13, "accent"))], width), 15)
        yield [Strip(7), *strips.keep_together(initials, with_next=True)]
        for name, heading, page in group:
            runs = [(heading.title, replace(ENTRY, link=heading.anchor)), ("\u00a0\u00a0", ENTRY)]
            if name == heading.title:
                runs += _page_runs(page, mentions.get(heading.anchor, []))
            else:
                runs = [(name, ENTRY), (", see ", replace(ENTRY, font=ITALIC)), *runs, *_page_runs(page, [])]
            yield [
                Strip(11.2, partial(draw, line, 9 if at else 0), opens=Heading(name))
                for at, line in enumerate(wrap(runs, width - 9))
            ]


class _BookPage(Struct):
    """A page that is set, and not yet drawn."""

    placed: list[strips.Placed]
    number: int
    subject: str  # the record that it goes on with
    chapter: str = ""
    entries: str = ""  # its first and last


class _BookSetter:
    """Sets a book page by page, noting what its index and its references need."""

    def __init__(self, book: Book, binder: Binder, size: tuple[float, float]) -> None:
        self._book, self._binder, self._margins = book, binder, Margins(size, 50, 60, 56)
        self._page_numbers: dict[str, int] = {}
        self._mentions: dict[str, list[int]] = defaultdict(list)
        self._opened: list[tuple[Heading, int]] = []
        self._number, self._chapter = 1, ""

    def _page(self, placed: list[strips.Placed], subject: str) -> _BookPage:
        self._number += 1
        page, (*_, first) = _BookPage(placed, self._number, subject), placed[0]
        names = [] if first.opens or subject == self._chapter else [subject]
        if not first.opens_chapter:
            page.chapter = self._chapter
        for _, _, strip in placed:
            if strip.opens and strip.opens_chapter:
                self._chapter = strip.opens.title
            elif strip.opens and self._chapter == page.chapter:
                names.append(strip.opens.title)
        both, room = " – ".join(dict.fromkeys(names[:1] + names[-1:])), self._margins.width * 0.7
        # One whole name says more than the beginnings of two.
        page.entries = both if shortened(both, RUNNING, room) == both else shortened(names[-1], RUNNING, room)
        return page

    def _note_references(self, page: _BookPage) -> None:
        for _, _, strip in page.placed:
            if strip.opens and strip.opens.anchor:
                self._page_numbers[strip.opens.anchor] = page.number
                if strip.opens.anchor.isdigit():
                    self._opened.append((strip.opens, page.number))
        for anchor in {anchor for _, _, strip in page.placed for anchor in strip.links}:
            self._mentions[anchor].append(page.number)

    def _pages_of(self, galley: Galley, pauses: Iterable[None]) -> Iterator[_BookPage]:
        for _ in pauses:
            while galley.pages[1:]:
                yield self._page(galley.pages.pop(0), galley.subjects.pop(0))
        yield from map(self._page, galley.pages, galley.subjects)

    def pages(self, advance: Callable[[float], None]) -> Iterator[_BookPage]:
        book, margins, motif = self._book, self._margins, self._binder.motif
        yield from self._pages_of(_contents(book, margins, motif), ())
        body, index = (Galley(margins.width, margins.height, columns, give=GIVE) for columns in (2, 3))
        share = 0.9 / sum(1 + len(own.listed) for own in book.chapters)

        def parts(chapter: BookChapter) -> Iterator[list[Strip]]:
            for items in chapter.entries():
                advance(share)
                yield from body.parts(items, IN_COLUMNS)

        flows = (
            body.flow(furniture.chapter_head(c.heading, body.width, motif), parts(c)) for c in book.chapters
        )
        for page in self._pages_of(body, chain.from_iterable(flows)):
            self._note_references(page)
            yield page
        self._page_numbers[INDEX.anchor] = self._number + 1
        entries = _index(self._opened, self._mentions, index.column_width)
        yield from self._pages_of(
            index, index.flow(furniture.chapter_head(INDEX, index.width, motif), entries)
        )

    def draw(self, page: _BookPage, pen: Pen) -> None:
        margins, binder, number = self._margins, self._binder, page.number
        pen.page_numbers, pen.subject = self._page_numbers, page.subject
        pen.anchor(f"page{number}", 12)
        with pen.moved(margins.side, margins.top):
            strips.draw_all(pen, page.placed)
        pen.subject, foot = "", margins.size[1] - 32
        # The entries and the number stand at the outer edge: the right of an odd page, and the left of an even one.
        outer = number % 2
        outside, inside = (margins.side + margins.width * side for side in (outer, 1 - outer))
        if page.chapter:
            used = pen.text(outside, 41, page.entries, RUNNING, outer)
            pen.text(
                inside, 41, shortened(page.chapter, RUNNING, margins.width - used - 30), RUNNING, 1 - outer
            )
            pen.rule(margins.side, 46, margins.width)
        pen.text(outside, foot, str(number), Style(BOLD, 10.5, "accent"), outer)
        pen.text(inside, foot, f"{shortened(binder.title, SMALL, 260)} · {binder.audience}", SMALL, 1 - outer)


def set_book(
    book: Book, binder: Binder, size: tuple[float, float], advance: Callable[[float], None]
) -> Iterator[PdfPage]:
    """Yield a book's pages, telling `advance` each share of the work as it is done."""
    yield PdfPage(size, partial(_cover, book, binder, size))
    setter, waiting = _BookSetter(book, binder, size), deque[PdfPage]()
    for page in setter.pages(advance):
        waiting.append(PdfPage(size, partial(setter.draw, page)))
        if len(waiting) > HELD_BACK:
            yield waiting.popleft()
    yield from waiting
