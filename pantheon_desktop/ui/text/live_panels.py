"""How a live list and an embed look in the editor. A list paints only the rows in sight."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QRectF, QUrl
from PySide6.QtGui import QColor, QPainter, QTextDocument

from pantheon_desktop.campaign.live.lists import ListResult, ListRun, run_list
from pantheon_desktop.campaign.live.unknown_fields import players_warning
from pantheon_desktop.markup.links import WIKILINK, Link, parse_link, plain_words
from pantheon_desktop.markup.live import embedded_link, query_in
from pantheon_desktop.markup.query import QueryError, parse_query
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours, font
from pantheon_desktop.ui.text.decorations import PictureCache
from pantheon_desktop.ui.text.html import piece_in
from pantheon_desktop.ui.text.live_html import embed_caption, embedded_html

CHANGE, SHOW_ALL = "change", "show all"  # what a click can ask for, besides a piece of text
FIRST_ROWS, ROW, GAP, BELOW, INDENT = 25, 26, 20, 8, 14
_CHANGE_WORDS, _CHANGE_WIDTH = "Change…", 70


class Panel(ABC):
    """What one live line shows: a caption in the line's place, and its contents below."""

    def __init__(self, source: str) -> None:
        self.source, self.width, self.height = source, 0, 0

    @abstractmethod
    def lay_out(self, width: int) -> int:
        """Fit the contents to a width, and return their height."""

    @abstractmethod
    def paint_caption(self, painter: QPainter, line: QRect) -> None: ...

    @abstractmethod
    def paint(self, painter: QPainter, corner: QPoint, exposed: QRect) -> None: ...

    @abstractmethod
    def in_caption(self, point: QPoint) -> str: ...

    @abstractmethod
    def piece_at(self, point: QPoint) -> str: ...

    def hint_at(self, point: QPoint) -> str:
        """Return the whole of a text that is cut short at this point."""
        return ""


def _advance(words: str, role: str = "text") -> int:
    return paint.metrics(role).horizontalAdvance(words[:120]) + 1


class Rows:
    """A list's rows, one line each, under the titles of its columns."""

    def __init__(self, result: ListResult) -> None:
        self.result, self._head = result, ROW if result.titles[1:] else 0
        self.height = self._head + ROW * len(result.rows) if result.rows else 0
        self._edges = [0]
        self._wanted = [
            GAP + max(_advance(title, "small"), *map(_advance, sorted(map(plain_words, cells), key=len)[-3:]))
            for title, *cells in zip(result.titles, *result.rows, strict=True)
            if cells
        ]

    def lay_out(self, width: int) -> None:
        """Give narrow columns what they want, and share the rest among the others."""
        widths, left = dict[int, int](), width
        for at, wanted in sorted(enumerate(self._wanted), key=lambda pair: pair[1]):
            widths[at] = min(wanted, left // (len(self._wanted) - len(widths)))
            left -= widths[at]
        self._edges = [0]
        for at in range(len(widths)):
            self._edges.append(self._edges[-1] + widths[at] + left // len(widths))

    def _pieces(self, row: int) -> Iterator[tuple[int, int, str, str]]:
        """Yield the left, width, words and link of each stretch of a row."""
        for cell, left, right in zip(self.result.rows[row], self._edges, self._edges[1:], strict=False):
            for at, piece in enumerate(WIKILINK.split(cell)):
                words = parse_link(piece).words if at % 2 else piece
                if words and (room := min(_advance(words), right - left - GAP // 2)) > 2:
                    yield left, room, words, f"[[{piece}]]" if at % 2 else ""
                    left += room

    def paint(self, painter: QPainter, corner: QPoint, exposed: QRect) -> None:
        x, top = corner.x(), corner.y() + self._head
        if self._head and self.result.rows:
            for title, left, right in zip(self.result.titles, self._edges, self._edges[1:], strict=False):
                paint.text(
                    painter, QRect(x + left, corner.y(), right - left - 6, ROW), title, "small", "muted"
                )
            painter.fillRect(x, top - 1, self._edges[-1], 1, colours["line"])
        last = min((exposed.bottom() - top) // ROW + 1, len(self.result.rows))
        for row in range(max((exposed.top() - top) // ROW, 0), last):
            y = top + row * ROW
            for left, room, words, link in self._pieces(row):
                paint.text(
                    painter, QRect(x + left, y, room, ROW), words, "text", "accent" if link else "text"
                )
            painter.fillRect(x, y + ROW - 1, self._edges[-1], 1, colours["bar"])

    def _row_at(self, point: QPoint) -> int | None:
        return row if 0 <= (row := (point.y() - self._head) // ROW) < len(self.result.rows) else None

    def link_at(self, point: QPoint) -> str:
        pieces = () if (row := self._row_at(point)) is None else self._pieces(row)
        return next((link for left, room, _, link in pieces if left <= point.x() < left + room), "")

    def words_at(self, point: QPoint) -> str:
        cells = () if (row := self._row_at(point)) is None else self.result.rows[row]
        found = (cell for cell, right in zip(cells, self._edges[1:], strict=False) if point.x() < right)
        return plain_words(next(found, ""))


class ListPanel(Panel):
    def __init__(
        self, source: str, binding: Binding, run: ListRun, shows_all: bool, is_read_only: bool
    ) -> None:
        super().__init__(source)
        self._problem, self._can_change, result = "", not is_read_only, ListResult()
        self.warning = ""  # on a shared page: why players get another list
        try:
            result = run_list(run, query := parse_query(query_in(source)), None if shows_all else FIRST_ROWS)
            if result.total and binding.record.shared:
                self.warning = players_warning(run, query)
        except QueryError as error:
            self._problem = str(error)
        self._rows, self._more = Rows(result.without_empty_columns()), ""
        if result.total > FIRST_ROWS:
            self._more = "Show fewer" if shows_all else f"Show all {result.total:,}"

    def lay_out(self, width: int) -> int:
        self._rows.lay_out(width)
        inside = (
            self._rows.height + (ROW if self._more or self._problem else 0) + (ROW if self.warning else 0)
        )
        self.width, self.height = width, inside + BELOW if inside else 0
        return self.height

    def paint_caption(self, painter: QPainter, line: QRect) -> None:
        result, room = self._rows.result, line.adjusted(0, 0, -_CHANGE_WIDTH, 0)
        heading = result.heading or "Live list"
        paint.text(painter, room, heading, "strong", "text" if result.total else "muted")
        count = "" if self._problem else f"{result.total:,}" if result.total else "none yet"
        paint.text(painter, room.adjusted(_advance(heading, "strong") + 8, 0, 0, 0), count, "small", "muted")
        if self._can_change:
            paint.text(painter, line, _CHANGE_WORDS, "small", "accent", paint.RIGHT)

    def paint(self, painter: QPainter, corner: QPoint, exposed: QRect) -> None:
        if self.warning:
            paint.text(painter, QRect(corner.x(), corner.y(), self.width, ROW), self.warning, "small", "gm")
        corner = corner + self._top()
        self._rows.paint(painter, corner, exposed)
        foot = QRect(corner.x(), corner.y() + self._rows.height, self.width, ROW)
        if self._problem or self._more:
            paint.text(
                painter, foot, self._problem or self._more, "small", "hurt" if self._problem else "accent"
            )

    def in_caption(self, point: QPoint) -> str:
        return CHANGE if self._can_change and point.x() > self.width - _CHANGE_WIDTH else ""

    def _top(self) -> QPoint:
        return QPoint(0, ROW if self.warning else 0)

    def piece_at(self, point: QPoint) -> str:
        point = point - self._top()
        if self._more and point.y() > self._rows.height and point.x() < _advance(self._more, "small"):
            return SHOW_ALL
        return self._rows.link_at(point)

    def hint_at(self, point: QPoint) -> str:
        return self._problem or self._rows.words_at(point - self._top()) or self.warning


class _Page(QTextDocument):
    def __init__(self, pictures: PictureCache) -> None:
        super().__init__()
        self._pictures = pictures

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Load only the campaign's own pictures: never a file or an address."""
        return self._pictures.at_address(name)


class EmbedPanel(Panel):
    def __init__(self, source: str, binding: Binding, pictures: PictureCache) -> None:
        super().__init__(source)
        self._caption, self._is_hidden = embed_caption(binding, embedded_link(source) or Link(""))
        self._page = _Page(pictures)
        self._page.setDefaultFont(font("prose"))
        self._page.setDefaultStyleSheet(f"a {{ color: {colours['accent'].name()} }}")
        self._page.setDocumentMargin(0)
        self._page.setHtml(
            f'<body style="color: {colours["text"].name()}">{embedded_html(binding, source)}</body>'
        )

    def lay_out(self, width: int) -> int:
        if width != self.width:
            self._page.setTextWidth(width - INDENT)
        self.width, self.height = width, int(self._page.size().height()) + BELOW
        return self.height

    def paint_caption(self, painter: QPainter, line: QRect) -> None:
        painter.fillRect(line.left(), line.top() + 4, 2, line.height() - 4, self._bar())
        paint.text(painter, line.adjusted(INDENT, 0, -70, 0), self._caption, "small", "accent")
        if self._is_hidden:
            paint.text(painter, line, "GM only", "small", "gm", paint.RIGHT)

    def _bar(self) -> QColor:
        return colours["gm" if self._is_hidden else "line"]

    def paint(self, painter: QPainter, corner: QPoint, exposed: QRect) -> None:
        painter.fillRect(corner.x(), corner.y(), 2, self.height - BELOW, self._bar())
        origin = corner + QPoint(INDENT, 0)
        painter.save()
        painter.translate(origin)
        self._page.drawContents(painter, QRectF(exposed.translated(-origin)))
        painter.restore()

    def in_caption(self, point: QPoint) -> str:
        return self.source[1:] if point.x() < INDENT + _advance(self._caption, "small") else ""

    def piece_at(self, point: QPoint) -> str:
        address = self._page.documentLayout().anchorAt(point - QPoint(INDENT, 0))
        return piece_in(address) or address
