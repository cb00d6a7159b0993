"""Boxes in dialogs that offer a list."""

from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.sheet.line import ARROW_WIDTH, ValueEdit


class ChoiceEdit(ValueEdit):
    """Its arrow opens the list, as Down does."""

    def __init__(self, campaign: Campaign, field: Field) -> None:
        super().__init__(campaign, field)
        self.setTextMargins(4, 2, ARROW_WIDTH, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self.text() or event.position().x() > self.width() - ARROW_WIDTH:
            self.suggest()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint.arrow(QPainter(self), self.width() - 13, self.height() / 2 + 1, "down")


class RecordEdit(ChoiceEdit):
    def __init__(self, campaign: Campaign, label: str, hint: str = "Type a name") -> None:
        super().__init__(campaign, Field("record", "reference", label, hint, kinds=campaign.kinds))

    def show_record(self, record_id: str) -> None:
        """It stays this record, even if another has the same name."""
        self.setText(self.campaign.name_of(record_id) if is_id(record_id) else record_id)
        self._picked = self.text(), record_id

    def record_id(self) -> str:
        """Empty if nothing is typed."""
        if (chosen := self.parsed() or "") and not is_id(chosen):
            raise UserError(f"Nothing is called “{chosen}”.")
        return str(chosen)
