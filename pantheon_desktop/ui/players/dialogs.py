"""Choosing what to reveal, and what to show of a record that is not shared."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from pantheon_desktop.campaign import records, reveals
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.documents.scene import main_picture
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.dialogs.base import Dialog
from pantheon_desktop.ui.widgets import Button, Label


class RevealDialog(Dialog):
    closes_when_done = False

    def __init__(self, parent: QWidget, campaign: Campaign, record: Record) -> None:
        super().__init__(parent, f"Secrets of {record.title}", "Reveal", 600)
        self._campaign, self._record = campaign, record.id
        self.cancel.setText("Close")
        self.listing, self.said = QListWidget(), Label(ink="muted", wrap=True)
        self.listing.setAccessibleName("Secrets")
        self.listing.setWordWrap(True)
        self.listing.setSpacing(4)
        self.listing.setMinimumHeight(260)
        self.listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.listing.currentRowChanged.connect(lambda at: self.ok.setEnabled(at >= 0))
        self.add(self.listing, self.said)
        self._list("Choose what the players have just learned. The log keeps it for their recap.")

    def _list(self, said: str) -> None:
        """Nothing is chosen, so that a second Enter cannot reveal the next one."""
        self._secrets = reveals.secrets_of(self._campaign, self._campaign.record(self._record))
        self.listing.clear()
        self.listing.addItems([f"{secret.sort}  ·  {secret.words}" for secret in self._secrets])
        self.ok.setEnabled(False)
        self.said.setText(said + " No secret is left on this page." * (not self._secrets))

    def perform(self) -> None:
        self._list(reveals.reveal(self._campaign, self._secrets[self.listing.currentRow()]))


class UnsharedDialog(Dialog):
    def __init__(
        self, parent: QWidget, campaign: Campaign, record: Record, show: Callable[[bool], None]
    ) -> None:
        super().__init__(parent, f"{record.title} is not shared", "Share and show")
        self._campaign, self._record, self._show = campaign, record.id, show
        self.add(Label("Once it is shared, players may read all of it but its secrets.", wrap=True))
        if main_picture(record, campaign.read):
            only = Button("Show only its picture", lambda: self.finish_with(lambda: show(True)))
            self.buttons.insertWidget(2, only)

    def perform(self) -> None:
        records.change_all(self._campaign, "Share", [self._record], shared=True)
        self._show(False)
