"""The model behind every flat list."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from pantheon_desktop.ui.kit.row_changes import update_rows

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole


class ListModel(QAbstractListModel, Generic[T]):
    """A list of Python values.

    `text` gives a row's words, which screen readers and type-ahead use even where the row is painted.
    `key` says which rows are the same from one `set_rows` to the next; without it their position does.
    """

    def __init__(self, text: Callable[[T], str] = str, key: Callable[[T], Hashable] | None = None) -> None:
        super().__init__()
        self.rows: list[T] = []
        self._text, self._key = text, key

    def set_rows(self, rows: Sequence[T]) -> None:
        """Show a newer state of the same list, and signal only what differs."""
        update_rows(self, self.rows, rows, self._key)

    def reset(self, rows: Sequence[T]) -> None:
        """Show another list altogether, in which nothing is chosen."""
        self.beginResetModel()
        self.rows = list(rows)
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        return self._text(self.rows[index.row()]) if role == _DISPLAY and index.isValid() else None
