"""Records in groups, each with a tick box."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, Qt

from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.kit.checklist import CHECK_ROLE, CHECKABLE, CHECKED, UNCHECKED
from pantheon_desktop.ui.kit.list_model import TOP, Index
from pantheon_desktop.ui.kit.row_changes import signal_changed, update_rows
from pantheon_desktop.ui.kit.theme import colours, font

_Role = Qt.ItemDataRole
_LEAF = CHECKABLE | Qt.ItemFlag.ItemNeverHasChildren


class RecordGroup(Struct):
    """A titled group of records in the tree."""

    title: str
    names: dict[str, str]  # by key
    shown: list[str] = []  # the keys that pass the filter
    folded: dict[str, str] = {}  # the names as the filter compares them, once it has been used


class RecordTreeModel(QAbstractItemModel):
    """Groups of tickable records.

    An index's internal id is 0 for a group, and for a record one more than its group's row.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.groups: list[RecordGroup] = []
        self.ticked: set[str] = set()
        self._gm_only: set[str] = set()

    def reset(self, groups: list[RecordGroup], ticked: set[str], gm_only: set[str]) -> None:
        """Show another choice altogether."""
        self.beginResetModel()
        self.groups, self.ticked, self._gm_only = groups, ticked, gm_only
        for group in groups:
            group.shown = list(group.names)
        self.endResetModel()

    def filter(self, text: str) -> None:
        """List only the records whose names hold the text. The others keep their ticks."""
        wanted = fold(text)
        for at, group in enumerate(self.groups):
            if not group.folded:
                group.folded = {key: fold(name) for key, name in group.names.items()}
            shown = [key for key, name in group.folded.items() if wanted in name]
            update_rows(self, group.shown, shown, str, self.index(at, 0))

    def set_ticked(self, keys: Iterable[str], is_ticked: bool) -> None:
        changed = {key for key in keys if (key in self.ticked) != is_ticked}
        self.ticked ^= changed
        for at, group in enumerate(self.groups):
            if not changed.isdisjoint(group.names):
                rows = (row for row, key in enumerate(group.shown) if key in changed)
                signal_changed(self, rows, self.index(at, 0))
                signal_changed(self, [at])

    def index(self, row: int, column: int, parent: Index = TOP) -> QModelIndex:
        group = parent.row()  # The view asks for every row, so this makes as few calls to Qt as it can.
        if group >= 0 and (parent.internalId() or parent.column()):
            return QModelIndex()
        rows = self.groups[group].shown if group >= 0 else self.groups
        if 0 <= column < 2 and 0 <= row < len(rows):
            return self.createIndex(row, column, group + 1)
        return QModelIndex()

    def parent(self, index: Index) -> QModelIndex:  # type: ignore[override]
        group = index.internalId()
        return self.createIndex(group - 1, 0, 0) if group else QModelIndex()

    def rowCount(self, parent: Index = TOP) -> int:
        if not parent.isValid():
            return len(self.groups)
        return 0 if parent.internalId() or parent.column() else len(self.groups[parent.row()].shown)

    def columnCount(self, parent: Index = TOP) -> int:
        return 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.internalId():
            return _LEAF
        return CHECKABLE if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if not index.internalId():
            return None if index.column() else self._group_data(self.groups[index.row()], role)
        group = self.groups[index.internalId() - 1]
        key = group.shown[index.row()]
        if index.column():
            mark = {
                _Role.DisplayRole: "GM only",
                _Role.ForegroundRole: colours["gm"],
                _Role.FontRole: font("small"),
            }
            return mark.get(role) if key in self._gm_only else None  # type: ignore[call-overload]
        if role == CHECK_ROLE:
            return (CHECKED if key in self.ticked else UNCHECKED).value
        return group.names[key] if role == _Role.DisplayRole else None

    def _group_data(self, group: RecordGroup, role: int) -> Any:
        if role == CHECK_ROLE:
            if self.ticked.isdisjoint(group.names):
                return UNCHECKED.value
            return (CHECKED if self.ticked.issuperset(group.names) else Qt.CheckState.PartiallyChecked).value
        if role == _Role.FontRole:
            return font("strong")
        return group.title if role == _Role.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        """Tick or untick a record, or all of a group's."""
        if role != CHECK_ROLE or index.column() != 0:
            return False
        is_ticked = Qt.CheckState(value) == CHECKED
        if group := index.internalId():
            self.set_ticked([self.groups[group - 1].shown[index.row()]], is_ticked)
        else:
            self.set_ticked(self.groups[index.row()].names, is_ticked)
        return True
