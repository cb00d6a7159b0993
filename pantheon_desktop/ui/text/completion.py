"""Offering names after `[[`."""

import re

from PySide6.QtCore import QModelIndex, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QTextEdit

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.model.records import Entry
from pantheon_desktop.ui.text.highlighter import utf16_length

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,80})$")
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)


class LinkCompleter:
    def __init__(self, editor: QTextEdit, campaign: Campaign) -> None:
        self._editor, self._campaign = editor, campaign
        self._completer: QCompleter | None = None
        self._entries: list[Entry] = []

    def takes(self, event: QKeyEvent) -> bool:
        popup = self._completer.popup() if self._completer else None
        if popup and popup.isVisible() and event.key() in _POPUP_KEYS:
            event.ignore()
            return True
        return False

    def _open_link(self) -> re.Match[str] | None:
        cursor = self._editor.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return _OPEN_LINK.search(cursor.selectedText()[-90:])

    def offer(self) -> None:
        match = self._open_link()
        self._entries = self._campaign.read.matching(match[1], limit=10) if match else []
        if self._completer is None:
            if not self._entries:
                return
            self._completer = QCompleter(self._editor)
            self._completer.setWidget(self._editor)
            self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._completer.activated[QModelIndex].connect(self._insert)  # type: ignore[index]
        popup = self._completer.popup()
        assert popup
        if not self._entries:
            popup.hide()
            return
        self._completer.setModel(
            QStringListModel([f"{e.title}  ·  {e.kind}" for e in self._entries], self._completer)
        )
        rect = self._editor.cursorRect()
        rect.setWidth(300)
        self._completer.complete(rect)
        popup.setCurrentIndex(popup.model().index(0, 0))

    def _insert(self, index: QModelIndex) -> None:
        if not (match := self._open_link()):
            return
        cursor = self._editor.textCursor()
        end, document = cursor.position(), self._editor.document()
        closed = document.characterAt(end) == document.characterAt(end + 1) == "]"
        cursor.setPosition(end - utf16_length(match[0]))
        cursor.setPosition(end + 2 * closed, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(link_for(self._campaign.read, self._entries[index.row()]).source())
        self._editor.setTextCursor(cursor)
