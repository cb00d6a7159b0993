"""Scrolling the page around a text to follow its cursor."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.ui.kit.layouts import activate_layouts
from pantheon_desktop.ui.kit.scrolling import scroll_area_around, scroll_to_point


def scroll_to_cursor(view: QTextEdit, cursor: QTextCursor, to_top: bool = False) -> None:
    """Scroll the page around a text, which is as tall as its content, to a place in it."""
    scroll_to_point(view, view.cursorRect(cursor).center(), to_top)


@contextmanager
def cursor_held_still(view: QTextEdit) -> Iterator[None]:
    """Keep the line that is being typed where it is on the screen, while those above it grow or shrink."""
    line, layout = view.textCursor().block(), view.document().documentLayout()
    before = layout.blockBoundingRect(line).top()
    yield
    shift = round(layout.blockBoundingRect(line).top() - before)
    if shift and view.hasFocus() and (area := scroll_area_around(view)):
        wanted = area.verticalScrollBar().value() + shift
        activate_layouts(area)
        area.verticalScrollBar().setValue(wanted)
