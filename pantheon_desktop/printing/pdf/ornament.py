"""A border and an ink for each game and epoch."""

import math
from collections.abc import Callable

from msgspec import Struct

from pantheon_desktop.printing.pdf.pen import Colour, Pen

BAND = 11  # the height of a border
Point = tuple[float, float]


def _curve(at: Callable[[float], Point], start: float = 0, end: float = 1, steps: int = 24) -> list[Point]:
    return [at(start + (end - start) * step / steps) for step in range(steps + 1)]


def _solid(pen: Pen, points: list[Point]) -> None:
    steps = " ".join(f"{x:.2f} {-y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))
    pen.put(f"{pen.inks['accent']} rg {steps} f")


def _leaf(pen: Pen, x: float, y: float, length: float, turn: float, plump: float = 0.2) -> None:
    side = _curve(lambda t: (t * length, plump * length * math.sin(math.pi * t**1.15)), steps=10)
    with pen.moved(x, y, turn=turn):
        _solid(pen, side + [(across, -down) for across, down in side[::-1]])


def _spiral(x: float, y: float, radius: float, start: float, sweep: float) -> list[Point]:
    def at(t: float) -> Point:
        reach, angle = radius * (1 - 0.82 * t), math.radians(start + sweep * t)
        return x + reach * math.cos(angle), y + reach * math.sin(angle)

    return _curve(at, steps=36)


def _rails(pen: Pen, width: float, weight: float = 0.7) -> None:
    for y in (0, BAND):
        pen.line(-0.1, y, width + 0.1, y, "accent", weight)


def _meander(pen: Pen, width: float) -> None:
    turns = ((0, 4), (0, 0), (4, 0), (4, 3), (2, 3), (2, 2), (3, 2), (3, 1), (1, 1), (1, 4), (5, 4))
    pen.put("2 J")
    pen.path([(x * width / 5, y * BAND / 4) for x, y in turns], "accent", 0.85)


def _waves(pen: Pen, width: float) -> None:
    rise = _curve(lambda t: (t * (width * 0.66 - 4.1), 9.2 - 3.4 * t**2.6), steps=8)
    pen.put("1 J 1 j")
    pen.path(rise + _spiral(width * 0.66, 4.5, 4.3, 165, 560), "accent", 0.95)
    pen.path(_curve(lambda t: (width * (0.48 + 0.52 * t), 9.2 - 2.2 * (1 - t) ** 3), steps=8), "accent", 0.95)
    pen.line(0, BAND, width, BAND, "accent", 0.8)


def _plait(pen: Pen, width: float) -> None:
    def strand(phase: float, start: float, end: float, spare: float) -> None:
        def at(t: float) -> Point:
            return t * width, BAND / 2 + 4.1 * math.sin(2 * math.pi * (t + phase))

        pen.path(_curve(at, start, end), "accent", 2.6)
        pen.path(_curve(at, start - spare, end + spare), "white", 1.2)

    for phase in (0, 1 / 3, 2 / 3):
        strand(phase, 0, 1, 0.004)
    for phase in (0, 1 / 3, 2 / 3):  # Each strand goes over at every other crossing.
        for crossing in (1 / 12, 7 / 12):
            middle = (crossing - phase) % 1
            strand(phase, middle - 0.07, middle + 0.07, 0.008)


def _quatrefoils(pen: Pen, width: float) -> None:
    _rails(pen, width)
    middle = BAND / 2
    for ink, radius in (("accent", 2.05), ("white", 1.3)):
        for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2)):
            pen.disc(width / 2 + dx, middle + dy, radius, ink, ink, 0.01)
    pen.disc(width / 2, middle, 0.8, "accent", "accent", 0.01)
    for x, way in ((0, 1), (width, -1)):
        for y, down in ((0, 1), (BAND, -1)):
            _solid(pen, [(x, y), (x + 3.6 * way, y), (x, y + 4 * down)])


def _vine(pen: Pen, width: float) -> None:
    middle = BAND / 2
    pen.put("1 J 1 j")
    pen.path(_curve(lambda t: (t * width, middle - 5 * math.sin(2 * math.pi * t))), "accent", 0.75)
    for x, way in ((width / 4, 1), (width * 3 / 4, -1)):
        curl = _spiral(x + 0.6, middle - 0.1 * way, 4.9, -90 * way, 500 * way)
        pen.path(curl, "accent", 0.6)
        pen.disc(*curl[-1], 0.7, "accent", "accent")
        _leaf(pen, x - width / 4 + 0.5, middle, 6.5, 52 * way)


def _laurel(pen: Pen, width: float) -> None:
    middle = BAND / 2
    pen.line(0, middle, width, middle, "accent", 0.5)
    for way in (1, -1):
        _leaf(pen, 0, middle, 10.5, 29 * way, 0.15)
        pen.disc(width * 0.92, middle + 1.9 * way, 0.55, "accent", "accent", 0.3)


def _girder(pen: Pen, width: float) -> None:
    _rails(pen, width, 1.3)
    for top, bottom in ((0, BAND), (BAND, 0)):
        pen.line(0, top, width, bottom, "accent", 0.6)
    for x in (0, width):
        pen.line(x, 0, x, BAND, "accent", 1.1)
    pen.disc(width / 2, BAND / 2, 2.1, "white", "accent")
    pen.disc(width / 2, BAND / 2, 0.6, "accent", "accent")


def _lozenges(pen: Pen, width: float) -> None:
    _rails(pen, width, 0.9)
    middle = BAND / 2
    pen.path(
        [(0, middle), (width / 2, 2), (width, middle), (width / 2, BAND - 2), (0, middle)], "accent", 0.5
    )
    _solid(pen, [(width / 2 + x, middle + y) for x, y in ((-2.6, 0), (0, -1.2), (2.6, 0), (0, 1.2))])


def _beads(pen: Pen, width: float) -> None:
    _rails(pen, width, 0.8)
    for y in (2, BAND - 2):
        pen.line(-0.1, y, width + 0.1, y, "accent", 0.3)
    pen.disc(width / 2, BAND / 2, 0.9, "accent", "accent")


class Motif(Struct, frozen=True):
    """A border's repeating tile, and the accent colour that goes with it."""

    tile: Callable[[Pen, float], None]
    repeat: float  # the width of a tile, roughly
    accent: Colour


# Every accent is dark, so a page loses nothing on a black-and-white printer.
MOTIFS = {
    "meander": Motif(_meander, 13.5, (0.52, 0.19, 0.09)),
    "waves": Motif(_waves, 14, (0.08, 0.29, 0.42)),
    "plait": Motif(_plait, 30, (0.18, 0.32, 0.19)),
    "quatrefoils": Motif(_quatrefoils, 14, (0.49, 0.1, 0.14)),
    "vine": Motif(_vine, 33, (0.38, 0.16, 0.33)),
    "laurel": Motif(_laurel, 9.5, (0.11, 0.19, 0.43)),
    "girder": Motif(_girder, 17, (0.33, 0.24, 0.15)),
    "lozenges": Motif(_lozenges, 16, (0.14, 0.25, 0.38)),
    "beads": Motif(_beads, 7, (0.22, 0.25, 0.3)),
}


def border(pen: Pen, x: float, y: float, width: float, name: str, scale: float = 1) -> None:
    motif = MOTIFS[name]
    count = max(round(width / scale / motif.repeat), 1)
    step = width / scale / count

    def draw() -> None:
        with pen.moved(0, 0, scale):
            for at in range(count):
                pen.stamp((name, step), at * step, 0, lambda: motif.tile(pen, step))

    pen.stamp((name, width, scale), x, y, draw)


def rosette(pen: Pen, x: float, y: float, radius: float, petals: int = 8) -> None:
    def draw() -> None:
        for at in range(petals):
            with pen.moved(0, 0, turn=360 * at / petals):
                _leaf(pen, radius * 0.22, 0, radius * 0.78, 0, 1.5 / petals)
        pen.disc(0, 0, radius * 0.11, "accent", "accent", 0.1)

    pen.stamp(("rosette", radius, petals), x, y, draw)


def surround(pen: Pen, x: float, y: float, width: float, height: float, name: str, scale: float) -> None:
    """Draw the border on four sides, with a rosette in each corner."""
    corner = BAND * scale + 7
    sides = ((x, y, width), (x + width, y, height), (x + width, y + height, width), (x, y + height, height))
    for at, (left, top, length) in enumerate(sides):
        with pen.moved(left, top, turn=90 * at):
            border(pen, corner, 0, length - 2 * corner, name, scale)
            rosette(pen, BAND * scale / 2, BAND * scale / 2, BAND * scale * 0.62)


def medallion(pen: Pen, x: float, y: float, radius: float, name: str) -> None:
    """Draw the border bent into a ring round a rosette."""
    motif, scale = MOTIFS[name], 1.2
    inner = radius - BAND * scale
    count = round(math.pi * (radius + inner) / scale / motif.repeat)
    step = math.pi * (radius + inner) / scale / count
    for at in range(count):
        with pen.moved(x, y, turn=360 * at / count), pen.moved(-step * scale / 2, -radius, scale):
            pen.stamp((name, step), 0, 0, lambda: motif.tile(pen, step))
    for reach, weight in ((radius + 5, 1.2), (inner - 5, 0.6)):
        pen.disc(x, y, reach, "", "accent", weight)
    rosette(pen, x, y, inner - 13, 16)
