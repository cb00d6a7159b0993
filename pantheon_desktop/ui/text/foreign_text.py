"""Text that reaches the editor by paste, with its shape, its pictures and its marks of secrecy."""

import re
from base64 import b64decode
from contextlib import suppress

from PySide6.QtCore import QMimeData

from pantheon_desktop.markup.foreign.hiding import describe
from pantheon_desktop.markup.foreign.html import from_clipboard
from pantheon_desktop.markup.secrets import SECRET_MARKER, covers, secret_spans
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.text import typing
from pantheon_desktop.ui.text.highlighter import text_before
from pantheon_desktop.ui.text.source_view import SourceView
from pantheon_desktop.ui.text.table_grid import is_row

_BLOCK = re.compile(r" *(?:#{1,6} |[-|>] |[0-9]+\. |```)")


class _Pictures:
    """Keeps the pictures that are inside pasted HTML, and counts those that are only addresses."""

    def __init__(self, editor: SourceView) -> None:
        self._campaign, self.left_out = editor.binding.campaign, 0

    def keep(self, address: str) -> str:
        kind, _, data = address.partition(";base64,")
        if kind.startswith("data:image/"):
            from pantheon_desktop.campaign.pictures import keep_picture

            with suppress(UserError, ValueError):
                return keep_picture(self._campaign, b64decode(data))
        self.left_out += 1
        return ""


def _fitted(text: str, before: str, after: str) -> str:
    """Give a heading, list, table or box at either end of the text the lines of its own that it needs."""
    if before.strip("> ") and _BLOCK.match(text) and "\n" in text:
        text = f"\n\n{text}"
    elif before.strip("> ") and "\n" not in text:
        return re.sub("^(?:#+|-) ", "", text)
    last = text.rpartition("\n")[2]
    return f"{text}\n\n" if last.startswith("|") or (after.strip() and _BLOCK.match(last)) else text


def paste(editor: SourceView, clipboard: QMimeData, plain: bool) -> str:
    """Paste the clipboard as Markdown, with its marks made secrets. Return what the GM should be told of it."""
    cursor, pictures = editor.textCursor(), _Pictures(editor)
    before, in_cell = text_before(editor, cursor.selectionStart()), is_row(cursor.block())
    in_cell = in_cell and cursor.block().contains(cursor.anchor()) and not cursor.atBlockEnd()
    looks = editor.highlighter.lines[cursor.blockNumber()].line_styles
    plain = plain or any(look.kind == "CodeBlock" for look in looks)
    plain = plain or (in_cell and "<table" in clipboard.html())
    source, keep = clipboard.text(), None if plain else pictures.keep
    hidden = from_clipboard(source, clipboard.html(), in_cell, plain=plain, picture=keep)
    text, line = hidden.text, before.rpartition("\n")[2]
    if in_cell:
        text = re.sub(r"(?<!\\)\|", r"\\|", re.sub(r"\s*[\n\t]\s*", " ", text))
    if before.count("%%") % 2:  # Inside a comment, another would end it.
        typing.paste(editor, text.replace("%%", ""))
        return ""
    if clipboard.hasHtml() and not in_cell and text.split() != source.split():
        text = _fitted(text, line, cursor.block().text()[len(line) :])
    if hidden.labels:
        # A secret block needs lines of its own, and an empty one to end it.
        if line.strip("> ") and text.startswith("> ") and SECRET_MARKER.match(text, 2):
            text = f"\n\n{text}"
        if covers(secret_spans(text), len(text.rstrip()) - 1):
            text = f"{text.rstrip()}\n\n"
    typing.paste(editor, text)
    said = [f"In what you pasted, {describe(hidden.labels)} is now a secret."] if hidden.labels else []
    if pictures.left_out:
        said.append(f"Pictures left out: {pictures.left_out}. Copy and paste each by itself.")
    return " ".join(said)
