"""The list of layouts, each with a small picture of its page."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from pantheon_desktop.printing.jobs.catalogue import LAYOUTS, Layout
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.theme import colours

ROW_HEIGHT = 50
# A page in characters: "#" is ornament, and "-" is matter.
_SKETCHES = {
    "sheets": ("#######", "", "---  --", "     --", "--- ---", "--- ---", "", "-------", "-------"),
    "party": ("#######", "", "  - - -", "", "- - - -", "- - - -", "- - - -", "- - - -", "- - - -"),
    "cards": ("### ###", "--- ---", "--- ---", "--- ---", "", "### ###", "--- ---", "--- ---", "--- ---"),
    "tents": ("--- ---", "### ###", "### ###", "--- ---", "", "--- ---", "### ###", "### ###", "--- ---"),
    "pack": (" ----- ", "#######", "", "# -----", "", "# ---- ", "", "# -----", ""),
    "screen": ("###########", "", "--- --- ---", "--- --- ---", "--- --- ---", "--- --- ---", "--- ---"),
    "book": (
        "#######",
        "#     #",
        "# --- #",
        "#     #",
        "#  #  #",
        "# ### #",
        "#  #  #",
        "#     #",
        "#######",
    ),
    "battle-map": ("--- ---", "-## ##-", "-## ##-", "", "-## ##-", "--# ---", "--- ---"),
    "letter": ("---    ", "", "-------", "-------", "-----  ", "", "--  ## ", "    ## ", ""),
    "worksheet": ("#######", "", "# - # -", "", "# - # -", "", "# - # -", "", "-------"),
    "primer": ("  ---  ", "#######", "", "--- ---", "--- ---", "--- ###", "--- ###", "--- ---", "--- ---"),
}


class LayoutList(ListView[Layout]):
    """The list from which a print layout is chosen."""

    def __init__(self, current: str) -> None:
        super().__init__("Layout", ListModel(lambda layout: layout.title))
        self.paint_rows(ROW_HEIGHT, self._paint_row)
        self.setFixedWidth(244)
        self.listing.set_rows(list(LAYOUTS.values()))
        self.choose(current)

    def choose(self, layout_id: str) -> None:
        self.set_current(list(LAYOUTS).index(layout_id))

    @property
    def chosen(self) -> Layout:
        return self.current or self.listing.rows[0]

    def _paint_row(self, painter: QPainter, rect: QRect, layout: Layout, is_chosen: bool) -> None:
        if is_chosen:
            paint.box(painter, rect.adjusted(0, 1, 0, -1), "selected", "accent" if self.hasFocus() else "")
        sketch = _SKETCHES.get(layout.id, _SKETCHES["sheets"])
        page = QRect(0, 0, len(sketch[0]) * 3 + 8, len(sketch) * 3 + 9)
        page.moveCenter(rect.center())
        page.moveLeft(rect.left() + 27 - page.width() // 2)
        paint.box(painter, page, "page", "muted", 2)
        for y, line in enumerate(sketch):
            for x, mark in enumerate(line):
                if mark != " ":
                    ink, height = (colours["accent"], 3) if mark == "#" else (colours["muted"], 1)
                    painter.fillRect(
                        page.left() + 4 + 3 * x,
                        page.top() + 5 + 3 * y + (1 if height == 1 else 0),
                        3,
                        height,
                        ink,
                    )
        words = QRect(rect.left() + 56, rect.top() + 7, rect.width() - 60, 18)
        paint.text(painter, words, layout.title, "strong")
        paint.text(painter, words.translated(0, 18), layout.hint, "small", "muted")
