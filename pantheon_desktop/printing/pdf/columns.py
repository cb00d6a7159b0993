"""Flowing chapters into columns: booklets, handouts, screen inserts and the body of a book."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby, pairwise, zip_longest

from msgspec.structs import replace

from pantheon_desktop.printing.layouts.blocks import (
    Binder,
    Box,
    Caption,
    Chapter,
    Flow,
    Heading,
    Item,
    Prose,
    Terms,
)
from pantheon_desktop.printing.pdf import furniture, strips
from pantheon_desktop.printing.pdf.cutting import cut, is_wide
from pantheon_desktop.printing.pdf.furniture import Margins
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.spans import IN_COLUMNS, ON_CARDS, Measure
from pantheon_desktop.printing.pdf.strips import PdfPage, Placed, Strip, height_of, keep_together, take

GUTTER = 20
CHAPTER_GAP = 30
CHAPTER_ROOM = 230  # with less than this left, a chapter starts on the next page
SHORT_RECORD, SHORT_SECTION, OPENING = 135, 175, 40
LAST_LINES, FEW_STRIPS = 60, 20  # too little for a page of its own: in points, and at most in strips
GIVE = 13  # how far into its margin a page may run to save those
BATCH = 1500  # strips
INSERT_SCALES = [share / 100 for share in range(118, 72, -3)]
HANDOUT_PICTURE = 200
HANDOUT_SCALES = [1.35, 1.25, 1.15, 1.05]


def _hold(own: list[Strip], short: float) -> None:
    """Keep what stands under a heading in one column if it is short, and otherwise its first and last lines."""
    while own and not own[-1].draw:
        own.pop()
    held = short if height_of(own) <= short else height_of(own[:2]) + OPENING
    for strip in own[:-1]:
        if (held := held - strip.height) > 0 and not strip.wide:
            strip.keep_with_next = True
    # A last line that stands alone under another entry's running head seems to belong to nothing.
    drawn = [at for at, strip in enumerate(own) if strip.draw][-2:]
    if drawn and not any(strip.wide for strip in own[drawn[0] :]):
        keep_together(own[drawn[0] :])


class Galley:
    """Pages that fill as strips are added. Columns are levelled wherever something wide, or the end, follows."""

    def __init__(
        self, width: float, height: float, columns: int, short: float = SHORT_RECORD, give: float = 0
    ) -> None:
        """A record no taller than `short` stays in one column."""
        self._short, self._give = short, give
        self.width, self.height, self.columns = width, height, columns
        self.column_width = (width + GUTTER) / columns - GUTTER
        self.pages: list[list[Placed]] = [[]]
        self.subjects = [""]  # the record that each page goes on with
        self._y = 0.0

    def page_numbers(self, first: int) -> dict[str, int]:
        """Return the page on which each anchor stands."""
        return {s.opens.anchor: at for at, page in enumerate(self.pages, first) for *_, s in page if s.opens}

    def new_page(self) -> None:
        """Start a new page, unless this one is empty."""
        if self.pages[-1]:
            opened = (strip.opens.title for *_, strip in reversed(self.pages[-1]) if strip.opens)
            self.subjects.append(next(opened, self.subjects[-1]))
            self.pages.append([])
        self._y = 0

    def _fill(
        self, run: list[Strip], start: int, count: int, room: float, must: bool
    ) -> tuple[list[list[Strip]], int]:
        columns = []
        for _ in range(count):
            while start < len(run) and not run[start].draw and (count > 1 or must):
                start += 1
            taken, start = take(run, start, room, must)
            columns.append(taken)
        return columns, start

    def _levelled(self, run: list[Strip], start: int, room: float, count: int) -> list[list[Strip]] | None:
        low, best = 0.0, None
        while room - low > 2:
            columns, end = self._fill(run, start, count, (low + room) / 2, False)
            if end == len(run):
                best, room = columns, (low + room) / 2
            else:
                low = (low + room) / 2
        return best

    def _page_of(self, run: list[Strip], start: int, count: int) -> tuple[list[list[Strip]], int]:
        """Return the columns that fill what is left of this page, and where the next begins."""
        room = self.height - self._y
        # Text that has just come under a wide heading must start there.
        must = not self._y or self.pages[-1][-1][2].keep_with_next
        columns, end = self._fill(run, start, count, room, must)
        if self._y and max(map(height_of, columns)) > room + 0.01:
            columns, end = self._fill(run, start, count, room, False)
        if start < end < len(run) < end + FEW_STRIPS and height_of(run[end:]) < LAST_LINES:
            # The last lines do not go overleaf alone: the page runs a line long, or more go with them.
            longer, reached = self._fill(run, start, count, room + self._give, False)
            if reached == len(run):
                return self._levelled(run, start, room + self._give, count) or longer, reached
            shorter, reached = self._fill(run, start, count, room - LAST_LINES, False)
            if all(shorter):
                return shorter, reached
        if end == len(run) and count > 1:
            columns = self._levelled(run, start, room, count) or columns
        return columns, end

    def add(self, content: list[Strip], more: bool = False) -> list[Strip]:
        """Place the strips. If `more` will follow, return those of the last page, to be given again with it."""
        runs = [(wide, list(group)) for wide, group in groupby(content, lambda strip: strip.wide)]
        for wide, run in runs:
            start, goes_on = 0, more and not wide and run is runs[-1][1]
            while run and not wide and not run[-1].draw and not goes_on:
                run.pop()
            if wide and self._y:
                self._y += 6
            while start < len(run):
                columns, end = self._page_of(run, start, 1 if wide else self.columns)
                if goes_on and len(run) < end + 2 * FEW_STRIPS:
                    return run[start:]
                for at, taken in enumerate(columns):
                    self.pages[-1] += strips.stacked(taken, at * (self.column_width + GUTTER), self._y)
                self._y += max(map(height_of, columns))
                if (start := end) < len(run):
                    self.new_page()
        return []

    def _cut(self, items: list[Item], measure: Measure) -> list[Strip]:
        """Cut one record, or one section, into strips."""
        content: list[Strip] = []
        for at, (item, following) in enumerate(zip_longest(items, items[1:])):
            if isinstance(item, Box) and item.name and at < 3:  # A stat block stays under its name.
                keep_together([strip for strip in content[1:] if not strip.wide], with_next=True)
            if at and isinstance(item, Terms) and isinstance(items[at - 1], Prose):
                content.append(Strip(4, wide=any(strip.wide for strip in content[-1:])))
            wide = is_wide(item) or (isinstance(item, Heading) and following and is_wide(following))
            content += cut(item, self.width if wide else self.column_width, measure)
        # What belongs with something wide, as a map's heading does, stands over it.
        for at in range(len(content) - 2, -1, -1):
            if content[at].keep_with_next and content[at + 1].wide:
                content[at].wide = True
        return content

    def _open_chapter(self, content: list[Strip]) -> None:
        opening = next((at for at, strip in enumerate(content) if not strip.keep_with_next), 0)
        needed = max(CHAPTER_ROOM, height_of(content[: opening + 1]) + 10) + CHAPTER_GAP
        if self._y and self.height - self._y < min(needed, height_of(content) + CHAPTER_GAP + 10):
            self.new_page()
        if self._y:
            self._y += CHAPTER_GAP

    def flow(self, head: Strip, parts: Iterable[list[Strip]]) -> Iterator[None]:
        """Place a chapter, and pause whenever pages may have filled, so that they can be drawn and let go."""
        content, is_open = [head], False
        for part in chain(parts, [None]):
            content += part or ()
            if part is None or len(content) > BATCH:
                if not is_open:
                    self._open_chapter(content)
                content, is_open = self.add(content, more=part is not None), True
                yield

    def parts(self, items: list[Item], measure: Measure) -> Iterator[list[Strip]]:
        """Yield the strips of each record, or of each section if there are no records."""
        measure = replace(measure, page_width=self.width)
        opener = Heading if any(isinstance(item, Heading) for item in items) else Caption
        starts = [at for at, item in enumerate(items) if not at or isinstance(item, opener)]
        for start, end in pairwise([*starts, len(items)]):
            content = self._cut(items[start:end], measure)
            if isinstance(items[start], opener):
                _hold(content[1:], self._short if opener is Heading else SHORT_SECTION)  # past the gap above
            yield content

    def add_chapter(self, head: Strip, chapter: Chapter, measure: Measure) -> None:
        for _ in self.flow(head, self.parts(chapter.items, measure)):
            pass


def _on_own_pages(chapter: Chapter, margins: Margins, motif: str, inserts: bool) -> tuple[Galley, float]:
    """Set a chapter on pages of its own: as large as will go on one, or else at the usual size."""

    def at(scale: float) -> tuple[Galley, float]:
        galley = Galley(margins.width / scale, margins.height / scale, 3 if inserts else 1)
        size = 20 / scale if inserts else 24
        head = furniture.chapter_head(chapter.heading, galley.width, motif, size, HANDOUT_PICTURE)
        galley.add_chapter(head, chapter, ON_CARDS if inserts else IN_COLUMNS)
        return galley, scale

    usual = at(1 if inserts else HANDOUT_SCALES[-1])
    if len(usual[0].pages) > 2:
        return usual
    scales = INSERT_SCALES if inserts else HANDOUT_SCALES
    return next((found for found in map(at, scales) if len(found[0].pages) == 1), usual)


def set_flow(flow: Flow, binder: Binder, size: tuple[float, float]) -> Iterator[PdfPage]:
    def draw(galley: Galley, scale: float, number: int, place: str, pen: Pen) -> None:
        pen.subject = galley.subjects[number]
        pen.page_numbers = page_numbers
        with pen.moved(margins.side, margins.top, scale):
            strips.draw_all(pen, galley.pages[number])
        furniture.footer(pen, margins, binder, flow.title, place)

    if flow.form == "booklet":
        margins = Margins(size, 46, 42, 50)
        whole = Galley(margins.width, margins.height, 2, short=220, give=GIVE)
        for chapter in flow.chapters:
            head = furniture.chapter_head(
                chapter.heading, whole.width, binder.motif, 22 if whole.pages[0] else 30
            )
            whole.add_chapter(head, chapter, IN_COLUMNS)
        galleys = [(whole, 1.0)]
    else:
        inserts = flow.form == "inserts"
        margins = Margins(size[::-1], 34, 26, 42) if inserts else Margins(size, 64, 60, 60)
        galleys = [_on_own_pages(chapter, margins, binder.motif, inserts) for chapter in flow.chapters]
    page_numbers = galleys[0][0].page_numbers(1)  # Only a booklet refers to its pages.
    pages = [(galley, scale, number) for galley, scale in galleys for number in range(len(galley.pages))]
    for at, page in enumerate(pages, 1):
        yield PdfPage(margins.size, partial(draw, *page, f"{at} of {len(pages)}" if len(pages) > 1 else ""))
