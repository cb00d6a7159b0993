"""A nation's arms: a design that obeys the rule of tincture, its blazon, and a shield of its era."""

import io
import math
from cmath import rect
from collections.abc import Collection
from random import Random

from msgspec import Struct
from PIL import Image, ImageChops

from pantheon_desktop.mapmaking.charges import CHARGES, Charge
from pantheon_desktop.mapmaking.paper import OVERSIZE, Paper, Points, circle, pairs, rounded
from pantheon_desktop.mapmaking.request import Arms

SIDE = 400  # pixels
# A tincture's plain name and its shade. Every metal is far lighter than every colour, so arms read in grey.
METALS = {"or": ("gold", "#e9c35a"), "argent": ("white", "#f7f3e8")}
COLOURS = {
    "gules": ("red", "#a82a22"),
    "azure": ("blue", "#24508c"),
    "vert": ("green", "#2a6339"),
    "sable": ("black", "#2a2623"),
    "purpure": ("purple", "#662c63"),
}
_TINCTURES = METALS | COLOURS
_OUTLINE, _BRONZE = "#1f1a14", "#b98f4e"
_MIDDLE, _UNIT = 100 + 100j, 80
_WAVE = " ".join(f"{k / 20} {0.52 + 0.06 * math.cos(k * 0.6)}" for k in range(-26, 27))


class Layout(Struct, frozen=True):
    """An arrangement: its blazon, the same in plain words, its ordinary, and where its charges stand."""

    blazon: str
    plain: str  # for the eras before heralds; they do not use a layout that has none
    ordinary: str
    spots: str
    size: float


LAYOUTS = {
    "alone": Layout("{field}, {one} {device}", "{one} in {device} on {field}", "", "0 -0.04", 0.62),
    "three": Layout(
        "{field}, three {several} {device}",
        "three {several} in {device} on {field}",
        "",
        "-0.38 -0.36 0.38 -0.36 0 0.4",
        0.3,
    ),
    "bordure": Layout(
        "{field}, {one} within a bordure {device}",
        "{one} in {device} on {field}, within a {device} rim",
        "",
        "0 -0.06",
        0.5,
    ),
    "waves": Layout(
        "{field}, {one} and a base wavy {device}",
        "{one} above waves, in {device} on {field}",
        f"{_WAVE} 1.3 1.3 -1.3 1.3",
        "0 -0.22",
        0.5,
    ),
    "parted": Layout(
        "per pale {field} and {device}, {one} counterchanged",
        "{one} on halves of {field} and {device}, each half in the other’s colour",
        "",
        "0 -0.04",
        0.6,
    ),
    "chevron": Layout(
        "{field}, a chevron between three {several} {device}",
        "",
        "0 -0.38 1.2 0.72 1.2 1.14 0 0.04 -1.2 1.14 -1.2 0.72",
        "-0.5 -0.52 0.5 -0.52 0 0.58",
        0.235,
    ),
    "fess": Layout(
        "{field}, a fess between three {several} {device}",
        "",
        "-1.3 -0.22 1.3 -0.22 1.3 0.2 -1.3 0.2",
        "-0.4 -0.56 0.4 -0.56 0 0.55",
        0.24,
    ),
    "bend": Layout(
        "{field}, a bend between two {several} {device}",
        "",
        "-1.3 -1.7 1.3 1.1 1.3 1.66 -1.3 -1.14",
        "0.43 -0.5 -0.32 0.38",
        0.25,
    ),
    "chief": Layout(
        "{field}, {one} and a chief indented {device}",
        "",
        "-1.3 -1.3 1.3 -1.3 " + " ".join(f"{k * 0.17} {-0.56 + k % 2 * 0.17}" for k in range(8, -9, -1)),
        "0 0.22",
        0.48,
    ),
}
_SHIELDS = {
    3: "0 -1 0.9 -1 0.9 -1 0.9 -1 0.9 -1 0.92 0.1 0.6 0.8 0 1.15 0 1.15 0 1.15",
    4: (
        "0 -1.14 0 -1.14 0.35 -0.92 0.72 -1.06 0.72 -1.06 1 -0.74 1 -0.74 0.78 -0.35 0.94 0.35 0.55 0.9 0"
        " 1.15 0 1.15"
    ),
    5: "0 -0.96 0.84 -0.96 0.84 -0.96 0.84 -0.96 0.84 -0.96 0.84 0.4 0.84 0.92 0.2 0.9 0 1.1 0 1.1",
    6: "0 -1.1 0 -1.1 0.4 -0.88 0.92 -1.08 0.92 -1.08 0.92 -1.08 0.84 -0.3 0.9 0.55 0.4 0.92 0 1.14 0 1.14",
}


class Design(Struct, frozen=True):
    layout: str
    field: str
    device: str  # the tincture of all that lies on the field
    charge: Charge


def design_arms(random: Random, era: int, land: str) -> Design:
    """Choose a design. A metal lies on a colour or a colour on a metal, and the charge often suits the land."""
    charges = [charge for charge in CHARGES if charge.first_era <= era]
    charge = random.choices(charges, [6 if land in charge.lands else 1 for charge in charges])[0]
    is_watery = land in ("islands", "coast", "lakes", "marsh", "valley")
    layouts = [
        k for k, layout in LAYOUTS.items() if (layout.plain or era > 2) and (is_watery or k != "waves")
    ]
    metal, colour = random.choice(list(METALS)), random.choices(list(COLOURS), (4, 4, 3, 3, 1))[0]
    field, device = (colour, metal) if random.random() < 0.65 else (metal, colour)
    return Design(random.choice(layouts), field, device, charge)


def blazon_of(design: Design, era: int) -> str:
    layout = LAYOUTS[design.layout]
    field, device = (name if era > 2 else _TINCTURES[name][0] for name in (design.field, design.device))
    form = layout.blazon if era > 2 else layout.plain
    words = form.format(field=field, device=device, one=design.charge.one, several=design.charge.several)
    return f"{words[0].upper()}{words[1:]}."


def _placed(points: Points, at: complex = 0, size: float = 1) -> list[complex]:
    return [_MIDDLE + (at + z * size) * _UNIT for z in points]


def _shield(era: int) -> list[complex]:
    if era not in _SHIELDS:
        return circle(_MIDDLE, _UNIT * 1.02)
    half = pairs(_SHIELDS[era])
    return _placed(rounded([*half, *(-z.conjugate() for z in half[::-1])]))


def _sheet(mode: str, colour: str | int = 0) -> Paper:
    return Paper(Image.new(mode, (SIDE * OVERSIZE,) * 2, colour), SIDE * OVERSIZE / 200, Random(0))


def _face(design: Design, shield: Points, field: str, device: str) -> Image.Image:
    paper, layout = _sheet("RGB", device if design.layout == "bordure" else field), LAYOUTS[design.layout]
    if design.layout == "bordure":
        paper.draw([_MIDDLE + (z - _MIDDLE) * 0.82 for z in shield], field, _OUTLINE, 0.9)
    if layout.ordinary:
        paper.draw(_placed(pairs(layout.ordinary)), device, _OUTLINE, 0.9)
    for spot in pairs(layout.spots):
        for shapes, fill in ((design.charge.shapes, device), (design.charge.holes, field)):
            for shape in shapes:
                paper.draw(_placed(shape, spot, layout.size), fill, _OUTLINE, 0.5 + layout.size)
    return paper.image


def _picture(design: Design, era: int) -> bytes:
    shield, (field, device) = _shield(era), (_TINCTURES[name][1] for name in (design.field, design.device))
    face = _face(design, shield, field, device)
    if design.layout == "parted":
        right = face.width // 2, 0, face.width, face.height
        face.paste(_face(design, shield, device, field).crop(right), right)
    shading = Image.linear_gradient("L").point(lambda level: 255 - level // 7).resize(face.size)
    paper, mask = _sheet("RGBA"), _sheet("1")
    if era <= 2:
        paper.disc(_MIDDLE, 95, _BRONZE if era == 1 else "#6d5a48", _OUTLINE, 2)
        for k in range(studs := 48 if era == 1 else 16):
            paper.disc(_MIDDLE + rect(88.5, k * math.tau / studs), 1.4 + era * 0.8, "#ecd9a6", _OUTLINE, 0.6)
    elif era > 3:
        edge = [_MIDDLE + (z - _MIDDLE) * 1.07 for z in shield]
        paper.draw(edge, "#8a8f94" if era == 6 else _BRONZE, _OUTLINE, 1.2)
    mask.draw(shield, "white", None)
    paper.image.paste(ImageChops.multiply(face, shading.convert("RGB")), mask=mask.image)
    paper.draw(shield, None, _OUTLINE, 2 if era == 3 else 1.3)
    paper.reduced().save(encoded := io.BytesIO(), "PNG", compress_level=3)
    return encoded.getvalue()


def unused_design(seed: int, era: int, land: str, taken: Collection[str]) -> Design:
    """Choose a design whose blazon is not `taken`, with a charge that is borne as seldom as can be."""
    random, blazons = Random(seed), " ".join(taken)

    def likeness(design: Design) -> tuple[bool, int]:
        borne = blazons.count(design.charge.one[1:]) + blazons.count(design.charge.several)
        return blazon_of(design, era) in taken, borne

    return min((design_arms(random, era, land) for _ in range(30)), key=likeness)


def draw_arms(seed: int, era: int, land: str = "", taken: Collection[str] = ()) -> Arms:
    """Draw arms whose blazon is not `taken`."""
    design = unused_design(seed, era, land, taken)
    return Arms(blazon_of(design, era), _picture(design, era))
