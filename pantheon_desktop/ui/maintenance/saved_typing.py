"""Typing that is not saved yet, kept in a mark so that it can be offered back after a crash."""

from contextlib import suppress
from typing import TypeVar

import msgspec
from PySide6.QtWidgets import QApplication

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.maintenance.notices import Choices, Notices

T = TypeVar("T")


class SavedTyping:
    """One slot for unsaved typing in the campaign's file, and the notice that offers it back."""

    def __init__(self, mark: str, campaign: Campaign, notices: Notices) -> None:
        self._mark, self._campaign, self._notices = mark, campaign, notices
        self._written = ""

    def _write(self, text: str) -> None:
        with suppress(UserError):  # Saving it properly will say what is wrong.
            self._campaign.marks.update({self._mark: text})
            self._written = text

    def save(self, typing: msgspec.Struct | None) -> None:
        """Store the typing. None clears what this window stored, but not what an earlier one left."""
        if (text := "" if typing is None else msgspec.json.encode(typing).decode()) != self._written:
            self._write(text)

    def load(self, shape: type[T]) -> T | None:
        """Return the stored typing, or None if there is none of this shape."""
        try:
            return msgspec.json.decode(self._campaign.marks.get(self._mark) or "", type=shape)
        except msgspec.DecodeError:
            return None

    def offer(self, text: str, ways_to_keep: Choices) -> None:
        self._notices.show(self._mark, "mixed", text, {**ways_to_keep, "Forget it": self.forget})

    def forget(self) -> None:
        self._write("")
        self._notices.hide(self._mark)

    def copy(self, words: str) -> None:
        """Put the words on the clipboard, and forget the stored typing."""
        QApplication.clipboard().setText(words)
        self.forget()
