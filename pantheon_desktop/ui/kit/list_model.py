"""What the window's flat lists share."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole


class ListModel(QAbstractListModel, Generic[T]):
    """A delegate paints the rows. `spoken` is their text for screen readers and for type-ahead."""

    def __init__(self, parent: QObject, spoken: Callable[[T], str]) -> None:
        super().__init__(parent)
        self.rows: list[T] = []
        self._spoken = spoken

    def reset(self, rows: list[T]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        return self._spoken(self.rows[index.row()]) if role == _DISPLAY and index.isValid() else None
