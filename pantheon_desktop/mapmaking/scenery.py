"""What stands on the land. Each is drawn with its foot at a point."""

import math
from cmath import rect

from pantheon_desktop.mapmaking.paper import INK, WHITE, Paper, Points, mix, pairs, rounded, spaced, tint

LEAVES = ("#7f9a58", "#6c8a50", "#92a764", "#5f7f4c", "#a3ad66")
NEEDLES = ("#587a58", "#4c6e52", "#68875e")
CROPS = ("#dcc77f", "#cdc785", "#e3cd92", "#bdc07f")
_BARK, _GLOOM = "#33391f", "#24391f"


def tree(paper: Paper, at: complex, size: float, colour: str) -> None:
    random, middle = paper.random, at - size * 1.3j
    paper.disc(at + size * 0.35, size * 0.9, tint(INK, 45), None, squash=0.3)
    paper.line([at, at - size * 1j], INK, size / 5)
    start = random.random()
    rim = [rect(size * random.uniform(0.72, 0.92), start + k * math.tau / 8) for k in range(8)]
    lobes = (rounded([rim[k - 1], (rim[k - 1] + z) * 0.72, z], False, 2) for k, z in enumerate(rim))
    crown = [z for lobe in lobes for z in lobe]
    paper.draw([middle + z for z in crown], mix(colour, _GLOOM, 0.32), None)
    paper.draw([middle + z * 0.76 - size * (0.14 + 0.19j) for z in crown], colour, None)
    paper.draw([middle + z for z in crown], None, _BARK, 0.5)


def pine(paper: Paper, at: complex, size: float, colour: str) -> None:
    paper.disc(at + size * 0.3, size * 0.75, tint(INK, 45), None, squash=0.3)
    paper.line([at, at - size * 1j], INK, size / 5)
    side = pairs("0 -2.9 0.42 -1.9 0.22 -1.9 0.62 -1.15 0.36 -1.15 0.82 -0.4 0 -0.3")
    right, left = [at + z * size for z in side], [at - z.conjugate() * size for z in side[::-1]]
    paper.draw(right + left, colour, None)
    paper.draw(right, mix(colour, _GLOOM, 0.4), None)
    paper.draw(right + left, None, _BARK, 0.5)


def cypress(paper: Paper, at: complex, size: float, colour: str = "#4c6a44") -> None:
    paper.figure(at, size, "0 0.2 -0.6 -0.5 -0.3 -2 0 -3.6 0.3 -2 0.6 -0.5", colour, _BARK, 0.5, 2)


def palm(paper: Paper, at: complex, size: float, colour: str) -> None:
    lean = paper.random.uniform(-0.4, 0.4)
    top = at + complex(lean, -2.1) * size
    paper.line(rounded([at, at - 1.2j * size, top], False, 2), "#6b4a26", 0.9)
    for tip in pairs("-1.15 0.45 1.15 0.45 -1.05 -0.25 1.05 -0.25 -0.4 -0.75 0.45 -0.75"):
        arch = top + (tip / 2 - 0.42j) * size
        paper.draw([top, arch, top + tip * size, arch + 0.36j * size], colour, _BARK, 0.3)


def tuft(paper: Paper, at: complex, size: float, colour: str = "#8a8c50") -> None:
    for lean in (-0.47, 0, 0.47):
        paper.line(
            [at + lean * 0.6 * size, at + complex(lean * 1.3, abs(lean) * 0.6 - 1) * size], colour, 0.5
        )


def reeds(paper: Paper, at: complex, size: float, colour: str) -> None:
    paper.disc(at + 0.2j * size, size * 1.5, colour, None, squash=0.26)
    for ripple in ("-1.5 0 1.3 0", "-0.7 0.42 0.9 0.42"):
        paper.figure(at, size, ripple, None, "#4f7268", 0.45)
    for lean in (-0.6, -0.25, 0.1, 0.5):
        top = at + complex(lean * 1.3, abs(lean) - paper.random.uniform(1.2, 1.6)) * size
        paper.line([at + lean * 0.6 * size, top], "#4d5e34", 0.5)
        if abs(lean) < 0.3:
            paper.line([top, top + 0.4j * size], "#5a3d20", 0.9)


def dune(paper: Paper, at: complex, size: float, colour: str) -> None:
    crest = rounded([at + z * size for z in pairs("0 -0.5 0.22 -0.3 -0.1 -0.12 0.15 0.1")], False, 2)
    back = rounded([at + z * size for z in pairs("-1.4 0 -0.7 -0.12 0 -0.5")], False, 2)
    lee = rounded([at + z * size for z in pairs("0 -0.5 0.6 -0.3 1.2 0")], False, 2)
    paper.draw(back + crest, mix(colour, WHITE, 0.35), None)
    paper.draw(lee + crest[::-1], mix(colour, "#a9742f", 0.38), None)
    paper.line(back + lee, "#8d6530", 0.55)
    paper.line(crest, "#8d6530", 0.4)


def ruin(paper: Paper, at: complex, size: float, colour: str) -> None:
    heights = [paper.random.choice((0.6, 1.1, 1.7)), 1.7, paper.random.choice((0.5, 1.0))]
    paper.figure(at, size, "-1.3 0.2 1.3 0.2 1.2 0 -1.2 0", colour, width=0.45)
    for x, tall in zip((-0.8, 0, 0.8), heights, strict=True):
        paper.figure(
            at + x * size, size, f"-0.2 0 0.2 0 0.17 {0.15 - tall} -0.17 {-tall}", colour, width=0.45
        )
    if heights[0] == heights[1]:
        paper.figure(at, size, "-1.1 -1.6 0.45 -1.6 0.25 -1.95 -1.1 -1.95", colour, width=0.45)


def cottage(paper: Paper, at: complex, size: float, colour: str) -> None:
    paper.figure(at, size, "-0.9 0 0.9 0 0.9 -1 -0.9 -1", "#f7f0dc", width=0.4)
    paper.figure(at, size, "-1.15 -0.95 1.15 -0.95 0.6 -1.8 -0.6 -1.8", colour, width=0.4)
    paper.figure(at, size, "0 0 0 -0.55", width=0.7)


def hill(paper: Paper, at: complex, size: float, colour: str) -> None:
    tall = paper.random.uniform(0.85, 1.2)
    brow = [
        at + complex(z.real, z.imag * tall) * size
        for z in pairs("-1.25 0 -0.5 -0.55 0.1 -0.75 0.7 -0.35 1.25 0")
    ]
    brow = rounded(brow, False, 2)
    paper.draw(brow, colour, None)
    paper.draw([*brow[10:], at + 0.3 * size, at + (0.35 - 0.3j) * size], mix(colour, INK, 0.17), None)
    for top in spaced(brow[10:-2], 1.7):
        paper.line([top, top + complex(-0.1 * size, (at - top).imag * 0.55)], mix(colour, INK, 0.55), 0.4)
    paper.line(brow, mix(colour, INK, 0.9), 0.7)


def _across(line: Points, y: float) -> complex:
    return min(line, key=lambda z: abs(z.imag - y))


def peak(paper: Paper, at: complex, size: float, colour: str, has_snow: bool = False) -> None:
    random = paper.random
    top = at + complex(random.uniform(-0.14, 0.14), -random.uniform(1.02, 1.3)) * size
    shoulders = [complex(random.uniform(0.36, 0.52), random.uniform(0.42, 0.62)) * size for _ in range(2)]
    left = paper.rough([at - size, at - shoulders[0], top], 0.17, 3, False)
    right = paper.rough([top, at + shoulders[1].conjugate(), at + size], 0.17, 3, False)
    spine = paper.rough(
        [top, *(at + z * size for z in pairs("-0.1 -0.7 0.12 -0.35 -0.05 0.15"))], 0.24, 2, False
    )
    shade = mix(colour, "#5c4832", 0.45)
    paper.draw([*left, *right, spine[-1]], colour, None)
    paper.draw(right + spine[::-1], shade, None)
    for start in spaced(right[1:], 1.7):
        room = start.real - _across(spine, start.imag + size * 0.2).real
        reach = min(room * random.uniform(0.5, 0.9), (at - start).imag + 1)
        paper.line([start, start + (-0.75 + 1j) * reach], mix(shade, INK, 0.45), 0.35)
    if has_snow:
        a, b, c = (_across(line, top.imag + size * 0.42) for line in (left, spine, right))
        fringes = [
            [p + (q - p) * k / 4 + (k % 2) * size * -0.11j for k in range(5)] for p, q in ((b, a), (c, b))
        ]
        paper.draw([*left[left.index(a) :], *spine[: spine.index(b)], *fringes[0]], "#fffdf6", None)
        paper.draw([*right[: right.index(c)], *fringes[1], *spine[spine.index(b) :: -1]], "#c5c9c8", None)
    for start in left[3:-3:2]:
        end = start + complex(random.uniform(-0.05, 0.1), 0.22) * size
        paper.line(paper.rough([start, end], 0.2, 2, False), mix(colour, INK, 0.5), 0.4)
    paper.line(spine, INK, 0.55)
    paper.line(left + right, INK, 0.75 + size / 160)


def field(paper: Paper, at: complex, size: float, colour: str) -> None:
    turn = rect(size, paper.random.uniform(-0.2, 0.2))
    a, b, c, d = (at + z * turn for z in pairs("-0.9 -0.55 1.1 -0.55 0.9 0.55 -1.1 0.55"))
    paper.draw([a, b, c, d], colour, mix(colour, INK, 0.42), 0.4)
    if paper.random.random() < 0.5:
        a, b, c, d = b, c, d, a
    furrows = min(int(size), 7)
    for k in range(1, furrows):
        paper.line([a + (b - a) * k / furrows, d + (c - d) * k / furrows], mix(colour, INK, 0.24), 0.35)
