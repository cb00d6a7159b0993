"""The devices that arms can bear. Each fills a square from -1 to 1."""

import math
from cmath import rect

from msgspec import Struct

from pantheon_desktop.mapmaking.paper import Points, pairs, rounded


class Charge(Struct, frozen=True):
    one: str
    several: str
    shapes: tuple[Points, ...]
    holes: tuple[Points, ...] = ()
    lands: tuple[str, ...] = ()  # that favour it
    first_era: int = 1


def _mirrored(half: str, smooth: int = 0) -> Points:
    points = pairs(half)
    return rounded([*points, *(-z.conjugate() for z in points[::-1])], times=smooth)


def _disc(at: complex, radius: float) -> Points:
    return [at + rect(radius, k * math.tau / 32) for k in range(32)]


def _star(points: int, inner: float) -> Points:
    return [rect(inner if k % 2 else 1, (k / points - 0.5) * math.pi) for k in range(2 * points)]


def _turned(shape: Points, count: int) -> tuple[Points, ...]:
    return tuple([z * rect(1, k * math.tau / count) for z in shape] for k in range(count))


_GRAIN = rounded(pairs("0 0 0.17 -0.2 0 -0.55 0 -0.55 -0.17 -0.2"), times=2)
_EAR = tuple(
    [z * rect(1, lean) + y * 1j for z in _GRAIN] for y in (-0.28, 0.02, 0.32, 0.62) for lean in (-0.85, 0.85)
)
_CRESCENT = [rect(0.92, (k / 20 * 1.62 - 0.31) * math.pi) for k in range(21)] + [
    rect(0.66, (1.22 - k / 20 * 1.44) * math.pi) - 0.3j for k in range(21)
]
CHARGES = (
    Charge("a sun", "suns", (_star(16, 0.58), _disc(0, 0.5)), (), ("desert", "grass")),
    Charge("a star", "stars", (_star(5, 0.4),), (), ("plateau",)),
    Charge("a star of eight points", "stars of eight points", (_star(8, 0.42),), (), ("desert",)),
    Charge("a crescent", "crescents", (_CRESCENT,), (), ("lakes", "desert")),
    Charge(
        "a tower",
        "towers",
        (
            _mirrored(
                "0.13 -0.95 0.13 -0.72 0.34 -0.72 0.34 -0.95 0.62 -0.95 0.62 -0.5 0.44 -0.34 0.5 0.7 0.68 0.8 "
                "0.68 0.95"
            ),
        ),
        (_mirrored("0 0.22 0.2 0.42 0.2 0.95"), _mirrored("0.06 -0.32 0.06 0.02")),
        ("ruins", "hills"),
    ),
    Charge(
        "an oak tree",
        "oak trees",
        (
            _mirrored("0.12 0 0.14 0.7 0.5 0.95"),
            _mirrored(
                (
                    "0.15 -1.02 0.42 -0.9 0.42 -0.68 0.75 -0.7 0.85 -0.4 0.7 -0.25 0.98 -0.08 0.88 0.28 0.55 0.22 0.4"
                    " 0.45 0.1 0.3"
                ),
                2,
            ),
        ),
        (),
        ("forest",),
    ),
    Charge(
        "a pine tree",
        "pine trees",
        (_mirrored("0 -1 0.4 -0.42 0.2 -0.45 0.6 0.1 0.33 0.06 0.8 0.64 0.12 0.56 0.14 0.98"),),
        (),
        ("forest", "plateau"),
    ),
    Charge(
        "an anchor",
        "anchors",
        (
            _mirrored(
                "0.09 -0.65 0.09 -0.52 0.45 -0.52 0.45 -0.36 0.09 -0.36 0.1 0.68 0.4 0.58 0.6 0.36 0.44 0.32 0.82"
                " 0 0.88 0.5 0.75 0.42 0.5 0.76 0 1"
            ),
            _disc(-0.78j, 0.22),
        ),
        (_disc(-0.78j, 0.1),),
        ("coast", "islands"),
    ),
    Charge(
        "a ship",
        "ships",
        (
            _mirrored("0.05 -1 0.05 0.38 0.65 0.36 0.82 0.1 0.8 -0.12 1 -0.05 0.95 0.4 0.6 0.8"),
            _mirrored("0.56 -0.78 0.64 -0.35 0.52 0.18 0.2 0.1"),
        ),
        (),
        ("islands", "coast"),
    ),
    Charge(
        "a fish",
        "fishes",
        (
            rounded(
                pairs(
                    "-1 0 -1 0 -0.55 -0.4 -0.2 -0.4 0.1 -0.68 0.1 -0.68 0.15 -0.32 0.6 -0.06 1 -0.45 1 -0.45 0.85 0 1"
                    " 0.45 1 0.45 0.6 0.06 0.1 0.32 0.1 0.58 0.1 0.58 -0.2 0.38 -0.6 0.34"
                ),
                times=2,
            ),
        ),
        (_disc(-0.62 - 0.07j, 0.07),),
        ("lakes", "marsh", "valley", "islands"),
    ),
    Charge(
        "a mountain",
        "mountains",
        (pairs("-1 0.75 -0.55 -0.2 -0.38 0.05 0 -0.9 0.38 0.05 0.55 -0.2 1 0.75"),),
        (pairs("0 -0.55 0.17 -0.1 0 -0.22 -0.17 -0.1"),),
        ("mountains", "plateau"),
    ),
    Charge(
        "a hammer",
        "hammers",
        (_mirrored("0.09 -1 0.09 0.3 0.14 1"), _mirrored("0.3 -0.8 0.66 -0.9 0.66 -0.25 0.3 -0.35")),
        (),
        ("mountains",),
    ),
    Charge(
        "a sword",
        "swords",
        (
            _mirrored("0 -1.05 0.15 -0.78 0.13 0.45"),
            _mirrored("0.08 0.5 0.08 0.82 0.17 0.92 0 1.05"),
            _mirrored("0.4 0.4 0.5 0.33 0.5 0.6 0.4 0.55"),
        ),
    ),
    Charge(
        "an eagle",
        "eagles",
        (
            _mirrored(
                "0.15 -0.5 0.2 -0.25 0.45 -0.4 0.55 -0.8 1 -0.95 0.82 -0.62 1.02 -0.58 0.8 -0.35 0.97 -0.22 0.72 "
                "-0.1 0.82 0.1 0.55 0.06 0.54 0.28 0.24 0.1 0.24 0.3 0.5 0.5 0.72 0.48 0.6 0.6 0.66 0.76 0.46 "
                "0.64 0.14 0.48 0.36 0.9 0.14 0.82 0 1.02"
            ),
            pairs(
                "0.16 -0.42 0.17 -0.78 0.02 -0.93 -0.22 -0.9 -0.42 -0.76 -0.4 -0.64 -0.3 -0.71 -0.13 -0.66 -0.16 "
                "-0.42"
            ),
        ),
        (),
        ("mountains", "plateau"),
    ),
    Charge(
        "a bull’s head",
        "bulls’ heads",
        (
            _mirrored(
                (
                    "0.25 -0.42 0.55 -0.52 0.68 -0.72 0.56 -1.02 0.56 -1.02 0.92 -0.75 0.78 -0.34 0.46 -0.2 0.9 -0.12"
                    " 0.9 -0.12 0.66 0.12 0.42 0.02 0.36 0.4 0.24 0.6 0.34 0.85 0.16 1"
                ),
                1,
            ),
        ),
        (pairs("0.12 0.06 0.3 -0.08 0.26 0.1"), pairs("-0.12 0.06 -0.3 -0.08 -0.26 0.1")),
        ("grass", "plain"),
    ),
    Charge(
        "an ear of wheat",
        "ears of wheat",
        (_mirrored("0.04 -0.4 0.05 1"), *_EAR, [z - 0.45j for z in _GRAIN]),
        (),
        ("plain", "valley", "grass"),
    ),
    Charge(
        "a trident",
        "tridents",
        (
            _mirrored(
                "0 -1.02 0.17 -0.68 0.07 -0.7 0.07 -0.12 0.36 -0.16 0.42 -0.6 0.3 -0.58 0.52 -0.92 0.58 -0.1 0.42"
                " 0.02 0.08 0.08 0.08 1"
            ),
        ),
        (),
        ("islands", "marsh"),
    ),
    Charge(
        "a cup",
        "cups",
        (
            _mirrored(
                "0.68 -0.85 0.62 -0.35 0.4 -0.02 0.1 0.12 0.1 0.28 0.2 0.36 0.1 0.45 0.14 0.66 0.52 0.82 0.52 0.92"
            ),
        ),
        (),
        ("hills",),
    ),
    Charge(
        "a key",
        "keys",
        (
            pairs(
                "-0.09 0.3 -0.09 -1 0.09 -1 0.09 -0.9 0.55 -0.9 0.55 -0.74 0.36 -0.74 0.36 -0.6 0.55 -0.6 0.55 "
                "-0.44 0.09 -0.44 0.09 0.3"
            ),
            _disc(0.58j, 0.42),
        ),
        (_disc(0.58j, 0.23),),
        ("ruins",),
        2,
    ),
    Charge(
        "a rose",
        "roses",
        (*_turned(_mirrored("0 0 0.62 -0.62 0.32 -1.08 0.02 -0.86", 2), 5), _disc(0, 0.25)),
        (),
        ("valley", "hills"),
        3,
    ),
    Charge(
        "a cogwheel",
        "cogwheels",
        ([rect(1 if k % 4 < 2 else 0.76, k * math.tau / 40) for k in range(40)],),
        (_disc(0, 0.36),),
        (),
        6,
    ),
)
