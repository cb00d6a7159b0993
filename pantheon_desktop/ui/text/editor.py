"""The Markdown editor. It holds the GM's source text, and never rewrites it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QDesktopServices,
    QFocusEvent,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QTextEdit, QToolTip

from pantheon_desktop.markup import secrets
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.markup.live import embedded_link, query_in
from pantheon_desktop.markup.secrets import Stretch
from pantheon_desktop.model.attached_files import PICTURES, ending_of
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.scrolling import scroll_to_cursor
from pantheon_desktop.ui.kit.widgets import plain_tooltip
from pantheon_desktop.ui.text import list_nesting, picture_menu, table_grid, typing
from pantheon_desktop.ui.text.clicks import ClickHandler
from pantheon_desktop.ui.text.completion import LinkCompleter
from pantheon_desktop.ui.text.decorations import MARGIN, PLAIN, SECRET, box_of, exposed_blocks
from pantheon_desktop.ui.text.source_view import SourceView
from pantheon_desktop.ui.text.table_editing import step_into_cell, table_at_cursor, table_takes

if TYPE_CHECKING:
    from pantheon_desktop.ui.text.live_blocks import Hit
    from pantheon_desktop.ui.text.spelling import SpellCheck

_MOVING_KEYS = range(Qt.Key.Key_Home, Qt.Key.Key_PageDown + 1)
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def _is_picture_of_text(source: QMimeData) -> bool:
    """Word and Excel offer their text as a picture too. A browser offers a picture's address as text."""
    text = source.text().strip()
    return len(text.split()) > 1 or bool(text and source.hasHtml() and "<img" not in source.html())


def _moved(event: QMouseEvent, place: QPointF) -> QMouseEvent:
    return QMouseEvent(
        event.type(), place, event.globalPosition(), event.button(), event.buttons(), event.modifiers()
    )


class MarkdownEditor(SourceView):
    """The source view with its input: keys, clicks, pastes and the context menu."""

    def __init__(self, binding: Binding, field: Field, least_height: int = 56) -> None:
        super().__init__(binding, field, least_height)
        self._activated = False  # The last mouse press followed a link or opened a fold.
        self._is_passing = False  # Tab brought the focus here, and nothing has been done since.
        self.spelling: SpellCheck | None = None  # made when the text first has the focus
        self._clicks = ClickHandler(self, binding, field)
        self.completer = LinkCompleter(self, binding.bridge)
        self.setMouseTracking(True)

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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.spelling and (self.hasFocus() or QApplication.activePopupWidget()):
            with QPainter(self.viewport()) as painter:
                self.spelling.paint(painter, exposed_blocks(self, event.rect()))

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
            position = self.textCursor().position()
            if line := self._live_line(self.textCursor().block()):
                self._open_live_line(line)
            elif stretch := self._stretch_at(position) or self._stretch_at(position - 1):
                self._clicks.activate(stretch)
            elif picture := picture_menu.picture_at(self.textCursor()):
                picture_menu.open_large(self, picture)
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
        box, menu = box_of(self.textCursor().block().userState()), popup_menu(self)
        clipboard = {
            "Cut": self.cut,
            "Copy": self.copy,
            "Paste": self.paste,
            "Paste as plain text": self.paste_plain,
        }
        boxing: dict[str, Callable[[], None]] = {
            "Make it secret": partial(typing.box, self, secrets.SECRET),
            "Read aloud": partial(typing.box, self, secrets.READ_ALOUD),
        }
        if box == SECRET and not self.binding.campaign.is_copy:
            boxing = {"Reveal this secret": self._reveal}
        elif box != PLAIN:
            boxing = {"Remove the box": partial(typing.unbox, self)}
        marking = {
            "Bold": partial(typing.surround, self, "**"),
            "Italic": partial(typing.surround, self, "*"),
        }
        groups: list[Mapping[str, Callable[[], object]]] = [
            clipboard,
            marking | {"Link": partial(typing.surround, self, "[[", "]]")},
            boxing,
        ]
        if live := self._live_line(self.textCursor().block()):
            removal = partial(self._replace_live_line, live, "")
            opening = partial(self._open_live_line, live)
            is_list = not embedded_link(live.selectedText())
            groups[1] = (
                {"Change this list…": opening, "Remove this list": removal}
                if is_list
                else {"Open the embedded note": opening, "Remove this embed": removal}
            )
        if self.isReadOnly():
            groups = [{"Copy": self.copy}]
        elif table := table_at_cursor(self):
            groups[2:] = [table.menu_items(), {} if box == PLAIN else boxing]
        if picture := picture_menu.picture_at(self.textCursor()):
            groups.insert(0, picture_menu.picture_items(self, picture))
        elif self.spelling:
            groups.insert(0, self.spelling.menu_items(self.textCursor()))
        for group in groups:
            menu.addSeparator()
            for text, action in group.items():
                add_item(menu, text, action)
        menu.popup(event.globalPos() if by_mouse else self.mapToGlobal(self.cursorRect().bottomLeft()))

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

    def _hit(self, point: QPoint) -> "Hit | None":
        return self.live.under(point) if self.live else None

    def _live_line(self, block: QTextBlock) -> QTextCursor | None:
        """Return a cursor that selects the list or embed on a line, if there is one."""
        line = self.highlighter.lines[block.blockNumber()]
        if not (look := next((look for look in line.line_styles if look.kind == "live"), None)):
            return None
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + look.start)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _open_live_line(self, line: QTextCursor) -> None:
        if embedded_link(source := line.selectedText().strip()):
            self._clicks.follow(source[1:])
        elif not self.isReadOnly():
            self._ask_for_list(query_in(source), partial(self._replace_live_line, line))

    def add_live_list(self) -> None:
        self._ask_for_list("", partial(self._replace_live_line, None))

    def _ask_for_list(self, query: str, write: Callable[[str], None]) -> None:
        from pantheon_desktop.ui.text.list_dialog import ListDialog

        if self.binding.bridge.flush():
            ListDialog(self, self.binding, query, write).open()

    def _replace_live_line(self, line: QTextCursor | None, source: str) -> None:
        """Write over a live line, or add one, as an undo step of its own."""
        self.binding.bridge.flush()
        if line is None:
            typing.insert_on_own_lines(self, source)
        else:
            line.insertText(source)
        self.binding.bridge.flush()
        self.show_live_lines()

    def _click_panel(self, hit: "Hit", new_tab: bool) -> None:
        from pantheon_desktop.ui.text.live_panels import CHANGE, SHOW_ALL

        if hit.piece == CHANGE and (line := self._live_line(hit.line)):
            self._open_live_line(line)
        elif hit.piece == SHOW_ALL and self.live:
            self.live.show_all(hit.panel)
        elif hit.piece.startswith(("http://", "https://")):
            QDesktopServices.openUrl(hit.piece)
        elif hit.piece and self.binding.bridge.flush():
            self._clicks.follow(hit.piece, new_tab)

    def _place(self, position: int) -> tuple[int, int]:
        """Return a document position's line, and its column in characters."""
        block = self.document().findBlock(position)
        before = block.text().encode("utf-16-le")[: 2 * (position - block.position())]
        return block.blockNumber(), len(before.decode("utf-16-le", "ignore"))

    def _line_start(self, line: int) -> int:
        text = self._stored()
        return len(text) - len(text.split("\n", line)[-1])

    def _reveal(self) -> None:
        line, column = self._place(self.textCursor().selectionStart())
        at = self._line_start(line) + column
        # The pointer may be on the words before a secret that starts in the middle of its line.
        at = next((max(start, at) for start, end in secrets.secret_spans(self._stored()) if end >= at), at)
        if self.binding.bridge.flush():
            self._clicks.reveal(at)

    def _stretch_at(self, position: int) -> Stretch | None:
        """Return the range of stored text that holds the link, dice or task at this document position."""
        if not self.document().findBlock(position).isValid():
            return None
        line, column = self._place(position)
        for look in self.highlighter.lines[line].line_styles:
            if look.kind in ("link", "web link", "dice", "task") and look.start <= column < look.end:
                start = self._line_start(line)
                return start + look.start, start + look.end
        return None

    def stretch_under(self, point: QPoint) -> Stretch | None:
        """Return the range of the link, dice or task under the pointer. Empty space beside it does not count."""
        if (position := table_grid.position_under(self, point, exact=True)) is None:
            position = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return self._stretch_at(position)

    def _on_source(self, event: QMouseEvent) -> QMouseEvent:
        """Move an event from a table's cell to where Qt has that text, so that Qt places the cursor and selects."""
        if table_grid.position_under(self, point := event.position().toPoint()) is None:
            return event
        caret = QTextEdit.cursorRect(self, self.cursorForPosition(point))
        return _moved(event, QPointF(caret.x(), caret.center().y()))

    def _clickable(self, event: QMouseEvent) -> Stretch | None:
        """Return the range that a click would activate. On the line being edited, links and dice need Ctrl."""
        point = event.position().toPoint()
        stretch = self.stretch_under(point)
        editing = self.cursorForPosition(point).blockNumber() == self.highlighter.open_line
        if stretch and editing and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return stretch if self._stored()[slice(*stretch)] in ("[ ]", "[x]") else None
        return stretch

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._on_source(event))
        shapes = Qt.CursorShape
        if (hit := self._hit(event.position().toPoint())) and (hit.piece or hit.is_below):
            self.viewport().setCursor(shapes.PointingHandCursor if hit.piece else shapes.ArrowCursor)
        else:
            self.viewport().setCursor(
                shapes.PointingHandCursor if self._clickable(event) else shapes.IBeamCursor
            )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (hit := self._hit(event.pos())):
            if hit.piece:
                self._clicks.preview(hit.piece)
            else:
                QToolTip.showText(event.globalPos(), plain_tooltip(hit.hint) if hit.hint else "", self)
            return True
        if isinstance(event, QHelpEvent):
            self._clicks.preview(self._stored()[slice(*self.stretch_under(event.pos()) or (0, 0))])
            return True
        return super().viewportEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if picture := picture_menu.picture_at(self.cursorForPosition(event.position().toPoint())):
            picture_menu.open_large(self, picture)
        else:
            super().mouseDoubleClickEvent(self._on_source(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_passing = False
        self._note_typing(False)
        if (hit := self._hit(event.position().toPoint())) and (hit.piece or hit.is_below):
            self._activated = True
            if event.button() != Qt.MouseButton.RightButton:
                with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
                self._click_panel(hit, with_control or event.button() == Qt.MouseButton.MiddleButton)
            return
        stretch = self._clickable(event) if event.button() != Qt.MouseButton.RightButton else None
        if event.position().y() <= MARGIN:  # There, Qt would find whichever line is folded away.
            event = _moved(event, QPointF(event.position().x(), MARGIN + 1))
        line = self.cursorForPosition(event.position().toPoint()).block()
        self._activated = stretch is not None or (
            event.button() == Qt.MouseButton.LeftButton and self._folds.toggle(line)
        )
        if stretch:
            middle = event.button() == Qt.MouseButton.MiddleButton
            self._clicks.activate(
                stretch, middle or bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            )
        elif not self._activated:
            super().mousePressEvent(self._on_source(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._activated:  # The middle button would paste into the page just opened.
            super().mouseReleaseEvent(self._on_source(event))
            typing.step_over_prefix(self, leftward=False)
            step_into_cell(self, backward=True)
            self._open_line()
