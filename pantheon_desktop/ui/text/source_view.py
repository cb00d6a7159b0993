"""A field's Markdown source on screen, kept in step with the record."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from pantheon_desktop.markup.live import may_be_live
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import common_ends
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.undo import HasUndoScope
from pantheon_desktop.ui.kit.theme import font, load_italics
from pantheon_desktop.ui.kit.widgets import make_transparent
from pantheon_desktop.ui.text import table_grid
from pantheon_desktop.ui.text.decorations import MARGIN, PictureCache, decorate, exposed_blocks
from pantheon_desktop.ui.text.folds import Folds
from pantheon_desktop.ui.text.highlighter import TAB_WIDTH, Highlighter, source_of, text_before, utf16_length
from pantheon_desktop.ui.text.line_shapes import LineShapes

if TYPE_CHECKING:
    from pantheon_desktop.ui.text.live_blocks import LiveBlocks


def _with_newlines(text: str) -> str:
    """Normalise line ends. Qt starts a block at some other characters, which could put a blank line in a secret."""
    return re.sub("[\r\u2029\ufdd0\ufdd1]", "\u2028", text.replace("\r\n", "\n"))


class SourceView(QTextEdit, HasUndoScope):
    """A view of a field's Markdown that saves what is typed. It grows with its text, so the page scrolls as one."""

    def __init__(self, binding: Binding, field: Field, least_height: int) -> None:
        super().__init__()
        self.binding, self.field, self._least_height = binding, field, least_height
        self._record, self._saved = "", ""
        self._patching = self._has_open_mark = False
        self._revision, self._cursor_area = 0, QRect()
        self.live: LiveBlocks | None = None  # made for the first list or embed
        self.setAccessibleName(field.title)
        self.setPlaceholderText(field.hint or "Write here. Type [[ to link to anything in the campaign.")
        self.setFrameShape(QFrame.Shape.NoFrame)
        load_italics()
        self.setFont(font("prose"))
        self.setAcceptRichText(False)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setTabStopDistance(TAB_WIDTH)
        self.setReadOnly(not binding.campaign.writable)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        make_transparent(self)
        self.document().setDocumentMargin(MARGIN)
        self._pictures = PictureCache(binding.campaign)
        self.highlighter = Highlighter(
            self, lambda link: bool(binding.campaign.read.resolve(link)), self._pictures
        )
        self._folds, self._shapes = Folds(self), LineShapes(self, self.highlighter)
        self.horizontalScrollBar().rangeChanged.connect(self._stay_left)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.document().contentsChange.connect(self._edited)
        self.cursorPositionChanged.connect(self._open_line)
        self.cursorPositionChanged.connect(self._repaint_tables)
        self.selectionChanged.connect(self._repaint_tables)
        self._fit()

    @property
    def undo_scope(self) -> str:
        return self.binding.scope(self.field)

    def source(self) -> str:
        return source_of(self.document())

    @contextmanager
    def own_undo_step(self) -> Iterator[None]:
        """Keep a change apart from the typing before and after it."""
        self.binding.bridge.flush()
        yield
        self.binding.bridge.flush()

    def cursorRect(self, cursor: QTextCursor | None = None) -> QRect:  # type: ignore[override]
        """Return where a cursor is drawn, which in a table is not where Qt has laid its text out."""
        cursor = self.textCursor() if cursor is None else cursor
        return (
            table_grid.caret_rect(self, cursor)
            if table_grid.is_row(cursor.block())
            else super().cursorRect(cursor)
        )

    def cursorForPosition(self, point: QPoint) -> QTextCursor:
        cursor = super().cursorForPosition(point)
        if (position := table_grid.position_under(self, point)) is not None:
            cursor.setPosition(position)
        return cursor

    def _stay_left(self) -> None:
        """Keep Qt from scrolling along the source of a wide table."""
        self.horizontalScrollBar().setMaximum(0)

    def _stored(self) -> str:
        """Return the text as it is stored, or will be once typing is saved. Unedited, it keeps its line ends."""
        return self.source() if self.binding.bridge.is_unsaved(self._save) else self._saved

    def _fit(self) -> None:
        below = self.document().lastBlock().blockFormat().bottomMargin()  # which Qt leaves out
        self.setFixedHeight(max(int(self.document().size().height() + below), self._least_height))

    def show_live_lines(self) -> None:
        """Bring the lists and embeds up to date."""
        if self.live is None and may_be_live(self.source()):
            from pantheon_desktop.ui.text.live_blocks import LiveBlocks

            self.live = LiveBlocks(self, self.binding, self.highlighter, self._pictures)
            self.live.outdated.connect(self.show_live_lines)
        if self.live:
            was_patching, self._patching = self._patching, True
            self.live.arrange()
            self._patching = was_patching
            if self.document().isLayoutEnabled():
                self._fit()
                self.viewport().update()

    def _edited(self) -> None:
        if not self._patching:
            self.binding.bridge.typed(self._save)
            if self.live:
                self.live.timer.start()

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
        if self.live is None:
            self.show_live_lines()

    def _hide_typed_marks(self) -> None:
        """Make a secret of "GM note: …" on the screen too, and keep the cursor inside it."""
        from pantheon_desktop.markup.foreign.hiding import describe, hide_marks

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
            binding.bridge.status_message.emit(
                f"This is shared, so {describe(hidden.labels)} is now a secret."
            )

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
            if self.live and not self.live.timer.isActive():
                self.show_live_lines()
            return
        self._patching, shown = True, _with_newlines(text)
        if binding.record.id == self._record:
            self._patch(shown)
        else:
            self.highlighter.reset()
            self._folds.forget()
            self.document().setLayoutEnabled(False)  # Once, when it is styled and folded, is enough.
            with self._shapes.loading(shown):
                self.setPlainText(shown)
        self._folds.arrange(shown)
        self.show_live_lines()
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
        """Colour the text afresh, as after a change of theme."""
        self._patching = True
        self.highlighter.restyle()
        if self.live:
            self.live.forget()
        self._patching = False

    def restyle_links(self) -> None:
        """Restyle after names have changed, if one of this text's links came or went with them."""
        if self.highlighter.links_have_changed():
            self.restyle()

    def _open_line(self) -> None:
        """Show the markup of the cursor's line, and hide that of the line it has left."""
        previous = self.highlighter.open_line
        self.highlighter.open_line = line = self.textCursor().blockNumber() if self.hasFocus() else -1
        if line != previous and not self._patching:
            self._patching = True
            for number in (previous, line):
                if (block := self.document().findBlockByNumber(number)).isValid():
                    # Each key would otherwise shape the line's words twice: to lay them out, and to paint them.
                    block.layout().setCacheEnabled(number == line)
                    self.highlighter.repaint(block)
                    if table_grid.grid_of(block):
                        self._shapes.fit_row(block)
            self._folds.arrange(self.source())
            self.show_live_lines()
            self._patching = False

    def _repaint_tables(self) -> None:
        """Repaint the rows that the cursor and the selection are in or have left: Qt has them elsewhere."""
        if self._shapes.has_tables:
            cursor, find = self.textCursor(), self.document().findBlock
            ends = [table_grid.row_area(self, find(at)) for at in (cursor.anchor(), cursor.position())]
            area = ends[0].adjusted(0, 0, 0, 1) | ends[1].adjusted(0, 0, 0, 1)
            self.viewport().update(area | self._cursor_area)
            self._cursor_area = area

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "highlighter"):
            self.restyle()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._open_line()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()
        self._finish_open_mark()
        if event.reason() != Qt.FocusReason.PopupFocusReason and self.isVisible():
            self._open_line()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        blocks = exposed_blocks(self, event.rect())
        decorate(self, blocks, self.highlighter.lines, self._pictures)
        shown = [block for block in blocks if self._is_within(block, event.rect())]
        rows = list(filter(table_grid.is_row, shown)) if self._shapes.has_tables else []
        if not rows or not all(map(table_grid.is_row, blocks)):  # Rows cover all that Qt paints.
            super().paintEvent(event)
        if rows:
            with QPainter(self.viewport()) as painter:
                table_grid.paint_rows(self, painter, rows)
        if self.live:
            self.live.paint(event.rect())
        self._paint_over(shown)

    def _is_within(self, block: QTextBlock, area: QRect) -> bool:
        line = self.document().documentLayout().blockBoundingRect(block)
        height = block.blockFormat().lineHeight() or line.height()
        return line.top() < area.bottom() + 1 and line.top() + height > area.top()

    def _paint_over(self, blocks: list[QTextBlock]) -> None:
        """Paint on top of the lines that have just been painted."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._shapes.has_tables and event.size().width() != event.oldSize().width():
            self._shapes.arrange()
        if self.live and event.size().width() != event.oldSize().width() and not self._patching:
            self.show_live_lines()
