"""A table row's line, drawn as cells that wrap. The document still holds the source, and has the cursor."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import (
    QPainter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QTextEdit

from pantheon_desktop.markup.lines import StyledLines
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.markup.table_rows import RULER, TABLE_ROW, alignments, cell_spans
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours, font
from pantheon_desktop.ui.text.decorations import MARGIN, wash_behind
from pantheon_desktop.ui.text.highlighter import utf16_length

# A row's block format holds "head" or "body", and then each column as "width:alignment".
GRID = QTextFormat.Property.UserProperty.value
RULER_GRID = "ruler"
PAD, AIR = 8, 5  # beside and above a cell's words
STEP, LEAST = 16, 64  # Columns grow in steps, so that few keys move them.
_MOST_KEPT = 64  # rows: more than a screen shows
_Format = tuple[int, int, QTextCharFormat]  # from, to


def grid_of(block: QTextBlock) -> str:
    return block.blockFormat().stringProperty(GRID) if block.isValid() else ""


def is_row(block: QTextBlock) -> bool:
    return grid_of(block) not in ("", RULER_GRID)


def table_around(block: QTextBlock, lines: StyledLines) -> tuple[list[QTextBlock], list[QTextBlock]]:
    """Return the run of lines that start with "|" around a block: those above its table, and the table."""
    while TABLE_ROW.match(block.previous().text()):
        block = block.previous()
    run = []
    while TABLE_ROW.match(block.text()):
        run.append(block)
        block = block.next()
    head = next((at for at, row in enumerate(run[1:]) if RULER.fullmatch(row.text())), None)
    if head is None or any(
        look.kind in ("CodeBlock", "plugin") and look.end >= len(run[head].text())
        for look in lines[run[head].blockNumber()].line_styles
    ):
        return run, []
    return run[:head], run[head:]


def spans_of(row: str) -> tuple[tuple[int, int], ...]:
    """Return `cell_spans` as Qt counts."""
    if row.isascii():
        return cell_spans(row)
    return tuple((utf16_length(row[:start]), utf16_length(row[:end])) for start, end in cell_spans(row))


@lru_cache(maxsize=4096)
def _wanted_widths(row: str) -> tuple[int, ...]:
    measure = paint.metrics("strong").horizontalAdvance
    return tuple(
        measure(plain_words(row[start:end]).replace("*", "").strip()) for start, end in cell_spans(row)
    )


def columns_for(rows: list[str], room: int) -> str:
    """Give narrow columns what they want, and share the rest among the others, the wordiest getting most."""
    aligned, widths = alignments(rows[1]), [_wanted_widths(row) for row in rows[:1] + rows[2:]]
    aligned += [0] * (max(map(len, widths)) - len(aligned))
    wanted = [max((row[at] for row in widths if at < len(row)), default=0) for at in range(len(aligned))]
    wanted = [max(ceil((width + 2 * PAD + 2) / STEP) * STEP, LEAST) for width in wanted]
    given, order = wanted.copy(), sorted(range(len(wanted)), key=wanted.__getitem__)
    for done, at in enumerate(order):
        if sum(wanted[other] for other in order[done:]) > room and wanted[at] > room / (len(order) - done):
            share = wanted[at] ** 0.5 / sum(wanted[other] ** 0.5 for other in order[done:])
            given[at] = min(wanted[at], int(room * share) // 8 * 8 or 8)
        room -= given[at]
    return " ".join(f"{width}:{alignment}" for width, alignment in zip(given, aligned, strict=True))


class Cell(Struct):
    start: int  # in its line
    end: int
    left: int
    width: int
    layout: QTextLayout


def _ranges_within(start: int, end: int, formats: list[_Format]) -> list[QTextLayout.FormatRange]:
    """Return the parts of some formats that lie in a stretch, counted from its start."""
    ranges = []
    for first, last, look in formats:
        if (length := min(last, end) - max(first, start)) > 0:
            ranges.append(made := QTextLayout.FormatRange())
            made.start, made.length, made.format = max(first - start, 0), length, look  # type: ignore[attr-defined]
    return ranges


class GridRow:
    """One row, laid out with the formats that the highlighter gave its line. Get it from `grid_row`."""

    def __init__(self, text: str, grid: str, formats: list[_Format]) -> None:
        kind, *columns = grid.split()
        self.formats, self._is_head, self.cells = formats, kind == "head", list[Cell]()
        units = text.encode("utf-16-le", "surrogatepass")
        self.edges, tallest = [MARGIN], float(paint.metrics("text").height())
        for column in columns:
            self.edges.append(self.edges[-1] + int(column.partition(":")[0]))
        for (start, end), column, left in zip(spans_of(text), columns, self.edges, strict=False):
            width, alignment = map(float, column.split(":"))
            words = units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
            layout = QTextLayout(words, font("strong" if self._is_head else "text"))
            layout.setFormats(_ranges_within(start, end, formats))
            tallest = max(tallest, _wrap(layout, width - 2 * PAD, alignment))
            self.cells.append(Cell(start, end, left, int(width), layout))
        self.height = ceil(tallest) + 2 * AIR

    def cell_at(self, column: int) -> Cell:
        """Return the cell that holds a place in the line, or that is nearest before it."""
        return next((cell for cell in reversed(self.cells) if cell.start <= column), self.cells[0])

    def caret(self, column: int) -> QRect:
        """Return where a place in the line is drawn, from the row's top."""
        cell = self.cell_at(column)
        at = min(max(column, cell.start), cell.end) - cell.start
        line = cell.layout.lineForTextPosition(at)
        x = cell.left + PAD + line.cursorToX(at)[0]  # type: ignore[index]
        return QRect(
            round(min(x, cell.left + cell.width - 2)), AIR + round(line.y()), 1, round(line.height())
        )

    def column_at(self, point: QPoint, exact: bool = False) -> int | None:
        """Return the place in the line that is drawn at a point. With `exact`, only a character counts."""
        cell = next((cell for cell in reversed(self.cells) if cell.left <= point.x()), self.cells[0])
        inside, layout = QPointF(point.x() - cell.left - PAD, point.y() - AIR), cell.layout
        lines = [layout.lineAt(at) for at in range(layout.lineCount())]
        line = next((line for line in reversed(lines) if line.y() <= inside.y()), lines[0])
        if exact:
            on_it = line.naturalTextRect().contains(inside)
            return (
                cell.start + line.xToCursor(inside.x(), line.CursorPosition.CursorOnCharacter)
                if on_it
                else None
            )
        return cell.start + line.xToCursor(inside.x())

    def paint(self, painter: QPainter, block: QTextBlock, area: QRect, marks: list[_Format]) -> None:
        """Paint over the line's own text. `marks` are stretches of the document, such as the selection."""
        top, width = area.top(), self.edges[-1] - MARGIN
        painter.fillRect(area, colours[wash_behind(block)])
        if self._is_head:
            painter.fillRect(MARGIN, top, width, area.height(), colours["bar"])
        painter.setPen(colours["text"])
        origin = block.position()
        for cell in self.cells:
            marked = _ranges_within(origin + cell.start, origin + cell.end, marks)
            cell.layout.draw(painter, QPointF(cell.left + PAD, top + AIR), marked)
        for edge in self.edges:
            painter.fillRect(edge, top, 1, area.height(), colours["line"])
        for y in (top, area.bottom()) if self._is_head else (area.bottom(),):
            painter.fillRect(MARGIN, y, width, 1, colours["line"])


def _wrap(layout: QTextLayout, width: float, alignment: float) -> float:
    option, height = QTextOption(), 0.0
    layout.setCacheEnabled(True)  # Otherwise drawing would shape the words again.
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width, 1))
        line.setPosition(QPointF(max(width - line.naturalTextWidth(), 0) * alignment, height))
        height += line.height()
    layout.endLayout()
    return height


_kept_rows: dict[tuple[str, str], GridRow] = {}  # by text and grid, the last used last


def grid_row(block: QTextBlock, grid: str = "") -> GridRow:
    """Return a line laid out as a row. The latest are kept, since each is measured, painted, spelt and clicked."""
    key = block.text(), grid or grid_of(block)
    formats = [
        (one.start, one.start + one.length, QTextCharFormat(one.format))  # type: ignore[attr-defined]
        for one in block.layout().formats()
    ]
    row = _kept_rows.pop(key, None)
    _kept_rows[key] = row if row and row.formats == formats else GridRow(*key, formats)
    if len(_kept_rows) > _MOST_KEPT:
        del _kept_rows[next(iter(_kept_rows))]
    return _kept_rows[key]


def row_area(editor: QTextEdit, block: QTextBlock) -> QRect:
    top = round(block.layout().position().y())
    return QRect(4, top, editor.viewport().width() - 4, round(block.blockFormat().lineHeight()))


def _row_under(editor: QTextEdit, point: QPoint) -> QTextBlock | None:
    hit = editor.document().documentLayout().hitTest(QPointF(MARGIN, point.y()), Qt.HitTestAccuracy.FuzzyHit)
    near = editor.document().findBlock(hit)
    for block in (near, near.previous(), near.next(), near.next().next(), near.previous().previous()):
        if is_row(block) and (area := row_area(editor, block)).top() <= point.y() <= area.bottom():
            return block
    return None


def position_under(editor: QTextEdit, point: QPoint, exact: bool = False) -> int | None:
    """Return the document position that a table shows at a point: -1 if `exact` finds none, None outside tables."""
    if (block := _row_under(editor, point)) is None:
        return None
    column = grid_row(block).column_at(point - QPoint(0, row_area(editor, block).top()), exact)
    return -1 if column is None else block.position() + column


def caret_rect(editor: QTextEdit, cursor: QTextCursor) -> QRect:
    """Return where a cursor in a row is drawn."""
    block = cursor.block()
    return grid_row(block).caret(cursor.positionInBlock()).translated(0, row_area(editor, block).top())


def _marks(editor: QTextEdit) -> Iterator[_Format]:
    for extra in editor.extraSelections():
        yield extra.cursor.selectionStart(), extra.cursor.selectionEnd(), QTextCharFormat(extra.format)  # type: ignore[attr-defined]
    if (cursor := editor.textCursor()).hasSelection():
        selected = QTextCharFormat()
        selected.setBackground(editor.palette().highlight())
        selected.setForeground(editor.palette().highlightedText())
        yield cursor.selectionStart(), cursor.selectionEnd(), selected


def paint_rows(editor: QTextEdit, painter: QPainter, rows: list[QTextBlock]) -> None:
    marks, cursor = list(_marks(editor)), editor.textCursor()
    for block in rows:
        row, area = grid_row(block), row_area(editor, block)
        row.paint(painter, block, area, marks)
        if block == cursor.block() and editor.hasFocus() and not editor.isReadOnly():
            caret = row.caret(cursor.positionInBlock()).translated(0, area.top())
            if composing := block.layout().preeditAreaText():
                caret.setWidth(paint.metrics("text").horizontalAdvance(composing) + 2)
                painter.fillRect(caret, colours["marker"])
                paint.text(painter, caret, composing, "text", "text")
            else:
                painter.fillRect(caret, colours["text"])
