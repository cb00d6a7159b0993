"""A shelf's records as a table. The store sorts and filters; only visible rows are read."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import Record, as_rows
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import show_value
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.ui.core.binding import NAME, TAGS
from pantheon_desktop.ui.kit.list_model import TOP, Index

SHARED = Field("@shared", "flag", "Shared")
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
_READ = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_NONE = Qt.ItemFlag.NoItemFlags
_EDIT = _READ | Qt.ItemFlag.ItemIsEditable


class RecordTableModel(QAbstractTableModel):
    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign = campaign
        self.shelf, self.needle = "note", ""
        self.columns: list[Field] = [NAME]
        self.ids: list[str] = []
        self._order = 0, False
        self._flags: dict[int, Qt.ItemFlag] = {}
        self._cache: dict[str, tuple[Record, list[str], list[Any]]] = {}

    def show_shelf(self, shelf: str) -> None:
        self.beginResetModel()
        sheet = self._campaign.sheet_for(self._campaign.shelves[shelf].kind)
        listed: Iterator[Field] = (
            f for f in sheet.fields.values() if f.listed and (f.key != "player" or shelf != "character")
        )
        if not sheet.system:  # A nation is compared by its ratings, so they come first.
            listed = iter(sorted(listed, key=lambda field: field.type != "rating"))
        columns = [NAME, *listed, TAGS, SHARED]
        if (shelf, columns) != (self.shelf, self.columns):
            self.needle, self._order = "", (0, False)
        self.shelf, self.columns = shelf, columns
        typed = [
            self._campaign.writable and field.type != "flag" and not field.locked for field in self.columns
        ]
        self._flags = {at: _EDIT if editable else _READ for at, editable in enumerate(typed)}
        self._cache.clear()
        self.ids = self._query()
        self.endResetModel()

    def _query(self) -> list[str]:
        field = self.columns[self._order[0]]
        order = field.key[1:] if field.key.startswith("@") else field
        read, descending = self._campaign.read, self._order[1]
        ids = read.table(self.shelf, self.needle, order, descending)
        if field.type == "date":  # Only the calendar knows their order.
            days = {
                key: self._campaign.calendar.day_of(text) for key, text in read.values(self.shelf, field.key)
            }
            ids.sort(key=lambda key: (days[key] is None, (days[key] or 0) * (-1 if descending else 1)))
        return ids

    def _requery(self) -> None:
        self.beginResetModel()
        self.ids = self._query()
        self.endResetModel()

    def filter(self, needle: str) -> None:
        self.needle = needle
        self._requery()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            self._order = column, order == Qt.SortOrder.DescendingOrder
            self._requery()

    def refresh(self, changes: ChangeSet) -> None:
        """An edited row stays where it is until the next sort, so that it does not jump from under the cursor."""
        self._cache.clear()
        if self.shelf in changes.shelves and changes.touches("kind", "trashed", "shelf"):
            self._requery()
        elif self.ids:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.ids) - 1, len(self.columns) - 1))

    def line(self, row: int) -> tuple[Record, list[str], list[Any]]:
        """The record, and its cells as text and as values."""
        record_id = self.ids[row]
        if record_id not in self._cache:
            campaign = self._campaign
            record = campaign.record(record_id)
            scalars = {key: value for key, value in record.fields.items() if not as_rows(value)}
            filled = read_sheet(load_sheet(record.sheet), scalars, campaign.rules).fields
            own = {NAME.key: record.title, TAGS.key: list(record.tags), SHARED.key: record.shared}
            values = [own.get(field.key, filled.get(field.key)) for field in self.columns]
            self._cache[record_id] = record, [show_value(value, campaign.name_of) for value in values], values
        return self._cache[record_id]

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self.line(index.row())[1][index.column()] if role in _TEXT_ROLES and index.isValid() else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        return (
            self.columns[section].title
            if role == _TEXT_ROLES[0] and orientation == Qt.Orientation.Horizontal
            else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        return self._flags.get(index.column(), _NONE)
