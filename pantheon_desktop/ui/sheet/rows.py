"""A list or table on a sheet. Its last row is always ready for one more."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QBrush, QFocusEvent, QKeyEvent, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QStyledItemDelegate,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pantheon_desktop.campaign import references
from pantheon_desktop.model.records import Fields, as_rows
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.values import HEARD, SECRET_ROW
from pantheon_desktop.rules.sheet_rolls import row_keys
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import at_record
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.table_parts import FlatHeader
from pantheon_desktop.ui.kit.theme import colours, font
from pantheon_desktop.ui.kit.widgets import add_item, ask_for_deliberate_key, is_stray, popup_menu
from pantheon_desktop.ui.sheet.cells import CellEditors

ROW_HEIGHT = 25
ROLL_WIDTH = 40
FOLDED_ROWS = 5  # of a register that the rules keep, which grows for years
_Flags = Qt.ItemFlag
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class RowsField(QTableWidget):
    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__(0, len(field.columns) + field.rolls)
        self.binding, self.field = binding, field
        self._editors = CellEditors(
            self,
            binding.bridge,
            field.columns.__getitem__,
            self._source_text,
            lambda at, column, value: self.set_cell(at, column.key, value),
            padded=False,
            takes_changes=binding.takes_changes,
        )
        self._editors.is_shared = lambda: binding.record.shared
        self._rows: list[Fields] = []
        self._cells: list[list[tuple[str, str]]] = []  # text and colour
        self._ink: object = None
        self._record, self._unfolded = "", False
        self._editable = not field.locked and binding.campaign.writable
        self.setAccessibleName(field.title)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)
        self.setHorizontalHeader(FlatHeader(self))
        self.setHorizontalHeaderLabels([column.title for column in field.columns] + [""] * field.rolls)
        self.setItemDelegate(self._editors)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.cellClicked.connect(self._clicked)

    def display(self) -> None:
        binding = self.binding
        if binding.bridge.is_unsaved(self._save):
            return
        if self._record != binding.record.id:
            self._record, self._unfolded = binding.record.id, False
            self.reset()
        self._rows = as_rows(binding.stored(self.field) or binding.value(self.field))
        if self.field.locked and not self._unfolded and len(self._rows) > FOLDED_ROWS + 1:
            self._fill(self._filled()[-FOLDED_ROWS:], f"Show all {len(self._rows)}…")
            self._rows = self._rows[-FOLDED_ROWS:]
        else:
            self._fill(self._filled())

    def _filled(self) -> list[Fields]:
        """The rows, with the cells that the rules fill in."""
        return as_rows(self.binding.value(self.field))

    def _fill(self, shown: list[Fields], more: str = "") -> None:
        columns = self.field.columns
        cells = [
            [self._cell(column, row) for column in columns] + [("Roll", "accent")] * self.field.rolls
            for row in shown
        ]
        if last := "Add…" if self._editable else more if cells else "None yet":
            cells.append([(last, "accent" if more else "muted")] + [("", "")] * (self.columnCount() - 1))
        if (cells, colours["text"]) == (self._cells, self._ink):
            return
        self._cells, self._ink = cells, colours["text"]
        self.horizontalHeader().setVisible(len(columns) > 1 and bool(shown))
        self.setRowCount(len(cells))
        for at, line in enumerate(cells):
            for position, (text, ink) in enumerate(line):
                column = columns[position] if position < len(columns) else None
                item = QTableWidgetItem(text)
                typed = (
                    self._editable
                    and column
                    and column.type not in ("derived", "flag")
                    and (at < len(shown) or not position)
                )
                item.setFlags(_Flags.ItemIsEnabled | _Flags.ItemIsEditable if typed else _Flags.ItemIsEnabled)
                if ink:
                    item.setForeground(QBrush(colours[ink]))
                if column is None or column.type == "flag":
                    item.setFont(font("tick" if column else "strong"))
                self.setItem(at, position, item)
        self._fit()

    def _cell(self, column: Field, row: Fields) -> tuple[str, str]:
        value = row.get(column.key)
        if column.type == "flag":
            return ("☑", "accent") if value is True else ("☐", "muted")
        text = self.binding.readable(value)
        if row.get(SECRET_ROW):
            return text + " (GM only)" * (column is self.field.columns[0]), "gm"
        campaign = self.binding.campaign
        if not campaign.is_copy and references.is_broken(campaign, column, value):
            return f"{text} (no page yet)", "mixed"
        return text, "accent" if references.target_id(campaign, column, value) else ""

    def _fit(self) -> None:
        weights = [column.weight for column in self.field.columns]
        room = self.width() - ROLL_WIDTH * self.field.rolls
        for position, width in enumerate(
            [room * weight // sum(weights) for weight in weights] + [ROLL_WIDTH] * self.field.rolls
        ):
            self.setColumnWidth(position, width)
        measure = paint.metrics("text").horizontalAdvance
        for at, line in enumerate(self._cells):
            wraps = (
                text and measure(text) > self.columnWidth(place) - 8 for place, (text, _) in enumerate(line)
            )
            self.setRowHeight(at, self.sizeHintForRow(at) + 4 if any(wraps) else ROW_HEIGHT)
        header = self.horizontalHeader()
        self.setFixedHeight(
            self.verticalHeader().length() + (0 if header.isHidden() else header.sizeHint().height())
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ink != colours["text"]:
            self.display()  # The theme has changed.
        super().paintEvent(event)

    def _source_text(self, at: int, position: int) -> str:
        shown = self._filled()
        return self.binding.text(shown[at].get(self.field.columns[position].key)) if at < len(shown) else ""

    def set_cell(self, at: int, key: str, value: Any) -> None:
        changed = [*self._rows, {}]
        changed[at] = {k: v for k, v in (changed[at] | {key: value}).items() if v is not None}
        self._change([row for row in changed if any(column.key in row for column in self.field.columns)])

    def _change(self, changed: list[Fields]) -> None:
        """The rows stay on screen even if they cannot be saved."""
        self._rows = changed
        self.binding.bridge.typed(self._save)
        if self.binding.bridge.flush():
            self.display()
        else:
            self._fill(changed)

    def _save(self) -> None:
        self.binding.save(self.field, self._rows or None)
        self._fill(self._filled())

    def _clicked(self, at: int, position: int) -> None:
        row = self._rows[at] if at < len(self._rows) else None
        if position == len(self.field.columns):
            if row and row.get("name"):
                self.binding.roll(row_keys(self.field.key, self._rows)[at])
            return
        column = self.field.columns[position]
        if row and column.type == "flag" and self._editable:
            self.set_cell(at, column.key, None if row.get(column.key) else True)
        elif row and (target := references.target_id(self.binding.campaign, column, row.get(column.key))):
            self.binding.bridge.go(at_record(target))
        elif self._editable:
            self._edit(at, position if row else 0)
        elif row is None:
            self._unfolded = True
            self.display()

    def _edit(self, at: int, position: int) -> None:
        item = self.item(at, position)
        if item and item.flags() & _Flags.ItemIsEditable and self._editors.open_editor is None:
            self.setCurrentCell(at, position)
            self.editItem(item)
            if (editor := self._editors.open_editor) and editor.suggests:
                editor.suggest()

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if (
            hint == QStyledItemDelegate.EndEditHint.SubmitModelCache
            and self.currentRow() == self.rowCount() - 2
        ):
            self.setCurrentCell(self.rowCount() - 1, 0)  # Enter on the last row goes on to add another.

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.currentRow() < 0:
            self.setCurrentCell(0, 0)

    def _reveals(self, position: int) -> bool:
        """Tell whether a tick in this column changes what players know."""
        return any(
            column.key in (HEARD, SECRET_ROW) for column in self.field.columns[position : position + 1]
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.currentRow()
        if self._editors.open_editor is not None:
            event.accept()
        elif is_stray(event) and at in range(len(self._rows)) and self._reveals(self.currentColumn()):
            ask_for_deliberate_key(self.viewport(), self.visualRect(self.currentIndex()))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and at >= 0:
            self._clicked(at, self.currentColumn())
        elif event.key() == Qt.Key.Key_Delete and self._editable and 0 <= at < len(self._rows):
            self._move(at, None)
        elif event.modifiers() & Qt.KeyboardModifier.AltModifier and (step := _STEPS.get(event.key())):
            if self._editable and min(at, at + step) >= 0 and max(at, at + step) < len(self._rows):
                self._move(at, at + step)
                self.setCurrentCell(at + step, self.currentColumn())
        else:
            super().keyPressEvent(event)

    def _move(self, at: int, to: int | None) -> None:
        changed = list(self._rows)
        row = changed.pop(at)
        if to is not None:
            changed.insert(max(to, 0), row)
        self._change(changed)

    def _menu(self, point: QPoint) -> None:
        at = self.rowAt(point.y())
        if not self._editable or not 0 <= at < len(self._rows):
            return
        menu, secret = popup_menu(self), bool(self._rows[at].get(SECRET_ROW))
        add_item(menu, "Edit", partial(self._edit, at, self.columnAt(point.x())))
        if not self.field.gm_only and self.binding.record.kind != "settings":
            add_item(
                menu, "GM only", partial(self.set_cell, at, SECRET_ROW, None if secret else True), secret
            )
        add_item(menu, "Move up\tAlt+Up", partial(self._move, at, at - 1))
        add_item(menu, "Move down\tAlt+Down", partial(self._move, at, at + 1))
        add_item(menu, "Remove", partial(self._move, at, None))
        menu.popup(self.viewport().mapToGlobal(point))
