"""A list beside the differences of whichever row is chosen."""

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QTextBrowser, QWidget

from pantheon_desktop.campaign.history.differences import Difference
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import escape
from pantheon_desktop.ui.text.html import coloured

ROW_HEIGHT = 44
LONGEST_PIECE = 20_000


def _marked(kind: str, text: str) -> str:
    if len(text) > LONGEST_PIECE:
        text = text[:LONGEST_PIECE] + " …"
    html = escape(text).replace("\n", "<br>")
    if kind == "same":
        return html
    tag, tone = {"gone": ("s", "hurt"), "was": ("span", "hurt"), "new": ("u", "good")}[kind]
    return f'<{tag} style="background: {colours[f"{tone}_wash"].name()}">{coloured(html, tone)}</{tag}>'


class DifferenceView(QWidget):
    """A list of versions or records, beside the differences of the chosen one."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows = ListModel[tuple[str, str]](", ".join)
        self.list, self.text = ListView(name, self.rows), QTextBrowser()
        self.list.paint_rows(ROW_HEIGHT, self._paint_row)
        self.list.selectionModel().currentChanged.connect(lambda index: self.chosen.emit(index.row()))
        self.text.setAccessibleName("Differences")
        self.text.setOpenLinks(False)
        self.text.document().setDocumentMargin(14)
        unframe(self.text)
        self.setLayout(layout := row(self.list, self.text, spacing=12))
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)

    def _paint_row(self, painter: QPainter, rect: QRect, lines: tuple[str, str], is_chosen: bool) -> None:
        if is_chosen:
            paint.box(painter, rect, "selected", "accent" if self.list.hasFocus() else "")
        line = QRect(rect.left() + 8, rect.top() + 4, rect.width() - 16, 20)
        paint.text(painter, line, lines[0])
        paint.text(painter, line.translated(0, 17), lines[1], "small", "muted")

    def show_rows(self, rows: list[tuple[str, str]], current: int = 0) -> None:
        """Show these rows and emit `chosen`, even for the row that was chosen already."""
        self.list.selectionModel().reset()
        self.rows.set_rows(rows)
        self.text.clear()
        self.list.set_current(min(current, len(rows) - 1))
        self.list.viewport().update()

    def show_differences(self, differences: list[Difference]) -> None:
        parts = (
            f'<p style="margin: 0 0 12px 0"><b>{coloured(escape(one.title), "muted", 12)}</b><br>'
            + "".join(_marked(*piece) for piece in one.pieces)
            + "</p>"
            for one in differences
        )
        self.text.setHtml("".join(parts) or coloured("Only the links in it were kept up to date.", "muted"))
