"""What was thrown away, ready to come back."""

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QAbstractItemView, QListView

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.ui.core.bridge import CampaignBridge, at_record
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.ruled_rows import RuledRows
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.widgets import Button, Label, deliberate


class TrashPage(Page):
    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self._entries: list[RecordSummary] = []
        self._model, self.view = QStringListModel(self), QListView()
        self.view.setModel(self._model)
        self.view.setAccessibleName("Trash")
        unframe(self.view)
        self.view.setItemDelegate(RuledRows(self))
        self.view.setUniformItemSizes(True)
        self.view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.view.activated.connect(lambda index: bridge.go(at_record(self._entries[index.row()].id)))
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
        self._entries = self.campaign.read.trash()
        self._model.setStringList([f"{entry.title}  ·  {entry.kind}" for entry in self._entries])
        self.view.setCurrentIndex(self._model.index(0))
        for button in (self._restore, self._purge, self._empty):
            button.setEnabled(bool(self._entries) and self.campaign.writable)
        kept = "Players never see these. Restore one, and every link to it works again."
        self._about.setText(
            kept if self._entries else "The trash is empty. Whatever you throw away waits here."
        )

    def refresh(self, changes: ChangeSet) -> None:
        if changes.touches("trashed", "name"):
            self.display("")

    def selection(self) -> list[str]:
        return [self._entries[index.row()].id for index in self.view.selectedIndexes()]
