"""Drawing on the page. Positions are in points, measured down from the top."""

import io
from collections.abc import Callable, Hashable
from typing import BinaryIO

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from pantheon_desktop.printing import fonts
from pantheon_desktop.printing.fonts import Style
from pantheon_desktop.printing.wrapping import Line

INK, FAINT = 0.1, 0.72
MARK_STEP = 10.5


class Pen:
    def __init__(self, output: BinaryIO, size: tuple[float, float], title: str) -> None:
        fonts.load(fonts.SERIF)
        # `invariant` leaves the time of printing out of the file.
        self.canvas = Canvas(output, size, invariant=True, initialFontName=fonts.SERIF)  # type: ignore[arg-type]
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Pantheon Desktop")
        self.height = size[1]
        self.missing: dict[str, None] = {}
        self._stamps: dict[Hashable, str] = {}

    def begin_page(self) -> None:
        self.canvas.translate(0, self.height)

    def text(self, x: float, y: float, text: str, style: Style, align: float = 0) -> float:
        """`align` runs from 0 (left) to 1 (right). Returns the width."""
        shaped = fonts.shape(text, style.font)
        if not shaped.runs:
            return 0
        if shaped.missing:
            self.missing |= dict.fromkeys(shaped.missing)
        width = fonts.width_of(text, style)
        x -= width * align
        self.canvas.addLiteral(
            f"q {style.grey} g {style.grey} G {style.spacing} Tc"
            + (f" 2 Tr {style.size / 42:.2f} w" if style.heavy else "")
        )
        writer = self.canvas.beginText(x, -y)
        for font, run in shaped.runs:
            writer.setFont(font, style.size)
            writer.textOut(run)
        self.canvas.drawText(writer)
        self.canvas.addLiteral("Q")
        if style.struck:
            self.line(x, y - style.size / 4, x + width, y - style.size / 4)
        return width

    def runs(self, x: float, y: float, line: Line) -> None:
        for text, style in line:
            x += self.text(x, y, text, style)

    def path(self, points: list[tuple[float, float]], grey: float = INK, weight: float = 0.6) -> None:
        steps = " ".join(f"{x:.2f} {-y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))
        self.canvas.addLiteral(f"q {grey} G {weight} w {steps} S Q")

    def line(
        self, x1: float, y1: float, x2: float, y2: float, grey: float = INK, weight: float = 0.6
    ) -> None:
        self.path([(x1, y1), (x2, y2)], grey, weight)

    def rule(self, x: float, y: float, width: float) -> None:
        self.line(x, y, x + width, y, FAINT, 0.4)

    def frame(self, x: float, y: float, width: float, height: float, radius: float = 3) -> None:
        def draw() -> None:
            self.canvas.setLineWidth(0.6)
            self.canvas.roundRect(0, -height, width, height, radius)

        self.stamp(("frame", width, height), x, y, draw)

    def marks(self, x: float, y: float, count: int, filled: int, boxes: bool) -> None:
        """Pips or tick boxes in a row, centred on `y`."""

        def draw() -> None:
            self.canvas.setLineWidth(0.55)
            self.canvas.setFillGray(INK)
            for at in range(count):
                if not boxes:
                    self.canvas.circle(at * MARK_STEP + 4.2, 0, 4, fill=at < filled)
                    continue
                left = at * (MARK_STEP + 3)
                self.canvas.roundRect(left, -5.2, 10.4, 10.4, 1.5)
                if at < filled:
                    self.line(left + 1, 4.2, left + 9.4, -4.2, weight=1.2)

        self.stamp(("marks", count, filled, boxes), x, y, draw)

    def stamp(self, key: Hashable, x: float, y: float, draw: Callable[[], None]) -> None:
        """Draw something once, around the origin, and then reuse it wherever it recurs."""
        canvas = self.canvas
        if key not in self._stamps:
            self._stamps[key] = name = f"s{len(self._stamps)}"
            canvas.beginForm(name, -20, -1000, 1000, 20)
            draw()
            canvas.endForm()
        canvas.addLiteral(f"q 1 0 0 1 {x:.2f} {-y:.2f} cm")
        canvas.doForm(self._stamps[key])
        canvas.addLiteral("Q")

    def picture(self, x: float, y: float, width: float, height: float, jpeg: bytes) -> None:
        image = ImageReader(io.BytesIO(jpeg))
        self.canvas.drawImage(image, x, -y - height, width, height, preserveAspectRatio=True)
