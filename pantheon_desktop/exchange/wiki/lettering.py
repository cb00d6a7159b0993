"""A lettered map's pins as SVG: small signs that are links, with their names beside them."""

from collections.abc import Mapping, Sequence
from html import escape

from pantheon_desktop.exchange.wiki.borders import WIDTH, borders_svg, names_svg
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.model.glyphs import GRID, outlines
from pantheon_desktop.model.lettering import LONGEST_NAME, Sign, ornament_boxes, place_beside, signs_of
from pantheon_desktop.model.maps import Pin
from pantheon_desktop.model.political_map import BoxList, PoliticalMap
from pantheon_desktop.model.text import shortened

TYPE_SIZE = 14
LETTER_WIDTH = 0.48  # of the type size; the browser's own measure is not known here


def _sign(sign: Sign) -> str:
    left, top, side, _ = sign.box
    steps = "".join(
        "M" + " ".join(f"{left + x * side / GRID:.1f},{top + y * side / GRID:.1f}" for x, y in shape) + "z"
        for shape in outlines(sign.pin.icon)
    )
    return f'<path d="{steps}" fill="{sign.ink}"/>'


def _name(sign: Sign, height: float, room: BoxList) -> str:
    words = shortened(sign.pin.title, LONGEST_NAME)
    width = (len(words) + 1) * sign.type_size * LETTER_WIDTH * (1.1 if sign.is_bold else 1)
    if not (corner := place_beside(sign, (width, sign.type_size), (WIDTH, height), room.take, 2)):
        return ""
    # The end nearer the sign is fixed, so that the name stays beside it however wide it really is.
    share = 0 if corner[0] > sign.x else 1 if corner[0] + width < sign.x else 0.5
    anchor = {0: "start", 0.5: "middle", 1: "end"}[share]
    css = f"{anchor} capital" if sign.is_bold else f"{anchor} holy" if sign.is_italic else anchor
    x, y = round(corner[0] + width * share), round(corner[1] + sign.type_size / 2)
    return tag("text", escape(words), css, x=x, y=y, font_size=round(sign.type_size, 1))


def lettered_svg(
    political: PoliticalMap, pins: Sequence[Pin], addresses: Mapping[int, str], height: float
) -> str:
    """Return the borders, signs and names for a picture that is `height` units high. `addresses` are by row."""
    signs = signs_of(pins, (WIDTH, height), TYPE_SIZE)
    room = BoxList([*ornament_boxes(pins, (WIDTH, height)), *(sign.box for sign in signs)])
    drawn = names_svg([name for name in political.names if name.is_nation], height, room.take)
    for sign in signs:
        inside = tag("title", escape(sign.pin.title)) + _sign(sign) + _name(sign, height, room)
        drawn += tag("a", inside, href=addresses[sign.pin.row])
    drawn += names_svg([name for name in political.names if not name.is_nation], height, room.take)
    return borders_svg(political, height, drawn)
