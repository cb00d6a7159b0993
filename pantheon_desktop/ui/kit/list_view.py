"""The view of every flat list."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QStaticText, QTextOption, QTransform
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem

from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.paint import box
from pantheon_desktop.ui.kit.scrolling import replace_viewport, unframe
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import make_transparent

T = TypeVar("T")
MOST_HEIGHTS = 2000  # of wrapped rows, remembered by one list
_INSET = 3  # beside a wrapped row's words
_SEVERAL = QAbstractItemView.SelectionMode.ExtendedSelection


class RowDelegate(QStyledItemDelegate):
    """A delegate with a fixed row height, which calls a function to paint each row."""

    def __init__(
        self, view: QAbstractItemView, height: int, paint: Callable[[QPainter, QRect, Index], None]
    ) -> None:
        super().__init__(view)
        self.height, self._paint = height, paint

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(80, self.height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint(painter, option.rect, index)  # type: ignore[attr-defined]


@lru_cache(maxsize=100)
def _wrapped(text: str, font: QFont, width: int) -> QStaticText:
    shaped, option = QStaticText(text.replace("\n", "\u2028")), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    shaped.setTextOption(option)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.setTextWidth(max(width - 2 * _INSET, 1))
    shaped.prepare(QTransform(), font)
    return shaped


class _WrappingDelegate(QStyledItemDelegate):
    """Shapes a row's words once, to measure and to paint them. Qt's own would do so four times for each paint."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        self._heights: dict[tuple[str, int], int] = {}  # by text and width; Qt asks again at every change

    def _width(self) -> int:
        return self._view.viewport().width() - 2 * self._view.spacing()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        key = text, width = index.data(), self._width()
        if key not in self._heights:
            if len(self._heights) > MOST_HEIGHTS:
                self._heights.clear()
            self._heights[key] = ceil(_wrapped(text, self._view.font(), width).size().height())
        return QSize(width, self._heights[key])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, rect = self._view, option.rect  # type: ignore[attr-defined]
        if is_selected := view.selectionModel().isSelected(index):
            painter.fillRect(rect, colours["accent"])
        elif view.hasFocus() and index == view.currentIndex():
            box(painter, rect, "", "accent", 2)
        painter.setFont(font := view.font())
        painter.setPen(colours["on_accent" if is_selected else "text"])
        painter.drawStaticText(rect.left() + _INSET, rect.top(), _wrapped(index.data(), font, self._width()))


class ListView(QListView, Generic[T]):
    """The view of a `ListModel`, which it owns. Rows are plain text unless `paint_rows` is called.

    A "flat" list has no frame, and a "clear" one has no background either.
    """

    def __init__(
        self, name: str, model: ListModel[T], look: Literal["framed", "flat", "clear"] = "clear"
    ) -> None:
        super().__init__()
        replace_viewport(self)
        self.listing = model
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        if look != "framed":
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            unframe(self)
        if look == "clear":
            make_transparent(self)

    def paint_rows(self, height: int, paint_row: Callable[[QPainter, QRect, T, bool], None]) -> None:
        """Have `paint_row` paint each row. Its last argument says whether the row is chosen."""

        def paint(painter: QPainter, rect: QRect, index: Index) -> None:
            paint_row(painter, rect, self.listing.rows[index.row()], self._is_chosen(index))

        self._row_delegate = RowDelegate(self, height, paint)
        self.setItemDelegate(self._row_delegate)
        self.setUniformItemSizes(True)
        self.set_row_height(height)

    def set_row_height(self, height: int) -> None:
        """Change the height of the rows that `paint_rows` paints."""
        self._row_delegate.height = height
        self.setGridSize(QSize(80, height))  # With a grid, Qt's layout asks the model half as often.

    def wrap_rows(self) -> None:
        """Let a long row take several lines."""
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_WrappingDelegate(self))

    def _is_chosen(self, index: Index) -> bool:
        if self.selectionMode() == _SEVERAL:
            return self.selectionModel().isSelected(index)
        return index == self.currentIndex()

    def row_at(self, index: Index) -> T | None:
        return self.listing.rows[index.row()] if index.isValid() else None

    @property
    def current(self) -> T | None:
        return self.row_at(self.currentIndex())

    def set_current(self, position: int) -> None:
        """Choose the row at this position, or none if there is no such row."""
        self.setCurrentIndex(self.listing.index(position))

    def set_current_where(self, matches: Callable[[T], bool]) -> None:
        """Choose the first row that matches, or none."""
        self.set_current(next((at for at, row in enumerate(self.listing.rows) if matches(row)), -1))

    def rowsAboutToBeRemoved(self, parent: Index, first: int, last: int) -> None:
        # Qt would choose a neighbour, and the next key would act on a row that the GM never chose.
        if first <= self.currentIndex().row() <= last:
            self.selectionModel().reset()
        super().rowsAboutToBeRemoved(parent, first, last)
