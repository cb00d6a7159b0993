"""Plugin code folds down to its first line, except while the cursor is in it."""

import re

from PySide6.QtGui import QTextBlock, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.plugins import OPENING, PLUGIN_CODE

FIRST_LINE = re.compile(rf"([> ]*){OPENING}")


class Folds:
    """The folded blocks of plugin code in one editor."""

    def __init__(self, editor: QTextEdit) -> None:
        self._editor, self._document = editor, editor.document()
        self._hidden: list[QTextCursor] = []  # each selects a fold's hidden lines, and follows edits

    def arrange(self, source: str) -> None:
        """Hide what `source`, the editor's text, has in folds."""
        if not self._hidden and OPENING not in source:
            return
        wanted, line, done = [], 0, 0
        current = self._editor.textCursor().blockNumber()
        for fold in PLUGIN_CODE.finditer(source):
            first = line = line + source.count("\n", done, done := fold.start())
            last = first + fold[0].count("\n")
            opening = source[source.rfind("\n", 0, done) + 1 : done + len(OPENING) + 1]
            stands_alone = (
                FIRST_LINE.fullmatch(opening.removesuffix("\n"))
                and source[fold.end() : fold.end() + 1] in "\n"
            )
            if stands_alone and not first < current <= last:
                wanted.append((first + 1, last))
        had = [self._lines(cursor) for cursor in self._hidden]
        if wanted != had or any(self._block(end).isVisible() for lines in wanted for end in lines):
            for lines in set(had) - set(wanted):
                self._show(*lines, True)
            self._hidden = [self._show(*lines, False) for lines in wanted]

    def forget(self) -> None:
        self._hidden = []

    def _block(self, line: int) -> QTextBlock:
        return self._document.findBlockByNumber(line)

    def _lines(self, cursor: QTextCursor) -> tuple[int, int]:
        find = self._document.findBlock
        return find(cursor.selectionStart()).blockNumber(), find(cursor.selectionEnd()).blockNumber()

    def _show(self, first: int, last: int, visible: bool) -> QTextCursor:
        cursor = QTextCursor(block := self._block(first))
        end = self._block(last)
        cursor.setPosition(end.position() + end.length() - 1, QTextCursor.MoveMode.KeepAnchor)
        if block.isVisible() != visible or end.isVisible() != visible or visible:
            for _ in range(first, last + 1):
                block.setVisible(visible)
                block = block.next()
            self._document.markContentsDirty(cursor.selectionStart(), len(cursor.selectedText()) + 1)
        return cursor

    def toggle(self, block: QTextBlock) -> bool:
        """Open or close the fold that starts on this line, by moving the cursor. Return False if none does."""
        if not FIRST_LINE.fullmatch(block.text()) or not block.next().isValid():
            return False
        self._editor.setFocus()
        self._editor.setTextCursor(QTextCursor(block if block.next().isVisible() else block.next()))
        return True
