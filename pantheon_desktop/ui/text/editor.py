"""The Markdown editor. It holds the GM's source text, and never rewrites it."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QScrollArea, QTextEdit, QWidget

from pantheon_desktop.markup import secrets
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.markup.secrets import Stretch
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import common_ends
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.layouts import settle_layouts
from pantheon_desktop.ui.kit.theme import font, load_italics
from pantheon_desktop.ui.kit.widgets import add_item, popup_menu, see_through
from pantheon_desktop.ui.text import table_columns, typing
from pantheon_desktop.ui.text.clicks import Clicks
from pantheon_desktop.ui.text.completion import LinkCompleter
from pantheon_desktop.ui.text.decorations import MARGIN, PLAIN, SECRET, Pictures, box_of, decorate
from pantheon_desktop.ui.text.folds import Folds
from pantheon_desktop.ui.text.highlighter import Highlighter, source_of, utf16_length

_IMPORTED = (".md", ".markdown", ".txt", ".zip", ".csv", ".tsv", ".xlsx", ".json", ".pantheon", "-adventure")


def _with_newlines(text: str) -> str:
    """Qt would start a line at these too, and so could put an empty one in a secret, where the text has none."""
    return re.sub("[\r\u2029\ufdd0\ufdd1]", "\u2028", text.replace("\r\n", "\n"))


def scroll_to_cursor(view: QTextEdit, cursor: QTextCursor, to_top: bool = False) -> None:
    """A text is as tall as its content, so it is the page around it that scrolls."""
    area: QWidget | None = view.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea) and (content := area.widget()):
        if to_top:
            settle_layouts()
        y = int(view.mapTo(content, view.cursorRect(cursor).center()).y())
        if to_top:
            area.verticalScrollBar().setValue(y - 40)
        else:
            area.ensureVisible(0, y, 0, 50)


class MarkdownEditor(QTextEdit):
    """Grows with its text, so that the whole page scrolls as one."""

    def __init__(self, binding: Binding, field: Field, least_height: int = 56) -> None:
        super().__init__()
        self.binding, self.field, self._least_height = binding, field, least_height
        self._record, self._saved = "", ""
        self._patching = self._activated = self._has_open_mark = False
        self._revision = 0
        self.setAccessibleName(field.title)
        self.setPlaceholderText(field.hint or "Write here. Type [[ to link to anything in the campaign.")
        self.setFrameShape(QFrame.Shape.NoFrame)
        load_italics()
        self.setFont(font("prose"))
        self.setAcceptRichText(False)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setReadOnly(not binding.campaign.writable)
        self.setMouseTracking(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        see_through(self)
        self.document().setDocumentMargin(MARGIN)
        self._clicks, self._pictures = Clicks(self, binding, field), Pictures(binding.campaign)
        self.highlighter = Highlighter(
            self.document(), lambda link: bool(binding.campaign.read.resolve(link)), self._pictures
        )
        self._folds = Folds(self)
        self.completer = LinkCompleter(self, binding.bridge)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.document().contentsChange.connect(self._edited)
        self.cursorPositionChanged.connect(self._open_line)
        self._fit()

    @property
    def undo_scope(self) -> str:
        return self.binding.scope(self.field)

    def source(self) -> str:
        return source_of(self.document())

    def _fit(self) -> None:
        self.setFixedHeight(max(int(self.document().size().height()), self._least_height))

    def _edited(self) -> None:
        if not self._patching:
            self.binding.bridge.typed(self._save)

    def _save(self) -> None:
        binding = self.binding
        is_public = binding.record.shared and not (self.field.gm_only or binding.campaign.is_copy)
        if is_public:
            self._hide_typed_marks()
        text = self.source()
        binding.save(self.field, text or None, typing=True)
        # A mark that is still being typed is stored as a secret at once, and shown as one when it is finished.
        self._saved = binding.text(binding.stored(self.field)) if is_public else text
        self._has_open_mark = self._saved != text

    def _hide_typed_marks(self) -> None:
        """Make a secret of "GM note: …" on the screen too, and keep the cursor inside it."""
        from pantheon_desktop.markup.foreign.hiding import describe, hide_marks
        from pantheon_desktop.ui.text.foreign_text import text_before

        binding, cursor = self.binding, self.textCursor()
        known, at = binding.text(binding.stored(self.field)), len(text_before(self, cursor.position()))
        hidden = hide_marks(
            self.source(), binding.record.name, known=known, cursor=at if self.hasFocus() else None
        )
        if hidden.labels:
            self._show_text(hidden.text)
            if self.hasFocus():
                cursor.setPosition(utf16_length(hidden.text[: hidden.cursor]))
                self.setTextCursor(cursor)
            binding.bridge.said.emit(f"This is shared, so {describe(hidden.labels)} is now a secret.")

    def _show_text(self, text: str) -> None:
        self._patching = True
        self._patch(text)
        self._folds.arrange(text)
        self._patching = False

    def _finish_open_mark(self) -> None:
        if self._has_open_mark and self.binding.bridge.flush() and self._has_open_mark:
            self._has_open_mark = False
            self._show_text(_with_newlines(self._saved))

    def display(self) -> None:
        binding = self.binding
        text = binding.text(binding.stored(self.field))
        unchanged = (binding.record.id, text) == (self._record, self._saved) and not self._was_discarded()
        if unchanged or binding.bridge.is_unsaved(self._save):
            return
        self._patching, shown = True, _with_newlines(text)
        if binding.record.id == self._record:
            self._patch(shown)
        else:
            self.highlighter.begin_afresh()
            self._folds.forget()
            self.document().setLayoutEnabled(False)  # Once, when it is styled and folded, is enough.
            self.setPlainText(shown)
        self._folds.arrange(shown)
        self.document().setLayoutEnabled(True)
        self._record, self._saved, self._patching = binding.record.id, text, False
        self._revision, self._has_open_mark = binding.bridge.discards, False

    def _was_discarded(self) -> bool:
        return self._revision != self.binding.bridge.discards

    def _patch(self, text: str) -> None:
        """Change only what differs, so that the cursor keeps its place."""
        old = self.source()
        start, end = common_ends(old, text)
        cursor = QTextCursor(self.document())
        cursor.setPosition(utf16_length(old[:start]))
        cursor.setPosition(utf16_length(old[: len(old) - end]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(text[start : len(text) - end])

    def restyle(self) -> None:
        """After the theme changes."""
        self._patching = True
        self.highlighter.forget_colours()
        self._patching = False

    def restyle_links(self) -> None:
        """After names change. It is seldom that one of this text's links has come or gone with them."""
        if self.highlighter.links_have_changed():
            self.restyle()

    def _open_line(self) -> None:
        previous = self.highlighter.open_line
        self.highlighter.open_line = line = self.textCursor().blockNumber() if self.hasFocus() else -1
        if line != previous and not self._patching:
            self._patching = True
            for number in (previous, line):
                if (block := self.document().findBlockByNumber(number)).isValid():
                    # One row's new width moves the columns of the whole table.
                    for changed in table_columns.neighbours(block) or [block]:
                        self.highlighter.repaint(changed)
            self._folds.arrange(self.source())
            self._patching = False

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "highlighter"):
            self.restyle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._open_line()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.completer.suggestions.focus_lost(event)
        super().focusOutEvent(event)
        self._finish_open_mark()
        if event.reason() != Qt.FocusReason.PopupFocusReason and self.isVisible():
            self._open_line()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.completer.takes(event):
            return
        if (
            entering
            and not self.textCursor().atBlockStart()
            and self._folds.toggle(self.textCursor().block())
        ):
            return
        if entering and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            position = self.textCursor().position()
            if stretch := self._stretch_at(position) or self._stretch_at(position - 1):
                self._clicks.activate(stretch)
            return
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif entering:
            typing.new_line(self)
        elif event.matches(QKeySequence.StandardKey.Bold) or event.matches(QKeySequence.StandardKey.Italic):
            typing.surround(self, "**" if event.matches(QKeySequence.StandardKey.Bold) else "*")
        elif event.key() != Qt.Key.Key_Backspace or not typing.backspace(self):
            super().keyPressEvent(event)
            typing.step_over_prefix(self, leftward=event.key() == Qt.Key.Key_Left)
        if event.text():
            self.completer.offer()
        self.bring_into_view(self.textCursor())

    def bring_into_view(self, cursor: QTextCursor) -> None:
        scroll_to_cursor(self, cursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._finish_open_mark()
        if not self.textCursor().hasSelection():
            self.setTextCursor(self.cursorForPosition(event.pos()))
        box, menu = box_of(self.textCursor().block().userState()), popup_menu(self)
        clipboard = {"Cut": self.cut, "Copy": self.copy, "Paste": self.paste}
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
        for group in [{"Copy": self.copy}] if self.isReadOnly() else groups:
            menu.addSeparator()
            for text, action in group.items():
                add_item(menu, text, action)
        menu.popup(event.globalPos())

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Other files go on to the window, which imports them."""
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            return not any(name.lower().endswith(_IMPORTED) or Path(name).is_dir() for name in files)
        return source.hasImage() or source.hasUrls() or source.hasText() or source.hasHtml()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            for path in files:
                self.add_picture(path)
        elif source.hasImage() and not source.text().strip("\n").count(
            " "
        ):  # Word offers its text as a picture too.
            encoded = QBuffer()
            QImage(source.imageData()).save(encoded, "PNG")  # type: ignore[call-overload]
            self.add_picture(bytes(encoded.data().data()))
        else:
            from pantheon_desktop.ui.text.foreign_text import paste

            self.binding.bridge.flush()  # so that the paste is an undo step of its own
            if said := paste(self, source):
                self.binding.bridge.said.emit(said)

    def add_picture(self, picture: Path | bytes) -> None:
        from pantheon_desktop.campaign.pictures import keep_picture

        if digest := self.binding.bridge.run(keep_picture, self.binding.campaign, picture):
            typing.own_lines(self, picture_source(digest))

    def _place(self, position: int) -> tuple[int, int]:
        """Return a document position's line, and its column in characters."""
        block = self.document().findBlock(position)
        before = block.text().encode("utf-16-le")[: 2 * (position - block.position())]
        return block.blockNumber(), len(before.decode("utf-16-le", "ignore"))

    def _stored(self) -> str:
        """The text as it is stored, or will be once typing is saved. Until it is edited, it keeps its line ends."""
        return self.source() if self.binding.bridge.is_unsaved(self._save) else self._saved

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
        """Where in the stored text the link, dice or task at this document position stands."""
        if not self.document().findBlock(position).isValid():
            return None
        line, column = self._place(position)
        for look in self.highlighter.lines[line].looks:
            if look.kind in ("link", "dice", "task") and look.start <= column < look.end:
                start = self._line_start(line)
                return start + look.start, start + look.end
        return None

    def stretch_under(self, point: QPoint) -> Stretch | None:
        """Only the character under the pointer counts, not the empty space beside a link."""
        return self._stretch_at(self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit))

    def _clickable(self, event: QMouseEvent) -> Stretch | None:
        """On the line being edited, a plain click on a link or on dice places the cursor instead."""
        point = event.position().toPoint()
        stretch = self.stretch_under(point)
        editing = self.cursorForPosition(point).blockNumber() == self.highlighter.open_line
        if stretch and editing and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return stretch if self._stored()[slice(*stretch)] in ("[ ]", "[x]") else None
        return stretch

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if self._clickable(event) else shapes.IBeamCursor)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            self._clicks.preview(self._stored()[slice(*self.stretch_under(event.pos()) or (0, 0))])
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        stretch = self._clickable(event) if event.button() != Qt.MouseButton.RightButton else None
        if event.position().y() <= MARGIN:  # There, Qt would find whichever line is folded away.
            event = QMouseEvent(
                event.type(),
                QPoint(event.position().toPoint().x(), MARGIN + 1),
                event.globalPosition(),
                event.button(),
                event.buttons(),
                event.modifiers(),
            )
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
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._activated:  # The middle button would paste into the page just opened.
            super().mouseReleaseEvent(event)
            typing.step_over_prefix(self, leftward=False)
            self._open_line()

    def paintEvent(self, event: QPaintEvent) -> None:
        decorate(self, event.rect(), self.highlighter.lines, self._pictures)
        super().paintEvent(event)
