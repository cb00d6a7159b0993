"""Drawing on the page. Positions are in points, measured down from the top."""

import io
import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFImageXObject
from reportlab.pdfbase.pdfutils import readJPEGInfo
from reportlab.pdfgen.canvas import Canvas

from pantheon_desktop.printing.pdf.embedding import MIXED, Embedder
from pantheon_desktop.printing.pdf.links import Links
from pantheon_desktop.printing.pdf.pdf_file import GAP, PageStream, write_file
from pantheon_desktop.printing.pdf.shaping import PAGE_NUMBER, RIGHT_TO_LEFT, Style, width_of
from pantheon_desktop.printing.pdf.wrapping import TextLine

MARK_STEP = 10.5
Colour = tuple[float, float, float]

rl_config.useA85 = 0  # Binary streams are smaller and quicker to write.


class _Canvas(Canvas):
    def _make_preamble(self) -> None:
        self._preamble = ""  # It would name a font that is not embedded.


def _inks(accent: Colour) -> dict[str, str]:
    def paler(colour: Colour, strength: float) -> str:
        return " ".join(f"{1 - (1 - part) * strength:.3f}" for part in colour)

    greys = {"ink": 1, "grey": 0.67, "faint": 0.28, "shade": 0.055, "white": 0}
    tints = {"accent": 1, "soft": 0.45, "marker": 0.2, "tint": 0.075}
    letters = {"parchment": "0.985 0.96 0.89", "tan": "0.66 0.55 0.38", "wax": "0.56 0.11 0.1"}
    return (
        letters
        | {name: paler((0, 0, 0), strength) for name, strength in greys.items()}
        | {name: paler(accent, strength) for name, strength in tints.items()}
    )


@lru_cache(maxsize=64)
def picture_size(jpeg: bytes) -> tuple[int, int]:
    info: Any = readJPEGInfo(io.BytesIO(jpeg))
    return info[0], info[1]


@lru_cache(maxsize=4096)  # Sheets and tables draw at the same places, and a float is slow to write.
def _point(x: float, y: float) -> str:
    return f"{x + 0.0:.2f} {0.0 - y:.2f}"  # Never -0, so that equal keys give equal words.


class Pen:
    """Draws text, lines and pictures on a reportlab canvas, in named inks."""

    def __init__(self, output: BinaryIO, title: str, accent: Colour) -> None:
        # `invariant` leaves the time of printing out of the file.
        canvas: Any = _Canvas(output, invariant=True)
        self.canvas, self._output = canvas, output
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Pantheon Desktop")
        self.inks = _inks(accent)
        self.page_numbers: dict[str, int] = {}  # the page of each anchor
        self.place = ""  # what the footer says of this page, if parts are numbered as one
        self.subject = ""  # the record being drawn
        self.missing: dict[str, dict[str, None]] = {}  # characters without a font, by subject
        self.remarks: list[str] = []  # for the GM, on what else could not be printed
        self._embedder = Embedder(self.canvas._doc)
        self._opening = lru_cache(maxsize=1024)(self._open)  # Each link has a style of its own.
        self._links, self._anchors = Links(canvas), 0
        self._stamps: dict[Hashable, str] = {}
        self._unnumbered: dict[str, tuple[str, Style, str]] = {}  # by the key of each gap in a page
        self._numbered: dict[str, str] = {}

    def begin_page(self, size: tuple[float, float]) -> None:
        self.canvas.setPageSize(size)
        self.canvas.translate(0, size[1])

    def end_page(self) -> None:
        canvas, document = self.canvas, self.canvas._doc
        forms = dict.fromkeys(canvas._formsinuse)
        canvas._formsinuse.clear()  # reportlab takes longer to list them than the page takes to draw.
        canvas.showPage()
        page, numbers = document.Pages.pages[-1], document.idToObjectNumberAndVersion
        listed = (f"/{name} {numbers[name][0]} 0 R" for name in map(document.getXObjectName, forms))
        page.XObjects = f"<<{''.join(listed)}>>"
        page.Contents, page.stream = PageStream(page.stream, self._numbered.__getitem__), None
        self._links.end_page(page)

    def finish(self) -> None:
        for key, (text, style, anchor) in self._unnumbered.items():
            text = text.replace(PAGE_NUMBER, str(self.page_numbers[anchor]))
            self._numbered[key] = self._embedder.show(text, style)[0]
            if not style.cites:  # It stands alone, and ends where it is put.
                self._numbered[key] = f"{-width_of(text, style):.2f} 0 Td {self._numbered[key]}"
        self._embedder.finish()
        write_file(self.canvas, self._links, self._output)

    def put(self, operators: str) -> None:
        """Append raw PDF operators to the page."""
        self.canvas._code.append(operators)

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        """Draw with the origin here, and turned clockwise by some degrees."""
        cos, sin = (scale * part(math.radians(turn)) for part in (math.cos, math.sin))
        self.canvas.saveState()
        self.canvas.transform(cos, -sin, sin, cos, x, -y)
        yield
        self.canvas.restoreState()

    def _gap(self, text: str, style: Style, anchor: str) -> str:
        """Return a gap for text that holds the number of a page which has not been set yet."""
        key = f"{anchor} {style.font} {style.size:g} {text.encode().hex()}"
        self._unnumbered.setdefault(key, (text, style, anchor))
        return f"{GAP}{key}{GAP}"

    def page_number(self, right: float, y: float, anchor: str, style: Style) -> None:
        """Draw the number of an anchor's page, even of a later one."""
        number = self._gap(PAGE_NUMBER, style, anchor)
        self.put(f"BT {self.inks[style.ink]} rg 0 Tc {right:.2f} {-y:.2f} Td {number}ET")

    def _decorate(self, x: float, y: float, width: float, style: Style) -> None:
        size = style.size
        if style.highlighted:
            self.fill(x, y - size * 0.78, width, size * 1.04, "marker")
        if style.struck:
            self.line(x, y - size / 4, x + width, y - size / 4)
        if style.link:
            self.link(style.link, x, y - size * 0.8, width, size * 1.05)

    def _inked(self, style: Style) -> str:
        return f"{self.inks[style.ink]} rg {style.spacing:g} Tc "

    def _open(self, style: Style) -> tuple[str, Callable[[str], str], str]:
        """Return the operators that open text in a style, and its font's coder."""
        return f"{self._inked(style)}/{style.font} {style.size:g} Tf[", *self._embedder.coder(style.font)

    def _show(self, text: str, style: Style, rtl: bool) -> str:
        """Return the operators for text of one style and direction."""
        if style.cites and style.link not in self.page_numbers and PAGE_NUMBER in text:
            return self._inked(style) + self._gap(text, style, style.link)
        opening, code, space = self._opening(style)
        if not rtl and MIXED not in (codes := space.join(map(code, text.split(" ")))):
            return f"{opening}{codes}]TJ "
        shown, missing = self._embedder.show(text, style, rtl)
        if missing:
            self.missing.setdefault(self.subject, {}).update(dict.fromkeys(missing))
        return self._inked(style) + shown

    def runs(self, x: float, y: float, line: TextLine, align: float = 0) -> None:
        """Draw a line of text. `align` runs from 0 (left) to 1 (right) within the line's room."""
        stretches: list[tuple[str, Style, bool]] = []
        slack, mixed = line.room - line.width, line.rtl
        measured = 0  # stretches, up to the last that is marked
        for text, style in line.runs:
            if style.cites and style.link in self.page_numbers:
                cited = text.replace(PAGE_NUMBER, str(self.page_numbers[style.link]))
                slack += width_of(text, style) - width_of(cited, style) if align else 0
                text = cited
            elif not text.isascii() and RIGHT_TO_LEFT.search(text):
                mixed = True
            if style.link or style.struck or style.highlighted:
                measured = len(stretches) + 1
            stretches.append((text, style, False))
        if mixed:
            from pantheon_desktop.printing.pdf.direction import left_to_right

            stretches = left_to_right([(text, style) for text, style, _ in stretches], line.rtl)
            measured = len(stretches)
        x += slack * align
        operators = f"BT {_point(x, y)} Td "
        for text, style, rtl in stretches:
            operators += self._show(text, style, rtl)
            if measured:
                self._decorate(x, y, width := width_of(text, style), style)
                x, measured = x + width, measured - 1
        self.put(operators + "ET")

    def text(self, x: float, y: float, text: str, style: Style, align: float = 0) -> float:
        """Draw a few words, with `x` at their left (0), middle (0.5) or right (1). Return their width."""
        width = width_of(text, style)
        if text:
            rtl = not text.isascii() and bool(RIGHT_TO_LEFT.match(text))
            self.runs(x, y, TextLine([(text, style)], width, 0, rtl), align)
        return width

    def link(self, target: str, x: float, y: float, width: float, height: float) -> None:
        self._links.add(target, x, -y - height, x + width, -y)

    def anchor(self, name: str, y: float, bookmark: str = "", depth: int = 0) -> None:
        """Mark a place that links can lead to, and list it in the outline if it has a `bookmark`."""
        self._anchors += 1
        name = name or f"place{self._anchors}"
        self.canvas.bookmarkHorizontal(name, 0, -y + 12)
        if bookmark:
            self.canvas.addOutlineEntry(bookmark, name, depth, closed=True)

    def path(self, points: list[tuple[float, float]], ink: str = "ink", weight: float = 0.6) -> None:
        steps = " ".join(f"{x:.2f} {-y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))
        self.put(f"{self.inks[ink]} RG {weight} w {steps} S")

    def line(self, x1: float, y1: float, x2: float, y2: float, ink: str = "ink", weight: float = 0.6) -> None:
        self.put(f"{self.inks[ink]} RG {weight} w {_point(x1, y1)} m {_point(x2, y2)} l S")

    def dashes(self, x1: float, y1: float, x2: float, y2: float, pattern: str = "[3 3]") -> None:
        self.put(f"q {pattern} 0 d 1 J")
        self.line(x1, y1, x2, y2, "grey", 0.5)
        self.put("Q")

    def rule(self, x: float, y: float, width: float) -> None:
        self.put(f"{self.inks['faint']} RG 0.4 w {_point(x, y)} m {_point(x + width, y)} l S")

    def fill(self, x: float, y: float, width: float, height: float, ink: str) -> None:
        self.put(f"{self.inks[ink]} rg {_point(x, y)} {_point(width, height)} re f")

    def disc(self, x: float, y: float, radius: float, ink: str, rim: str, weight: float = 0.6) -> None:
        self.put(f"{self.inks[rim]} RG {self.inks[ink or rim]} rg {weight} w")
        self.canvas.circle(x, -y, radius, fill=bool(ink))

    def frame(
        self, x: float, y: float, width: float, height: float, radius: float = 3, ink: str = "ink"
    ) -> None:
        def draw() -> None:
            self.put(f"{self.inks[ink]} RG 0.6 w")
            self.canvas.roundRect(0, -height, width, height, radius)

        self.stamp(("frame", width, height, ink), x, y, draw)

    def marks(self, x: float, y: float, count: int, filled: int, boxes: bool) -> None:
        """Draw pips or tick boxes in a row, centred on `y`."""

        def draw() -> None:
            for at in range(count):
                if not boxes:
                    self.disc(at * MARK_STEP + 4.2, 0, 4, "ink" if at < filled else "", "ink", 0.55)
                    continue
                left = at * (MARK_STEP + 3)
                self.frame(left, -5.2, 10.4, 10.4, 1.5)
                if at < filled:
                    self.line(left + 1, 4.2, left + 9.4, -4.2, weight=1.2)

        self.stamp(("marks", count, filled, boxes), x, y, draw)

    def stamp(self, key: Hashable, x: float, y: float, draw: Callable[[], None]) -> None:
        """Draw something once, around the origin, and then reuse it wherever it recurs."""
        canvas = self.canvas
        if not (name := self._stamps.get(key)):
            self._stamps[key] = name = f"s{len(self._stamps)}"
            self.put("q Q")  # reportlab loses its place if a form begins on an empty page.
            canvas.beginForm(name, -500, -1000, 1500, 500)
            draw()
            canvas.endForm()
        self.put(f"q 1 0 0 1 {_point(x, y)} cm")
        canvas.doForm(name)
        self.put("Q")

    def picture(
        self, x: float, y: float, width: float, height: float, jpeg: bytes, cover: bool = False
    ) -> None:
        """Draw a picture centred in the box, whole unless it is to `cover` it."""
        if jpeg not in self._stamps:
            self._stamps[jpeg] = name = f"s{len(self._stamps)}"
            image = PDFImageXObject(name)  # The canvas's own way would decode it first.
            image.loadImageFromJPEG(io.BytesIO(jpeg))
            self.canvas._doc.addForm(name, image)
        across, down = picture_size(jpeg)
        scale = (max if cover else min)(width / across, height / down)
        # What is cut from a tall portrait comes mostly off its foot, which spares the face.
        left, top = x + (width - across * scale) / 2, y + (height - down * scale) / (5 if cover else 2)
        self.put(f"q {x:.2f} {-y:.2f} {width:.2f} {-height:.2f} re W n")
        self.put(f"{across * scale:.2f} 0 0 {down * scale:.2f} {left:.2f} {-top - down * scale:.2f} cm")
        self.canvas.doForm(self._stamps[jpeg])
        self.put("Q")
