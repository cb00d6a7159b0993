"""Ships and beasts, to fill the open sea."""

import math

from pantheon_desktop.mapmaking.manners import Manner
from pantheon_desktop.mapmaking.paper import INK, WHITE, Paper, mix, tint

_TIMBER, _GILT = "#54371f", "#c9a562"
# A hull, and its masts: where each stands, how tall it is, and how many sails it carries.
_SHIPS = {
    "galley": (
        (
            "-1.05 -0.7 -1.3 -0.55 -1.2 0 -0.7 0.2 0.8 0.2 1.5 0.17 1.05 0 1.2 -0.55 0.9 -0.13 0 -0.1 -0.95 "
            "-0.12 -1.15 -0.45"
        ),
        ((0, 1.5, 1),),
    ),
    "longship": (
        (
            "-1.15 -0.85 -1.42 -0.7 -1.25 -0.05 -0.7 0.22 0.7 0.22 1.25 -0.05 1.3 -0.65 1.7 -0.62 1.4 -0.95 "
            "1.1 -0.85 1.1 -0.25 0.6 -0.1 -0.6 -0.1 -1.1 -0.25 -1.25 -0.62"
        ),
        ((0, 1.5, 1),),
    ),
    "cog": (
        (
            "-1.15 -0.62 -1.15 -0.62 -1 -0.2 -0.7 0.26 0.65 0.26 1 -0.2 1.15 -0.55 1.15 -0.55 0.7 -0.55 0.7 "
            "-0.55 0.65 -0.2 -0.55 -0.2 -0.6 -0.62 -0.6 -0.62"
        ),
        ((0, 1.7, 1),),
    ),
    "carrack": (
        (
            "-1.25 -0.7 -1.25 -0.7 -1.05 -0.1 -0.8 0.26 0.7 0.26 1.05 -0.15 1.7 -0.62 1.1 -0.42 0.7 -0.42 0.6"
            " -0.16 -0.4 -0.16 -0.5 -0.45 -0.8 -0.5"
        ),
        ((-0.8, 1.35, 1), (0.72, 1.45, 2), (0, 1.95, 2)),
    ),
    "frigate": (
        (
            "-1.3 -0.32 -1.3 -0.32 -1.15 0.24 -1.15 0.24 0.95 0.24 1.25 -0.14 2 -0.55 1.15 -0.24 0 -0.17 -0.8"
            " -0.2 -0.85 -0.32"
        ),
        ((-0.75, 1.55, 2), (0.75, 1.75, 3), (0, 2.05, 3)),
    ),
    "steamer": (
        "-1.5 -0.16 -1.5 -0.16 -1.3 0.22 -1.3 0.22 1.4 0.22 1.4 0.22 1.55 -0.24 1.55 -0.24 0 -0.12",
        ((-1.0, 1.0, 0), (1.0, 1.15, 0)),
    ),
}


def wave(paper: Paper, at: complex, size: float, manner: Manner) -> None:
    crests = "-12 1 -8 0 -6 -4 -5 0 0 1 3 0 5 -4 6 0 12 1"
    paper.figure(at, size, crests, None, tint(manner.deep, 150), 0.6, 1)


def _sail(paper: Paper, at: complex, wide: float, tall: float, stripe: str | None) -> None:
    def strip(left: float, right: float) -> list[complex]:
        edge = ((0, 0), (0.16, 0.3), (0.22, 0.65), (0.06, 1))
        return [
            at + complex((x + belly) * wide, down * tall)
            for x, points in ((right, edge), (left, edge[::-1]))
            for belly, down in points
        ]

    paper.draw(strip(-1, 1), WHITE, None)
    for left in (-0.6, 0.2) if stripe else ():
        paper.draw(strip(left, left + 0.4), stripe, None)
    paper.draw(strip(-1, 1), None, INK, 0.55)


def ship(paper: Paper, at: complex, size: float, manner: Manner) -> None:
    kind = manner.ship
    hull, masts = _SHIPS[kind]
    for x, tall, sails in masts:
        foot = at + x * size
        paper.figure(foot, size, f"0 0 0 {-tall}", None, INK, size / 26)
        paper.figure(
            at, size, f"{max(x - 1, -1.2)} -0.2 {x} {0.1 - tall} {min(x + 1, 1.4)} -0.2", None, INK, 0.3
        )
        paper.figure(foot - tall * size * 1j, size, "0 0 0.42 -0.05 0 -0.16", manner.accent, None)
        for k in range(sails):
            each = (tall - 0.6) / sails
            wide = (0.55 if len(masts) == 1 else 0.25 + 0.06 * k) * size
            stripe = manner.accent if len(masts) == 1 else None
            _sail(paper, foot + (0.16 - tall + k * each) * size * 1j, wide, each * size * 0.92, stripe)
    if kind == "steamer":
        for k in range(7):
            smoke = at + complex(0.2 - k * 0.27, -1.02 - 0.2 * k**0.5) * size
            paper.disc(smoke, size * (0.1 + k * 0.03), tint("#55585c", 130 - k * 14), None, squash=0.7)
        for x in (-0.25, 0.3):
            paper.figure(at + x * size, size, "-0.09 0 0.11 0 0.05 -0.9 -0.15 -0.9", manner.accent, width=0.5)
        paper.figure(at, size, "-0.75 0 0.75 0 0.7 -0.38 -0.7 -0.38", WHITE, width=0.5)
    paper.figure(at, size, hull, manner.dark if kind == "steamer" else _TIMBER, smooth=1)
    for k in range(9):
        along = at + (k / 6 - 0.65) * size
        if kind == "galley":
            paper.figure(along, size, "0 0.03 -0.2 0.45", None, _GILT, 0.7)
        elif kind == "longship":
            paper.disc(along - 0.06j * size, size * 0.09, (_GILT, manner.accent)[k % 2], width=0.3)
        else:
            paper.disc(along, size * 0.04, _GILT, None)
    swell = "-1.5 0.3 -0.9 0.22 -0.3 0.32 0.3 0.22 0.9 0.32 1.5 0.22"
    paper.figure(at, size, swell, None, manner.deep, smooth=2)


def dolphin(paper: Paper, at: complex, size: float, manner: Manner) -> None:
    body = (
        "1.35 0.25 1 -0.3 0.35 -0.58 -0.1 -0.95 -0.05 -0.55 -0.8 -0.2 -1.1 0.3 -1.55 "
        "0.4 -1.1 0.5 -0.9 0.85 -0.9 0.3 -0.3 -0.05 0.3 -0.05 0.25 0.35 0.6 0"
    )
    paper.figure(at, size, body, "#6b9294", manner.deep, smooth=1)
    paper.disc(at + (0.88 - 0.12j) * size, 0.7, WHITE, None)


def _serpent(paper: Paper, at: complex, size: float, manner: Manner) -> None:
    skin = "#62805a"
    for x, radius in ((-0.95, 0.36), (-0.05, 0.46)):
        arch = [complex(math.cos(k * math.pi / 12), -1.2 * math.sin(k * math.pi / 12)) for k in range(13)]
        middle = at + x * size
        for k in range(1, 11, 2):
            fin = (arch[k] * radius, arch[k + 1] * (radius + 0.15), arch[k + 2] * radius)
            paper.draw([middle + z * size for z in fin], manner.accent, width=0.4)
        coil = [z * radius for z in arch] + [z * (radius - 0.2) for z in arch[::-1]]
        paper.draw([middle + z * size for z in coil], skin)
    paper.figure(
        at, size, "-1.45 0 -1.55 -0.3 -1.95 -0.55 -1.95 -0.55 -1.7 -0.25 -1.65 0 -1.65 0", skin, smooth=1
    )
    paper.figure(
        at,
        size,
        "0.6 -0.6 0.4 -0.85 0.62 -0.9 0.55 -1.2 0.8 -1.1 0.9 -1.38 1.05 -1.1",
        manner.accent,
        width=0.4,
    )
    head = (
        "0.62 0 0.62 0 0.75 -0.4 0.58 -0.85 0.85 -1.2 1.2 -1.15 1.62 -1.05 1.62 -0.95 1.1 -0.92 1.1 -0.92 "
        "1.52 -0.75 1.4 -0.68 0.9 -0.82 1.02 -0.4 0.92 0 0.92 0"
    )
    paper.figure(at, size, head, skin, smooth=2)
    paper.disc(at + (1.1 - 1.05j) * size, 1, WHITE, width=0.3)


def _whale(paper: Paper, at: complex, size: float, manner: Manner) -> None:
    body = (
        "1.3 0 1.3 0 1.35 -0.55 0.7 -0.75 -0.2 -0.45 -0.8 -0.15 -1.1 -0.55 -0.75 -0.85 -0.7 -1.05 -1.15 "
        "-0.85 "
        "-1.2 -0.75 -1.4 -0.95 -1.8 -0.9 -1.35 -0.55 -1.25 -0.15 -1 0 -1 0"
    )
    paper.figure(at, size, body, mix(manner.deep, "#a9b8b4", 0.5), smooth=2)
    paper.figure(at, size, "1.3 -0.2 0.9 -0.1 0.55 -0.2", None, INK, 0.5, 2)
    paper.disc(at + (0.62 - 0.34j) * size, 1, WHITE, width=0.3)
    for side in (-0.45, -0.2, 0.22, 0.5):
        spout = (
            f"0.8 -0.72 {0.8 + side * 0.2} -1.2 {0.8 + side * 0.7} {abs(side) * 0.3 - 1.5} {0.8 + side} -1.15"
        )
        paper.figure(at, size, spout, None, manner.deep, 0.5, 2)


def beast(paper: Paper, at: complex, size: float, manner: Manner) -> None:
    if manner.beast == "dolphins":
        dolphin(paper, at - size * (0.6 + 0.5j), size * 0.7, manner)
        dolphin(paper, at + size * (0.8 + 0.3j), size * 0.5, manner)
    elif manner.beast:
        (_serpent if manner.beast == "serpent" else _whale)(paper, at, size, manner)
        for x in (-1.2, -0.2, 0.9):
            wave(paper, at + complex(x, 0.1) * size, size / 22, manner)
    else:
        ship(paper, at, size * 0.7, manner)
