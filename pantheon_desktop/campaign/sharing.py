"""What a GM has marked as secret in words of their own, such as "GM Notes", is made one before players can read it."""

from typing import TYPE_CHECKING

from pantheon_desktop.model.records import Record

if TYPE_CHECKING:
    from pantheon_desktop.campaign.campaign import Edit


def hide_marks(edit: "Edit", record: Record, before: Record | None = None) -> Record:
    """Return a shared record with its marks made secrets, and tell the GM.

    If it was shared `before`, only new marks count: the others stand open because the GM revealed them.
    Otherwise the log tells what was revealed.
    """
    if not record.shared or edit.campaign.is_copy:  # In the players' window, it is the players who write.
        return record
    from pantheon_desktop.markup.foreign.hiding import describe
    from pantheon_desktop.markup.foreign.records import hide_in_record

    if before and before.shared:
        record, labels = hide_in_record(record, before)
    else:
        from pantheon_desktop.campaign.public_log import revealed_lines

        record, labels = hide_in_record(record, is_revealed=revealed_lines(edit.campaign, record))
    if labels:
        edit.notices.append(f"In {record.title}, {describe(labels)} is now a secret.")
    return record
