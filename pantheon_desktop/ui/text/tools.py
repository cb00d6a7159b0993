"""Buttons that write the Markdown, for those who do not know it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET
from pantheon_desktop.ui.text import typing
from pantheon_desktop.ui.text.editor import MARGIN, MarkdownEditor
from pantheon_desktop.ui.widgets import STRETCH, Button, caption, column, put, row


def _start_link(editor: MarkdownEditor) -> None:
    typing.surround(editor, "[[", "]]")
    editor.completer.offer()


def with_tools(editor: MarkdownEditor, title: str) -> QLayout:
    tools: dict[str, Callable[[], object]] = {
        "Heading": partial(typing.start_line, editor, "## "),
        "Bold": partial(typing.surround, editor, "**"),
        "Italic": partial(typing.surround, editor, "*"),
        "List": partial(typing.start_line, editor, "- "),
        "Link": partial(_start_link, editor),
        "Read aloud": partial(typing.box, editor, READ_ALOUD),
        "Secret": partial(typing.box, editor, SECRET),
    }
    bar = row(caption(title), STRETCH, spacing=2, margins=(MARGIN, 0, 0, 0))
    for text, action in () if editor.isReadOnly() else tools.items():
        put(bar, button := Button(text, action, "link"))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return column(bar, editor, spacing=0)
