"""What can be done with a picture in the editor: open it large, size it, remove it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QTextCursor

from pantheon_desktop.markup.inline import PICTURE, picture_source, picture_width
from pantheon_desktop.ui.text.highlighter import utf16_length
from pantheon_desktop.ui.text.source_view import SourceView

Items = Mapping[str, Callable[[], object]]
_WIDTHS = {"Small picture": 160, "Medium picture": 320, "Large picture": 640, "Its usual size": 0}


def picture_at(cursor: QTextCursor) -> QTextCursor | None:
    """Return a cursor that selects the source of the picture that this one touches."""
    block = cursor.block()
    for found in PICTURE.finditer(block.text()):
        start = block.position() + utf16_length(block.text()[: found.start()])
        if start <= cursor.position() <= start + len(found[0]):
            selection = QTextCursor(block)
            selection.setPosition(start)
            selection.setPosition(start + len(found[0]), QTextCursor.MoveMode.KeepAnchor)
            return selection
    return None


def _digest(picture: QTextCursor) -> str:
    return str(PICTURE.findall(picture.selectedText())[0])


def open_large(editor: SourceView, picture: QTextCursor) -> None:
    from pantheon_desktop.ui.text.picture_viewer import PictureViewer

    PictureViewer(editor, editor.binding.campaign, _digest(picture), editor.binding.record.name).open()


def picture_items(editor: SourceView, picture: QTextCursor) -> Items:
    def write(source: str) -> None:
        with editor.own_undo_step():
            picture.insertText(source)

    sizes = {
        words: partial(write, picture_source(_digest(picture), width))
        for words, width in _WIDTHS.items()
        if width != picture_width(picture.selectedText())
    }
    changes = {} if editor.isReadOnly() else sizes | {"Remove the picture": partial(write, "")}
    return {"Open large": partial(open_large, editor, picture), **changes}
