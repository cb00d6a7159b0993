"""A name, a number or a cell is saved only once it is finished. Until then a mark keeps it, in case of a crash."""

from msgspec import Struct
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign import records
from pantheon_desktop.model.sheets import NUMERIC, load_sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.model.values import parse_change
from pantheon_desktop.ui.core.bridge import CampaignBridge, at_record
from pantheon_desktop.ui.maintenance.notices import Notices
from pantheon_desktop.ui.maintenance.saved_typing import SavedTyping

MARK = "typing"


class Typing(Struct, frozen=True):
    text: str
    title: str
    record: str = ""  # with `key`, where it can be put back
    key: str = ""


class FieldRecovery:
    def __init__(self, bridge: CampaignBridge, notices: Notices) -> None:
        self._bridge, self._campaign = bridge, bridge.campaign
        self._kept = SavedTyping(MARK, bridge.campaign, notices)
        bridge.typing_waits.connect(self._note)
        bridge.saved.connect(self._clear)

    def _clear(self, saved: bool) -> None:
        if saved:
            self._kept.note(None)

    def _note(self) -> None:
        from pantheon_desktop.ui.sheet.line import LineField, ValueEdit

        popup = QApplication.activePopupWidget()
        entry = (popup and popup.focusProxy()) or QApplication.focusWidget()
        if isinstance(entry, ValueEdit):
            place = (entry.binding.record.id, entry.field.key) if isinstance(entry, LineField) else ("", "")
            self._kept.note(Typing(entry.text(), entry.field.title, *place))

    def offer(self) -> None:
        if not (typing := self._kept.left(Typing)):
            return
        entry = self._campaign.read.entry(typing.record)
        where = f"{typing.title} of {entry.title}" if entry else typing.title
        keep = (
            {"Put it back": lambda: self._put_back(typing)}
            if entry
            else {"Copy it": lambda: self._kept.copy(typing.text)}
        )
        text = (
            f"When Pantheon last stopped, you were typing “{shortened(typing.text, 200) or '…'}” in {where}."
        )
        self._kept.offer(text, keep)

    def _put_back(self, typing: Typing) -> None:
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
                self._kept.forget()
            else:
                self._kept.copy(typing.text)
                self._bridge.said.emit(
                    "That field is not on the sheet, so the text is copied for you to paste."
                )
            self._bridge.go(at_record(record.id))

        self._bridge.run(save)
