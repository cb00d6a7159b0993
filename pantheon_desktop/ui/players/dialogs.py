"""Choosing what to reveal, and what to show of a record that is not shared."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.audience.screen_content import main_picture
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.common.reveal import SHARE_AND_REVEAL, sharing_warning
from pantheon_desktop.ui.kit.confirm_dialog import ConfirmDialog
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.list_model import ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.widgets import Label

_CHOOSE = "Choose what the players have just learned. The log keeps it for their recap."


def _secret_text(secret: reveals.Secret) -> str:
    return f"{secret.sort}  ·  {secret.words}"


class _SecretList(ListView[reveals.Secret]):
    """A list in which only the mouse and the arrow keys choose, so that typed words and Enter reveal nothing."""

    def __init__(self) -> None:
        super().__init__("Secrets", ListModel(_secret_text, _secret_text), "framed")
        self.wrap_rows()
        self.setSpacing(4)
        self.setMinimumHeight(260)

    @property
    def selected(self) -> reveals.Secret | None:
        return self.current if self.selectedIndexes() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.text() and event.text().isprintable()):
            super().keyPressEvent(event)


class RevealDialog(Dialog):
    """Lists a record's secrets, and reveals the chosen one."""

    closes_when_done = False

    def __init__(self, parent: QWidget, campaign: Campaign, record: Record) -> None:
        super().__init__(parent, f"Secrets of {record.title}", "Reveal", 600)
        self._campaign, self._record = campaign, record.id
        self.cancel.setText("Close")
        self.list, self.said = _SecretList(), Label(ink="muted", wrap=True)
        self.list.selectionModel().selectionChanged.connect(self._choose)
        self.add(self.list, self.said)
        self._list(_CHOOSE)
        self.list.setFocus()

    def _choose(self) -> None:
        campaign = self._campaign
        secret = self.list.selected
        awaited = secret and reveals.unshared_subject(
            campaign, campaign.record(secret.record), secret.key, secret.at
        )
        self.ok.setEnabled(secret is not None)
        self.ok.setText(SHARE_AND_REVEAL if awaited else "Reveal")
        self.said.setText(sharing_warning(awaited) if awaited else _CHOOSE)

    def _list(self, message: str) -> None:
        """List the secrets with none chosen, so that a second Enter cannot reveal the next one."""
        self.list.selectionModel().clear()
        secrets = reveals.secrets_of(self._campaign, self._campaign.record(self._record))
        self.list.listing.set_rows(secrets)
        self.ok.setEnabled(False)
        self.said.setText(message if secrets else f"{message} No secret is left on this page.")

    def perform(self) -> None:
        if secret := self.list.selected:
            self._list(reveals.reveal(self._campaign, secret, share=True))


def ask_to_show(parent: QWidget, campaign: Campaign, record: Record, show: Callable[[bool], None]) -> None:
    """Ask how to show a record that is not shared. `show` is called with whether to show only its picture."""

    def share_and_show() -> None:
        records.change_all(campaign, "Share", [record.id], shared=True)
        show(False)

    cost = "Once it is shared, players may read all of it but its secrets."
    question = ConfirmDialog(parent, f"{record.title} is not shared", cost, "Share and show", share_and_show)
    question.require_deliberate_key()
    if main_picture(record, campaign.read):
        question.offer("Show only its picture", lambda: show(True))
    question.open()
