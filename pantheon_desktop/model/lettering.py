"""Where a lettered map's signs and names stand. The window, print and the wiki all lay them out here."""

import math
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from pantheon_desktop.model.icons import icon_for
from pantheon_desktop.model.maps import SPAN, Pin
from pantheon_desktop.model.polygons import parse_points

LONGEST_NAME = 40
CAPITAL_ICON, HOLY_ICON = "castle", "temple"
CAPITAL_INK, SIGN_INK = "#8f2418", "#33281f"
# The sides of a sign that its name may take, the best first.
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -0.6), (1, 0.6), (-1, -0.6), (-1, 0.6))


class Sign(Struct, frozen=True):
    """A pin's sign, centred on its spot. Lengths are in the units of the map as it is shown."""

    pin: Pin
    x: float
    y: float
    side: float
    type_size: float

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height."""
        return self.x - self.side / 2, self.y - self.side / 2, self.side, self.side

    @property
    def is_bold(self) -> bool:
        return self.pin.icon == CAPITAL_ICON

    @property
    def is_italic(self) -> bool:
        return self.pin.icon == HOLY_ICON

    @property
    def ink(self) -> str:
        return CAPITAL_INK if self.is_bold else SIGN_INK


def sign_for(place_type: object, is_capital: bool) -> str:
    """Return a place's sign. Only a capital has the castle."""
    if is_capital:
        return CAPITAL_ICON
    usual = icon_for("place", place_type)
    return "town" if usual == CAPITAL_ICON else usual


def signs_of(pins: Iterable[Pin], size: tuple[float, float], type_size: float) -> list[Sign]:
    """List the signs on a map of this size, in the order in which their names get room: capitals first."""
    signs = []
    for pin in sorted(pins, key=lambda pin: (pin.icon != CAPITAL_ICON, pin.icon == HOLY_ICON)):
        side, larger = (1.15, 1.1) if pin.icon == CAPITAL_ICON else (0.8, 1)
        x, y = pin.x * size[0] / SPAN, pin.y * size[1] / SPAN
        signs.append(Sign(pin, x, y, type_size * side, type_size * larger))
    return signs


def ornament_boxes(pins: Sequence[Pin], size: tuple[float, float]) -> list[tuple[float, float, float, float]]:
    """List the boxes of the frame, title and ships on these pins' map, which no name may cover."""
    corners = [(x * size[0] / SPAN, y * size[1] / SPAN) for x, y in parse_points(pins and pins[0].ornaments)]
    pairs = zip(corners[::2], corners[1::2], strict=False)
    return [(left, top, abs(right - left), abs(bottom - top)) for (left, top), (right, bottom) in pairs]


def place_beside(
    sign: Sign,
    name_size: tuple[float, float],
    size: tuple[float, float],
    take: Callable[[int, int, int, int], bool],
    gap: float = 1,
) -> tuple[int, int] | None:
    """Take room for a name beside its sign and within the map, and return its left and top."""
    width, height = (math.ceil(length) for length in name_size)
    reach = sign.side / 2 + gap
    for across, down in _SIDES:
        left = round(sign.x + across * reach - width * (0.5 if not across else across < 0))
        top = round(sign.y + down * (reach + height / 2) - height / 2)
        if 0 <= left <= size[0] - width and 0 <= top <= size[1] - height and take(left, top, width, height):
            return left, top
    return None
