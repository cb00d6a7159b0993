"""Revealing one row of a record, such as a pin or a relation, to the players."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.confirm_dialog import ConfirmDialog

SHARE_AND_REVEAL = "Share and reveal"


def sharing_warning(record: Record) -> str:
    """Return the warning that a record must be shared before players see what is revealed."""
    return (
        f"Players see this only once {record.title} is shared. They may then read all of it but its secrets."
    )


def reveal_row(
    parent: QWidget, bridge: CampaignBridge, record_id: str, key: str, at: int, revealed: bool
) -> None:
    """Reveal or hide a row. Ask first if players would see nothing until another record is shared."""

    def reveal() -> None:
        bridge.status_message.emit(reveals.reveal_row(campaign, record_id, key, at, revealed, share=revealed))

    campaign = bridge.campaign
    if revealed and (awaited := reveals.unshared_subject(campaign, campaign.record(record_id), key, at)):
        question = ConfirmDialog(
            parent, f"{awaited.title} is not shared", sharing_warning(awaited), SHARE_AND_REVEAL, reveal
        )
        question.require_deliberate_key()
        question.open()
    else:
        reveal()
