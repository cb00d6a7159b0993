"""Nations against nations: how each row stands towards each column."""

from collections import defaultdict
from functools import partial
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from pantheon_desktop.campaign import relations
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.relations import STANCES, Relation, read_type
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit import paint, sprites
from pantheon_desktop.ui.kit.cross_grid import cross_grid
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.list_model import TOP, Index
from pantheon_desktop.ui.kit.row_changes import signal_changed, update_columns, update_rows
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, combo
from pantheon_desktop.ui.relations.dialog import RelationDialog
from pantheon_desktop.ui.relations.relation_list import RelationList

_DISPLAY = Qt.ItemDataRole.DisplayRole
_SHELVES = {"nation": "Nations", "deity": "Gods", "party": "Heroes"}


class DiplomacyModel(QAbstractTableModel):
    """The relations between each pair of records on one shelf."""

    def __init__(self, bridge: CampaignBridge, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge, self._campaign = bridge, bridge.campaign
        self.members: list[RecordSummary] = []
        self._columns: list[RecordSummary] = []  # the same, except between the row and column signals
        self._pairs: dict[frozenset[str], list[Relation]] = {}

    def reload(self, shelf: str) -> None:
        members = self._campaign.read.summaries([shelf])
        pairs = defaultdict(list)
        for relation in relations.touching(self._campaign, (member.id for member in members)):
            pairs[frozenset((relation.source, relation.other))].append(relation)
        if members != self.members:
            update_rows(self, self.members, members, attrgetter("id"))
            update_columns(self, self._columns, members, attrgetter("id"))
            if members:
                self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(members) - 1)
        old, self._pairs = self._pairs, pairs
        changed = {end for pair in old.keys() | pairs if old.get(pair) != pairs.get(pair) for end in pair}
        signal_changed(self, (at for at, member in enumerate(members) if member.id in changed))

    def _ends(self, index: Index) -> tuple[str, str]:
        return self.members[index.row()].id, self._columns[index.column()].id

    def between(self, index: Index) -> list[Relation]:
        return self._pairs.get(frozenset(self._ends(index)), [])

    def has_stance(self, index: Index, name: str) -> bool:
        return any(relation.mutual and relation.type == name for relation in self.between(index))

    def labels(self, index: Index) -> list[tuple[str, Relation]]:
        """Return what the row is to the column, each relation in a word or two.

        A feeling that only the column has is left out.
        """
        found, own = [], self.members[index.row()].id
        for relation in self.between(index):
            known = read_type(relation.type)[0]
            if known.mutual and relation.words(relation.source == own) == known.forward:
                found.append((known.name, relation))
            elif not known.mutual and (words := relation.words(relation.source == own)):
                found.append((words.removesuffix(" of"), relation))
        return found

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.members)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role != _DISPLAY or not index.isValid():
            return None
        return ", ".join(
            f"{words} (secret)" if relation.secret else words for words, relation in self.labels(index)
        )

    def setData(self, index: Index, value: tuple[str, bool], role: int = Qt.ItemDataRole.EditRole) -> bool:
        """Give the cell's pair a stance or take it away. `value` is its name, and whether they hold it."""
        if role != Qt.ItemDataRole.EditRole or index.row() == index.column():
            return False
        name, is_held = value
        if self.has_stance(index, name) != is_held:
            self._bridge.run(relations.toggle_stance, self._campaign, *self._ends(index), name)
        return self.has_stance(index, name) == is_held

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        names = self._columns if orientation == Qt.Orientation.Horizontal else self.members
        return names[section].title if role == _DISPLAY and 0 <= section < len(names) else None


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: QTableView, model: DiplomacyModel) -> None:
        super().__init__(grid)
        self._grid, self._model = grid, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect.adjusted(2, 2, -2, -2)  # type: ignore[attr-defined]
        labels = self._model.labels(index)
        if index.row() == index.column():
            paint.text(painter, rect, "—", "small", "line", paint.CENTRE)
        elif not labels:
            painter.fillRect(rect, colours["window"])
        for at, (words, relation) in enumerate(labels[:2]):
            share = rect.height() // len(labels[:2])
            part = rect.adjusted(0, at * share, 0, (at + 1) * share - rect.height())
            tone = "gm" if relation.secret else relation.tone
            painter.fillRect(part, colours[f"{tone}_wash"])
            if relation.secret:
                sprites.glyph(
                    painter, "lock", QPointF(part.right() - 8, part.center().y() + 1), 9, colours["gm"]
                )
                part.adjust(0, 0, -12, 0)
            paint.text(
                painter,
                part,
                f"{words} +{len(labels) - 2}" if at and len(labels) > 2 else words,
                "small",
                tone,
                paint.CENTRE,
            )
        if index == self._grid.currentIndex():
            paint.box(painter, rect.adjusted(-1, -1, 1, 1), "", "text", 3)


class DiplomacyPage(Page):
    """The diplomacy grid, above the relations and stances of the current pair."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.model = DiplomacyModel(bridge, self)
        self.shelf = combo("Between", ((title, key) for key, title in _SHELVES.items()))
        self.shelf.activated.connect(lambda _: self.display(""))
        self.grid = grid = cross_grid("Diplomacy", self.model, 36, 38)
        grid.setItemDelegate(_Cells(grid, self.model))
        grid.selectionModel().currentChanged.connect(lambda *_: self._show_details())
        grid.activated.connect(lambda _: self._add())
        self._empty = Label(role="prose", ink="muted", wrap=True)
        self.summary, self.relations = Label(role="heading", wrap=True), RelationList(bridge, 4)
        self.stances = {name: Button(name, partial(self._set_stance, name)) for name in STANCES}
        for button in self.stances.values():
            button.setCheckable(True)
        self._buttons = [
            *self.stances.values(),
            Button("Another…", self._add, hint="Any other relation, or a one-way one"),
        ]
        self._detail = Card()
        self._detail.body.setSpacing(8)
        put(self._detail.body, self.summary, row(*self._buttons, STRETCH, spacing=4), self.relations, STRETCH)
        self._detail.setMinimumHeight(160)
        graph = Button("Graph", lambda: bridge.go(f"relations:of-{self.shelf.currentData()}"))
        about = Label("How each row stands towards each column", "small", "muted")
        about.setMinimumWidth(1)
        top = row(Label("Diplomacy", "title"), about, STRETCH, self.shelf, graph, spacing=12)
        layout = column(top, self._empty, grid, self._detail, spacing=10, margins=(26, 18, 22, 14))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def pair(self) -> tuple[RecordSummary, RecordSummary] | None:
        """Return the two records of the current cell, or None on the diagonal."""
        index, members = self.grid.currentIndex(), self.model.members
        return (members[index.row()], members[index.column()]) if index.row() != index.column() else None

    def display(self, name: str) -> None:
        self.model.reload(self.shelf.currentData())
        is_empty = len(self.model.members) < 2
        self._empty.set_text_or_hide(
            f"This grid needs two {self.shelf.currentText().lower()}. Make them with New." if is_empty else ""
        )
        self._detail.setVisible(not is_empty)
        if not is_empty and not self.grid.currentIndex().isValid():
            self.grid.setCurrentIndex(self.model.index(0, 1))
        self._show_details()

    def refresh(self, changes: ChangeSet) -> None:
        if changes.keys.keys() - set(INTERNAL):
            self.display("")

    def _show_details(self) -> None:
        pair = self.pair()
        found = self.model.between(self.grid.currentIndex()) if pair else []
        self.summary.setText(
            f"{pair[0].title} and {pair[1].title}" if pair else "Choose where two of them meet"
        )
        self.relations.show_relations(pair[0].id if pair else "", found)
        for button in self._buttons:
            button.setEnabled(bool(pair) and self.campaign.writable)
        for name, button in self.stances.items():
            button.setChecked(bool(pair) and self.model.has_stance(self.grid.currentIndex(), name))

    def _set_stance(self, name: str) -> None:
        if self.pair():
            index = self.grid.currentIndex()
            self.model.setData(index, (name, not self.model.has_stance(index, name)))
        self._show_details()

    def _add(self) -> None:
        if (pair := self.pair()) and self.campaign.writable and self.bridge.flush():
            RelationDialog(self, self.campaign, pair[0].id, far=pair[1].id).open()
