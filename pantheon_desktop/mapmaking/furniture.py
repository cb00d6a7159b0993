"""A map's frame, title and compass rose."""

import math
from cmath import rect

from pantheon_desktop.mapmaking.manners import Manner
from pantheon_desktop.mapmaking.mesh import HEIGHT, WIDTH
from pantheon_desktop.mapmaking.paper import INK, WHITE, Paper, circle, mix, pairs, tint

GILT = "#c9a562"
FRAME = 30
# The opposite corners of each side of the frame.
FRAME_BOXES = pairs(
    f"0 0 {WIDTH} {FRAME} 0 {HEIGHT - FRAME} {WIDTH} {HEIGHT} 0 0 {FRAME} {HEIGHT} {WIDTH - FRAME} 0 {WIDTH} {HEIGHT}"
)


def _boss(paper: Paper, at: complex, radius: float, manner: Manner) -> None:
    paper.disc(at, radius, manner.dark)
    if manner.frame == "meander":
        paper.disc(at, radius * 0.7, WHITE, None)
        paper.disc(at + radius * (0.29 - 0.11j), radius * 0.6, manner.dark, None)
    else:
        star = [at + rect(radius * (0.3 if k % 2 else 0.8), k * math.pi / 8) for k in range(16)]
        paper.draw(star, mix(GILT, WHITE, 0.4), None)


def rose(paper: Paper, at: complex, size: float, manner: Manner) -> None:
    paper.disc(at, size * 0.78, tint(manner.paper, 200))
    paper.disc(at, size * 0.7)
    for k in range(64):
        paper.line([at + rect(size * share, k * math.tau / 64) for share in (0.7, 0.78)], INK, 0.5)
    for count, reach, dark in ((16, 0.56, GILT), (8, 0.7, manner.accent), (4, 1.08, manner.deep)):
        for way in (rect(size * reach, k * math.tau / count) for k in range(count)):
            paper.figure(at, way, "0 0 0.17 0.17 1 0", dark, width=0.5)
            paper.figure(at, way, "0 0 0.17 -0.17 1 0", WHITE, width=0.5)
    _boss(paper, at, size * 0.2, manner)
    paper.words(at - size * 1.26j, "N", 16)


def _plaque(at: complex, half: complex, manner: Manner) -> list[complex]:
    """Return a tablet's outline. Its corners are cut, scooped or square."""
    x, y = half.real, half.imag
    if manner.lines == "graticule":
        corner = [half]
    elif manner.frame == "meander":
        corner = [complex(x, y - 9), complex(x - 9, y)]
    else:
        corner = [half + rect(10, -math.pi / 2 - k * math.pi / 12) for k in range(7)]
    lower = corner + [-z.conjugate() for z in corner[::-1]]
    return [at + z for z in lower] + [at - z for z in lower]


def title(paper: Paper, at: complex, half: complex, name: str, motto: str, manner: Manner) -> None:
    if manner.frame in ("quatrefoils", "vine"):
        for side in (-1, 1):
            roll = "-5 -1 5 -1 5 1 -5 1"
            ends = [
                at + side * (half.real + 1) + complex(z.real, z.imag * (half.imag - 14)) for z in pairs(roll)
            ]
            paper.draw(ends, manner.accent)
            for end in (-1j, 1j):
                paper.disc(at + side * (half.real + 2) + end * (half.imag - 14), 4.5, GILT)
    paper.draw(_plaque(at + 3 + 4j, half, manner), tint(INK, 60), None)
    paper.draw(_plaque(at, half, manner), mix(manner.paper, WHITE, 0.4), INK, 1.3)
    paper.draw(_plaque(at, half - (4 + 4j), manner), None, INK, 0.5)
    size = min(half.imag, (half.real * 2 - 40) * 100 / paper.width_of(name, 100, 14))
    paper.words(
        at - half.imag * 0.32j, name, size, size * 0.14, manner.accent if manner.lines == "swell" else INK
    )
    rule = at + half.imag * 0.22j
    for side in (-1, 1):
        paper.line([rule + side * x for x in (11, half.real - 28)], manner.accent, 0.8)
    paper.figure(rule, 1, "-6 0 0 -3.2 6 0 0 3.2", manner.accent, None)
    paper.words(at + half.imag * 0.56j, motto, half.imag * 0.29, 0.2, italic=True)


def _repeat(paper: Paper, at: complex, step: complex, count: int, manner: Manner) -> None:
    """Draw one repeat of the frame's pattern, from a point on its middle line."""
    match manner.frame:
        case "meander":
            key = "5 1.7 0 1.7 0 -1.7 3.7 -1.7 3.7 0.55 1.3 0.55 1.3 -0.55 2.5 -0.55"
            paper.figure(at, step / 5, key, None, manner.accent, 1.5)
        case "plait":
            for side in (1, -1):  # The strand that is drawn last lies on top.
                strand = [
                    at + step * complex(k / 8, side * 0.33 * math.cos(k * math.pi / 8)) for k in range(9)
                ]
                paper.line(strand, INK, 5)
                paper.line(strand, manner.accent if (side > 0) == count % 2 else GILT, 3.4)
        case "quatrefoils":
            paper.figure(
                at, step, "0 -0.55 1 -0.55 1 0.55 0 0.55", (manner.accent, manner.dark)[count % 2], GILT
            )
            for petal in (1, 1j, -1, -1j):
                paper.disc(at + step * (0.5 + petal * 0.19), 2.7, mix(GILT, WHITE, 0.5), None)
            paper.disc(at + step / 2, 1.5, GILT, None)
        case "vine":
            side = 1 if count % 2 else -1
            stem = [at + step * complex(k / 8, side * 0.3 * math.sin(k * math.pi / 8)) for k in range(9)]
            paper.line(stem, manner.dark, 1)
            leaf = "0 0 0.25 -0.26 0.78 0 0.78 0 0.25 0.26"
            paper.figure(stem[1], step * rect(1, -side * 0.6), leaf, "#7f9a58", manner.dark, 0.4, 1)
            paper.disc(at + step * complex(1, side * 0.33), 1.8, manner.accent, None)
        case "degrees":
            paper.figure(at, step, "0 0.25 1 0.25 1 0.52 0 0.52", (manner.dark, WHITE)[count % 2], width=0.4)
            for x, y in ((0.1, -0.18), (0.6, -0.18)):
                for lean in (-0.6, 0.6):
                    leaf = "0 0 0.2 -0.11 0.55 0 0.55 0 0.2 0.11"
                    paper.figure(
                        at + step * complex(x, y), step * rect(0.9, lean), leaf, "#8d9468", None, smooth=1
                    )
        case _:
            paper.figure(at, step, "0 -0.42 1 0.42 1 -0.42 0 0.42", None, manner.dark, 1.1)
            for edge in (-0.44j, 0.44j):
                paper.line([at + step * edge, at + step * (1 + edge)], manner.dark, 2.6)
                paper.draw(circle(at + step * edge, 0.9), GILT, None)


def frame(paper: Paper, manner: Manner) -> None:
    def corners(inset: float) -> list[complex]:
        right, bottom = WIDTH - inset, HEIGHT - inset
        return [complex(inset, inset), complex(right, inset), complex(right, bottom), complex(inset, bottom)]

    outer, inner, middle = corners(0), corners(FRAME), corners(17)
    for k in range(4):
        paper.draw([outer[k - 1], outer[k], inner[k], inner[k - 1]], mix(manner.paper, GILT, 0.16), None)
    for k, end in enumerate(middle):
        start = middle[k - 1]
        way, length = (end - start) / abs(end - start), abs(end - start) - 22
        repeats = round(length / 17)
        for count in range(repeats):
            _repeat(
                paper, start + way * (11 + count * length / repeats), way * length / repeats, count, manner
            )
    for inset, width in ((7, 1.4), (27, 0.6), (FRAME, 1.4)):
        paper.draw(corners(inset), None, INK, width)
    for corner in middle:
        _boss(paper, corner, 8.5, manner)
