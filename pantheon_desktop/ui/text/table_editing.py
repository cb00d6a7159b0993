"""Keys and menu items inside a table. They move by cells, and keep the cursor off the "|" between them."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QTextBlock, QTextCursor

from pantheon_desktop.markup import table_rows
from pantheon_desktop.markup.secrets import covers, hidden_spans
from pantheon_desktop.ui.text.highlighter import utf16_length
from pantheon_desktop.ui.text.source_view import SourceView
from pantheon_desktop.ui.text.table_grid import (
    AIR,
    RULER_GRID,
    caret_rect,
    grid_of,
    is_row,
    position_under,
    row_area,
    spans_of,
    table_around,
)

_Key, _Move, _KEEP = Qt.Key, QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor
_SHIFT = Qt.KeyboardModifier.ShiftModifier


def _public_words(text: str) -> Counter[str]:
    hidden = hidden_spans(text)
    return Counter(word[0] for word in re.finditer(r"\w+", text) if not covers(hidden, word.start()))


def step_into_cell(editor: SourceView, backward: bool) -> None:
    """Move a cursor that has come to rest on a table's marks into the next cell, or the one before."""
    cursor = editor.textCursor()
    if cursor.hasSelection():
        return
    if grid_of(cursor.block()) == RULER_GRID and (backward or is_row(cursor.block().next())):
        cursor.movePosition(_Move.PreviousBlock if backward else _Move.NextBlock)
        cursor.movePosition(_Move.EndOfBlock if backward else _Move.NoMove)
    if is_row(block := cursor.block()):
        spans, at = spans_of(block.text()), cursor.positionInBlock()
        if backward:
            column = max((min(at, end) for start, end in spans if start <= at), default=spans[0][0])
        else:
            column = min((max(at, start) for start, end in spans if end >= at), default=spans[-1][1])
        cursor.setPosition(block.position() + column)
        editor.setTextCursor(cursor)


class TableAtCursor:
    """The table that the cursor is in, until its next change. Row 0 is the head, and row 1 its ruler."""

    def __init__(self, editor: SourceView) -> None:
        self._editor, self._cursor = editor, editor.textCursor()
        block, self._at = self._cursor.block(), self._cursor.positionInBlock()
        self._blocks = table_around(block, editor.highlighter.lines)[1]
        self._rows = [row.text() for row in self._blocks]
        self._row, self._spans = self._blocks.index(block), spans_of(block.text())
        self._column = max(sum(start <= self._at for start, _ in self._spans) - 1, 0)
        self._columns = len(table_rows.alignments(self._rows[1]))

    def _write(self, first: int, last: int, rows: list[str]) -> None:
        cursor = QTextCursor(self._blocks[first])
        cursor.setPosition(self._blocks[last].position() + self._blocks[last].length() - 1, _KEEP)
        cursor.insertText("\n".join(rows))

    def _go(self, head: int, row: int, column: int, select: bool = False) -> None:
        """Put the cursor after a cell's words. `head` is the number of the table's first line."""
        block = self._editor.document().findBlockByNumber(head + row)
        cursor, text = QTextCursor(block), block.text()
        if column >= len(spans_of(text)):
            cursor.movePosition(_Move.EndOfBlock, _KEEP)
            cursor.insertText(text := table_rows.filled(text, column + 1))
        start, end = table_rows.cell_spans(text)[column]
        end = start + len(text[start:end].rstrip(" "))
        cursor.setPosition(block.position() + utf16_length(text[: start if select else end]))
        cursor.setPosition(block.position() + utf16_length(text[:end]), _KEEP)
        self._editor.setTextCursor(cursor)

    def _go_to(self, row: int, column: int, select: bool = False) -> None:
        """Go to a cell, in a new row if it lies below the last."""
        head, last = self._blocks[0].blockNumber(), len(self._rows) - 1
        if row > last:
            self._write(last, last, [self._rows[last], table_rows.empty_row(self._rows[1])])
        self._go(head, row, column, select)

    def tab(self, backward: bool) -> None:
        row, column = self._row, self._column + (-1 if backward else 1)
        if column >= max(self._columns, len(self._spans)):
            row, column = max(row + 1, 2), 0
        elif column < 0:
            row, column = (0, 0) if not row else (0 if row == 2 else row - 1, self._columns - 1)
        self._go_to(row, column, select=True)

    def _enter(self) -> None:
        """Go down a row, or leave the table from an empty last one."""
        if self._row == len(self._rows) - 1 and table_rows.is_empty(self._rows[-1]):
            margin = self._rows[-1].partition("|")[0]
            self._write(self._row, self._row, [margin, margin])
        else:
            is_last = max(self._row + 1, 2) == len(self._rows)
            self._go_to(max(self._row + 1, 2), 0 if is_last else self._column)

    def _leave(self, upward: bool) -> None:
        """Go to the line beside the table, making one if the text ends there."""
        edge = self._blocks[0 if upward else -1]
        cursor = QTextCursor(edge)
        cursor.movePosition(_Move.NoMove if upward else _Move.EndOfBlock)
        if not cursor.movePosition(_Move.Left if upward else _Move.Right):
            margin = edge.text().partition("|")[0]
            if margin.strip() and upward:
                return
            cursor.insertText("\n" if upward else f"\n{margin}\n{margin}")
            cursor.movePosition(_Move.Start if upward else _Move.NoMove)
        self._editor.setTextCursor(cursor)

    def _up_or_down(self, upward: bool, mode: QTextCursor.MoveMode) -> None:
        editor, block = self._editor, self._cursor.block()
        caret, area = caret_rect(editor, self._cursor), row_area(editor, block)
        y = caret.center().y() + (-caret.height() if upward else caret.height())
        position = (
            position_under(editor, QPoint(caret.x(), y))
            if area.top() + AIR < y < area.bottom() - AIR
            else None
        )
        if position is None or caret_rect(editor, self._cursor_at(position)).top() == caret.top():
            row = (0 if self._row == 2 else self._row - 1) if upward else max(self._row + 1, 2)
            if not 0 <= row < len(self._rows):
                self._leave(upward)
                return
            area = row_area(editor, self._blocks[row])
            position = position_under(editor, QPoint(caret.x(), area.bottom() if upward else area.top()))
        self._cursor.setPosition(self._cursor.position() if position is None else position, mode)
        editor.setTextCursor(self._cursor)

    def _cursor_at(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self._cursor)
        cursor.setPosition(position)
        return cursor

    def takes(self, event: QKeyEvent) -> bool:
        """Act on a key that means something else in a table, and tell whether it was one."""
        key, (start, end) = event.key(), self._spans[self._column]
        is_bare = not event.modifiers() & ~(_SHIFT | Qt.KeyboardModifier.KeypadModifier)
        mode = _KEEP if event.modifiers() & _SHIFT else QTextCursor.MoveMode.MoveAnchor
        is_closed = self._cursor.block().text().rstrip().endswith("|")
        is_being_typed = self._cursor.atBlockEnd()  # by someone who writes the marks by hand
        if key in (_Key.Key_Up, _Key.Key_Down) and is_bare:
            self._up_or_down(key == _Key.Key_Up, mode)
        elif key in (_Key.Key_Home, _Key.Key_End) and is_bare:
            self._cursor.setPosition(
                self._cursor.block().position() + (start if key == _Key.Key_Home else end), mode
            )
            self._editor.setTextCursor(self._cursor)
        elif key in (_Key.Key_Return, _Key.Key_Enter) and not is_being_typed:
            self._enter()
        elif self._cursor.hasSelection() or (is_being_typed and key != _Key.Key_Right):
            return False
        elif key == _Key.Key_Backspace and self._at <= start:
            if self._row and not self._column and table_rows.is_empty(self._rows[self._row]):
                self._remove_row()
        elif key == _Key.Key_Delete and self._at >= end:
            pass
        elif event.text() == "|" and is_closed:
            self._cursor.insertText("|" if self._cursor.block().text()[: self._at].endswith("\\") else "\\|")
        elif key == _Key.Key_Left and self._at <= self._spans[0][0]:
            self._cross(backward=True)
        elif key == _Key.Key_Right and self._at >= self._spans[-1][1]:
            self._cross(backward=False)
        else:
            return False
        return True

    def _cross(self, backward: bool) -> None:
        if self._row == (0 if backward else len(self._rows) - 1):
            self._leave(backward)
            return
        self._cursor.movePosition(_Move.PreviousBlock if backward else _Move.NextBlock)
        self._cursor.movePosition(_Move.EndOfBlock if backward else _Move.NoMove)
        self._editor.setTextCursor(self._cursor)
        step_into_cell(self._editor, backward)

    def _replace(self, rows: list[str], row: int, column: int) -> None:
        """Write the table anew, as an undo step of its own, unless that would cut a secret open."""
        bridge, head = self._editor.binding.bridge, self._blocks[0].blockNumber()
        lines = self._editor.source().split("\n")
        changed = [*lines[:head], *rows, *lines[head + len(self._rows) :]]
        if _public_words("\n".join(changed)) - _public_words("\n".join(lines)):
            bridge.status_message.emit(
                "Nothing was removed: a secret begins or ends there, and goes on elsewhere."
            )
            return
        with self._editor.own_undo_step():
            self._write(0, len(self._rows) - 1, rows)
            if rows:
                self._go(head, row, column)

    def _add_row(self, at: int) -> None:
        rows = self._rows
        self._replace([*rows[:at], table_rows.empty_row(rows[1]), *rows[at:]], at, 0)

    def _remove_row(self) -> None:
        rows = self._rows[: self._row] + self._rows[self._row + 1 :]
        self._replace(rows, min(self._row, len(rows) - 1) if rows[2:] else 0, self._column)

    def _add_column(self, at: int) -> None:
        self._replace(table_rows.with_column(self._rows, at), self._row, at)

    def _remove_column(self) -> None:
        self._replace(
            table_rows.without_column(self._rows, self._column), self._row, max(self._column - 1, 0)
        )

    def menu_items(self) -> dict[str, Callable[[], None]]:
        items = {
            "Add a row above": partial(self._add_row, self._row) if self._row else None,
            "Add a row below": partial(self._add_row, max(self._row + 1, 2)),
            "Add a column to the left": partial(self._add_column, self._column),
            "Add a column to the right": partial(self._add_column, self._column + 1),
            "Remove this row": self._remove_row if self._row else None,
            "Remove this column": self._remove_column if self._columns > 1 else None,
            "Remove the table": partial(self._replace, [], 0, 0),
        }
        return {words: action for words, action in items.items() if action}


def table_takes(editor: SourceView, event: QKeyEvent) -> bool:
    """Offer a key to the table at the cursor. Plain typing is none of its business, and so reads no other row."""
    cursor = editor.textCursor()
    if not is_row(cursor.block()) or (event.text().isprintable() and event.text() not in ("", "|")):
        return False
    at, spans = cursor.positionInBlock(), spans_of(cursor.block().text())
    if event.key() == _Key.Key_Backspace and any(start < at <= end for start, end in spans):
        return False
    table = table_at_cursor(editor)
    return table is not None and table.takes(event)


def table_at_cursor(editor: SourceView) -> TableAtCursor | None:
    block: QTextBlock = editor.textCursor().block()
    is_in_one = is_row(block) and block in table_around(block, editor.highlighter.lines)[1]
    return TableAtCursor(editor) if is_in_one else None
