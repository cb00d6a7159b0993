"""What lies flat on a map: the sea with its ripples, the land's washes, rivers, and the stains of age."""

import math
from cmath import rect
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageChops, ImageColor

from pantheon_desktop.mapmaking.manners import Manner
from pantheon_desktop.mapmaking.mesh import HEIGHT, WIDTH
from pantheon_desktop.mapmaking.paper import INK, OVERSIZE, Paper, Points, mix, rounded, spaced, tint

REACH = 42  # from the shore, of the farthest ripple
_SMOOTH = Image.Resampling.BILINEAR


def _nearness(shores: Sequence[Points]) -> Image.Image:
    """Return a picture that is white on the shores, and fades evenly to black at REACH from them."""
    span = range(-REACH, REACH + 1)
    levels = bytes(max(round(255 - 255 * math.hypot(x, y) / REACH), 0) for y in span for x in span)
    cone, near = Image.frombytes("L", (len(span), len(span)), levels), Image.new("L", (WIDTH, HEIGHT))
    for shore in shores:
        for z in spaced([*shore, shore[0]], 2.2):
            x, y = round(z.real) - REACH, round(z.imag) - REACH
            near.paste(ImageChops.lighter(near.crop((x, y, x + len(span), y + len(span))), cone), (x, y))
    return near


def _sea_palette(manner: Manner) -> list[int]:
    palette: list[int] = []
    for level in range(256):
        away = (255 - level) * REACH / 255
        band = sum(away > ripple for ripple in manner.ripples) / len(manner.ripples)
        line = max(max(1 - abs(away - ripple) / 0.55, 0) for ripple in manner.ripples)
        palette += ImageColor.getrgb(
            mix(mix(manner.shallows, manner.sea, band), manner.deep, line * (0.55 - band * 0.36))
        )
    return palette


def _rule_sea(paper: Paper, rose: complex, manner: Manner) -> None:
    faint = tint(manner.deep, 44)
    if manner.lines == "rhumbs":
        for middle in (rose, complex(WIDTH, HEIGHT) - rose) if manner.frame == "vine" else (rose,):
            for k in range(32):
                ink = tint(manner.accent, 70) if k % 2 and manner.frame == "vine" else faint
                paper.line([middle, middle + rect(1500, k * math.pi / 16)], ink, 0.5)
    elif manner.lines == "graticule":
        pole = complex(WIDTH / 2, -2600)
        for k in range(-8, 9):
            paper.line([pole, pole + rect(4000, math.pi / 2 + k * 0.036)], tint(manner.deep, 70), 0.5)
            arc = [pole + rect(3050 + k * 108, math.pi / 2 + j / 100) for j in range(-25, 26)]
            paper.line(arc, tint(manner.deep, 70), 0.5)
    else:
        for y in range(34, HEIGHT - 30, 8):
            swell = [
                complex(x, y + 1.5 * math.sin(x * math.pi / 12 + y / 30)) for x in range(24, WIDTH - 20, 3)
            ]
            paper.line(swell, tint(manner.deep, 30), 0.5)


def lay_ground(
    shores: Sequence[Points],
    wash: Image.Image,
    rose: complex,
    manner: Manner,
    sharpness: float,
    random: Random,
) -> Paper:
    """Start a map with its sea and land. `wash` is a small picture of the land's colours."""
    size, scale = (round(WIDTH * sharpness), round(HEIGHT * sharpness)), sharpness * OVERSIZE
    near = _nearness(shores)
    sea = near.resize(size, _SMOOTH)
    sea.putpalette(_sea_palette(manner))
    large = size[0] * OVERSIZE, size[1] * OVERSIZE
    paper = Paper(sea.convert("RGB").resize(large, Image.Resampling.NEAREST), scale, random)
    _rule_sea(paper, rose, manner)
    land = wash.resize(near.size, _SMOOTH)
    land.paste("#d9b878", mask=near.point(lambda level: max(level - 185, 0) ** 2 // 30))
    dry = Paper(Image.new("1", large), scale, random)
    for shore in shores:
        paper.draw([z + 1 + 1.6j for z in shore], mix(manner.shallows, INK, 0.45), None)
        dry.draw(shore, "white", None)
    paper.image.paste(land.resize(large, Image.Resampling.NEAREST), mask=dry.image)
    for shore in shores:
        paper.draw(shore, None, INK, 1.1)
    return paper


def _inset(loop: Points, by: float) -> list[complex]:
    """Return a smoother loop just inside a clockwise one."""
    points = loop[::3]
    ways = [points[(k + 1) % len(points)] - points[k - 1] for k in range(len(points))]
    return rounded([z + way / abs(way) * by * 1j for z, way in zip(points, ways, strict=True)], times=2)


def waters(
    paper: Paper, rivers: Sequence[tuple[Points, float, float]], lakes: Sequence[Points], manner: Manner
) -> None:
    """Draw lakes, and rivers with their widths at source and mouth. All banks go first, so that the waters join."""
    water = mix(manner.shallows, "#7fb0bc", 0.45)
    for lake in lakes:
        paper.draw(lake, None, manner.deep, 1.5)
    for colour, extra in ((manner.deep, 0.5), (water, 0)):
        for course, first, last in rivers:
            left, right, end = [], [], len(course) - 1
            for k, z in enumerate(course):
                way = course[min(k + 1, end)] - course[max(k - 1, 0)]
                half = (first + (last - first) * k / end) / 2 + extra * min(0.4 + k / 20, 1)
                left.append(z + way / (abs(way) or 1) * half * 1j)
                right.append(2 * z - left[-1])
            paper.draw(left + right[::-1], colour, None)
    for lake in lakes:
        paper.draw(lake, water, None)
        paper.draw(_inset(lake, 3), mix(water, manner.sea, 0.6), tint(manner.deep, 70), 0.4)


def aged(picture: Image.Image, random: Random) -> Image.Image:
    """Add the stains of old paper, broad and fine."""
    size = picture.width // 4, picture.height // 4
    stains = Image.new("RGB", size, "white")
    for side, depth in ((9, 15), (40, 8), (220, 6)):
        blots = Image.frombytes("L", (side, side), random.randbytes(side * side)).resize(
            size, Image.Resampling.BICUBIC
        )
        bands = [
            blots.point([round(255 - v * depth * share / 255) for v in range(256)])
            for share in (0.55, 0.8, 1.25)
        ]
        stains = ImageChops.multiply(stains, Image.merge("RGB", bands))
    return ImageChops.multiply(picture, stains.resize(picture.size, Image.Resampling.NEAREST))
