"""Line edits for dialogs, which offer a list of choices or of records."""

from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.sheet.line import ARROW_WIDTH, ValueEdit


class ChoiceEdit(ValueEdit):
    """A line edit with an arrow that opens its suggestions, as Down does."""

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
    """A line edit for choosing a record by its name."""

    def __init__(self, campaign: Campaign, label: str, hint: str = "Type a name") -> None:
        super().__init__(campaign, Field("record", "reference", label, hint, kinds=campaign.kinds))
        self.if_unknown = ""  # what the GM can do about a name that no record has

    def show_record(self, record_id: str) -> None:
        """Show a record's name. It stays this record, even if another has the same name."""
        self.setText(self.campaign.name_of(record_id) if is_id(record_id) else record_id)
        self._picked = self.text(), record_id

    def record_id(self) -> str:
        """Return the chosen record's id, or "" if nothing is typed. Raise a UserError for an unknown name."""
        if (chosen := self.parsed() or "") and not is_id(chosen):
            raise UserError(f"Nothing is called “{chosen}”. {self.if_unknown}".strip())
        return str(chosen)
