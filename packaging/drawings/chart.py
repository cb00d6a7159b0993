"""What the sample's maps need beyond the program's own mapmaking: buildings, squid and placing by hand."""

from cmath import rect
from random import Random

from PIL import Image, ImageFilter

from pantheon_desktop.mapmaking import furniture, ground, shipping
from pantheon_desktop.mapmaking.manners import MANNERS
from pantheon_desktop.mapmaking.mesh import HEIGHT, WIDTH
from pantheon_desktop.mapmaking.paper import WHITE, Paper, pairs, rounded, tint
from pantheon_desktop.resource_files import resource

MANNER = MANNERS[1]


def house(paper, at, size):
    tall = paper.random.uniform(0.9, 1.4)
    paper.figure(at, size, f"0.4 0 1.3 -0.3 1.3 {-tall - 0.3} 0.4 {-tall}", "#d6c8a6", width=0.5)
    paper.figure(at, size, f"-1 0 0.4 0 0.4 {-tall} -0.3 {-tall - 0.5} -1 {-tall}", WHITE, width=0.5)
    paper.figure(
        at,
        size,
        f"-0.3 {-tall - 0.55} 0.6 {-tall - 0.85} 1.42 {-tall - 0.25} 0.5 {-tall + 0.05}",
        MANNER.accent,
        width=0.5,
    )
    paper.figure(at, size, "-0.48 0 -0.48 -0.6 -0.12 -0.6 -0.12 0", MANNER.deep, None)


def temple(paper, at, size, columns):
    """It has no roof yet."""
    for step in range(3):
        half, y = 1.3 - step * 0.08, -step * 0.08
        paper.figure(
            at, size, f"{-half} {y} {half} {y} {half} {y - 0.08} {-half} {y - 0.08}", WHITE, width=0.5
        )
    for k in range(columns):
        x, r = -1 + 2 * k / (columns - 1), 0.46 / columns
        paper.figure(
            at,
            size,
            f"{x - r} -0.24 {x + r} -0.24 {x + r * 0.75} -1.1 {x - r * 0.75} -1.1",
            WHITE,
            width=0.5,
        )
    paper.figure(at, size, "-1.14 -1.1 0.7 -1.1 0.7 -1.27 -1.14 -1.27", WHITE, width=0.5)
    poles = (
        "0.58 0 0.58 -1.45",
        "0.92 0 0.92 -1.45",
        "1.26 0 1.26 -1.45",
        "0.5 -0.6 1.36 -0.6",
        "0.5 -1.15 1.36 -1.15",
    )
    for pole in (*poles, "0.58 -0.05 0.92 -0.6 1.26 -0.05", "0.58 -1.15 0.92 -0.6 1.26 -1.15"):
        paper.figure(at, size, pole, None, "#8a5f2c", 0.3 + size / 60)


def squid(paper, at, size):
    way = rect(size, paper.random.uniform(-0.7, 0.7))
    for k in range(1, 17):
        paper.disc(at, size * k / 5, tint("#fffbd8", 20), None)
    for k in range(-2, 3):
        paper.figure(at, way, f"0 0 {k * 0.14} 0.6 {k * 0.42} 1 {k * 0.3} 1.6", None, MANNER.deep, 0.5, 2)
    paper.figure(
        at,
        way,
        "0 -1.7 0.62 -0.9 0.3 -0.8 0.36 0.2 -0.36 0.2 -0.3 -0.8 -0.62 -0.9",
        WHITE,
        MANNER.deep,
        0.5,
        1,
    )


def inside(*shapes):
    """Return a test of whether a point lies in one of the shapes."""
    mask = Paper(Image.new("1", (WIDTH, HEIGHT)), 1, Random(0))
    for shape in shapes:
        mask.draw(shape, "white", None)
    return lambda z: 0 <= z.real < WIDTH and 0 <= z.imag < HEIGHT and mask.image.getpixel((z.real, z.imag))


class Chart:
    """A map that is laid out by hand. Until `coast` is called, its paper serves only to roughen lines."""

    def __init__(self, seed, sharpness):
        self.random, self.sharpness = Random(seed), sharpness
        self.paper = Paper(Image.new("1", (1, 1)), 1, self.random)
        self.standing = []

    def coast(self, shores, rose, washes, clear):
        """Lay the sea and the land. `washes` tint the land, and no wave is drawn in the `clear` circles."""
        wash = Paper(Image.new("RGB", (WIDTH, HEIGHT), MANNER.paper), 1, self.random)
        for at, radius, colour, alpha in washes:
            wash.disc(at, radius * 0.6, tint(colour, alpha * 3 // 4), None)
        blurred = wash.image.filter(ImageFilter.GaussianBlur(45))
        self.paper = ground.lay_ground(shores, blurred, rose, MANNER, self.sharpness, self.random)
        on_land = inside(*shores)
        circles = [*clear, *((z, 62) for shore in shores for z in shore[::6])]
        for z in self.scatter(
            700, 58, lambda z: not on_land(z) and all(abs(z - at) > r for at, r in circles)
        ):
            shipping.wave(self.paper, z, 1, MANNER)
        return on_land

    def scatter(self, count, gap, allowed):
        found = {}
        for _ in range(count):
            z = complex(self.random.uniform(30, WIDTH - 30), self.random.uniform(30, HEIGHT - 30))
            x, y = int(z.real // gap), int(z.imag // gap)
            near = (found.get((x + i, y + j)) for i in (-1, 0, 1) for j in (-1, 0, 1))
            if all(other is None or abs(other - z) > gap for other in near) and allowed(z):
                found[x, y] = z
        return list(found.values())

    def stand(self, thing, at, *details):
        self.standing.append((at, thing, details))

    def raise_all(self):
        for at, thing, details in sorted(self.standing, key=lambda standing: standing[0].imag):
            thing(self.paper, at, *details)

    def road(self, text):
        points = rounded(pairs(text), False)
        self.paper.dashes(points, "#7a5326", 1.1)
        return points

    def streets(self, texts):
        courses = [rounded(pairs(text), False) for text in texts]
        for ink, width in (("#ad976c", 12.2), ("#e6d3a2", 11)):
            for course in courses:
                self.paper.line(course, ink, width)
        return [z for course in courses for z in course]

    def river(self, text, widest):
        points = rounded(self.paper.rough(pairs(text), 0.22, 2, False), False, 2)
        ground.waters(self.paper, [(points, 0.5, widest)], [], MANNER)
        return points

    def save(self, name):
        furniture.frame(self.paper, MANNER)
        picture = ground.aged(self.paper.reduced(), self.random)
        picture.save(resource("samples", name), quality=66, optimize=True)
