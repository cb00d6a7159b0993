"""A shelf's records as a table. The store sorts and filters; only visible rows are read."""

from collections.abc import Iterator
from itertools import compress, count, islice
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from pantheon_desktop.campaign.live.choices import row_names
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.query import QueryError
from pantheon_desktop.model.errors import FileError
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import Record, as_rows
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import show_field, show_value
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.ui.core.binding import NAME, TAGS, Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.list_model import TOP, Index
from pantheon_desktop.ui.kit.row_changes import reorder_rows, signal_changed, update_rows

SHARED = Field("@shared", "flag", "Shared")
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole)
_READ = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_NONE = Qt.ItemFlag.NoItemFlags
_EDIT = _READ | Qt.ItemFlag.ItemIsEditable


class RecordTableModel(QAbstractTableModel):
    """One shelf's records, with a column for each listed field."""

    def __init__(self, bridge: CampaignBridge, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge, self._campaign = bridge, bridge.campaign
        self.shelf, self.needle = "", ""
        self.problem = ""  # with the filter
        self.columns: list[Field] = [NAME]
        self.ids: list[str] = []
        self._usual: list[Field] = []
        self.order = 0, False
        self._flags: dict[int, Qt.ItemFlag] = {}
        self._cache: dict[str, tuple[Record, list[str], list[Any]]] = {}

    def show_shelf(self, shelf: str) -> None:
        sheet = self._campaign.sheet_for(self._campaign.shelves[shelf].kind)
        listed: Iterator[Field] = (
            f for f in sheet.fields.values() if f.listed and (f.key != "player" or shelf != "character")
        )
        if not sheet.system:  # A nation is compared by its ratings, so they come first.
            listed = iter(sorted(listed, key=lambda field: field.type != "rating"))
        usual = [NAME, *listed, TAGS, SHARED]
        if (shelf, usual) != (self.shelf, self._usual):
            self.shelf, self._usual = shelf, usual
            self.arrange()
        else:
            self.arrange(self.columns, self.needle, self.order)

    def arrange(
        self, columns: list[Field] | None = None, needle: str = "", order: tuple[int, bool] = (0, False)
    ) -> None:
        """Show these columns, or else the shelf's usual ones, with a filter and an order."""
        self.beginResetModel()
        self.columns, self.needle, self.order = columns or self._usual, needle, order
        typed = [
            self._campaign.writable and field.type not in ("flag", "references") and not field.locked
            for field in self.columns
        ]
        self._flags = {at: _EDIT if editable else _READ for at, editable in enumerate(typed)}
        self._cache.clear()
        self.ids = self._query()
        self.endResetModel()

    def _query(self) -> list[str]:
        field, self.problem = self.columns[self.order[0]], ""
        try:
            return self._campaign.read.table(self.shelf, self.needle, field.key.lstrip("@"), self.order[1])
        except QueryError as error:
            self.problem = str(error)
            return []

    def filter(self, needle: str) -> None:
        """Show another list altogether: the records that match."""
        self.beginResetModel()
        self.needle = needle
        self.ids = self._query()
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            self.order = column, order == Qt.SortOrder.DescendingOrder
            ids = self._query()
            if len(ids) == len(self.ids):
                reorder_rows(self, self.ids, ids)
            else:  # An edit has taken a row out of the filter's reach, or into it.
                update_rows(self, self.ids, ids, str)

    def refresh(self, changes: ChangeSet) -> None:
        """Update the rows after an edit.

        An edited row keeps its place until the next sort, so that it does not jump from under the cursor.
        """
        if self.shelf in changes.shelves and changes.touches("kind", "trashed", "shelf"):
            update_rows(self, self.ids, self._query(), str)
        stale = set(self._cache)  # A cell may show another record's name, or follow the house rules.
        if changes.keys.keys() <= stale and not changes.touches("name", "trashed"):
            stale = set(changes.keys)
        for record_id in stale:
            del self._cache[record_id]
        rows = compress(count(), map(stale.__contains__, self.ids))
        signal_changed(self, islice(rows, len(stale)))

    def line(self, row: int) -> tuple[Record, list[str], list[Any]]:
        """Return a row's record, and its cells as text and as values."""
        record_id = self.ids[row]
        if record_id not in self._cache:
            campaign = self._campaign
            record = campaign.record(record_id)
            sheet = load_sheet(record.sheet)
            needed = {
                key: held for key, held in record.fields.items() if sheet.calculates or not as_rows(held)
            }
            filled = read_sheet(sheet, needed, campaign.rules).fields
            own = {NAME.key: record.title, TAGS.key: list(record.tags), SHARED.key: record.shared}
            values = [own.get(field.key, filled.get(field.key)) for field in self.columns]
            texts = [
                show_field(f, value, campaign.name_of) for f, value in zip(self.columns, values, strict=True)
            ]
            for at, field in enumerate(self.columns):
                if as_rows(rows := record.fields.get(field.key)):
                    texts[at] = ", ".join(show_value(item, campaign.name_of) for item in row_names(rows))
                if field.locked or field.type == "references":
                    texts[at] = plain_words(texts[at])
            self._cache[record_id] = record, texts, values
        return self._cache[record_id]

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        record_id = self.ids[index.row()]
        if record_id not in self._cache and not self._campaign.read.get(record_id):
            return None  # Its row is about to be removed.
        return self.line(index.row())[1][index.column()]

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """Store a cell's value. The campaign's report of the change then refreshes the row."""
        if role != Qt.ItemDataRole.EditRole or not index.isValid():
            return False
        record, field = self.line(index.row())[0], self.columns[index.column()]
        if field is SHARED or field.locked:  # Sharing is a command, which may ask first.
            return False

        def save() -> None:
            try:
                Binding(self._bridge, record).save(field, value)
            except FileError as error:
                raise FileError(f"{error} {field.title} of {record.title} is to be “{value}”.") from error

        self._bridge.typed(save)
        return self._bridge.flush()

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
