"""Marks of secrecy that reach the editor by paste, or are typed into a shared record."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.foreign.hiding import describe
from pantheon_desktop.markup.foreign.html import from_clipboard
from pantheon_desktop.markup.secrets import SECRET_MARKER, covers, secret_spans
from pantheon_desktop.ui.text import typing


def text_before(editor: QTextEdit, position: int) -> str:
    cursor = QTextCursor(editor.document())
    cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
    return cursor.selectedText().replace("\u2029", "\n")


def paste(editor: QTextEdit, clipboard: QMimeData) -> str:
    """Paste the clipboard's text with its marks made secrets. Return a sentence about them, if there were any."""
    cursor = editor.textCursor()
    before = text_before(editor, cursor.selectionStart())
    hidden = from_clipboard(clipboard.text(), clipboard.html())
    if before.count("%%") % 2:  # Inside a comment, another would end it.
        typing.paste(editor, hidden.text.replace("%%", ""))
        return ""
    text = hidden.text
    if hidden.labels:
        # A secret block needs lines of its own, and an empty one to end it.
        if before.rpartition("\n")[2].strip("> ") and text.startswith("> ") and SECRET_MARKER.match(text, 2):
            text = f"\n\n{text}"
        if covers(secret_spans(text), len(text.rstrip()) - 1):
            text = f"{text.rstrip()}\n\n"
    typing.paste(editor, text)
    return f"In what you pasted, {describe(hidden.labels)} is now a secret." if hidden.labels else ""
