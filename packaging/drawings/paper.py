"""Ink on old paper: lines, coasts and a chart's furniture. A point is a complex number."""

import io
import math
from cmath import rect
from random import Random

from PIL import Image, ImageChops, ImageFilter
from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QRadialGradient

from pantheon_desktop.resource_files import resource
from pantheon_desktop.ui.kit import theme

WIDTH, HEIGHT = 1200, 860
INK, PAPER, SEA, DEEP, TILE, WHITE = "#43321f", "#f1e4c0", "#a3c4bd", "#3f6b70", "#b5552f", "#fcf7e8"
LEAVES = ("#7f9a58", "#6c8a50", "#92a764", "#5f7f4c", "#a3ad66")


def pairs(text):
    numbers = [float(number) for number in text.split()]
    return [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def point(z):
    return QPointF(z.real, z.imag)


def rounded(points, closed=True, times=3):
    for _ in range(times):
        sides = zip(points, points[1:] + points[:1] * closed, strict=False)
        cut = [a + (b - a) * share for a, b in sides for share in (0.25, 0.75)]
        points = cut if closed else [points[0], *cut, points[-1]]
    return points


def path(points, closed=True):
    made = QPainterPath()
    made.addPolygon([point(z) for z in points])
    if closed:
        made.closeSubpath()
    return made


def tint(colour, alpha):
    made = QColor(colour)
    made.setAlpha(alpha)
    return made


class Paper:
    def __init__(self, seed, sharpness):
        self.random = Random(seed)
        self.image = QImage(int(WIDTH * sharpness), int(HEIGHT * sharpness), QImage.Format.Format_RGB32)
        self.image.fill(SEA)
        self.painter = QPainter(self.image)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter.scale(sharpness, sharpness)
        self.standing = []  # what rises from the ground, to be drawn from the back

    def draw(self, shape, fill=None, ink=INK, width=0.7, closed=True):
        pen = QPen(QColor(ink or INK), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        self.painter.setPen(pen if ink else Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawPath(shape if isinstance(shape, QPainterPath) else path(shape, closed))

    def line(self, points, ink=INK, width=0.6):
        self.draw(points, None, ink, width, closed=False)

    def figure(self, at, size, text, fill=None, ink=INK, width=0.7, smooth=0):
        points = rounded([at + z * size for z in pairs(text)], bool(fill), smooth)
        self.draw(points, fill, ink, width, closed=bool(fill))

    def disc(self, at, radius, fill=None, ink=INK, width=0.7, squash=1.0):
        self.draw(
            [at + complex(math.cos(k / 10), math.sin(k / 10) * squash) * radius for k in range(63)],
            fill,
            ink,
            width,
        )

    def glow(self, at, radius, colour, alpha):
        shade = QRadialGradient(point(at), radius)
        shade.setStops([(0, tint(colour, alpha)), (1, tint(colour, 0))])
        self.painter.fillRect(QRectF(0, 0, WIDTH, HEIGHT), shade)

    def words(self, at, text, size, spacing=0.0, ink=INK, italic=False, bend=0.0, turn=0.0):
        face = QFont(theme.SERIF)
        face.setPixelSize(size)
        face.setItalic(italic)
        face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self.painter.setFont(face)
        self.painter.setPen(QColor(ink))
        widths = [self.painter.fontMetrics().horizontalAdvance(letter) + spacing for letter in text]
        x = -sum(widths) / 2
        for letter, width in zip(text, widths, strict=True):
            middle, x = x + width / 2, x + width
            self.painter.save()
            self.painter.translate(
                point(at + complex(middle, bend * middle**2) * rect(1, math.radians(turn)))
            )
            self.painter.rotate(turn + math.degrees(math.atan(2 * bend * middle)))
            self.painter.drawText(QRectF(-50, -60, 100, 120), Qt.AlignmentFlag.AlignCenter, letter)
            self.painter.restore()

    def rough(self, points, amount, times, closed=True):
        for _ in range(times):
            sides = zip(points, points[1:] + points[:1] * closed, strict=False)
            bent = [
                z
                for a, b in sides
                for z in (a, (a + b) / 2 + (b - a) * 1j * self.random.uniform(-amount, amount))
            ]
            points = bent if closed else [*bent, points[-1]]
        return points

    def scatter(self, count, gap, allowed):
        found = {}
        for _ in range(count):
            z = complex(self.random.uniform(30, WIDTH - 30), self.random.uniform(30, HEIGHT - 30))
            x, y = int(z.real // gap), int(z.imag // gap)
            near = (found.get((x + i, y + j)) for i in (-1, 0, 1) for j in (-1, 0, 1))
            if all(other is None or abs(other - z) > gap for other in near) and allowed(z):
                found[x, y] = z
        return list(found.values())

    def coast(self, shores, rose, clear):
        land = QPainterPath()
        for shore in shores:
            land.addPath(path(shore))
        for k in range(32):
            self.line([rose, rose + rect(1500, k * math.pi / 16)], tint(DEEP, 26 if k % 2 else 52), 0.5)
        outline = [z for shore in shores for z in shore[::6]]
        for z in self.scatter(
            700, 58, lambda z: not land.contains(point(z)) and all(abs(z - o) > 62 for o in outline)
        ):
            if all(abs(z - at) > room for at, room in clear):
                self.figure(
                    z, 1, "-12 1 -8 0 -6 -4 -5 0 0 1 3 0 5 -4 6 0 12 1", None, tint(DEEP, 150), smooth=1
                )
        soft = QPainterPath()
        for shore in shores:
            soft.addPath(path(rounded(shore[::3], times=2)))
        for reach, water, alpha in (
            (84, "#a9c9c1", 40),
            (58, "#b2cfc5", 62),
            (38, "#bdd6ca", 85),
            (22, "#c9ddcf", 110),
            (10, "#d8e6d5", 140),
        ):
            self.draw(soft, None, tint(DEEP, alpha), reach + 1.2)
            self.draw(soft, None, water, reach)
        self.draw(land.translated(1.4, 2.2), tint(INK, 110), None)
        self.draw(land, PAPER, None)
        self.painter.setClipPath(land)
        for reach in (34, 20, 9):
            self.draw(land, None, tint("#c9a562", 44), reach)
        self.painter.setClipping(False)
        self.draw(land, None, INK, 1.3)
        return land

    def rose(self, at, size):
        self.disc(at, size * 0.78, tint(PAPER, 200))
        self.disc(at, size * 0.7)
        for k in range(64):
            self.line([at + rect(size * share, k * math.tau / 64) for share in (0.7, 0.78)], INK, 0.5)
        for count, reach, dark in ((16, 0.56, "#c9a562"), (8, 0.7, TILE), (4, 1.08, DEEP)):
            for way in (rect(size * reach, k * math.tau / count) for k in range(count)):
                self.figure(at, way, "0 0 0.17 0.17 1 0", dark, width=0.5)
                self.figure(at, way, "0 0 0.17 -0.17 1 0", WHITE, width=0.5)
        self.disc(at, size * 0.22, "#27434a")
        self.crescent(at, size * 0.16, WHITE)
        self.words(at - size * 1.26j, "N", 18)

    def crescent(self, at, radius, fill):
        moon, bite = (
            path([at + shift + rect(radius * share, k / 10) for k in range(63)])
            for shift, share in ((0, 1), (radius * (0.42 - 0.16j), 0.86))
        )
        self.draw(moon.subtracted(bite), fill, None)

    def title(self, at, half, name, size, about):
        for inset, fill, width in ((-3, tint(INK, 60), 0), (0, "#f6ecd0", 1.3), (5, None, 0.5)):
            x, y, shift = half - max(inset, 0), 56 - max(inset, 0), (3 + 4j) * (inset < 0)
            corners = (
                f"{9 - x} {-y} {x - 9} {-y} {x} {9 - y} {x} {y - 9} {x - 9} "
                f"{y} {9 - x} {y} {-x} {y - 9} {-x} {9 - y}"
            )
            self.figure(at + shift, 1, corners, fill or tint(PAPER, 0), INK if width else None, width)
        self.words(at - 17j, name, size, size / 5)
        for side in (-1, 1):
            self.line([at + complex(side * x, 16) for x in (13, half - 30)], TILE, 0.8)
        self.crescent(at + 16j, 6, TILE)
        self.words(at + 34j, about, 15, 0.3, italic=True)

    def border(self):
        def frame(inset):
            return pairs(
                f"{inset} {inset} {WIDTH - inset} {inset} {WIDTH - inset} {HEIGHT - inset} {inset} {HEIGHT - inset}"
            )

        self.draw(path(frame(0)).subtracted(path(frame(30))), "#ecdcb2", None)
        for inset, width in ((7, 1.4), (27, 0.6), (30, 1.4)):
            self.draw(frame(inset), None, INK, width)
        corners = frame(17)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            way, keys = (end - start) / abs(end - start), round((abs(end - start) - 26) / 17)
            step = (abs(end - start) - 26) / keys
            for k in range(keys):
                self.figure(
                    start + way * (13 + k * step),
                    way * step / 5,
                    "5 1.7 0 1.7 0 -1.7 3.7 -1.7 3.7 0.55 1.3 0.55 1.3 -0.55 2.5 -0.55",
                    None,
                    TILE,
                    1.5,
                )
            self.disc(start, 8, "#27434a")
            self.crescent(start, 5.4, WHITE)

    def save(self, name):
        self.border()
        self.painter.end()
        self.image.save(encoded := QBuffer(), "BMP")
        picture = Image.open(io.BytesIO(encoded.data().data())).convert("RGB")
        for side, depth in ((9, 16), (40, 9), (220, 6)):  # the stains of old paper, broad and fine
            blots = Image.frombytes("L", (side, side), self.random.randbytes(side * side)).resize(
                picture.size, Image.Resampling.BICUBIC
            )
            blots = blots.filter(ImageFilter.GaussianBlur(2))
            bands = [blots.point(lambda v, d=depth * share: 255 - v * d / 255) for share in (0.55, 0.8, 1.25)]
            picture = ImageChops.multiply(picture, Image.merge("RGB", bands))
        picture.save(resource("samples", name), quality=66, optimize=True)
