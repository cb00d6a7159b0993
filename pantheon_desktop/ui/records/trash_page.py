"""What was thrown away, ready to come back."""

from operator import attrgetter

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.table_parts import ROW_HEIGHT, paint_ruled_cell
from pantheon_desktop.ui.kit.widgets import Button, Label


def _text(entry: RecordSummary) -> str:
    return f"{entry.title}  ·  {entry.kind}"


def _paint_row(painter: QPainter, rect: QRect, entry: RecordSummary, is_chosen: bool) -> None:
    paint_ruled_cell(painter, rect, _text(entry), is_chosen)


class TrashPage(Page):
    """Lists the trashed records, to restore or purge."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self._model = ListModel(_text, attrgetter("id"))
        self.view = ListView("Trash", self._model, "flat")
        self.view.paint_rows(ROW_HEIGHT, _paint_row)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.view.activated.connect(
            lambda index: bridge.go(record_location(self._model.rows[index.row()].id))
        )
        self._restore = deliberate(
            Button("Restore", lambda: bridge.command_wanted.emit("restore"), "primary")
        )
        self._purge = deliberate(Button("Purge…", lambda: bridge.command_wanted.emit("purge_selected")))
        self._empty = deliberate(
            Button("Empty the trash…", lambda: bridge.command_wanted.emit("empty_trash"))
        )
        self._about = Label(role="prose", ink="muted", wrap=True)
        top = row(Label("Trash", "title"), STRETCH, self._purge, self._empty, self._restore)
        self.setLayout(column(top, self._about, self.view, spacing=10, margins=(26, 18, 26, 8)))

    def display(self, name: str) -> None:
        self._model.set_rows(self.campaign.read.trash())
        if not self.view.selectionModel().hasSelection():
            self.view.set_current(0)
        for button in (self._restore, self._purge, self._empty):
            button.setEnabled(bool(self._model.rows) and self.campaign.writable)
        kept = "Players never see these. Restore one, and every link to it works again."
        self._about.setText(
            kept if self._model.rows else "The trash is empty. Whatever you throw away waits here."
        )

    def refresh(self, changes: ChangeSet) -> None:
        if changes.touches("trashed", "name"):
            self.display("")

    def selection(self) -> list[str]:
        return [self._model.rows[index.row()].id for index in self.view.selectedIndexes()]
