"""A name, a number or a cell is saved only once it is finished. Until then a mark keeps it, in case of a crash."""

from contextlib import suppress

import msgspec
from msgspec import Struct
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign import records
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.safety.notices import Notices
from pantheon_desktop.ui.session import Session, at_record

MARK = "typing"


class Typing(Struct, frozen=True):
    text: str
    title: str
    record: str = ""  # with `key`, where it can be put back
    key: str = ""


class HalfTyped:
    def __init__(self, session: Session, notices: Notices) -> None:
        self._session, self._campaign, self._notices = session, session.campaign, notices
        self._noted = ""
        session.typing_waits.connect(self._note)
        session.saved.connect(self._clear)

    def _clear(self, saved: bool) -> None:
        if saved and self._noted:
            self._write("")

    def _write(self, text: str) -> None:
        with suppress(UserError):  # Saving it properly will say what is wrong.
            self._campaign.marks.update({MARK: text})
            self._noted = text

    def _note(self) -> None:
        from pantheon_desktop.ui.sheet.line import LineField, ValueEntry

        popup = QApplication.activePopupWidget()
        entry = (popup and popup.focusProxy()) or QApplication.focusWidget()
        if isinstance(entry, ValueEntry):
            place = (entry.binding.record.id, entry.field.key) if isinstance(entry, LineField) else ("", "")
            self._write(msgspec.json.encode(Typing(entry.text(), entry.field.title, *place)).decode())

    def offer(self) -> None:
        try:
            typing = msgspec.json.decode(self._campaign.marks.get(MARK) or "", type=Typing)
        except msgspec.DecodeError:
            return
        entry = self._campaign.read.entry(typing.record)
        where = f"{typing.title} of {entry.title}" if entry else typing.title
        keep = (
            {"Put it back": lambda: self._put_back(typing)}
            if entry
            else {"Copy it": lambda: self._copy(typing)}
        )
        text = (
            f"When Pantheon last stopped, you were typing “{shortened(typing.text, 200) or '…'}” in {where}."
        )
        self._notices.show(MARK, "mixed", text, keep | {"Forget it": self._forget})

    def _forget(self) -> None:
        self._write("")
        self._notices.hide(MARK)

    def _copy(self, typing: Typing) -> None:
        QApplication.clipboard().setText(typing.text)
        self._forget()

    def _put_back(self, typing: Typing) -> None:
        from pantheon_desktop.ui.sheet.binding import ALIASES, NAME, PARENT, TAGS, Binding

        def save() -> None:
            record = self._campaign.record(typing.record)
            fields = {field.key: field for field in (NAME, ALIASES, PARENT, TAGS)} | load_sheet(
                record.sheet
            ).fields
            if field := fields.get(typing.key):
                Binding(self._session, record).save(
                    field, records.parse_field(self._campaign, field, typing.text)
                )
                self._forget()
            else:
                self._copy(typing)
                self._session.said.emit(
                    "That field is not on the sheet, so the text is copied for you to paste."
                )
            self._session.go(at_record(record.id))

        self._session.run(save)
