"""A lettered map on paper: small signs for its pins, and every name that finds room."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from pantheon_desktop.model.glyphs import GRID, outlines
from pantheon_desktop.model.lettering import LONGEST_NAME, Sign, ornament_boxes, place_beside, signs_of
from pantheon_desktop.model.maps import SPAN, Pin
from pantheon_desktop.model.political_map import BoxList, MapName, place_names
from pantheon_desktop.model.text import shortened
from pantheon_desktop.printing.pdf.borders import draw_rimmed, name_size, name_style
from pantheon_desktop.printing.pdf.fonts import BOLD, ITALIC, SANS_BOLD, SERIF
from pantheon_desktop.printing.pdf.pen import Pen
from pantheon_desktop.printing.pdf.shaping import Style, width_of

_SQUEEZES = (1, 0.85, 0.7)  # of a nation's name


def _style(sign: Sign) -> Style:
    return Style(BOLD if sign.is_bold else ITALIC if sign.is_italic else SERIF, round(sign.type_size, 1))


def _draw_sign(pen: Pen, sign: Sign) -> None:
    left, top, side, _ = sign.box
    steps = " h ".join(
        " ".join(
            f"{left + x * side / GRID:.2f} {-top - y * side / GRID:.2f} {'l' if at else 'm'}"
            for at, (x, y) in enumerate(shape)
        )
        for shape in outlines(sign.pin.icon)
    )
    pen.canvas.saveState()
    pen.canvas.setFillColor(sign.ink)
    pen.put(f"1 1 1 RG 1 j 1.4 w {steps} h S {steps} f*")
    pen.canvas.restoreState()


class Lettering:
    """The signs and names of a map of this size. A pin or nation whose name finds no room is `numbered` instead."""

    def __init__(self, pins: Sequence[Pin], names: Sequence[MapName], width: float, height: float) -> None:
        self._size = width, height
        self._signs = signs_of(pins, self._size, min(max(width / 72, 6.4), 12))
        self._room = BoxList([*ornament_boxes(pins, self._size), *(sign.box for sign in self._signs)])
        self.words: list[tuple[float, float, str, Style]] = []  # each by its middle
        self.numbered: list[Pin] = []
        unnamed = [name for name in names if name.is_nation]
        for squeeze in _SQUEEZES:
            unnamed = self._add_names([replace(name, squeeze=squeeze) for name in unnamed])
        for name in unnamed:
            self._number_nation(name)
        for sign in self._signs:
            if sign.pin.title and not self._add_beside(
                sign, shortened(sign.pin.title, LONGEST_NAME), _style(sign)
            ):
                self.numbered.append(sign.pin)
                number, style = str(len(self.numbered)), Style(SANS_BOLD, round(sign.type_size * 0.8, 1))
                if not self._add_beside(sign, number, style):
                    self.words.append((sign.x, sign.y, number, style))
        self._add_names([name for name in names if not name.is_nation])

    def _number_nation(self, name: MapName) -> None:
        self.numbered.append(Pin(*name.spots[0], name.words))
        if self._add_names([number := replace(name, words=str(len(self.numbered)), squeeze=0.8)]):
            x, y = (length * side / SPAN for length, side in zip(name.spots[0], self._size, strict=True))
            self.words.append((x, y, number.words, name_style(number, self._size[0])))

    def _add_names(self, names: Sequence[MapName]) -> list[MapName]:
        """Letter those that find room, and return the others."""
        width, left_out = self._size[0], list(names)
        for name, x, y in place_names(names, self._size, partial(name_size, width=width), self._room.take):
            self.words.append((x, y, name.words, name_style(name, width)))
            left_out.remove(name)
        return left_out

    def _add_beside(self, sign: Sign, words: str, style: Style) -> bool:
        width, height = width_of(words, style) + 1, style.size
        if corner := place_beside(sign, (width, height), self._size, self._room.take):
            self.words.append((corner[0] + width / 2, corner[1] + height / 2 - 0.5, words, style))
        return corner is not None

    def draw(self, pen: Pen) -> None:
        for sign in self._signs:
            _draw_sign(pen, sign)
        for x, y, words, style in self.words:
            draw_rimmed(pen, x, y, words, style)
