"""The model of a list or table on a sheet."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from pantheon_desktop.campaign import references
from pantheon_desktop.model.records import Fields, as_rows
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.values import SECRET_ROW, column_totals, show_field
from pantheon_desktop.rules.sheet_rolls import DAMAGE, TO_HIT
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.list_model import TOP, Index
from pantheon_desktop.ui.kit.row_changes import update_rows
from pantheon_desktop.ui.kit.theme import colours, font

FOLDED_ROWS = 5  # of a register that the rules keep, which grows for years
SECRET_ROLE = Qt.ItemDataRole.UserRole  # Setting it on any cell makes the row GM-only, or not.
_DISPLAY, _EDIT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole
_FONT, _FOREGROUND = Qt.ItemDataRole.FontRole, Qt.ItemDataRole.ForegroundRole
_ROLES = frozenset((_DISPLAY, _EDIT, _FONT, _FOREGROUND))
_READ = Qt.ItemFlag.ItemIsEnabled
_TYPED = _READ | Qt.ItemFlag.ItemIsEditable


class SheetRowsModel(QAbstractTableModel):
    """The field's rows, then a line that adds one or unfolds the rest. A last column may offer a roll.

    A sheet's row has no id, so it is known by its position.
    """

    refilled = Signal()  # once, after all the signals for rows

    def __init__(self, binding: Binding, field: Field, parent: QObject) -> None:
        super().__init__(parent)
        self.binding, self.field = binding, field
        self.rows: list[Fields] = []  # as stored
        self.cells: list[list[tuple[str, str]]] = []  # text and colour
        self.shown = 0  # how many lines of `cells` are rows of the field
        self.is_editable = not field.locked and binding.campaign.writable
        self.is_unfolded = False
        self._titles = [column.title for column in field.columns]
        self.fonts = ["tick" if column.type == "flag" else "" for column in field.columns]
        if field.rolls:
            self._titles.append("")
            self.fonts.append("strong")
        self._typed = {
            position
            for position, column in enumerate(field.columns)
            if self.is_editable and column.type not in ("derived", "flag")
        }

    @property
    def is_unsaved(self) -> bool:
        return self.binding.bridge.is_unsaved(self._save)

    def reload(self) -> None:
        """Read the rows from the record again. A long locked list is folded to its last rows."""
        self.rows = as_rows(self.binding.stored(self.field) or self.binding.value(self.field))
        if self.field.locked and not self.is_unfolded and len(self.rows) > FOLDED_ROWS + 1:
            self._fill(self._filled()[-FOLDED_ROWS:], f"Show all {len(self.rows)}…")
            self.rows = self.rows[-FOLDED_ROWS:]
        else:
            self._fill(self._filled())

    def _filled(self) -> list[Fields]:
        """Return the rows, with the cells that the rules fill in."""
        return as_rows(self.binding.value(self.field))

    def _fill(self, shown: list[Fields], more: str = "") -> None:
        cells = [
            [self._cell(column, row) for column in self.field.columns] + self._roll(row) for row in shown
        ]
        if totals := column_totals(self.field, shown):
            cells.append([(text, "muted") for text in totals] + ([("", "")] if self.field.rolls else []))
        if self.is_editable:
            last = "Add…"
        elif cells:
            last = more
        else:
            last = "None yet"
        if totals and last:  # They share the line that adds a row.
            cells[-1][0] = last, "muted"
            if cells[-1][1][0] == "":
                first = next(at for at, text in enumerate(totals) if at and text)
                cells[-1][first - 1] = totals[0], "muted"
        elif last:
            cells.append([(last, "accent" if more else "muted")] + [("", "")] * (len(self._titles) - 1))
        if cells != self.cells:
            self.shown = len(shown)
            update_rows(self, self.cells, cells)
            self.refilled.emit()

    def _roll(self, row: Fields) -> list[tuple[str, str]]:
        """Return the cell that offers a roll. An action that has neither a bonus to hit nor damage has none."""
        if not self.field.rolls:
            return []
        is_action = bool(self.field.dice) and any(column.key == TO_HIT for column in self.field.columns)
        return [("Roll" if not is_action or TO_HIT in row or DAMAGE in row else "", "accent")]

    def _cell(self, column: Field, row: Fields) -> tuple[str, str]:
        value = row.get(column.key)
        if column.type == "flag":
            return ("☑", "accent") if value is True else ("☐", "muted")
        text = show_field(column, value) if isinstance(value, int | float) else self.binding.readable(value)
        if row.get(SECRET_ROW):
            return f"{text} (GM only)" if column is self.field.columns[0] else text, "gm"
        campaign = self.binding.campaign
        if not campaign.is_copy and references.is_broken(campaign, column, value):
            return f"{text} (no page yet)", "mixed"
        return text, "accent" if references.target_id(campaign, column, value) else ""

    def _source_text(self, at: int, position: int) -> str:
        shown, columns = self._filled(), self.field.columns
        if at < len(shown) and position < len(columns):
            is_source = columns[position].type == "roll" and at < len(self.rows)
            return self.binding.text((self.rows if is_source else shown)[at].get(columns[position].key))
        return ""

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        is_title = role == _DISPLAY and orientation == Qt.Orientation.Horizontal
        return self._titles[section] if is_title and 0 <= section < len(self._titles) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        position = index.column()
        if position in self._typed and (position == 0 or index.row() < self.shown):
            return _TYPED
        return _READ if position >= 0 else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in _ROLES or (position := index.column()) < 0:
            return None
        if role == _FONT:
            return font(self.fonts[position]) if self.fonts[position] else None
        if role == _EDIT:
            return self._source_text(index.row(), position)
        text, ink = self.cells[index.row()][position]
        return text if role == _DISPLAY else colours.get(ink)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        """Store a cell's value. A row left with no values goes."""
        if not self.is_editable or index.column() not in range(len(self.field.columns)):
            return False
        if role == SECRET_ROLE:
            change = {SECRET_ROW: True if value else None}
        elif role == _EDIT:
            change = {self.field.columns[index.column()].key: value}
        else:
            return False
        rows, at = [*self.rows, {}], index.row()
        rows[at] = {key: held for key, held in (rows[at] | change).items() if held is not None}
        self._change([row for row in rows if any(column.key in row for column in self.field.columns)])
        return True

    def move(self, at: int, to: int) -> None:
        rows = list(self.rows)
        rows.insert(max(to, 0), rows.pop(at))
        self._change(rows)

    def remove(self, at: int) -> None:
        self._change(self.rows[:at] + self.rows[at + 1 :])

    def _change(self, rows: list[Fields]) -> None:
        """Save these rows. They stay on screen even if they cannot be saved."""
        self.rows = rows
        self.binding.bridge.typed(self._save)
        if not self.binding.bridge.flush():
            self._fill(rows)
        elif not self.is_unsaved:
            self.reload()

    def _save(self) -> None:
        self.binding.save(self.field, self.rows or None)
        self._fill(self._filled())
