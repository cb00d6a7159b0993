"""A PDF's pages in one scrolling column. Only those in sight are drawn and kept."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from pantheon_desktop.ui.files.pdf_document import Match, PdfDocument
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.tasks.thread_task import ThreadTask, WorkerThread

PDF_PAGES = WorkerThread("PDF pages")
GAP = 12
ZOOM_STEP, LEAST_ZOOM, MOST_ZOOM = 1.25, 0.25, 4.0
# A page is white in any theme.
_FOUND, _CHOSEN = QColor(255, 220, 0, 90), QColor(255, 130, 0, 130)
_ZOOM_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class PdfView(QAbstractScrollArea):
    """Shows the pages, each as wide as the view at a zoom of 1. Pages are numbered from 0."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document: PdfDocument | None = None
        self.zoom, self.page = 1.0, 0
        self._width, self._tops = 1, [0]
        self._drawn: dict[int, tuple[int, QImage]] = {}  # each with the width that it was drawn for
        self._found: tuple[int, list[Match], int] = (-1, [], 0)
        self._drawing = timer(self, 0, self._draw_next)
        self._task = ThreadTask(self, PDF_PAGES)
        self.setAccessibleName("Pages")
        unframe(self, sideways=True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(40)

    @property
    def count(self) -> int:
        return len(self._tops) - 1

    def show_document(self, document: PdfDocument | None) -> None:
        self._task.cancel()
        if self.document:
            PDF_PAGES.submit(self.document.close)  # after the page that is being drawn
        self.document, self._drawn, self._found, self._tops = document, {}, (-1, [], 0), [0]
        self._lay_out()
        self.go_to(0)

    def go_to(self, page: int, down: float = 0) -> None:
        """Scroll to a page, or to a fraction of the way down it."""
        page = max(min(page, self.count - 1), 0)
        height = self._tops[page + 1] - self._tops[page] if self.count else 0
        self.verticalScrollBar().setValue(self._tops[page] + round(down * height))
        self.page = page  # The last pages may not reach the top.
        self.moved.emit()

    def zoom_by(self, steps: float) -> None:
        self.set_zoom(self.zoom * ZOOM_STEP**steps)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = min(max(zoom, LEAST_ZOOM), MOST_ZOOM)
        self._lay_out()
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum() // 2)

    def show_matches(self, page: int, matches: list[Match], chosen: int) -> None:
        self._found = page, matches, chosen
        if matches and matches[chosen]:
            middle, room = matches[chosen][0].center(), self.viewport().size()
            self.go_to(page, max(middle.y() - room.height() / 3 / self._rect(page).height(), 0))
            self.horizontalScrollBar().setValue(round(middle.x() * self._width - room.width() / 2))
        self.viewport().update()

    def _lay_out(self) -> None:
        page, room, bar = self.page, self.viewport().size(), self.verticalScrollBar()
        down = 0.0
        if page < self.count:
            down = (bar.value() - self._tops[page]) / (self._tops[page + 1] - self._tops[page])
        self._width = max(round((room.width() - 2 * GAP) * self.zoom), 40)
        sizes = self.document.sizes if self.document else []
        self._tops = [0, *accumulate(round(self._width * s.height() / s.width()) + GAP for s in sizes)]
        bar.setRange(0, max(self._tops[-1] + GAP - room.height(), 0))
        bar.setPageStep(room.height() - 40)
        self.horizontalScrollBar().setRange(0, max(self._width + 2 * GAP - room.width(), 0))
        self.horizontalScrollBar().setPageStep(room.width())
        self.go_to(page, down)
        self.viewport().update()

    def _page_at(self, y: int) -> int:
        return max(min(bisect_right(self._tops, self.verticalScrollBar().value() + y), self.count) - 1, 0)

    def _in_sight(self) -> range:
        return range(self._page_at(0), min(self._page_at(self.viewport().height()) + 1, self.count))

    def _rect(self, page: int) -> QRect:
        left = max((self.viewport().width() - self._width) // 2, GAP) - self.horizontalScrollBar().value()
        top = self._tops[page] + GAP - self.verticalScrollBar().value()
        return QRect(left, top, self._width, self._tops[page + 1] - self._tops[page] - GAP)

    def _undrawn(self) -> list[int]:
        return [page for page in self._in_sight() if self._drawn.get(page, (0,))[0] != self._width]

    def _draw_next(self) -> None:
        """Have one page drawn on the thread. The paint that shows it asks for the next."""
        if self.document and self.isVisible() and not self._task.is_running and (pages := self._undrawn()):
            keep, pixels = partial(self._keep, pages[0], self._width), self._width * self.devicePixelRatioF()
            self._task.start(keep, self.document.render, pages[0], pixels)

    def _keep(self, page: int, width: int, image: QImage) -> None:
        self._drawn = {number: drawn for number, drawn in self._drawn.items() if number in self._in_sight()}
        self._drawn[page] = width, image
        self.viewport().update()

    def scrollContentsBy(self, across: int, down: int) -> None:
        bar = self.verticalScrollBar()
        if down:
            at_end = 0 < bar.value() == bar.maximum()
            self.page = max(self.count - 1, 0) if at_end else self._page_at(self.viewport().height() // 3)
            self.moved.emit()
        self.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        """Take the keys if no control has them, so that Page Down works at once."""
        if (focused := self.window().focusWidget()) is None or focused.isAncestorOf(self):
            self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[event.key()])
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.go_to(0 if event.key() == Qt.Key.Key_Home else self.count)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(event.rect(), colours["bar"])
        for page in self._in_sight():
            rect = self._rect(page)
            painter.fillRect(rect.adjusted(-1, -1, 1, 2), colours["line"])
            if page not in self._drawn:
                painter.fillRect(rect, Qt.GlobalColor.white)
            elif (image := self._drawn[page][1]).isNull():
                paint.text(painter, rect, "This page is damaged.", align=paint.CENTRE)
            else:
                painter.drawImage(rect, image)
            if page == self._found[0]:
                self._paint_matches(painter, rect)
        if self.hasFocus():
            paint.box(painter, self.viewport().rect(), outline="accent", radius=0)
        if self._undrawn():
            self._drawing.start()

    def _paint_matches(self, painter: QPainter, page: QRect) -> None:
        _, matches, chosen = self._found
        wide, high = page.width(), page.height()
        for at, match in enumerate(matches):
            for box in match:
                marked = QRectF(box.x() * wide, box.y() * high, box.width() * wide, box.height() * high)
                marked = marked.translated(page.topLeft()).adjusted(-2, -2, 2, 2)
                painter.fillRect(marked, _CHOSEN if at == chosen else _FOUND)
