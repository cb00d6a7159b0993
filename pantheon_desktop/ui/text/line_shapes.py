"""The block formats that follow from a line's text: a list item hangs, and a table's row is as tall as its cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextBlock, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.table_rows import RULER, TABLE_ROW, cell_spans
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.text.cursor_scrolling import cursor_held_still
from pantheon_desktop.ui.text.decorations import MARGIN
from pantheon_desktop.ui.text.highlighter import BULLET_GAP, INDENT_GAP, LIST_ITEM, TAB_WIDTH, Highlighter
from pantheon_desktop.ui.text.table_grid import (
    GRID,
    RULER_GRID,
    columns_for,
    grid_of,
    grid_row,
    is_row,
    table_around,
)

_Heights = QTextBlockFormat.LineHeightTypes
_Shape = tuple[QTextBlock, int, int, str]  # a line, with its hang, height and grid
_MOST_HANG, _MOST_KEPT = 240, 5000
_FEW_ROWS = 12  # The columns of a longer table follow its words at a pause in the typing, not at each key.
PAUSE_MS = 300


@lru_cache(maxsize=256)
def _hang(indent: str, bullet: str, task: str) -> int:
    measure = paint.metrics("prose").horizontalAdvance
    lead = indent.count("\t") * TAB_WIDTH + indent.count(" ") * (measure(" ") + INDENT_GAP)
    if bullet[0].isdigit():
        return lead + measure(bullet + task)
    return lead + (measure(task) if task else measure(bullet) + BULLET_GAP)


def _is_in_long_table(row: QTextBlock) -> bool:
    count = 1
    for step in (QTextBlock.previous, QTextBlock.next):
        other = step(row)
        while count <= _FEW_ROWS and TABLE_ROW.match(other.text()):
            count, other = count + 1, step(other)
    return count > _FEW_ROWS


def _fits_its_grid(block: QTextBlock) -> bool:
    """Tell whether an edited line is still a row that its table's columns can hold."""
    text = block.text()
    if not is_row(block) or not TABLE_ROW.match(text) or RULER.fullmatch(text):
        return False
    return len(cell_spans(text)) <= grid_of(block).count(":")


class LineShapes:
    """Keeps the shapes of an editor's lines in step with their text."""

    def __init__(self, editor: QTextEdit, highlighter: Highlighter) -> None:
        self._editor, self._document, self._highlighter = editor, editor.document(), highlighter
        self._changed: tuple[int, int] | None = None
        self._heights: dict[tuple[str, str, bool], int] = {}
        self.has_tables = self._is_loading = False
        self._line_count = 0  # before the latest change
        self._typed_row: QTextCursor | None = None  # in the table whose columns wait for a pause
        self._pause = timer(editor, PAUSE_MS, self._fit_columns)
        self._document.contentsChange.connect(self._note)
        self._document.contentsChanged.connect(self._catch_up)

    @contextmanager
    def loading(self, text: str) -> Iterator[None]:
        """Let the whole text be replaced, and then shape it. All its lines begin plain, so most need no visit."""
        self.has_tables, self._is_loading = False, True
        yield
        self._is_loading, self._changed, self._line_count = False, None, self._document.blockCount()
        wanted: list[_Shape] = []
        done = -1
        for number, line in enumerate(text.split("\n")):
            if number > done and (TABLE_ROW.match(line) or LIST_ITEM.match(line)):
                wanted += self._shapes_from(self._document.findBlockByNumber(number))
                done = wanted[-1][0].blockNumber()
        self._apply(wanted)

    def _note(self, position: int, _removed: int, added: int) -> None:
        start, end = self._changed or (position, position)
        self._changed = min(start, position), max(end, position + added)

    def _catch_up(self) -> None:
        if self._is_loading or not (changed := self._changed):
            return
        block, count = self._document.findBlock(changed[0]), self._document.blockCount()
        is_one_line = count == self._line_count and block.contains(changed[1])
        self._changed, self._line_count = None, count
        if is_one_line and _fits_its_grid(block) and _is_in_long_table(block):
            self._put_off_columns(block)
            self.fit_row(block)
        else:
            self.arrange(*changed)

    def _put_off_columns(self, row: QTextBlock) -> None:
        if self._typed_row and self._typed_row.block() != row:
            self._fit_columns()
        self._typed_row = QTextCursor(row)
        self._pause.start()

    def _fit_columns(self) -> None:
        if row := self._typed_row:
            self._typed_row = None
            with cursor_held_still(self._editor):
                self.arrange(row.position(), row.position())

    def fit_row(self, row: QTextBlock) -> None:
        """Give one line of a table its height, in the columns that it has."""
        if (grid := grid_of(row)) == RULER_GRID:
            height = 0 if row.blockNumber() == self._highlighter.open_line else 1
        else:
            height = grid_row(row).height
        self._apply([(row, 0, height, grid)])

    def arrange(self, start: int = 0, end: int = 2**31) -> None:
        """Shape the lines of a stretch, their neighbours, and the whole of any table among them."""
        block = self._document.findBlock(start)
        block = block.previous() if block.previous().isValid() else block
        wanted: list[_Shape] = []
        beyond = self._document.findBlock(min(end, self._document.characterCount() - 1)).next().next()
        stop = beyond.position() if beyond.isValid() else self._document.characterCount()
        while block.isValid() and block.position() < stop:
            wanted += self._shapes_from(block)
            block = wanted[-1][0].next()
        self._apply(wanted)

    def _shapes_from(self, block: QTextBlock) -> list[_Shape]:
        """Return the shape of a line, or those of the whole table that it is in."""
        if TABLE_ROW.match(text := block.text()):
            above, table = table_around(block, self._highlighter.lines)
            return [(line, 0, 0, "") for line in above] + self._rows(table)
        item = LIST_ITEM.match(text)
        hang = _hang(item["indent"], item["bullet"], item["task"] or "") if item else 0
        return [(block, min(hang, _MOST_HANG), 0, "")]

    def _rows(self, table: list[QTextBlock]) -> list[_Shape]:
        if not table:
            return []
        self.has_tables, texts = True, [row.text() for row in table]
        columns = columns_for(texts, max(self._editor.viewport().width() - 2 * MARGIN, 200))
        if len(self._heights) > _MOST_KEPT:
            self._heights.clear()
        shapes, opened = [], self._highlighter.open_line - table[0].blockNumber()
        for at, (row, text) in enumerate(zip(table, texts, strict=True)):
            if at == 1:
                shapes.append((row, 0, 0 if at == opened else 1, RULER_GRID))
                continue
            grid = f"{'body' if at else 'head'} {columns}"
            if (key := (text, grid, at == opened)) not in self._heights or at == opened:
                self._heights[key] = grid_row(row, grid).height
            shapes.append((row, 0, self._heights[key], grid))
        return shapes

    def _apply(self, wanted: list[_Shape]) -> None:
        cursor, right = QTextCursor(self._document), set[tuple[int, int, int, str]]()
        with QSignalBlocker(self._document):  # This is no edit, and only the layout needs to hear of it.
            cursor.beginEditBlock()
            for block, hang, height, grid in wanted:
                # Lines share their formats, so each need be compared only once.
                if (pair := (block.blockFormatIndex(), hang, height, grid)) in right:
                    continue
                look = block.blockFormat()
                if (look.leftMargin(), look.lineHeight(), grid_of(block)) == (hang, height, grid):
                    right.add(pair)
                else:
                    look.setLeftMargin(hang)
                    look.setTextIndent(-hang)
                    look.setLineHeight(
                        height, (_Heights.FixedHeight if height else _Heights.SingleHeight).value
                    )
                    look.setNonBreakableLines(bool(height))
                    look.setProperty(GRID, grid)
                    cursor.setPosition(block.position())
                    cursor.setBlockFormat(look)
            cursor.endEditBlock()
