"""A letter: a slanting hand on a torn leaf, with marks to fold it by and a seal."""

import math
from collections.abc import Iterator
from functools import partial
from random import Random

from pantheon_desktop.printing.layouts.blocks import Letter
from pantheon_desktop.printing.pdf import strips
from pantheon_desktop.printing.pdf.fonts import BOLD, ITALIC
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.prose import prose
from pantheon_desktop.printing.pdf.shaping import Style
from pantheon_desktop.printing.pdf.spans import Measure
from pantheon_desktop.printing.pdf.strips import PdfPage, Strip, height_of

EDGE, SIDE, TOP = 30, 88, 104
SIZES = (22, 20, 18, 16, 14.5)  # the largest that fits one page is taken
SEAL = 33
SIGNATURE = 40  # letters; a last line no longer than this gives the seal its initial


def _outline(pen: Pen, points: list[tuple[float, float]], ink: str, rim: str) -> None:
    steps = " ".join(f"{x:.1f} {-y:.1f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))
    pen.put(f"q {pen.inks[ink]} rg {pen.inks[rim]} RG 0.8 w 1 j {steps} b Q")


def _leaf(pen: Pen, width: float, height: float) -> None:
    chance, points, drift = Random(1), [], 0.0
    corners = [(EDGE, EDGE), (width - EDGE, EDGE), (width - EDGE, height - EDGE), (EDGE, height - EDGE)]
    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
        count = int(math.dist((x1, y1), (x2, y2)) // 5)
        for at in range(count):
            drift = 0.85 * drift + chance.uniform(-1.5, 1.5)
            x, y = x1 + (x2 - x1) * at / count, y1 + (y2 - y1) * at / count
            points.append((x + drift, y) if x1 == x2 else (x, y + drift))
    _outline(pen, points, "parchment", "tan")
    for fold in (height / 3, 2 * height / 3):
        for x in (EDGE + 6, width - EDGE - 26):
            pen.line(x, fold, x + 20, fold, "tan", 0.5)


def _seal(initial: str, width: float, pen: Pen, x: float, y: float) -> None:
    x, y, rim = x + width - SEAL - 16, y + SEAL + 16, []
    for angle in (at * math.pi / 45 for at in range(90)):
        reach = SEAL + 1.6 * math.sin(7 * angle) + 1.3 * math.sin(4 * angle + 1)
        rim.append((x + reach * math.cos(angle), y + reach * math.sin(angle)))
    _outline(pen, rim, "wax", "wax")
    for reach, weight in ((SEAL - 8, 1.1), (SEAL - 11, 0.4)):
        pen.disc(x, y, reach, "", "parchment", weight)
    pen.text(x, y + 9, initial, Style(BOLD, 28, "parchment"), 0.5)


def _initial(letter: Letter) -> str:
    last = "".join(span.text for block in letter.text.blocks[-1:] for span in block.spans).split("\n")[-1]
    names = [word for word in last.split() if word[0].isupper()] if len(last) <= SIGNATURE else []
    return names[-1][0] if names else "❦"


def set_letter(letter: Letter, size: tuple[float, float]) -> Iterator[PdfPage]:
    width, room = size[0] - 2 * SIDE, size[1] - TOP - 2 * EDGE
    seal = Strip(2 * SEAL + 20, partial(_seal, _initial(letter), width))
    for own in SIZES:
        content = [*prose(letter.text, width, Measure(own, own * 1.45, font=ITALIC))]
        strips.keep_together(content[-2:], with_next=True)
        if height_of(content := [*content, seal]) <= room:
            break

    def draw(taken: list[Strip], is_first: bool, pen: Pen) -> None:
        pen.subject = letter.title
        if is_first:
            pen.anchor("", 0, letter.title)
        pen.stamp(("leaf", size), 0, 0, partial(_leaf, pen, *size))
        strips.draw_all(pen, strips.stacked(taken, SIDE, TOP))

    start = 0
    while start < len(content):
        taken, end = strips.take(content, start, room, must=True)
        yield PdfPage(size, partial(draw, taken, start == 0))
        start = end
