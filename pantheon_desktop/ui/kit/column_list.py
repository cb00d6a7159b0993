"""A flat list with headed columns, which Qt's list view cannot show."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView, QTreeView

from pantheon_desktop.ui.kit.list_model import TOP, Index
from pantheon_desktop.ui.kit.row_changes import update_rows

T = TypeVar("T")
_DISPLAY = Qt.ItemDataRole.DisplayRole


class ColumnModel(QAbstractTableModel, Generic[T]):
    """A table model like `ListModel`, in which `cells` gives a row's text for each of the `titles`."""

    def __init__(
        self,
        titles: Sequence[str],
        cells: Callable[[T], Sequence[str]],
        key: Callable[[T], Hashable] | None = None,
    ) -> None:
        super().__init__()
        self.rows: list[T] = []
        self._titles, self._cells, self._key = titles, cells, key

    def set_rows(self, rows: Sequence[T]) -> None:
        update_rows(self, self.rows, rows, self._key)

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY and index.isValid():
            return self._cells(self.rows[index.row()])[index.column()]
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        is_title = role == _DISPLAY and orientation == Qt.Orientation.Horizontal
        return self._titles[section] if is_title and 0 <= section < len(self._titles) else None


class ColumnList(QTreeView, Generic[T]):
    """The view of a `ColumnModel`, which it owns. The last column takes the room that `widths` leave."""

    def __init__(
        self, name: str, model: ColumnModel[T], widths: Sequence[int], header: QHeaderView | None = None
    ) -> None:
        super().__init__()
        self.listing = model
        model.setParent(self)
        if header:
            self.setHeader(header)
            header.setStretchLastSection(True)
        self.setModel(model)
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width)

    @property
    def current(self) -> T | None:
        index = self.currentIndex()
        return self.listing.rows[index.row()] if index.isValid() else None

    def set_current(self, position: int) -> None:
        self.setCurrentIndex(self.listing.index(position, 0))
