"""The whole past: every edit, and the whole log."""

import time

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QAbstractItemView, QListView, QTreeWidget, QTreeWidgetItem, QWidget

from pantheon_desktop.campaign.campaign import FIRST_EDIT, Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.model.history import Step
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Label, combo

PAGE = 200


def when(step: Step) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(step.at))


class HistoryDialog(Dialog):
    closes_when_done = False

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "History", "Undo this", 640)
        self._campaign, self._limit = campaign, PAGE
        self._steps: list[Step] = []
        self.require_deliberate_key()  # The edit may have hidden something, or made it.
        self.cancel.setText("Close")
        self.list = QTreeWidget()
        self.list.setAccessibleName("Edits")
        self.list.setHeaderLabels(["When", "What"])
        self.list.setRootIsDecorated(False)
        self.list.setColumnWidth(0, 150)
        self.list.setMinimumHeight(380)
        self.list.currentItemChanged.connect(self._offer)
        self._older = Button("Show older", self._show_older, "link")
        self.add(
            Label("Any edit can be taken back on its own, unless a later one builds on it.", ink="muted"),
            self.list,
        )
        self.buttons.insertWidget(0, self._older)
        self._fill(0)

    def _fill(self, current: int) -> None:
        self._steps = self._campaign.journal.history(self._limit)
        self.list.clear()
        for step in self._steps:
            item = QTreeWidgetItem(self.list, [when(step), step.label + " (undone)" * step.undone])
            item.setForeground(1, colours["muted" if step.undone else "text"])
        self.list.setCurrentIndex(self.list.model().index(current, 0))
        self._older.setVisible(len(self._steps) == self._limit)

    def _show_older(self) -> None:
        shown, self._limit = self._limit, self._limit * 2
        self._fill(shown - 1)

    def _offer(self) -> None:
        step = self._steps[self.list.currentIndex().row()]
        self.ok.setText("Redo this" if step.undone else "Undo this")
        self.ok.setEnabled(step.id != FIRST_EDIT)

    def perform(self) -> None:
        at = self.list.currentIndex().row()
        self._campaign.replay(self._steps[at])
        self._fill(at)


class AsOfDialog(Dialog):
    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        moments = past.moments(bridge.campaign)[::-1]
        super().__init__(parent, "The campaign as it was", "Open" if moments else "")
        self._bridge = bridge
        self.choice = combo("Game session", ((moment.session.title, moment.session.id) for moment in moments))
        about = "It opens in a window of its own, for reading. Today’s campaign stays as it is."
        self.add(
            labelled("At the end of", self.choice) if moments else Label("No game session has ended yet.")
        )
        self.add(Label(about, "small", "muted", wrap=True))

    def accept(self) -> None:
        super().accept()
        self._bridge.go(f"past:{self.choice.currentData()}")


class LogDialog(Dialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Log", "", 760)
        self._campaign, self._limit = campaign, 0
        self.lines, view = QStringListModel(self), QListView()
        view.setModel(self.lines)
        view.setAccessibleName("Log")
        view.setWordWrap(True)
        view.setSpacing(2)
        view.setMinimumHeight(420)
        view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._older = Button("Show older", self._fill, "link")
        self.buttons.insertWidget(0, self._older)
        self.add(view)
        self._fill()

    def _fill(self) -> None:
        self._limit = self._limit * 2 or PAGE
        entries = self._campaign.read.log.latest(self._limit)
        self.lines.setStringList(
            [f"{game_sessions.when(self._campaign, entry)}:  {entry.text}" for entry in entries]
            or ["Nothing has happened yet."]
        )
        self._older.setVisible(len(entries) == self._limit)
