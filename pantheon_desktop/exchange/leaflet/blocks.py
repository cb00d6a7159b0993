"""A Leaflet block's settings, and where its coordinates lie on its picture."""

import csv
import math
import re
from collections.abc import Iterator

from msgspec import Struct

from pantheon_desktop.markup.links import WIKILINK

_LANGUAGE = re.compile(r"(?m)leaflet[ \t]*+$")
_OPENING = re.compile(r"[> \t]*+(?:`{3,}+|~{3,}+) *leaflet[ \t]*")
_SETTING = re.compile(r"([A-Za-z]+) *:(.*)")
_COMMENT = re.compile(r"\s#+\s")
_NUMBER = re.compile(r"-?[0-9]{0,12}\.?[0-9]{1,20}")
_DEFAULT_MAX_ZOOM = 10


class Marker(Struct, frozen=True):
    """A marker, in its block's coordinates."""

    latitude: float | None
    longitude: float | None
    type: str = ""
    link: str = ""
    description: str = ""
    layer: str = ""  # its picture, in a block that has several


class Frame(Struct, frozen=True):
    """The coordinates of a picture's top left corner, and its size in the same units."""

    top: float
    left: float
    width: float
    height: float

    def shares(self, marker: Marker) -> tuple[float, float] | None:
        """Return how far across and down the picture a marker is, from 0 to 1, or None if it is not on it."""
        if marker.latitude is None or marker.longitude is None:
            return None
        x, y = (marker.longitude - self.left) / self.width, (self.top - marker.latitude) / self.height
        return (x, y) if -0.001 <= x <= 1.001 and -0.001 <= y <= 1.001 else None


def number(value: object) -> float | None:
    try:
        found = float(str(value).strip().removesuffix("%"))
    except ValueError:
        return None
    return found if math.isfinite(found) else None


def _unquoted(text: str) -> str:
    text = (_COMMENT.split(text, maxsplit=1)[0] if "#" in text else text).strip()
    return text[1:-1] if text[:1] in ("'", '"') and text[-1] == text[0] else text


class Block(Struct):
    """One block. It is read by lines, since the plugin lets a key be repeated and YAML does not."""

    start: int
    settings: dict[str, list[str]]

    def one(self, key: str) -> str:
        return next(iter(self.settings.get(key, ())), "")

    def names(self, key: str) -> list[str]:
        """Return the files or folders under a key, whether as links, a list or plain paths."""
        found: list[str] = []
        for value in self.settings.get(key, ()):
            links = [match[1].lstrip("[").partition("|")[0] for match in WIKILINK.finditer(value)]
            plain = value.strip("[]").split(",") if value.startswith("[") else [value]
            found += links or map(_unquoted, plain)
        return list(dict.fromkeys(name.strip() for name in found if name.strip()))

    def tag_sets(self, key: str) -> list[set[str]]:
        """Return the tags under a key. A note must have all of one set."""
        sets = (
            {tag.casefold() for tag in re.findall(r"""[^\s,#\[\]"']+""", value)}
            for value in self.settings.get(key, ())
        )
        return [tags for tags in sets if tags]

    def markers(self) -> Iterator[Marker]:
        for line in self.settings.get("marker", ()):
            # A comma in a link does not part the cells.
            line = WIKILINK.sub(lambda link: link[0].replace(",", "\x1f"), line[:10_000])
            cells = [
                cell.replace("\x1f", ",").strip() for cell in next(csv.reader([line], skipinitialspace=True))
            ]
            cells = ["" if cell == "undefined" else cell for cell in cells] + [""] * 8
            yield Marker(number(cells[1]), number(cells[2]), cells[0], cells[3], cells[4], cells[7])

    def frame(self, pixels: tuple[int, int]) -> Frame | None:
        """Place the picture: within the bounds, or else at its own size when one step from the closest zoom."""
        if bounds := " ".join(self.settings.get("bounds", ())):
            corners = [*map(float, _NUMBER.findall(bounds))]
            if len(corners) < 4:
                return None
            (bottom, top), (left, right) = sorted(corners[0:4:2]), sorted(corners[1:4:2])
            return Frame(top, left, right - left, top - bottom) if top > bottom and right > left else None
        zoom = number(self.one("maxZoom"))
        step = 2 ** ((_DEFAULT_MAX_ZOOM if zoom is None else min(max(zoom, -40), 40)) - 1)
        return Frame(0, 0, pixels[0] / step, pixels[1] / step)


def _openings(text: str) -> Iterator[re.Match[str]]:
    """Yield the blocks' first lines. Looking for the word is many times quicker than trying every line."""
    for word in _LANGUAGE.finditer(text):
        if opening := _OPENING.fullmatch(text, text.rfind("\n", 0, word.start()) + 1, word.end()):
            yield opening


def blocks_in(text: str) -> list[Block]:
    """Read the Leaflet blocks of a note, in callouts too."""
    blocks, openings = [], list(_openings(text))
    for at, opening in enumerate(openings, 1):
        settings: dict[str, list[str]] = {}
        values: list[str] = []
        for line in text[
            opening.end() : openings[at].start() if openings[at : at + 1] else None
        ].splitlines():
            line = line.lstrip("> \t").rstrip()
            if line.startswith(("```", "~~~", "[!")):
                break
            if setting := _SETTING.fullmatch(line):
                values = settings.setdefault(setting[1], [])
            if (setting or line.startswith("- ")) and (
                value := _unquoted(setting[2] if setting else line[2:])
            ):
                values.append(value)
        blocks.append(Block(opening.start(), settings))
    return blocks
