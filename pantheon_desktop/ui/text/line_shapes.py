"""The block formats that follow from a line's text: a list item hangs, and a table's row is as tall as its cells."""

from functools import lru_cache

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextBlock, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.table_rows import TABLE_ROW
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.text.decorations import MARGIN
from pantheon_desktop.ui.text.highlighter import BULLET_GAP, INDENT_GAP, LIST_ITEM, TAB_WIDTH, Highlighter
from pantheon_desktop.ui.text.table_grid import GRID, RULER_GRID, GridRow, columns_for, grid_of, table_around

_Heights = QTextBlockFormat.LineHeightTypes
_MOST_HANG, _MOST_KEPT = 240, 5000


@lru_cache(maxsize=256)
def _hang(indent: str, bullet: str, task: str) -> int:
    measure = paint.metrics("prose").horizontalAdvance
    lead = indent.count("\t") * TAB_WIDTH + indent.count(" ") * (measure(" ") + INDENT_GAP)
    if bullet[0].isdigit():
        return lead + measure(bullet + task)
    return lead + (measure(task) if task else measure(bullet) + BULLET_GAP)


class LineShapes:
    """Keeps the shapes of an editor's lines in step with their text."""

    def __init__(self, editor: QTextEdit, highlighter: Highlighter) -> None:
        self._editor, self._document, self._highlighter = editor, editor.document(), highlighter
        self._changed: tuple[int, int] | None = None
        self._heights: dict[tuple[str, str, bool], int] = {}
        self.has_tables = False
        self._document.contentsChange.connect(self._note)
        self._document.contentsChanged.connect(self._catch_up)

    def _note(self, position: int, _removed: int, added: int) -> None:
        start, end = self._changed or (position, position)
        self._changed = min(start, position), max(end, position + added)

    def _catch_up(self) -> None:
        if changed := self._changed:
            self._changed = None
            self.arrange(*changed)

    def arrange(self, start: int = 0, end: int = 2**31) -> None:
        """Shape the lines of a stretch, their neighbours, and the whole of any table among them."""
        block = self._document.findBlock(start)
        block = block.previous() if block.previous().isValid() else block
        wanted: list[tuple[QTextBlock, int, int, str]] = []
        beyond = self._document.findBlock(min(end, self._document.characterCount() - 1)).next().next()
        stop = beyond.position() if beyond.isValid() else self._document.characterCount()
        while block.isValid() and block.position() < stop:
            if TABLE_ROW.match(text := block.text()):
                above, table = table_around(block, self._highlighter.lines)
                wanted += [(line, 0, 0, "") for line in above] + self._rows(table)
                block = wanted[-1][0]
            else:
                item = LIST_ITEM.match(text)
                hang = _hang(item["indent"], item["bullet"], item["task"] or "") if item else 0
                wanted.append((block, min(hang, _MOST_HANG), 0, ""))
            block = block.next()
        self._apply(wanted)

    def _rows(self, table: list[QTextBlock]) -> list[tuple[QTextBlock, int, int, str]]:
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
                self._heights[key] = GridRow(row, grid).height
            shapes.append((row, 0, self._heights[key], grid))
        return shapes

    def _apply(self, wanted: list[tuple[QTextBlock, int, int, str]]) -> None:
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
