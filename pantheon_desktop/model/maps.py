"""Pins and scales, as a map's fields hold them. All of this also works on a players' view of a map."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.icons import ICONS
from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.values import SECRET_ROW

PINS = "pins"
LETTERED = "lettered"  # a map whose pins are small signs, with their names written beside them
ORNAMENTS = "ornaments"
SPAN = 10_000  # of the picture's width and height, in the units of a pin's x and y
SQUARES = "squares"
SQUARE_SIDES = {"squares": 1, "hexes": 1, "feet": 5, "metres": 1.5, "meters": 1.5}  # by the unit of a scale
_LENGTH = re.compile(r"(?:(\d{1,3}(?:,\d{3})+)|(\d{1,12}))(?:[.,](\d{1,12}))?")

Spot = tuple[int, int]


class Pin(Struct, frozen=True):
    """A marker on a map, with a record or a label."""

    x: int
    y: int
    title: str
    icon: str = "dot"
    hidden: bool = False  # from players, for its own sake or its record's
    secret: bool = False
    record: str = ""  # an id; on a view, a name
    label: str = ""
    inner: str = ""  # the map that it leads into
    row: int = 0
    lettered: bool = False  # as its map is
    ornaments: str = ""  # its map's, which its name must keep clear of


def clamp_coordinate(value: float) -> int:
    """Round a coordinate, and clamp it to the map."""
    return min(max(round(value), 0), SPAN)


def pins_in(fields: Fields, only_of: str = "") -> list[Pin]:
    """List a map's pins, or only those of the record `only_of`."""
    found, lettered, ornaments = [], bool(fields.get(LETTERED)), str(fields.get(ORNAMENTS) or "")
    for at, row in enumerate(rows_field(fields, PINS)):
        if only_of and row.get("record") != only_of:
            continue
        record, label, secret = (
            str(row.get("record") or ""),
            str(row.get("label") or ""),
            bool(row.get(SECRET_ROW)),
        )
        x, y = (clamp_coordinate(int_field(row, key, SPAN // 2)) for key in "xy")
        icon = row["icon"] if row.get("icon") in ICONS else "dot"
        found.append(
            Pin(
                x,
                y,
                label or record,
                icon,
                secret,
                secret,
                record,
                label,
                row=at,
                lettered=lettered,
                ornaments=ornaments,
            )
        )
    return found


def parse_length(text: str) -> float:
    """Read a distance above zero, such as 1,200, 2.5 or 2,5."""
    match = _LENGTH.fullmatch(re.sub(r"^\.", "0.", "".join(text.split())))
    length = float(f"{(match[1] or match[2]).replace(',', '')}.{match[3] or 0}") if match else 0
    if not length:
        raise UserError(f"A distance is a number above zero, such as 12 or 2.5, not “{text}”.")
    return length


def path_length(spots: Sequence[Spot], aspect: float) -> float:
    """Return a path's length in widths of the map. `aspect` is the map's height over its width."""
    return sum(math.hypot(b[0] - a[0], (b[1] - a[1]) * aspect) for a, b in pairwise(spots)) / SPAN


class Scale(Struct, frozen=True):
    """The distance that a map's width stands for."""

    across: float  # the whole width of the picture
    unit: str = ""

    def show(self, length: float) -> str:
        """Format a length with its unit, to about three figures, which is as well as anyone can click."""
        decimals = min(max(2 - math.floor(math.log10(length)), 0), 6) if length > 0 else 0
        number = f"{length:,.{decimals}f}"
        number = number.rstrip("0").rstrip(".") if decimals else number
        unit = {"feet": "foot", "stadia": "stadion", "inches": "inch", "hexes": "hex"}.get(self.unit)
        singular = unit or (self.unit.removesuffix("s") if len(self.unit) > 3 else self.unit)
        return f"{number} {singular if number == '1' else self.unit}".strip()

    def bar(self, widths: float) -> float:
        """Return the longest round length that is no more than this many widths of the map."""
        most = self.across * widths
        power = 10.0 ** math.floor(math.log10(most))
        return power * next((step for step in (5, 2) if step * power <= most), 1)


def squares_across(fields: Fields) -> float | None:
    """Return how many squares wide a map is: as stated, or else as a scale in feet, metres or squares implies."""
    if stated := scale_of({"across": fields.get(SQUARES)}):
        return stated.across
    scale = scale_of(fields)
    side = SQUARE_SIDES.get(scale.unit.lower()) if scale else None
    return scale.across / side if scale and side else None


def scale_of(fields: Fields) -> Scale | None:
    """Return a map's scale, or None if it has no readable one."""
    try:
        return Scale(parse_length(str(fields.get("across"))), str(fields.get("unit") or ""))
    except UserError:
        return None
