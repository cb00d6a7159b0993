"""The things that stand on a chart."""

import math
from cmath import rect

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainterPath, QPen

from drawings.paper import DEEP, INK, LEAVES, TILE, WHITE, Paper, pairs, path, point, rounded, tint


class Chart(Paper):
    def stand(self, thing, at, *details):
        self.standing.append((at.imag, lambda: thing(at, *details)))

    def raise_all(self):
        for _, draw in sorted(self.standing, key=lambda pair: pair[0]):
            draw()

    def tree(self, at, size, colour=None):
        self.disc(at + size * 0.35, size * 0.9, tint(INK, 45), None, squash=0.3)
        self.line([at, at - size * 1j], INK, size / 6)
        middle, crown, start = at - size * 1.3j, QPainterPath(), self.random.random()
        rim = [
            middle + rect(size * self.random.uniform(0.72, 0.92), start + k * math.tau / 8) for k in range(8)
        ]
        crown.moveTo(point(rim[-1]))
        for before, z in zip(rim[-1:] + rim, rim, strict=False):
            crown.quadTo(point(middle + ((before + z) / 2 - middle) * 1.5), point(z))
        self.draw(crown, colour or self.random.choice(LEAVES), None)
        self.draw(crown.subtracted(crown.translated(-size * 0.35, -size * 0.45)), tint("#24391f", 80), None)
        self.draw(crown, None, "#33391f", 0.6)

    def cypress(self, at, size):
        self.figure(at, size, "0 0.2 -0.6 -0.5 -0.3 -2 0 -3.6 0.3 -2 0.6 -0.5", "#4c6a44", "#33391f", 0.5, 2)

    def tuft(self, at):
        for lean in (-1.6, 0, 1.6):
            self.line(
                [at + lean * 0.6, at + lean * 1.3 - (3.4 - abs(lean) * 0.6) * 1j], tint("#6f7438", 170), 0.5
            )

    def hill(self, at, size):
        self.figure(
            at, size, "-1.3 0 -1.2 0 -0.5 -0.55 0.1 -0.7 0.7 -0.35 1.2 0 1.3 0", "#e3d09d", None, smooth=2
        )
        self.figure(at, size, "-1.25 0 -0.5 -0.55 0.1 -0.7 0.7 -0.35 1.25 0", None, INK, 0.8, 2)
        for k in range(6):
            top = at + complex(0.2 + k * 0.14, -0.54 + k * 0.07) * size
            self.line([top, top + complex(-0.1, 0.3 - k * 0.035) * size], tint(INK, 130), 0.5)

    def peak(self, at, size):
        random = self.random
        top = at + complex(random.uniform(-0.08, 0.08), -1.12) * size
        left = self.rough([at - size, at + (-0.42 - 0.48j) * size, top], 0.15, 3, False)
        right = self.rough([top, at + (0.4 - 0.52j) * size, at + size], 0.15, 3, False)
        spine = self.rough(
            [top, at + (-0.1 - 0.7j) * size, at + (0.12 - 0.35j) * size, at + (-0.05 + 0.13j) * size],
            0.24,
            2,
            False,
        )
        shadow = path(right + spine[::-1])
        self.draw([*left, *right, spine[-1]], "#e6d7b2", None)
        self.draw(shadow, "#ad9a79", None)
        self.painter.setClipPath(shadow)
        for k in range(int(size * 1.1)):
            start = top + (k * 1.9 - size * 0.2) * 1j - size * 0.3
            self.line([start, start + (1.3 + 1.1j) * size * random.uniform(0.45, 1)], tint(INK, 105), 0.45)
        self.painter.setClipping(False)
        for start in left[4:-1:2]:
            self.line(
                self.rough([start, start + complex(random.uniform(-0.05, 0.1), 0.26) * size], 0.2, 2, False),
                tint(INK, 120),
                0.5,
            )
        self.line(spine, INK, 0.7)
        self.line(left + right, INK, 0.8 + size / 160)

    def house(self, at, size):
        tall = self.random.uniform(0.9, 1.4)
        self.figure(at, size, f"0.4 0 1.3 -0.3 1.3 {-tall - 0.3} 0.4 {-tall}", "#d6c8a6", width=0.5)
        self.figure(at, size, f"-1 0 0.4 0 0.4 {-tall} -0.3 {-tall - 0.5} -1 {-tall}", WHITE, width=0.5)
        self.figure(
            at,
            size,
            f"-0.3 {-tall - 0.55} 0.6 {-tall - 0.85} 1.42 {-tall - 0.25} 0.5 {-tall + 0.05}",
            TILE,
            width=0.5,
        )
        self.figure(at, size, "-0.48 0 -0.48 -0.6 -0.12 -0.6 -0.12 0", DEEP, None)

    def temple(self, at, size, columns):
        """It has no roof yet."""
        for step in range(3):
            half, y = 1.3 - step * 0.08, -step * 0.08
            self.figure(
                at, size, f"{-half} {y} {half} {y} {half} {y - 0.08} {-half} {y - 0.08}", WHITE, width=0.5
            )
        for k in range(columns):
            x, r = -1 + 2 * k / (columns - 1), 0.46 / columns
            self.figure(
                at,
                size,
                f"{x - r} -0.24 {x + r} -0.24 {x + r * 0.75} -1.1 {x - r * 0.75} -1.1",
                WHITE,
                width=0.5,
            )
        self.figure(at, size, "-1.14 -1.1 0.7 -1.1 0.7 -1.27 -1.14 -1.27", WHITE, width=0.5)
        poles = (
            "0.58 0 0.58 -1.45",
            "0.92 0 0.92 -1.45",
            "1.26 0 1.26 -1.45",
            "0.5 -0.6 1.36 -0.6",
            "0.5 -1.15 1.36 -1.15",
        )
        for pole in (*poles, "0.58 -0.05 0.92 -0.6 1.26 -0.05", "0.58 -1.15 0.92 -0.6 1.26 -1.15"):
            self.figure(at, size, pole, None, "#8a5f2c", 0.3 + size / 60)

    def field(self, at, size):
        turn = rect(1, self.random.uniform(-0.2, 0.2))
        a, b, c, d = (at + z * size * turn for z in pairs("-0.9 -0.55 1.1 -0.55 0.9 0.55 -1.1 0.55"))
        self.draw(
            [a, b, c, d],
            self.random.choice(("#dcc77f", "#cdc785", "#e3cd92", "#bdc07f")),
            tint(INK, 120),
            0.5,
        )
        if self.random.random() < 0.5:
            a, b, c, d = b, c, d, a
        for k in range(1, 7):
            self.line([a + (b - a) * k / 7, d + (c - d) * k / 7], tint(INK, 62), 0.45)

    def road(self, text):
        points = rounded(pairs(text), False)
        self.painter.strokePath(path(points, False), QPen(QColor("#7a5326"), 1.1, Qt.PenStyle.DashLine))
        return points

    def streets(self, texts):
        courses = [rounded(pairs(text), False) for text in texts]
        for ink, width in (("#ad976c", 12.2), ("#e6d3a2", 11)):
            for course in courses:
                self.line(course, ink, width)
        return [z for course in courses for z in course]

    def river(self, text, widest):
        points = rounded(self.rough(pairs(text), 0.22, 2, False), False, 2)
        for ink, extra in ((DEEP, 1.1), ("#c4dcd2", 0)):
            for k in range(len(points) - 1):
                self.line(points[k : k + 2], ink, 0.5 + extra + widest * k / len(points))
        return points

    def ship(self, at, size, oars=0):
        self.figure(
            at,
            size,
            "-1.5 0.3 -0.9 0.22 -0.3 0.32 0.3 0.22 0.9 0.32 1.5 0.22",
            None,
            tint(DEEP, 170),
            smooth=2,
        )
        self.figure(at, size, "0 0 0 -1.5", None, INK, size / 24)
        self.figure(at, size, "-1 -0.2 0 -1.45 1 -0.2", None, INK, 0.4)
        self.figure(
            at,
            size,
            "-0.55 -1.3 0.55 -1.3 0.7 -0.85 0.56 -0.42 0 -0.5 -0.52 -0.42 -0.42 -0.85",
            WHITE,
            width=0.6,
        )
        for x in (-0.28, 0.16) if oars else ():
            self.figure(
                at + x * size,
                size,
                "0 -1.3 0.16 -1.3 0.29 -0.85 0.18 -0.48 0.02 -0.48 0.13 -0.85",
                TILE,
                None,
            )
        hull = (
            "-1.05 -0.7 -1.3 -0.55 -1.2 0 -0.7 0.2 0.8 0.2 1.5 0.17 1.05 "
            "0 1.2 -0.55 0.9 -0.13 0 -0.1 -0.95 -0.12 -1.15 -0.45"
        )
        self.figure(at, size, hull, "#54371f", smooth=1)
        for k in range(oars):
            self.figure(at + (k / oars * 1.5 - 0.65) * size, size, "0 0.03 -0.2 0.45", None, "#c9a562", 0.7)

    def squid(self, at, size):
        way = rect(size, self.random.uniform(-0.7, 0.7))
        self.glow(at, size * 3.4, "#fffbd8", 215)
        for k in range(-2, 3):
            self.figure(at, way, f"0 0 {k * 0.14} 0.6 {k * 0.42} 1 {k * 0.3} 1.6", None, DEEP, 0.5, 2)
        self.figure(
            at, way, "0 -1.7 0.62 -0.9 0.3 -0.8 0.36 0.2 -0.36 0.2 -0.3 -0.8 -0.62 -0.9", WHITE, DEEP, 0.5, 1
        )

    def dolphin(self, at, size):
        body = (
            "1.35 0.25 1 -0.3 0.35 -0.58 -0.1 -0.95 -0.05 -0.55 -0.8 -0.2 -1.1 0.3 -1.55 "
            "0.4 -1.1 0.5 -0.9 0.85 -0.9 0.3 -0.3 -0.05 0.3 -0.05 0.25 0.35 0.6 0"
        )
        self.figure(at, size, body, "#6b9294", DEEP, smooth=1)
        self.disc(at + (0.88 - 0.12j) * size, 0.7, WHITE, None)
