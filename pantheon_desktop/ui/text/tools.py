"""A record's text with its buttons: they write the Markdown, for those who do not know it."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QMenu, QTextEdit, QWidget

from pantheon_desktop.markup.footnotes import BLOCK_ID
from pantheon_desktop.markup.inline import HEADING
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.markup.plugins import without_code
from pantheon_desktop.markup.secrets import READ_ALOUD, SECRET
from pantheon_desktop.markup.sections import heading_key
from pantheon_desktop.ui.core.picture_chooser import choose_picture
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.widgets import Button, caption
from pantheon_desktop.ui.text import typing
from pantheon_desktop.ui.text.cursor_scrolling import scroll_to_cursor
from pantheon_desktop.ui.text.decorations import MARGIN
from pantheon_desktop.ui.text.editor import MarkdownEditor
from pantheon_desktop.ui.text.live_editing import add_list

if TYPE_CHECKING:
    from pantheon_desktop.ui.text.reader import ReadingView

_TABLE = "| Heading | Heading |\n|---|---|\n|  |  |"


class TextBox(QWidget):
    """A record's text, in the editor or the reading view, under a row of formatting buttons."""

    def __init__(self, editor: MarkdownEditor, title: str) -> None:
        super().__init__()
        self.editor, self._bridge = editor, editor.binding.bridge
        self._tools: dict[str, Callable[[], object]] = {
            "Bold": partial(typing.surround, editor, "**"),
            "Italic": partial(typing.surround, editor, "*"),
            "Link": self._start_link,
            "Read aloud": partial(typing.box, editor, READ_ALOUD),
            "Secret": partial(typing.box, editor, SECRET),
        }
        buttons = [Button(text, action, "link") for text, action in self._tools.items()]
        for button in buttons:
            button.clicked.connect(self._back_to_the_text)
        self._buttons = holder(row(*buttons, spacing=2))  # On a narrow page, they fold into Insert.
        self._writing = holder(row(self._buttons, MenuButton("Insert", self._fill_insert, "link"), spacing=2))
        self._mode = Button("", partial(self._bridge.command_wanted.emit, "toggle_reading"), "link")
        outline = MenuButton("Outline", self._fill_outline, "link")
        self._layout = column(
            row(
                caption(title),
                STRETCH,
                self._writing,
                outline,
                self._mode,
                spacing=2,
                margins=(MARGIN, 0, 0, 0),
            ),
            editor,
            spacing=0,
        )
        self.setLayout(self._layout)

    def minimumSizeHint(self) -> QSize:
        foldable = self._buttons.sizeHint().width() if self._buttons.isVisibleTo(self) else 0
        return super().minimumSizeHint() - QSize(foldable, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A gap comes and goes with the buttons. Counted only one way, it would make them flicker.
        gap = 4 if self._buttons.isHidden() else 0
        needed = self.minimumSizeHint().width() + self._buttons.sizeHint().width() + gap
        self._buttons.setVisible(self.width() >= needed)

    @cached_property
    def reader(self) -> "ReadingView":
        from pantheon_desktop.ui.text.reader import ReadingView

        put(self._layout, reader := ReadingView(self.editor.binding, self.editor.field))
        return reader

    def display(self) -> None:
        reading = self._bridge.reading
        self._mode.setText("Edit" if reading else "Read")
        self._writing.setVisible(not reading and not self.editor.isReadOnly())
        shown = self.reader if reading else self.editor
        shown.show()
        if other := self.editor if reading else vars(self).get("reader"):
            if other.hasFocus():
                shown.setFocus()
            other.hide()
        shown.display()

    def _back_to_the_text(self) -> None:
        self.editor.setFocus()

    def _start_link(self) -> None:
        typing.surround(self.editor, "[[", "]]")
        self.editor.completer.offer()

    def _start_embed(self) -> None:
        typing.insert_on_own_lines(self.editor, "!")
        for move in (QTextCursor.MoveOperation.PreviousBlock, QTextCursor.MoveOperation.EndOfBlock):
            self.editor.moveCursor(move)
        self._start_link()

    def _add_table(self) -> None:
        typing.insert_on_own_lines(self.editor, _TABLE)
        above = self.editor.textCursor().block().previous().previous().previous()
        self.editor.setTextCursor(self.editor.document().find("Heading", above.position()))

    def _fill_insert(self, menu: QMenu) -> None:
        if self._buttons.isHidden():
            for text, action in self._tools.items():
                add_item(menu, text, action)
            menu.addSeparator()
        for text, mark in (("Heading", "## "), ("List", "- "), ("Numbered list", "1. "), ("Task", "- [ ] ")):
            add_item(menu, text, partial(typing.start_line, self.editor, mark))
        add_item(menu, "Table", self._add_table)
        add_item(menu, "Picture…", partial(choose_picture, self, self._bridge, self.editor.add_picture))
        if not self.editor.binding.campaign.is_copy:
            add_item(menu, "Live list…", partial(add_list, self.editor))
            add_item(menu, "Another note’s text", self._start_embed)
        add_item(menu, "A comment that players never see", partial(typing.comment, self.editor))
        menu.addSeparator()
        add_item(menu, "Suggested links…", partial(self._bridge.command_wanted.emit, "suggest_links"))

    def _headings(self) -> list[tuple[int, str]]:
        source = self.editor.binding.text(self.editor.binding.stored(self.editor.field))
        return [(len(match[1]), flattened(match[2])) for match in HEADING.finditer(without_code(source))]

    def _fill_outline(self, menu: QMenu) -> None:
        headings = self._headings() if self._bridge.flush() else []
        for at, (level, words) in enumerate(headings):
            earlier = sum(other == words for _, other in headings[:at])
            add_item(
                menu, "    " * (level - min(headings)[0]) + words, partial(self.show_heading, words, earlier)
            )
        if not headings:
            menu.addAction("Headings will be listed here").setEnabled(False)
        menu.addSeparator()
        add_item(menu, "Find and replace…", partial(self._bridge.command_wanted.emit, "find_in_text"))

    def show_heading(self, words: str, skip: int = 0) -> None:
        """Scroll to a heading, past `skip` of the same name, or to the block with the id "^ID"."""
        view = self.reader if self._bridge.reading else self.editor
        if words.startswith("^"):
            self._show_block(view, words[1:])
            return
        wanted, block = heading_key(re.split(r"(?<=\S)#(?=\S)", words)[-1]), view.document().firstBlock()
        while block.isValid():
            is_heading = view is not self.editor or block.text().startswith("#")
            if is_heading and heading_key(flattened(block.text())) == wanted and (skip := skip - 1) < 0:
                scroll_to_cursor(view, QTextCursor(block), to_top=True)
                return
            block = block.next()

    def _show_block(self, view: QTextEdit, block_id: str) -> None:
        """Scroll to the line that has this id, or that stands above it."""
        source = self.editor.binding.text(self.editor.binding.stored(self.editor.field))
        if found := next((match for match in BLOCK_ID.finditer(source) if match[1] == block_id), None):
            line = source[: found.start()].rstrip().rpartition("\n")[2]
            wanted = found[0].strip() if view is self.editor else flattened(line)[:60]
            if not (cursor := view.document().find(wanted)).isNull():
                scroll_to_cursor(view, cursor, to_top=True)
