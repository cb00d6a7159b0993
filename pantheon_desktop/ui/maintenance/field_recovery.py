"""Recovery, after a crash, of a half-typed name, number or cell. These are saved only once finished."""

from msgspec import Struct
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign import records
from pantheon_desktop.model.sheets import NUMERIC, load_sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.model.values import parse_change
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.maintenance.notices import Notices
from pantheon_desktop.ui.maintenance.saved_typing import SavedTyping

MARK = "typing"


class UnfinishedField(Struct, frozen=True):
    """The text being typed in a field, as it is kept in the campaign's file."""

    text: str
    title: str
    record: str = ""  # with `key`, where it can be put back
    key: str = ""


class FieldRecovery:
    """Keeps a copy of what is being typed in a field, and offers it back after a crash."""

    def __init__(self, bridge: CampaignBridge, notices: Notices) -> None:
        self._bridge, self._campaign = bridge, bridge.campaign
        self._saved_typing = SavedTyping(MARK, bridge.campaign, notices)
        bridge.typing_pending.connect(self._save_text)
        bridge.saved.connect(self._clear)

    def _clear(self, saved: bool) -> None:
        if saved:
            self._saved_typing.save(None)

    def _save_text(self) -> None:
        from pantheon_desktop.ui.sheet.line import LineField, ValueEdit

        popup = QApplication.activePopupWidget()
        entry = (popup and popup.focusProxy()) or QApplication.focusWidget()
        if isinstance(entry, ValueEdit):
            place = (entry.binding.record.id, entry.field.key) if isinstance(entry, LineField) else ("", "")
            self._saved_typing.save(UnfinishedField(entry.text(), entry.field.title, *place))

    def offer(self) -> None:
        """Show a notice if an earlier run left a field half typed."""
        if not (typing := self._saved_typing.load(UnfinishedField)):
            return
        entry = self._campaign.read.summary(typing.record)
        where = f"{typing.title} of {entry.title}" if entry else typing.title
        keep = (
            {"Put it back": lambda: self._put_back(typing)}
            if entry
            else {"Copy it": lambda: self._saved_typing.copy(typing.text)}
        )
        text = (
            f"When Pantheon last stopped, you were typing “{shortened(typing.text, 200) or '…'}” in {where}."
        )
        self._saved_typing.offer(text, keep)

    def _put_back(self, typing: UnfinishedField) -> None:
        from pantheon_desktop.ui.core.binding import ALIASES, NAME, PARENT, TAGS, Binding

        def save() -> None:
            record = self._campaign.record(typing.record)
            fields = {field.key: field for field in (NAME, ALIASES, PARENT, TAGS)} | load_sheet(
                record.sheet
            ).fields
            if field := fields.get(typing.key):
                binding = Binding(self._bridge, record)
                if field.type in NUMERIC and typing.text.strip() and binding.takes_changes:
                    binding.save(field, parse_change(field, typing.text, binding.value(field)))
                else:
                    binding.save(field, records.parse_field(self._campaign, field, typing.text))
                self._saved_typing.forget()
            else:
                self._saved_typing.copy(typing.text)
                self._bridge.status_message.emit(
                    "That field is not on the sheet, so the text is copied for you to paste."
                )
            self._bridge.go(record_location(record.id))

        self._bridge.run(save)
