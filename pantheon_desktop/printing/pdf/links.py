"""Clickable areas. A book has very many, and reportlab's own would take most of its time and memory."""

from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import quote


class Links:
    """The link annotations of a canvas, each page's kept as one text until the file is written."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._open: list[tuple[str, list[float]]] = []
        self._pages: list[tuple[Any, str]] = []

    def add(self, target: str, left: float, bottom: float, right: float, top: float) -> None:
        """Add a link, in the coordinates being drawn in. One that goes on where the last ended joins it."""
        area = [*self._canvas.absolutePosition(left, bottom), *self._canvas.absolutePosition(right, top)]
        last, before = self._open[-1] if self._open else ("", area)
        if last == target and abs(before[2] - area[0]) < 0.1 and abs(before[1] - area[1]) < 2:
            before[2] = area[2]
        else:
            self._open.append((target, area))

    def end_page(self, page: Any) -> None:
        lines = [f"{a:.1f} {b:.1f} {c:.1f} {d:.1f}]{_escaped(target)}" for target, (a, b, c, d) in self._open]
        if lines:
            self._pages.append((page, "\n".join(lines)))
        self._open = []

    def number(self, first: int) -> int:
        """Give the links object numbers from `first` on, list them in their pages, and return their count."""
        at = first
        for page, lines in self._pages:
            start, at = at, at + lines.count("\n") + 1
            page.Annots = [" ".join([f"{number} 0 R" for number in range(start, at)])]
        return at - first

    def objects(self) -> Iterator[bytes]:
        """Yield the links in the order of their numbers. Every anchor must have its page by now."""
        action = cache(self._action)
        for _, lines in self._pages:
            for line in lines.split("\n"):
                area, _, target = line.partition("]")
                yield b"<</Subtype/Link/Border[0 0 0]/Rect[%b]%b>>" % (area.encode(), action(target))

    def _action(self, target: str) -> bytes:
        if target.startswith("http"):
            return b"/A<</S/URI/URI(%b)>>" % target.encode()
        return b"/Dest %b" % self._canvas._bookmarkReference(target).format(self._canvas._doc)


def _escaped(target: str) -> str:
    return quote(target, safe="%/:=&?~#+!$,;'@*[]") if target.startswith("http") else target
