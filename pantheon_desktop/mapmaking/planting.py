"""Filling the land with mountains, woods and fields. Each kind is drawn a few times, and then stamped."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from PIL import Image

from pantheon_desktop.mapmaking import scenery
from pantheon_desktop.mapmaking.geography import Geography
from pantheon_desktop.mapmaking.manners import Manner
from pantheon_desktop.mapmaking.mesh import HEIGHT, WIDTH
from pantheon_desktop.mapmaking.paper import WHITE, Paper, Points, mix

Drawing = Callable[[Paper, complex, float, str], None]
_SNOWY_PEAK = partial(scenery.peak, has_snow=True)
_VARIANTS = 4
_COTTAGES = 3
_FINENESS = 3  # pixels drawn for each one stamped


class Planter:
    """Chooses what stands where, clear of the water, the roads, the towns and each other."""

    def __init__(self, geography: Geography, manner: Manner, random: Random) -> None:
        self.geography, self.manner, self.random = geography, manner, random
        self.terrain, self.at = geography.terrain, geography.mesh.at
        self.standing: list[tuple[complex, Drawing, float, str]] = []
        self._taken = Paper(Image.new("L", (WIDTH, HEIGHT), "white"), 1, random)

    def keep_clear(self, shores: Iterable[Points], lakes: Iterable[Points], ways: Iterable[Points]) -> None:
        for shore in shores:
            self._taken.draw(shore, "black", "white", 3)
        for lake in lakes:
            self._taken.draw(lake, "white", "white", 2)
        for way in ways:
            self._taken.line(way, "white", 3)
        for site in self.geography.painted_towns:
            self._build(self.at[site.cell])
            self._taken.disc(
                self.at[site.cell] - 3j, 14 if site.is_capital else 10, "white", None, squash=0.8
            )

    def _build(self, middle: complex) -> None:
        """Stand a few cottages, which a town's sign mostly covers."""
        spots = [middle + complex(x * 5.5 + y % 2 * 2.5, y * 4.5) for x in (-1, 0, 1) for y in (-1, 0, 1, 2)]
        built = 0
        for at in sorted(spots, key=lambda at: abs(at - middle) + self.random.uniform(0, 3)):
            built += built < _COTTAGES and self._stand(scenery.cottage, at, 2.3, "#b9583c", 0.5, 0.4)

    def _stand(
        self, drawing: Drawing, at: complex, size: float, colour: str, wide: float, tall: float
    ) -> bool:
        """Stand a thing if the ground that it would hide is free. That ground is measured in sizes."""
        box = at.real - wide * size, at.imag - tall * size, at.real + wide * size + 1, at.imag + 1
        if self._taken.image.crop(box).getbbox():
            return False
        self.standing.append((at, drawing, size, mix(colour, self.manner.paper, self.manner.fade)))
        return True

    def _near(self, cell: int, spread: float = 6) -> complex:
        return self.at[cell] + complex(
            self.random.uniform(-spread, spread), self.random.uniform(-spread, spread)
        )

    def _raise_peaks(self) -> None:
        peaks, raised = self.terrain.peaks, list[tuple[complex, float]]()
        for cell in sorted(peaks, key=lambda cell: self.random.uniform(0, 0.2) - peaks[cell]):
            at, full = (
                self._near(cell, 3) + 5j,
                3 * round((5 + 27 * peaks[cell]) * self.random.uniform(0.8, 1.1) / 3),
            )
            for size in range(full, 8, -6):
                gaps = (
                    abs(complex((at - z).real, (at - z).imag * 1.35)) / (size + other) for z, other in raised
                )
                drawing = _SNOWY_PEAK if size >= 24 else scenery.peak
                if min(gaps, default=1) < 0.47:
                    break
                if self._stand(drawing, at, size, "#e6d7b2", 0.55, 0.6):
                    raised.append((at, size))
                    break
        for foot, reach in raised:
            self._taken.figure(foot, reach, "-1 0 0 -1 1 0 0 0.2", "white", None)

    def _plough(self) -> None:
        for site in self.geography.painted_towns:
            for _ in range(34 if site.is_capital else 16):
                row = self.random.randint(-3, 3)
                at = self.at[site.cell] + complex(self.random.randint(-2, 2) * 10.5 - row * 0.6, row * 6.2)
                cover = self.terrain.cover.get(self.geography.mesh.cell_at(at))
                crop = self.random.choice(scenery.CROPS)
                if cover in ("plain", "ruins", "hills") and self._stand(scenery.field, at, 5, crop, 0.8, 0.4):
                    self._taken.disc(at, 4, "white", None, squash=0.5)

    def _tree(self, cell: int, size: float) -> None:
        terrain, random = self.terrain, self.random
        if random.random() < (0.92 if terrain.is_cold(cell) else 0.04):
            self._stand(scenery.pine, self._near(cell), size - 0.4, random.choice(scenery.NEEDLES), 0.4, 1.5)
        else:
            self._stand(scenery.tree, self._near(cell), size, random.choice(scenery.LEAVES), 0.5, 1.5)

    def _spread_out(self, drawing: Drawing, cell: int, size: float, colour: str) -> None:
        if self._stand(drawing, at := self._near(cell, 4), size, colour, 1, 0.5):
            self._taken.disc(at - size * 0.2j, size * 1.1, "white", None, squash=0.45)

    def _cover(self, cell: int, cover: str) -> None:
        roll, terrain = self.random.random(), self.terrain
        if cover == "forest":
            for _ in range(3):
                self._tree(cell, self.random.choice((4.0, 4.6, 5.2)))
        elif (cover in ("hills", "mountain") and roll < 0.62) or (cover == "moor" and roll < 0.25):
            colour = "#d5d0b4" if cover == "moor" else "#dfd09c"
            self._spread_out(scenery.hill, cell, self.random.choice((7, 9, 11)), colour)
        elif cover == "desert":
            if roll < 0.3:
                self._spread_out(scenery.dune, cell, self.random.choice((8, 11)), "#efd394")
        elif cover == "marsh" and roll < 0.6:
            self._spread_out(scenery.reeds, cell, 3.6, "#b4cdbf")
        elif cover == "ruins" and roll < 0.08:
            self._spread_out(scenery.ruin, cell, 4.2, WHITE)
        elif cover != "grass" and roll > (0.7 if cell in terrain.wet else 0.9):
            if self.manner.frame in ("meander", "vine") and roll > 0.96 and not terrain.is_cold(cell):
                self._stand(scenery.cypress, self._near(cell), 2.8, "#4c6a44", 0.5, 2)
            else:
                self._tree(cell, 3.3)
        elif self.random.random() < (0.62 if cover in ("grass", "moor") else 0.2):
            self._stand(scenery.tuft, self._near(cell), 3 if cover == "grass" else 2.4, "#8a8c50", 0.6, 1)

    def plant(self) -> None:
        self._raise_peaks()
        self._plough()
        for site in self.geography.painted_towns:
            if self.terrain.land_at(site.cell) == "desert":
                for _ in range(16):
                    self._stand(scenery.palm, self._near(site.cell, 20), 4.2, "#6c8a50", 0.4, 1)
        for cell, cover in self.terrain.cover.items():
            self._cover(cell, cover)

    def stamp(self, picture: Image.Image) -> None:
        """Stamp everything on the picture, from the back."""
        sharpness, stamps = picture.width // WIDTH, dict[object, tuple[Image.Image, int, int]]()
        for at, drawing, size, colour in sorted(self.standing, key=lambda thing: thing[0].imag):
            key = drawing, size, colour, self.random.randrange(_VARIANTS)
            if key not in stamps:
                half, up = int(size * 1.5) + 3, int(size * (1.5 if size > 6 else 3.7)) + 2
                scale = sharpness * _FINENESS
                sheet = Image.new("RGBA", (2 * half * scale, (up + half // 2) * scale))
                drawing(Paper(sheet, scale, self.random), complex(half, up), size, colour)
                stamps[key] = sheet.reduce(_FINENESS), half, up
            stamp, half, up = stamps[key]
            picture.paste(
                stamp, (round((at.real - half) * sharpness), round((at.imag - up) * sharpness)), stamp
            )
