"""Offering names after `[[`."""

import re

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.links import is_claimed, link_for
from pantheon_desktop.markup.inline import HEADING, ROLL
from pantheon_desktop.markup.links import Link
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.model.records import SHORT_ID_LENGTH, new_id
from pantheon_desktop.model.text import fold
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.suggestions import Suggestions
from pantheon_desktop.ui.text.highlighter import utf16_length

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,80})$")
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)


class LinkCompleter:
    """A popup that completes a link with a record's name, alias or heading, or creates the record."""

    def __init__(self, editor: QTextEdit, bridge: CampaignBridge) -> None:
        self._editor, self._bridge, self._campaign = editor, bridge, bridge.campaign
        self.suggestions = Suggestions(editor, self._insert)
        # Each as shown, with its link and the kind of record to make first.
        self._offers: list[tuple[str, Link, str]] = []

    def takes(self, event: QKeyEvent) -> bool:
        """Tell whether the key belongs to the open popup, and if so leave it to the popup."""
        if self.suggestions.shown and event.key() in _POPUP_KEYS:
            event.ignore()
            return True
        return False

    def _open_link(self) -> re.Match[str] | None:
        cursor = self._editor.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return _OPEN_LINK.search(cursor.selectedText()[-90:])

    def _find(self, typed: str) -> list[tuple[str, Link, str]]:
        read, (name, hash_sign, heading) = self._campaign.read, typed.partition("#")
        offers = []
        for entry in read.named(name)[:1] if hash_sign else read.search.names(name, limit=8):
            record, link = self._campaign.record(entry.id), link_for(read, entry)
            if hash_sign:
                headings = [flattened(m[2]) for m in HEADING.finditer(record.body)]
                if record.kind == "table":
                    headings.insert(0, ROLL)
                offers += [(h, replace(link, heading=h), "") for h in headings if fold(heading) in fold(h)]
                continue
            aliases = (
                a for a in record.aliases if fold(name) in fold(a) and fold(name) not in fold(record.name)
            )
            alias = next(aliases, "")
            offers.append(
                (
                    " → ".join(filter(None, (alias, entry.title))) + f"  ·  {entry.kind}",
                    replace(link, label=alias),
                    "",
                )
            )
        if name.strip() and not hash_sign and not read.named(name):
            offers += [
                (f"New {kind} “{name.strip()}”", Link(name.strip()), kind)
                for kind in ("note", "character", "place")
            ]
        return offers

    def offer(self) -> None:
        """Show the completions of the link before the cursor, or close the popup."""
        match = self._open_link()
        self._offers = self._find(match[1]) if match else []
        under = self._editor.cursorRect() if self._offers else QRect()
        under.setWidth(300)
        self.suggestions.offer([shown for shown, _, _ in self._offers], under)
        self.suggestions.highlight_first()

    def _insert(self, index: QModelIndex) -> None:
        if not (match := self._open_link()):
            return
        cursor = self._editor.textCursor()
        end, document = cursor.position(), self._editor.document()
        closed = document.characterAt(end) == document.characterAt(end + 1) == "]"
        cursor.setPosition(end - utf16_length(match[0]))
        cursor.setPosition(end + 2 if closed else end, QTextCursor.MoveMode.KeepAnchor)
        _, link, kind = self._offers[index.row()]
        record_id = new_id()
        if kind and is_claimed(self._campaign.read, link.name):
            link = replace(link, short_id=record_id[:SHORT_ID_LENGTH])
        cursor.insertText(link.source("\\|" if cursor.block().text().startswith("|") else "|"))
        self._editor.setTextCursor(cursor)
        if kind:
            self._bridge.run(self._create, kind, link.name, record_id)

    def _create(self, kind: str, name: str, record_id: str) -> None:
        with self._campaign.edit(f"Add {name}") as edit:
            records.create(edit, kind, name, id=record_id)
