"""Clickable areas. A book has tens of thousands, and reportlab's own take longer to write than its text to set."""

from functools import cache
from typing import Any
from urllib.parse import quote

from reportlab.pdfbase.pdfdoc import PDFObject


class _Link(PDFObject):
    def __init__(self, area: list[float], target: str, action: Any) -> None:
        self.area, self.target, self._action = area, target, action

    def format(self, document: Any) -> bytes:
        area = b"%.1f %.1f %.1f %.1f" % tuple(self.area)
        return b"<</Subtype/Link/Border[0 0 0]/Rect[%b]%b>>" % (area, self._action(self.target))


class Links:
    """Adds link annotations to a canvas."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._last: _Link | None = None
        self._action = cache(self._action_for)

    def _action_for(self, target: str) -> bytes:
        """Return a link's PDF action. It is called only when the file is written, and every anchor has its page."""
        if target.startswith("http"):
            return b"/A<</S/URI/URI(%b)>>" % quote(target, safe="%/:=&?~#+!$,;'@*[]").encode()
        return b"/Dest %b" % self._canvas._bookmarkReference(target).format(self._canvas._doc)

    def add(self, target: str, left: float, bottom: float, right: float, top: float) -> None:
        """Add a link, in the coordinates being drawn in. One that goes on where the last ended joins it."""
        canvas, last = self._canvas, self._last
        area = [*canvas.absolutePosition(left, bottom), *canvas.absolutePosition(right, top)]
        if (
            last
            and last.target == target
            and abs(last.area[2] - area[0]) < 0.1
            and abs(last.area[1] - area[1]) < 2
        ):
            last.area[2] = area[2]
        else:
            self._last = _Link(area, target, self._action)
            canvas._annotationrefs.append(canvas._doc.Reference(self._last))
