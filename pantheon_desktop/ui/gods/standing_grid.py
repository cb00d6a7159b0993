"""Characters against gods, coloured and labelled by band."""

from operator import attrgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from pantheon_desktop.campaign.play import standing
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.rules.divine.bands import band, band_tone
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.list_model import TOP, Index
from pantheon_desktop.ui.kit.row_changes import signal_changed, update_columns, update_rows
from pantheon_desktop.ui.kit.theme import colours

_DISPLAY, _SELECTED = Qt.ItemDataRole.DisplayRole, QStyle.StateFlag.State_Selected


class StandingModel(QAbstractTableModel):
    """The standings, with a row for each character and a column for each god."""

    def __init__(self, bridge: CampaignBridge, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge, self._campaign = bridge, bridge.campaign
        self.people: list[RecordSummary] = []
        self.gods: list[RecordSummary] = []
        self._values: dict[str, dict[str, int]] = {}
        self._looks: dict[int, tuple[str, str]] = {}

    def reload(self, everyone: bool) -> None:
        read = self._campaign.read
        people = [
            entry
            for shelf in (("party", "character", "former") if everyone else ("party",))
            for entry in read.summaries([shelf])
        ]
        known = {god for hero in read.records(["party"]) for god in standing.values(hero)}
        gods = sorted(read.summaries(["deity"]), key=lambda god: god.id not in known)
        update_rows(self, self.people, people, attrgetter("id"))
        update_columns(self, self.gods, gods, attrgetter("id"))
        if people:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(people) - 1)
        self._looks.clear()
        self._reread(set(self._values))

    def refresh(self, changes: ChangeSet) -> None:
        self._reread(changes.keys.keys() & self._values.keys())

    def _reread(self, stale: set[str]) -> None:
        for person in stale:
            del self._values[person]
        signal_changed(self, (at for at, person in enumerate(self.people) if person.id in stale))

    def value(self, row: int, column: int) -> int | None:
        person = self.people[row].id
        if person not in self._values:
            record = self._campaign.read.get(person)  # None if its row is about to be removed
            self._values[person] = standing.values(record) if record else {}
        return self._values[person].get(self.gods[column].id)

    def look(self, value: int) -> tuple[str, str]:
        """Return the label and the tone of a cell with this value."""
        if value not in self._looks:
            rules = self._campaign.rules
            self._looks[value] = f"{value} {band(value, rules)}", band_tone(value, rules)
        return self._looks[value]

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.people)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.gods)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY or not index.isValid():
            return None
        value = self.value(index.row(), index.column())
        return self.look(value)[0] if value else "unnoticed"

    def setData(self, index: Index, value: int | None, role: int = Qt.ItemDataRole.EditRole) -> bool:
        """Set a standing by hand. The campaign's report of the change then refreshes the row."""
        if role != Qt.ItemDataRole.EditRole or not index.isValid():
            return False
        person, god = self.people[index.row()].id, self.gods[index.column()].id
        self._bridge.run(standing.set_by_hand, self._campaign, person, god, value)
        return standing.values(self._campaign.record(person)).get(god) == value

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        names = self.gods if orientation == Qt.Orientation.Horizontal else self.people
        return names[section].title if role == _DISPLAY and 0 <= section < len(names) else None


class StandingCells(QStyledItemDelegate):
    """The delegate that paints a standing in its band's colour."""

    def __init__(self, model: StandingModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect.adjusted(2, 2, -2, -2)  # type: ignore[attr-defined]
        if value := self._model.value(index.row(), index.column()):
            label, tone = self._model.look(value)
            painter.fillRect(rect, colours[f"{tone}_wash"])
            paint.text(painter, rect, label, "small", tone, paint.CENTRE)
        else:
            painter.fillRect(rect, colours["window"])
        if option.state & _SELECTED:  # type: ignore[attr-defined]
            paint.box(painter, rect.adjusted(-1, -1, 1, 1), "", "text", 3)
