"""The dialogs that list every edit, show the whole log, and open the campaign as it was."""

import time
from operator import attrgetter
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.campaign import FIRST_EDIT, Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.history import Step
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.undo import replay_step
from pantheon_desktop.ui.kit.column_list import ColumnList, ColumnModel
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Label, combo

PAGE = 200


def when(step: Step) -> str:
    """Return the local date and time of an edit."""
    return time.strftime("%d %b %Y, %H:%M", time.localtime(step.at))


class StepModel(ColumnModel[Step]):
    """The edits, with those that were undone greyed."""

    def __init__(self) -> None:
        super().__init__(
            ["When", "What"],
            lambda step: (when(step), f"{step.label} (undone)" if step.undone else step.label),
            attrgetter("id"),
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ForegroundRole and index.column() == 1:
            return colours["muted" if self.rows[index.row()].undone else "text"]
        return super().data(index, role)


class HistoryDialog(Dialog):
    """Lists the edits, and undoes or redoes any one of them."""

    closes_when_done = False

    def __init__(self, parent: QWidget, bridge: CampaignBridge) -> None:
        super().__init__(parent, "History", "Undo this", 640)
        self._bridge, self._campaign, self._limit = bridge, bridge.campaign, PAGE
        self.require_deliberate_key()  # The edit may have hidden something, or made it.
        self.cancel.setText("Close")
        self.list = ColumnList("Edits", StepModel(), [150])
        self.resize(640, 540)
        self.list.selectionModel().currentChanged.connect(self._update_button)
        self._older = Button("Show older", self._show_older, "link")
        self.add(
            Label("Any edit can be taken back on its own, unless a later one builds on it.", ink="muted"),
            self.list,
        )
        self.buttons.insertWidget(0, self._older)
        self._fill(0)

    def _fill(self, current: int) -> None:
        steps = self._campaign.journal.history(self._limit)
        self.list.listing.set_rows(steps)
        self.list.set_current(current)
        self._older.setVisible(len(steps) == self._limit)
        self._update_button()

    def _show_older(self) -> None:
        shown, self._limit = self._limit, self._limit * 2
        self._fill(shown - 1)

    def _update_button(self) -> None:
        if step := self.list.current:
            self.ok.setText("Redo this" if step.undone else "Undo this")
            self.ok.setEnabled(step.id != FIRST_EDIT)

    def perform(self) -> None:
        at = self.list.currentIndex().row()
        replay_step(self, self._bridge, self.list.listing.rows[at], lambda: self._fill(at))


class AsOfDialog(Dialog):
    """Asks for a game session, and opens the campaign as it was at its end."""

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
    """Shows the whole log, newest first."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Log", "", 760)
        self._campaign, self._limit = campaign, 0
        self.lines = ListModel[str]()
        view = ListView("Log", self.lines, "framed")
        view.wrap_rows()
        view.setSpacing(2)
        self.resize(760, 540)
        self._older = Button("Show older", self._fill, "link")
        self.buttons.insertWidget(0, self._older)
        self.add(view)
        self._fill()

    def _fill(self) -> None:
        self._limit = self._limit * 2 or PAGE
        entries = self._campaign.read.log.latest(self._limit)
        self.lines.set_rows(
            [f"{game_sessions.when(self._campaign, entry)}:  {plain_words(entry.text)}" for entry in entries]
            or ["Nothing has happened yet."]
        )
        self._older.setVisible(len(entries) == self._limit)
