"""Revealing one row of a record, such as a pin or a relation, to the players."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.question import Question

SHARE_AND_REVEAL = "Share and reveal"


def cost_of_sharing(record: Record) -> str:
    """Return the warning that a record must be shared before players see what is revealed."""
    return (
        f"Players see this only once {record.title} is shared. They may then read all of it but its secrets."
    )


def reveal_row(
    parent: QWidget, bridge: CampaignBridge, record_id: str, key: str, at: int, revealed: bool
) -> None:
    """Reveal or hide a row. Ask first if players would see nothing until another record is shared."""

    def reveal() -> None:
        bridge.said.emit(reveals.reveal_row(campaign, record_id, key, at, revealed, share=revealed))

    campaign = bridge.campaign
    if revealed and (awaited := reveals.awaited(campaign, campaign.record(record_id), key, at)):
        question = Question(
            parent, f"{awaited.title} is not shared", cost_of_sharing(awaited), SHARE_AND_REVEAL, reveal
        )
        question.require_deliberate_key()
        question.open()
    else:
        reveal()
