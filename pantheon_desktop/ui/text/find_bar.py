"""Find and replace within one text."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.secrets import WHOLE_MARKER
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.kit.layouts import put, row
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LineEdit
from pantheon_desktop.ui.text.editor import MarkdownEditor
from pantheon_desktop.ui.text.highlighter import utf16_length

MOST_MARKED = 300
_HIDDEN_MARKUP = (
    rf"\^[0-9a-f]{{10}}|\(picture:[0-9a-f]{{64}}\)|\[![\w-]+\]|{WHOLE_MARKER.pattern}|%%|<!--|-->|\[\^|!\["
)


class FindBar(Card):
    """The bar above a record's page that finds and replaces in its text."""

    def __init__(self, editor: MarkdownEditor) -> None:
        super().__init__("window")
        self._editor, self._at = editor, 0
        self.wanted, self.replacement = LineEdit("Find", "Find"), LineEdit("Replace with", "Replace with")
        self.count = Label(role="small", ink="muted")
        buttons = (
            Button("Replace", self._replace_one),
            Button("All", self._replace_all),
            Button("×", self.dismiss, hint="Close"),
        )
        self.body.setContentsMargins(10, 6, 10, 6)
        put(
            self.body,
            row(self.wanted, self.count, Button("Next", lambda: self._step(1)), self.replacement, *buttons),
        )
        self.wanted.textChanged.connect(lambda _: self._step(-self._at))
        self.wanted.returnPressed.connect(lambda: self._step(1))
        self.replacement.returnPressed.connect(self._replace_one)

    def _matches(self) -> list[re.Match[str]]:
        """Return the matches outside hidden markup: replacing "secret" must not open every secret block."""
        pattern = f"{_HIDDEN_MARKUP}|({re.escape(self.wanted.text())})"
        return [m for m in re.finditer(pattern, self._editor.source(), re.IGNORECASE) if m[1]]

    def _cursor(self, match: re.Match[str]) -> QTextCursor:
        cursor = QTextCursor(self._editor.document())
        cursor.setPosition(start := utf16_length(match.string[: match.start()]))
        cursor.setPosition(start + utf16_length(match[0]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _step(self, by: int) -> None:
        matches, marks = self._matches(), []
        self._at = (self._at + by) % max(len(matches), 1)
        if matches:
            self.count.setText(f"{self._at + 1} of {len(matches):,}")
        else:
            self.count.setText("None" if self.wanted.text() else "")
        for match in matches[max(self._at - MOST_MARKED, 0) : self._at + MOST_MARKED]:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor(match)  # type: ignore[attr-defined]
            mark.format.setBackground(colours["amber" if match is matches[self._at] else "selected"])  # type: ignore[attr-defined]
            marks.append(mark)
        self._editor.setExtraSelections(marks)
        if matches:
            self._editor.bring_into_view(self._cursor(matches[self._at]))

    def _replace(self, matches: list[re.Match[str]]) -> None:
        editor = self._editor
        if not matches or editor.isReadOnly() or not editor.binding.bridge.flush():
            return
        text = editor.source()
        ends = [0, *(match.end() for match in matches)]
        kept = [text[end : match.start()] for end, match in zip(ends, matches, strict=False)]
        editor.binding.set(editor.field, self.replacement.text().join([*kept, text[ends[-1] :]]))
        editor.binding.bridge.status_message.emit(f"Replaced {counted(len(matches), 'match', 'matches')}.")
        self._step(self.replacement.text().casefold().count(self.wanted.text().casefold()))

    def _replace_one(self) -> None:
        self._replace(self._matches()[self._at : self._at + 1])

    def _replace_all(self) -> None:
        self._replace(self._matches())

    def begin(self) -> None:
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()
        self._step(0)

    def dismiss(self) -> None:
        self._editor.setExtraSelections([])
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._editor.setFocus()
            self.dismiss()
