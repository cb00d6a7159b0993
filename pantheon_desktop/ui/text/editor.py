"""The Markdown editor. It holds the GM's source text, and never rewrites it."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QScrollArea, QTextEdit, QWidget

from pantheon_desktop.campaign import records
from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import common_ends
from pantheon_desktop.ui.session import at_record
from pantheon_desktop.ui.sheet.binding import Binding
from pantheon_desktop.ui.text import typing
from pantheon_desktop.ui.text.completion import LinkCompleter
from pantheon_desktop.ui.text.highlighter import ALOUD, PLAIN, SECRET, Highlighter, box_of, utf16_length
from pantheon_desktop.ui.theme import colours, font, load_italics
from pantheon_desktop.ui.widgets import add_item, popup_menu, see_through

MARGIN = 14
_BOXES = {SECRET: ("gm_wash", "gm"), ALOUD: ("mixed_wash", "mixed")}


class MarkdownEditor(QTextEdit):
    """Grows with its text, so that the whole page scrolls as one."""

    def __init__(self, binding: Binding, field: Field, least_height: int = 56) -> None:
        super().__init__()
        self.binding, self.field, self._least_height = binding, field, least_height
        self._record, self._saved = "", ""
        self._patching = False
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
        self.highlighter = Highlighter(
            self.document(), lambda link: bool(binding.campaign.read.resolve(link))
        )
        self.completer = LinkCompleter(self, binding.campaign)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.document().contentsChange.connect(self._edited)
        self.cursorPositionChanged.connect(self._open_line)
        self._fit()

    @property
    def undo_scope(self) -> str:
        return self.binding.scope(self.field)

    def source(self) -> str:
        # toPlainText() would turn no-break spaces into plain ones.
        return self.document().toRawText().replace("\u2029", "\n")

    def _fit(self) -> None:
        self.setFixedHeight(max(int(self.document().size().height()), self._least_height))

    def _edited(self) -> None:
        if not self._patching:
            self.binding.session.typed(self._save)

    def _save(self) -> None:
        text = self.source()
        self.binding.save(self.field, text or None, typing=True)
        self._saved = text

    def display(self) -> None:
        binding = self.binding
        text = binding.text(binding.stored(self.field))
        unchanged = (binding.record.id, text) == (self._record, self._saved) and not self._was_discarded()
        if unchanged or binding.session.is_unsaved(self._save):
            return
        self._patching = True
        if binding.record.id == self._record:
            self._patch(text)
        else:
            self.highlighter.open_line = -1
            self.setPlainText(text)
        self._record, self._saved, self._patching = binding.record.id, text, False
        self._revision = binding.session.discards

    def _was_discarded(self) -> bool:
        return self._revision != self.binding.session.discards

    def _patch(self, text: str) -> None:
        """Change only what differs, so that the cursor keeps its place."""
        old = self.source()
        start, end = common_ends(old, text)
        cursor = QTextCursor(self.document())
        cursor.setPosition(utf16_length(old[:start]))
        cursor.setPosition(utf16_length(old[: len(old) - end]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(text[start : len(text) - end])

    def restyle(self) -> None:
        """After the theme changes, or the records that links lead to."""
        self._patching = True
        self.highlighter.forget_colours()
        self._patching = False

    def _open_line(self) -> None:
        previous = self.highlighter.open_line
        self.highlighter.open_line = line = self.textCursor().blockNumber() if self.hasFocus() else -1
        if line != previous and not self._patching:
            self._patching = True
            for number in (previous, line):
                if (block := self.document().findBlockByNumber(number)).isValid():
                    self.highlighter.rehighlightBlock(block)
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
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason and self.isVisible():
            self._open_line()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.completer.takes(event):
            return
        if entering and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._follow(self._link_near(self.textCursor()), new_tab=False)
            return
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif entering:
            typing.new_line(self)
        elif event.matches(QKeySequence.StandardKey.Bold) or event.matches(QKeySequence.StandardKey.Italic):
            typing.surround(self, "**" if event.matches(QKeySequence.StandardKey.Bold) else "*")
        else:
            super().keyPressEvent(event)
        if event.text():
            self.completer.offer()
        self._keep_cursor_in_view()

    def insertFromMimeData(self, source: QMimeData) -> None:
        typing.paste(self, source.text())

    def _keep_cursor_in_view(self) -> None:
        area: QWidget | None = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            point = self.mapTo(content, self.cursorRect().center())
            area.ensureVisible(int(point.x()), int(point.y()), 0, 50)

    def _link_near(self, cursor: QTextCursor) -> Link | None:
        text, at = cursor.block().text(), cursor.positionInBlock()
        inside = (
            m
            for m in WIKILINK.finditer(text)
            if utf16_length(text[: m.start()]) <= at <= utf16_length(text[: m.end()])
        )
        return next((parse_link(match[1]) for match in inside), None)

    def link_at(self, point: QPoint) -> Link | None:
        """Only the character under the pointer counts, not the empty space beside a link."""
        position = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        if position < 0:
            return None
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        return self._link_near(cursor)

    def _clickable(self, event: QMouseEvent) -> Link | None:
        """On the line being edited, a plain click places the cursor instead."""
        point = event.position().toPoint()
        editing = self.cursorForPosition(point).blockNumber() == self.highlighter.open_line
        return (
            None
            if editing and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            else self.link_at(point)
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if self._clickable(event) else shapes.IBeamCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton and (link := self._clickable(event)):
            middle = event.button() == Qt.MouseButton.MiddleButton
            self._follow(link, middle or bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.MiddleButton:  # That would paste into the page just opened.
            super().mouseReleaseEvent(event)
        if self.textCursor().position() or not self.source():
            self._open_line()

    def _follow(self, link: Link | None, new_tab: bool) -> None:
        session = self.binding.session
        if link and (entry := session.campaign.read.resolve(link)):
            session.go(at_record(entry.id), new_tab)
        elif link:
            menu = popup_menu(self)
            menu.addSection("Nothing has this name yet")
            for shelf in ("note", "character", "place", "item", "creature"):
                add_item(menu, f"Make it a new {shelf}", lambda s=shelf: self._create(s, link.name))  # type: ignore[misc]
            menu.popup(self.cursor().pos())

    def _create(self, shelf: str, name: str) -> None:
        session = self.binding.session
        if record := session.run(records.add, session.campaign, shelf, name):
            session.go(at_record(record.id))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, layout = QPainter(self.viewport()), self.document().documentLayout()
        block = self.cursorForPosition(QPoint(0, event.rect().top() - 8)).block()
        while (
            block.isValid() and (rect := layout.blockBoundingRect(block)).top() <= event.rect().bottom() + 8
        ):
            if (box := box_of(block.userState())) != PLAIN:
                wash, bar = _BOXES.get(box, ("window", "line"))
                above, below = (
                    4 * (box_of(other.userState()) != box) for other in (block.previous(), block.next())
                )
                strip = QRect(
                    0, int(rect.top()) - above, self.width(), int(rect.height()) + above + 2 * below + 1
                )
                painter.fillRect(strip, colours[wash])
                painter.fillRect(QRect(0, strip.top(), 3, strip.height()), colours[bar])
            block = block.next()
        painter.end()
        super().paintEvent(event)
