"""A list beside the differences of whichever row is chosen."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QTextBrowser, QWidget

from pantheon_desktop.campaign.history.differences import Difference
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import escape, see_through
from pantheon_desktop.ui.text.html import coloured

ROW_HEIGHT = 44
LONGEST_PIECE = 20_000


def _marked(kind: str, text: str) -> str:
    html = escape(text[:LONGEST_PIECE] + " …" * (len(text) > LONGEST_PIECE)).replace("\n", "<br>")
    if kind == "same":
        return html
    tag, tone = {"gone": ("s", "hurt"), "was": ("span", "hurt"), "new": ("u", "good")}[kind]
    return f'<{tag} style="background: {colours[f"{tone}_wash"].name()}">{coloured(html, tone)}</{tag}>'


class _TwoLines(QStyledItemDelegate):
    def __init__(self, owner: "DifferenceView") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, view = option.rect, self._owner.list  # type: ignore[attr-defined]
        first, second = self._owner.rows.rows[index.row()]
        if index == view.currentIndex():
            paint.box(painter, rect, "selected", "accent" * view.hasFocus())
        line = QRect(rect.left() + 8, rect.top() + 4, rect.width() - 16, 20)
        paint.text(painter, line, first)
        paint.text(painter, line.translated(0, 17), second, "small", "muted")


class DifferenceView(QWidget):
    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: ListModel[tuple[str, str]] = ListModel(self, ", ".join)
        self.list, self.text = QListView(), QTextBrowser()
        self.list.setAccessibleName(name)
        self.list.setModel(self.rows)
        self.list.setItemDelegate(_TwoLines(self))
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.selectionModel().currentChanged.connect(lambda index: self.chosen.emit(index.row()))
        see_through(self.list)
        self.text.setAccessibleName("Differences")
        self.text.setOpenLinks(False)
        self.text.document().setDocumentMargin(14)
        for area in (self.list, self.text):
            unframe(area)
        self.setLayout(layout := row(self.list, self.text, spacing=12))
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)

    def show_rows(self, rows: list[tuple[str, str]], current: int = 0) -> None:
        self.rows.reset(rows)
        self.text.clear()
        self.list.setCurrentIndex(self.rows.index(min(current, len(rows) - 1)))

    def show_differences(self, differences: list[Difference]) -> None:
        parts = (
            f'<p style="margin: 0 0 12px 0"><b>{coloured(escape(one.title), "muted", 12)}</b><br>'
            + "".join(_marked(*piece) for piece in one.pieces)
            + "</p>"
            for one in differences
        )
        self.text.setHtml("".join(parts) or coloured("Only the links in it were kept up to date.", "muted"))
