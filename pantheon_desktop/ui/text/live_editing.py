"""Adding, changing and removing the line of a list or an embed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QTextBlock, QTextCursor

from pantheon_desktop.markup.live import query_in
from pantheon_desktop.ui.text import typing
from pantheon_desktop.ui.text.source_view import SourceView


def live_line(editor: SourceView, block: QTextBlock) -> QTextCursor | None:
    """Return a cursor that selects the list or embed on a line, if there is one."""
    line = editor.highlighter.lines[block.blockNumber()]
    if not (look := next((look for look in line.line_styles if look.kind == "live"), None)):
        return None
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + look.start)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def add_list(editor: SourceView) -> None:
    _ask_for_list(editor, "", partial(write_live_line, editor, None))


def change_list(editor: SourceView, line: QTextCursor) -> None:
    _ask_for_list(editor, query_in(line.selectedText().strip()), partial(write_live_line, editor, line))


def _ask_for_list(editor: SourceView, query: str, write: Callable[[str], None]) -> None:
    from pantheon_desktop.ui.text.list_dialog import ListDialog

    if editor.binding.bridge.flush():
        ListDialog(editor, editor.binding, query, write).open()


def write_live_line(editor: SourceView, line: QTextCursor | None, source: str) -> None:
    """Write over a live line, or add one, as an undo step of its own."""
    with editor.own_undo_step():
        if line is None:
            typing.insert_on_own_lines(editor, source)
        else:
            line.insertText(source)
    editor.show_live_lines()
