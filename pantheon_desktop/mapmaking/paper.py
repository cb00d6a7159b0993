"""Ink on paper: lines, shapes and words, drawn large and then reduced. A point is a complex number."""

import math
from cmath import rect
from collections.abc import Sequence
from functools import cache
from random import Random

from PIL import Image, ImageColor, ImageDraw, ImageFont

from pantheon_desktop.resource_files import font_file

INK, WHITE = "#43321f", "#fcf7e8"
OVERSIZE = 2  # Pillow draws no smooth edges, so reducing makes them

Points = Sequence[complex]


@cache
def pairs(text: str) -> tuple[complex, ...]:
    """Read points written as "x y x y …"."""
    numbers = [float(number) for number in text.split()]
    return tuple(complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True))


def _sides(points: Points, closed: bool) -> list[tuple[complex, complex]]:
    return list(zip(points, [*points[1:], points[0]] if closed else points[1:], strict=False))


def rounded(points: Points, closed: bool = True, times: int = 3) -> list[complex]:
    """Cut the corners off a line, again and again."""
    for _ in range(times):
        cut = [a + (b - a) * share for a, b in _sides(points, closed) for share in (0.25, 0.75)]
        points = cut if closed else [points[0], *cut, points[-1]]
    return list(points)


def circle(at: complex, radius: float, squash: float = 1.0) -> list[complex]:
    count = min(12 + int(radius * 3), 90)
    turns = (rect(radius, k * math.tau / count) for k in range(count))
    return [at + complex(z.real, z.imag * squash) for z in turns]


def spaced(points: Points, gap: float) -> list[complex]:
    """Return points at even gaps along a line."""
    found, left = [points[0]], gap
    for a, b in _sides(points, False):
        length = abs(b - a)
        while left <= length:
            found.append(a + (b - a) * left / length)
            left += gap
        left -= length
    return found


def tint(colour: str, alpha: int) -> str:
    return f"{colour}{alpha:02x}"


@cache
def mix(one: str, other: str, share: float) -> str:
    """Return the colour that lies `share` of the way from one to the other."""
    bands = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in bands)


@cache
def _font(italic: bool, pixels: int) -> ImageFont.FreeTypeFont:
    face = font_file("EBGaramond-Italic[wght]" if italic else "EBGaramond[wght]")
    return ImageFont.truetype(face, pixels, layout_engine=ImageFont.Layout.BASIC)


class Paper:
    """An oversized picture to draw on, with `scale` pixels to a unit. Only on an RGB one do tints blend."""

    def __init__(self, image: Image.Image, scale: float, random: Random) -> None:
        self.image, self.scale, self.random = image, scale, random
        self._pen = ImageDraw.Draw(image, "RGBA" if image.mode == "RGB" else None)

    def reduced(self) -> Image.Image:
        return self.image.reduce(OVERSIZE)

    def draw(
        self,
        points: Points,
        fill: str | None = None,
        ink: str | None = INK,
        width: float = 0.7,
        closed: bool = True,
    ) -> None:
        scale = self.scale
        spots = [(z.real * scale, z.imag * scale) for z in points]
        if fill:
            self._pen.polygon(spots, fill)
        if ink:
            pixels = max(round(width * scale), 1)
            self._pen.line(
                spots + spots[:2] if closed else spots, ink, pixels, "curve" if pixels > 5 else None
            )

    def line(self, points: Points, ink: str = INK, width: float = 0.6) -> None:
        self.draw(points, None, ink, width, closed=False)

    def dashes(self, points: Points, ink: str, width: float, dash: int = 3, gap: int = 2) -> None:
        even = spaced(points, 1.1)
        for start in range(0, len(even) - dash, dash + gap):
            self.line(even[start : start + dash + 1], ink, width)

    def figure(
        self,
        at: complex,
        size: complex,
        text: str,
        fill: str | None = None,
        ink: str | None = INK,
        width: float = 0.7,
        smooth: int = 0,
    ) -> None:
        """Draw written points: a shape if it has a fill, or else a line. A complex size turns it."""
        points = rounded([at + z * size for z in pairs(text)], bool(fill), smooth)
        self.draw(points, fill, ink, width, closed=bool(fill))

    def disc(
        self,
        at: complex,
        radius: float,
        fill: str | None = None,
        ink: str | None = INK,
        width: float = 0.7,
        squash: float = 1.0,
    ) -> None:
        self.draw(circle(at, radius, squash), fill, ink, width)

    def rough(self, points: Points, amount: float, times: int, closed: bool = True) -> list[complex]:
        """Break each side of a line in two and push the break aside, again and again."""
        for _ in range(times):
            bent = [
                z
                for a, b in _sides(points, closed)
                for z in (a, (a + b) / 2 + (b - a) * 1j * self.random.uniform(-amount, amount))
            ]
            points = bent if closed else [*bent, points[-1]]
        return list(points)

    def width_of(self, text: str, size: float, spacing: float = 0, italic: bool = False) -> float:
        return sum(_font(italic, 100).getlength(letter) * size / 100 + spacing for letter in text)

    def words(
        self,
        at: complex,
        text: str,
        size: float,
        spacing: float = 0,
        ink: str = INK,
        italic: bool = False,
        bend: float = 0,
        turn: float = 0,
    ) -> None:
        """Write about a middle, along a curve if there is a `bend`, and turned by degrees."""
        font, side = _font(italic, round(size * self.scale)), round(size * self.scale * 1.7)
        x = -self.width_of(text, size, spacing, italic) / 2
        for letter in text:
            width = self.width_of(letter, size, spacing, italic)
            middle, x = x + width / 2, x + width
            mask = Image.new("L", (side, side))
            ImageDraw.Draw(mask).text((side / 2, side / 2), letter, 255, font, "mm")
            mask = mask.rotate(-turn - math.degrees(math.atan(2 * bend * middle)), Image.Resampling.BILINEAR)
            spot = (at + complex(middle, bend * middle**2) * rect(1, math.radians(turn))) * self.scale
            self.image.paste(ink, (round(spot.real - side / 2), round(spot.imag - side / 2)), mask)
