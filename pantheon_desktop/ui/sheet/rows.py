"""A list or table on a sheet. Its last row is always ready for one more."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from pantheon_desktop.campaign import references
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.values import HEARD, SECRET_ROW
from pantheon_desktop.rules.action_keys import row_keys
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.key_guards import ask_for_deliberate_key, is_stray
from pantheon_desktop.ui.kit.keys import in_local_spelling, is_remove_key
from pantheon_desktop.ui.kit.layouts import activate_layouts
from pantheon_desktop.ui.kit.list_model import Index
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.scrolling import replace_viewport, scroll_to_point
from pantheon_desktop.ui.kit.table_parts import FlatHeader
from pantheon_desktop.ui.sheet.cells import CellDelegate
from pantheon_desktop.ui.sheet.rows_model import SECRET_ROLE, SheetRowsModel

ROW_HEIGHT = 25
ROLL_WIDTH = 40
TEXT_INSET = 3  # as Qt's delegate leaves
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class RowsField(QTableView):
    """The editor of a field that holds rows."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__()
        replace_viewport(self)
        self.binding, self.field = binding, field
        self._model = SheetRowsModel(binding, field, self)
        self._editors = CellDelegate(
            self,
            binding.bridge,
            field.columns.__getitem__,
            padded=False,
            takes_changes=binding.takes_changes,
        )
        self._editors.is_shared = lambda: binding.record.shared
        self._record = ""
        self._wraps = False  # whether any cell takes more than one line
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
        self.setModel(self._model)
        self.setItemDelegate(self._editors)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.clicked.connect(self._clicked)
        self._model.refilled.connect(self._refit)

    def display(self) -> None:
        if self._model.is_unsaved:
            return
        if self._record != self.binding.record.id:
            self._record, self._model.is_unfolded = self.binding.record.id, False
            self.reset()
        self._model.reload()

    def _refit(self) -> None:
        self.horizontalHeader().setVisible(len(self.field.columns) > 1 and self._model.shown > 0)
        self._fit()

    def column_weights(self) -> list[int]:
        return [column.weight for column in self.field.columns]

    def row_height(self, at: int) -> int:
        measure, line = paint.metrics("text").horizontalAdvance, enumerate(self._model.cells[at])
        if not any(text and measure(text) > self.columnWidth(place) - 8 for place, (text, _) in line):
            return ROW_HEIGHT
        self._wraps = True
        return self.sizeHintForRow(at) + 4

    def _fit(self) -> None:
        weights = self.column_weights()
        room = self.width() - ROLL_WIDTH if self.field.rolls else self.width()
        widths = [room * weight // sum(weights) for weight in weights]
        widest = widths.index(max(widths))
        for position, column in enumerate(self.field.columns):
            lacking = (
                paint.metrics("small").horizontalAdvance(column.title) + 2 * TEXT_INSET - widths[position]
            )
            if (
                0 < lacking < widths[widest] - widths[position] - lacking
            ):  # The widest gives room for its title.
                widths[position] += lacking
                widths[widest] -= lacking
        if self.field.rolls:
            widths.append(ROLL_WIDTH)
        for position, width in enumerate(widths):
            self.setColumnWidth(position, width)
        self._wraps = False
        for at in range(len(self._model.cells)):
            self.setRowHeight(at, self.row_height(at))
        header = self.horizontalHeader()
        self.setFixedHeight(
            self.verticalHeader().length() + (0 if header.isHidden() else header.sizeHint().height())
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint single lines directly, since Qt's delegate calls the model ten times for each cell."""
        if self._wraps or self.hasFocus() or not self.isEnabled():
            super().paintEvent(event)
            return
        painter, area = QPainter(self.viewport()), event.rect()
        columns = [
            (self.columnViewportPosition(place) + TEXT_INSET, self.columnWidth(place) - 2 * TEXT_INSET, role)
            for place, role in enumerate(self._model.fonts)
        ]
        for at in range(
            area.top() // ROW_HEIGHT, min(area.bottom() // ROW_HEIGHT + 1, len(self._model.cells))
        ):
            for (text, ink), (left, width, role) in zip(self._model.cells[at], columns, strict=True):
                if text:
                    rect = QRect(left, at * ROW_HEIGHT, width, ROW_HEIGHT)
                    paint.text(painter, rect, text, role or "text", ink or "text")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.hasFocus():
            QTimer.singleShot(0, self, self._scroll_to_current)  # A new row first makes the page taller.

    def _scroll_to_current(self) -> None:
        if self.currentIndex().isValid():
            activate_layouts(self.window())
            scroll_to_point(self.viewport(), self.visualRect(self.currentIndex()).center())

    def set_current(self, row: int, column: int) -> None:
        self.setCurrentIndex(self._model.index(row, column))

    def _clicked(self, index: Index) -> None:
        at, position = index.row(), index.column()
        row = self._model.rows[at] if at < len(self._model.rows) else None
        if position == len(self.field.columns):
            name = self.field.columns[0].key if self.field.dice else "name"
            if row and row.get(name) and self._model.cells[at][position][0]:
                self.binding.roll(row_keys(self.field.key, self._model.rows, name)[at])
            return
        column = self.field.columns[position]
        if row and column.type == "flag" and self._model.is_editable:
            self._model.setData(index, None if row.get(column.key) else True)
        elif row and (target := references.target_id(self.binding.campaign, column, row.get(column.key))):
            self.binding.bridge.go(record_location(target))
        elif self._model.is_editable:
            self._edit(at, position if row else 0)
        elif row is None:
            self._model.is_unfolded = True
            self.display()

    def _edit(self, at: int, position: int) -> None:
        index = self._model.index(at, position)
        if index.flags() & Qt.ItemFlag.ItemIsEditable and self._editors.open_editor is None:
            self.setCurrentIndex(index)
            self.edit(index)
            if (editor := self._editors.open_editor) and editor.suggests:
                editor.suggest()

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if (
            hint == QStyledItemDelegate.EndEditHint.SubmitModelCache
            and self.currentIndex().row() == self._model.rowCount() - 2
        ):
            self.set_current(self._model.rowCount() - 1, 0)  # Enter on the last row goes on to add another.

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.currentIndex().row() < 0:
            self.set_current(0, 0)

    def _reveals(self, position: int) -> bool:
        """Tell whether a tick in this column changes what players know."""
        return any(
            column.key in (HEARD, SECRET_ROW) for column in self.field.columns[position : position + 1]
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.currentIndex().row()
        if self._editors.open_editor is not None:
            event.accept()
        elif (
            is_stray(event)
            and at in range(len(self._model.rows))
            and self._reveals(self.currentIndex().column())
        ):
            ask_for_deliberate_key(self.viewport(), self.visualRect(self.currentIndex()))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and at >= 0:
            self._clicked(self.currentIndex())
        elif is_remove_key(event) and self._model.is_editable and 0 <= at < len(self._model.rows):
            self._model.remove(at)
        elif event.modifiers() & Qt.KeyboardModifier.AltModifier and (step := _STEPS.get(event.key())):
            if (
                self._model.is_editable
                and min(at, at + step) >= 0
                and max(at, at + step) < len(self._model.rows)
            ):
                self._model.move(at, at + step)
                self.set_current(at + step, self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def _menu(self, point: QPoint) -> None:
        at = self.rowAt(point.y())
        if not self._model.is_editable or not 0 <= at < len(self._model.rows):
            return
        menu, secret = popup_menu(self), bool(self._model.rows[at].get(SECRET_ROW))
        add_item(menu, "Edit", partial(self._edit, at, self.columnAt(point.x())))
        if not self.field.gm_only and self.binding.record.kind != "settings":
            add_item(
                menu,
                "GM only",
                partial(self._model.setData, self._model.index(at, 0), not secret, SECRET_ROLE),
                secret,
            )
        add_item(menu, in_local_spelling("Move up\tAlt+Up"), partial(self._model.move, at, at - 1))
        add_item(menu, in_local_spelling("Move down\tAlt+Down"), partial(self._model.move, at, at + 1))
        add_item(menu, "Remove", partial(self._model.remove, at))
        menu.popup(self.viewport().mapToGlobal(point))
