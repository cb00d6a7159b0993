"""The list of layouts, each with a small picture of its page."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pantheon_desktop.printing.jobs.catalogue import LAYOUTS, Layout
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import see_through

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
    "worksheet": ("#######", "", "# - # -", "", "# - # -", "", "# - # -", "", "-------"),
    "primer": ("  ---  ", "#######", "", "--- ---", "--- ---", "--- ###", "--- ###", "--- ---", "--- ---"),
}


class _Painter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        layout, rect = LAYOUTS[index.data(Qt.ItemDataRole.UserRole)], option.rect  # type: ignore[attr-defined]
        state = option.state  # type: ignore[attr-defined]
        if state & QStyle.StateFlag.State_Selected:
            focused = state & QStyle.StateFlag.State_HasFocus
            paint.box(painter, rect.adjusted(0, 1, 0, -1), "selected", "accent" if focused else "")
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
                        page.left() + 4 + 3 * x, page.top() + 5 + 3 * y + (height == 1), 3, height, ink
                    )
        words = QRect(rect.left() + 56, rect.top() + 7, rect.width() - 60, 18)
        paint.text(painter, words, layout.title, "strong")
        paint.text(painter, words.translated(0, 18), layout.hint, "small", "muted")


class LayoutList(QListWidget):
    def __init__(self, current: str) -> None:
        super().__init__()
        self.setAccessibleName("Layout")
        self.setItemDelegate(_Painter(self))
        self.setFixedWidth(244)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        unframe(self)
        see_through(self)
        for layout in LAYOUTS.values():
            item = QListWidgetItem(layout.title, self)
            item.setData(Qt.ItemDataRole.UserRole, layout.id)
        self.choose(current)

    def choose(self, layout_id: str) -> None:
        self.setCurrentRow(list(LAYOUTS).index(layout_id))

    @property
    def chosen(self) -> Layout:
        return list(LAYOUTS.values())[max(self.currentRow(), 0)]
