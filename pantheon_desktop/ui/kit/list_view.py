"""The view of every flat list."""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem

from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.scrolling import replace_viewport, unframe
from pantheon_desktop.ui.kit.widgets import make_transparent

T = TypeVar("T")
MOST_HEIGHTS = 2000  # of wrapped rows, remembered by one list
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


class _WrappingDelegate(QStyledItemDelegate):
    """Measures a row at the width that it is painted at. Qt leaves room for a scroll bar that may not come."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        self._heights: dict[tuple[str, int], int] = {}  # by text and width; Qt asks again at every change

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.viewport().width() - 2 * self._view.spacing()
        key = (index.data(), width)
        if key not in self._heights:
            if len(self._heights) > MOST_HEIGHTS:
                self._heights.clear()
            narrowed = QStyleOptionViewItem(option)
            narrowed.rect = QRect(0, 0, width, 1)  # type: ignore[attr-defined]
            self._heights[key] = super().sizeHint(narrowed, index).height()
        return QSize(width, self._heights[key])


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
