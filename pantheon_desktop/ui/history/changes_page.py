"""What has changed since the end of a game session, and the way into the campaign as it was then."""

from pantheon_desktop.campaign.history import differences, past
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID, SETTINGS_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.history.difference_view import DifferenceView
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.widgets import Button, Label, combo, refill


class ChangesPage(Page):
    """Lists the records changed since a game session ended, with their differences."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self._pairs: list[tuple[Record | None, Record | None]] = []
        self.since = combo("Since", ())
        self.since.setMinimumWidth(190)
        self.since.activated.connect(lambda: self._fill(0))
        self._open = Button("Open the campaign as it was", self._open_past, "primary")
        self._count = Label(ink="muted", wrap=True)
        self.view = DifferenceView("Changed records")
        self.view.chosen.connect(
            lambda at: self.view.show_differences(differences.between(self.campaign, *self._pairs[at]))
        )
        self.view.list.activated.connect(self._open_record)
        choice = row(Label("Since the end of"), self.since, STRETCH, self._open)
        self.setLayout(
            column(
                Label("What changed", "title"),
                choice,
                self._count,
                self.view,
                spacing=10,
                margins=(26, 18, 18, 8),
            )
        )

    def display(self, name: str) -> None:
        """Show the changes since the game session whose id is `name`, or else since the chosen one."""
        moments = [(m.session.title, m.session.id) for m in reversed(past.moments(self.campaign))]
        refill(self.since, moments, name or self.since.currentData())
        for control in (self.since, self._open):
            control.setEnabled(bool(moments))
        self._fill(max(self.view.list.currentIndex().row(), 0))

    def refresh(self, changes: ChangeSet) -> None:
        if changes.keys.keys() - {FIGHT_ID}:
            self.display("")

    def selection(self) -> list[str]:
        chosen = (self._pairs[index.row()] for index in self.view.list.selectedIndexes())
        return [now.id for _, now in chosen if now and now.id != SETTINGS_ID]

    def _fill(self, current: int) -> None:
        campaign, since = self.campaign, self.since.currentData()
        self._pairs = past.changed_since(campaign, past.end_of(campaign, since)) if since else []
        self.view.show_rows([self._row(*pair) for pair in self._pairs], current)
        if since is None:
            self._count.setText("Once a game session has ended, you can look back to it from here.")
        else:
            self._count.setText(
                f"{counted(len(self._pairs), 'record')} changed." if self._pairs else "Nothing yet."
            )

    def _row(self, then: Record | None, now: Record | None) -> tuple[str, str]:
        latest = now or then
        assert latest
        state = "Changed" if then and now else "New" if now else "Removed"
        if latest.id == SETTINGS_ID:
            return self.campaign.title, "The campaign itself"
        shelf = self.campaign.shelves.get(latest.shelf)
        return latest.title, f"{state} {shelf.singular if shelf else latest.kind}"

    def _open_past(self) -> None:
        self.bridge.go(f"past:{self.since.currentData()}")

    def _open_record(self) -> None:
        for record_id in self.selection():
            self.bridge.go(record_location(record_id))
