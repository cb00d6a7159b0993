"""A list with a tick box on each row."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from PySide6.QtCore import Qt, Signal

from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.scrolling import slim_scroll_bars

CHECK_ROLE = Qt.ItemDataRole.CheckStateRole
CHECKED, UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
CHECKABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable


class ChecklistModel(ListModel[tuple[str, str]]):
    """A model of checkable rows, each a text and its key."""

    def __init__(self, items: Iterable[tuple[str, str]], ticked: set[str]) -> None:
        super().__init__(itemgetter(0))
        self.rows = list(items)
        self.ticks = [key in ticked for _, key in self.rows]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return CHECKABLE if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == CHECK_ROLE and index.isValid():
            return (CHECKED if self.ticks[index.row()] else UNCHECKED).value
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != CHECK_ROLE or not index.isValid():
            return False
        self.ticks[index.row()] = Qt.CheckState(value) == CHECKED
        self.dataChanged.emit(index, index, [CHECK_ROLE])
        return True

    def set_all(self, is_ticked: bool) -> None:
        self.ticks = [is_ticked] * len(self.rows)
        if self.rows:
            self.dataChanged.emit(self.index(0), self.index(len(self.rows) - 1), [CHECK_ROLE])


class Checklist(ListView[tuple[str, str]]):
    """A list of check boxes. `items` are pairs of a text and a key, and `ticked` the keys ticked at first."""

    changed = Signal()

    def __init__(self, name: str, items: Iterable[tuple[str, str]], ticked: Iterable[str] = ()) -> None:
        model = ChecklistModel(items, set(ticked))
        super().__init__(name, model, "framed")
        self._model = model
        slim_scroll_bars(self)
        self.setUniformItemSizes(True)
        self.setFixedHeight(112)
        model.dataChanged.connect(self.changed)  # A lambda would keep a list with no parent alive.

    def set_all(self, is_ticked: bool) -> None:
        self._model.set_all(is_ticked)

    def ticked(self) -> list[str]:
        """Return the keys of the ticked rows."""
        return [key for (_, key), tick in zip(self._model.rows, self._model.ticks, strict=True) if tick]
