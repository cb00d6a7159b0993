"""The Markdown editor. It holds the GM's source text, and never rewrites it."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QEvent, QMimeData, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication

from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.model.attached_files import PICTURES, ending_of
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.text import list_nesting, picture_menu, typing
from pantheon_desktop.ui.text.clickable_view import ClickableView
from pantheon_desktop.ui.text.completion import LinkCompleter
from pantheon_desktop.ui.text.context_menu import editing_items
from pantheon_desktop.ui.text.cursor_scrolling import scroll_to_cursor
from pantheon_desktop.ui.text.decorations import SECRET, box_of
from pantheon_desktop.ui.text.table_editing import step_into_cell, table_at_cursor, table_takes

if TYPE_CHECKING:
    from pantheon_desktop.ui.text.spelling import SpellCheck

_MOVING_KEYS = range(Qt.Key.Key_Home, Qt.Key.Key_PageDown + 1)
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def _is_picture_of_text(source: QMimeData) -> bool:
    """Word and Excel offer their text as a picture too. A browser offers a picture's address as text."""
    text = source.text().strip()
    return len(text.split()) > 1 or bool(text and source.hasHtml() and "<img" not in source.html())


class MarkdownEditor(ClickableView):
    """The clickable view with its keys, spelling, pastes and context menu."""

    def __init__(self, binding: Binding, field: Field, least_height: int = 56) -> None:
        super().__init__(binding, field, least_height)
        self._is_passing = False  # Tab brought the focus here, and nothing has been done since.
        self.spelling: SpellCheck | None = None  # made when the text first has the focus
        self.completer = LinkCompleter(self, binding.bridge)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._is_passing = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)
        if not self.isReadOnly():
            from pantheon_desktop.ui.text.spelling import SpellCheck

            self.spelling = self.spelling or SpellCheck(self)
            self.spelling.refresh()

    def _paint_over(self, blocks: list[QTextBlock]) -> None:
        if self.spelling and (self.hasFocus() or QApplication.activePopupWidget()):
            with QPainter(self.viewport()) as painter:
                self.spelling.paint(painter, blocks)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_passing = False
        self._note_typing(False)
        super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        """Take Tab in a list or a table, before Qt moves the focus with it."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_tab = event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab) and not event.modifiers() & ~_SHIFT
            if is_tab and self._tab(event.key() == Qt.Key.Key_Backtab or bool(event.modifiers())):
                return True
        return super().event(event)

    def _tab(self, backward: bool) -> bool:
        if self._is_passing or self.isReadOnly() or self.completer.suggestions.shown:
            return False
        if table := table_at_cursor(self):
            table.tab(backward)
            self.bring_into_view(self.textCursor())
            return True
        return list_nesting.nest(self, backward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.completer.suggestions.focus_lost(event)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.completer.takes(event):
            return
        if event.key() == Qt.Key.Key_Escape and not self.window().isModal():
            self.focusNextChild()
            return
        self._is_passing = self._is_passing and not (event.text() or event.key() in _MOVING_KEYS)
        if (
            entering
            and not self.textCursor().atBlockStart()
            and self._folds.toggle(self.textCursor().block())
        ):
            return
        if entering and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.activate_at_cursor()
            return
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif (
            event.key() == Qt.Key.Key_V
            and event.modifiers() & ~Qt.KeyboardModifier.AltModifier == _CONTROL | _SHIFT
        ):
            self.paste_plain()
        elif table_takes(self, event):
            pass
        elif entering:
            self._new_line()
        elif event.matches(QKeySequence.StandardKey.Bold) or event.matches(QKeySequence.StandardKey.Italic):
            typing.surround(self, "**" if event.matches(QKeySequence.StandardKey.Bold) else "*")
        elif event.key() != Qt.Key.Key_Backspace or not typing.backspace(self):
            super().keyPressEvent(event)
            typing.step_over_prefix(self, leftward=event.key() == Qt.Key.Key_Left)
            if event.key() in _MOVING_KEYS:
                step_into_cell(self, backward=event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Up))
        self._note_typing(event.text().isalpha() or event.key() == Qt.Key.Key_Backspace)
        if event.text():
            self.completer.offer()
        self.bring_into_view(self.textCursor())

    def _note_typing(self, is_in_a_word: bool) -> None:
        """Tell the spelling which word is not finished yet."""
        if self.spelling:
            if self.spelling.typed_at >= 0 and not is_in_a_word:
                left = self.document().findBlock(self.spelling.typed_at)
                self.viewport().update(
                    self.document().documentLayout().blockBoundingRect(left).toAlignedRect()
                )
            self.spelling.typed_at = self.textCursor().position() if is_in_a_word else -1

    def _new_line(self) -> None:
        was_secret = box_of(self.textCursor().block().userState()) == SECRET
        typing.new_line(self)
        has_left = was_secret and not self.textCursor().block().text()
        if has_left and self.binding.record.shared and not self.field.gm_only:
            self.binding.bridge.status_message.emit(
                "The secret has ended. Players can read what you type here."
            )

    def bring_into_view(self, cursor: QTextCursor) -> None:
        scroll_to_cursor(self, cursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._finish_open_mark()
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if by_mouse and not self.textCursor().hasSelection():
            self.setTextCursor(self.cursorForPosition(event.pos()))
        if by_mouse and (hit := self._hit(event.pos())):
            self.setTextCursor(QTextCursor(hit.line))
        menu = popup_menu(self)
        for group in self._menu_groups():
            menu.addSeparator()
            for text, action in group.items():
                add_item(menu, text, action)
        menu.popup(event.globalPos() if by_mouse else self.mapToGlobal(self.cursorRect().bottomLeft()))

    def _menu_groups(self) -> Iterator[picture_menu.Items]:
        if picture := picture_menu.picture_at(self.textCursor()):
            yield picture_menu.picture_items(self, picture)
        elif self.spelling:
            yield self.spelling.menu_items(self.textCursor())
        if self.isReadOnly():
            yield {"Copy": self.copy}
        else:
            yield {
                "Cut": self.cut,
                "Copy": self.copy,
                "Paste": self.paste,
                "Paste as plain text": self.paste_plain,
            }
            yield from editing_items(self)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Refuse folders and files other than pictures, so that the window imports or attaches them."""
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            return all(ending_of(name) in PICTURES and not Path(name).is_dir() for name in files)
        return source.hasImage() or source.hasUrls() or source.hasText() or source.hasHtml()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            for path in files:
                self.add_picture(path)
        elif source.hasImage() and not _is_picture_of_text(source):
            encoded = QBuffer()
            QImage(source.imageData()).save(encoded, "PNG")  # type: ignore[call-overload]
            self.add_picture(bytes(encoded.data().data()))
        else:
            self._paste_text(source, plain=False)

    def paste_plain(self) -> None:
        if source := QApplication.clipboard().mimeData():
            self._paste_text(source, plain=True)

    def _paste_text(self, source: QMimeData, plain: bool) -> None:
        from pantheon_desktop.ui.text.foreign_text import paste

        self.binding.bridge.flush()  # so that the paste is an undo step of its own
        if message := paste(self, source, plain):
            self.binding.bridge.status_message.emit(message)
        QTimer.singleShot(0, self, self._show_cursor)  # once the page has grown

    def _show_cursor(self) -> None:
        self.bring_into_view(self.textCursor())

    def add_picture(self, picture: Path | bytes) -> None:
        from pantheon_desktop.campaign.pictures import keep_picture

        if digest := self.binding.bridge.run(keep_picture, self.binding.campaign, picture):
            typing.insert_on_own_lines(self, picture_source(digest))
