"""Every record of one kind, side by side."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QItemSelection, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QMenu,
    QWidget,
)

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.live.saved_views import SavedView
from pantheon_desktop.markup.query import Query, QueryColumn, SortKey, parse_query, write_query
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import ATTACHED_FILE, SHELVES
from pantheon_desktop.model.sheets import NUMERIC, Field
from pantheon_desktop.model.text import counted, shortened
from pantheon_desktop.ui.core.binding import NAME, TAGS
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.double_clicks import ignore_second_click
from pantheon_desktop.ui.kit.key_guards import ask_for_deliberate_key, is_deliberate, is_stray
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item, popup_menu
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.table_parts import ROW_HEIGHT, FlatHeader, TableView
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit
from pantheon_desktop.ui.records.table_model import SHARED, RecordTableModel
from pantheon_desktop.ui.sheet.cells import CellDelegate

_ONLY_READ = ("table", "prose", "derived")  # A cell has no editor for these.
MOST_FOLLOWED = 200  # selected rows that stay selected through a sort, which Qt does cell by cell


def _paint_cell(painter: QPainter, inside: QRect, field: Field, text: str, value: Any) -> None:
    if field is SHARED:
        paint.text(painter, inside, "Shared" if value else "GM only", "small", "good" if value else "gm")
    elif field is NAME:
        paint.text(painter, inside, text, "strong", "accent")
    elif text:
        if field.type == "rating" and type(value) is int:
            length = 6 * min(max(value, 0), 6)
            painter.fillRect(QRect(inside.left() + 14, inside.top() + 12, length, 6), colours["accent"])
        paint.text(painter, inside, text)


class _View(TableView):
    sharing_wanted = Signal()

    def __init__(self, records: RecordTableModel) -> None:
        super().__init__(records)
        self._records = records

    def indexAt(self, point: QPoint) -> QModelIndex:
        """Count the room after the last column as the row's tags, where a click only selects."""
        columns = self._records.columns
        if self.columnAt(point.x()) < 0 and TAGS in columns and (row := self.rowAt(point.y())) >= 0:
            return self._records.index(row, columns.index(TAGS))
        return super().indexAt(point)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.viewport().update()  # The highlight runs past the last column, where Qt would not repaint it.

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint row by row: with a delegate, Qt calls into Python four times for every cell."""
        painter, area, model = QPainter(self.viewport()), event.rect(), self._records
        width, current = self.viewport().width(), self.currentIndex()
        spans = [(self.columnViewportPosition(at), self.columnWidth(at)) for at in range(len(model.columns))]
        shown = [(at, left, room) for at, (left, room) in enumerate(spans) if -room < left < width]
        first = self.rowAt(area.top())
        if first < 0:
            return
        for at in range(first, len(model.ids)):
            if (top := self.rowViewportPosition(at)) > area.bottom():
                break
            if self.selectionModel().rowIntersectsSelection(at):
                painter.fillRect(0, top, width, ROW_HEIGHT, colours["selected"])
                if at == current.row() and self.hasFocus():
                    paint.box(painter, self.visualRect(current), "", "accent", 2)
            painter.fillRect(0, top + ROW_HEIGHT - 1, width, 1, colours["bar"])
            _, texts, values = model.line(at)
            for position, left, room in shown:
                inside = QRect(left + 8, top, room - 12, ROW_HEIGHT)
                _paint_cell(painter, inside, model.columns[position], texts[position], values[position])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        current, model = self.currentIndex(), self.model()
        on_shared = (
            isinstance(model, RecordTableModel)
            and current.isValid()
            and model.columns[current.column()] is SHARED
        )
        if on_shared and is_stray(event):
            ask_for_deliberate_key(self.viewport(), self.visualRect(current))
        elif on_shared and is_deliberate(event):
            self.sharing_wanted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and not editing:
            self.clicked.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class TablePage(Page):
    """A shelf's table, which can be sorted, filtered and edited in place."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.model = RecordTableModel(bridge, self)
        self._laid_out: object = None
        self._title, self._count = Label(role="title"), Label(ink="muted")
        self._empty = Label(role="prose", ink="muted", wrap=True)
        self.filter = LineEdit("Filter", "Filter by words, or as in tag:boss level>3")
        self.filter.setClearButtonEnabled(True)
        self.filter.setFixedWidth(340)
        self.filter.textChanged.connect(self.model.filter)
        self._design = Button(
            "Change the sheet…", partial(bridge.command_wanted.emit, "design_sheet"), "link"
        )
        self._view_name = ""
        self._views = MenuButton("Views", self._fill_views, "link")
        choosers = self._views, MenuButton("Columns", self._fill_columns, "link")
        for chooser in choosers:
            if self.campaign.read.for_players:
                chooser.hide()
        self._new = Button("", self._add, "primary")
        self._new.setEnabled(self.campaign.writable)
        self.view = view = _View(self.model)
        view.sharing_wanted.connect(partial(bridge.command_wanted.emit, "toggle_shared"))
        view.setAccessibleName("Records")
        unframe(view, sideways=True)
        view.setCornerWidget(QWidget())  # Qt's own is a grey box.
        view.setShowGrid(False)
        view.setHorizontalHeader(header := FlatHeader(view, 36, 8))
        view.setItemDelegate(CellDelegate(view, bridge, lambda position: self.model.columns[position]))
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)
        view.clicked.connect(self._clicked)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._menu)
        for signal in (self.model.modelReset, self.model.rowsInserted, self.model.rowsRemoved):
            signal.connect(self._describe)
        top = row(self._title, self._count, STRETCH, self._design, self._new, spacing=12)
        finding = row(self.filter, *choosers, STRETCH, spacing=8)
        self.setLayout(column(top, finding, self._empty, view, spacing=8, margins=(26, 18, 18, 8)))

    def display(self, name: str) -> None:
        self.model.show_shelf(name)
        shelf = self.campaign.shelves[name]
        if self._laid_out == (shelf, self.model.columns):
            return
        self._view_name = ""
        self._new.setText(f"New {shelf.singular}")
        self._design.setVisible(shelf.kind in self.campaign.kinds and self.campaign.writable)
        self._new.setVisible(name not in ("template", ATTACHED_FILE))
        self._lay_out()

    def _lay_out(self) -> None:
        shelf, (position, descending) = self.campaign.shelves[self.model.shelf], self.model.order
        self._laid_out = shelf, self.model.columns
        self._title.setText(shortened(self._view_name, 28) or shelf.title)
        for widget in (self.filter, self.view.horizontalHeader()):
            widget.blockSignals(True)
        self.filter.setText(self.model.needle)
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.view.horizontalHeader().setSortIndicator(position, order)
        for widget in (self.filter, self.view.horizontalHeader()):
            widget.blockSignals(False)
        for position, field in enumerate(self.model.columns):
            self.view.setColumnWidth(position, self._width(position, field))

    def _offered_columns(self) -> list[Field]:
        from pantheon_desktop.campaign.live.choices import fields_on

        fields = fields_on(self.campaign, [self.model.shelf])
        return [*(replace(f, locked=True) if f.type in _ONLY_READ else f for f in fields), TAGS, SHARED]

    def _fill_columns(self, menu: QMenu) -> None:
        from pantheon_desktop.ui.records.views_menu import fill_columns

        fill_columns(menu, self._offered_columns(), self.model.columns, self._show_columns)

    def _show_columns(self, columns: list[Field]) -> None:
        at, descending = self.model.order
        sorted_by = self.model.columns[at]
        order = (columns.index(sorted_by), descending) if sorted_by in columns else (0, False)
        self.model.arrange(columns, self.model.needle, order)
        self._lay_out()

    def _fill_views(self, menu: QMenu) -> None:
        from pantheon_desktop.ui.records.views_menu import fill_views

        keys, (at, descending) = [field.key for field in self.model.columns], self.model.order
        layout = Query(order=(SortKey(keys[at], descending),), columns=tuple(map(QueryColumn, keys[1:])))
        now = SavedView(self.model.shelf, self._view_name, self.model.needle, write_query(layout))
        fill_views(menu, self, self.bridge, now, self._show_view)

    def _show_view(self, view: SavedView) -> None:
        layout = self.bridge.run(parse_query, view.layout) or Query()
        known = {field.key: field for field in self._offered_columns()}
        columns = [NAME, *(known[shown.field] for shown in layout.columns if shown.field in known)]
        keys = [field.key for field in columns]
        orders = ((keys.index(key.field), key.descending) for key in layout.order if key.field in keys)
        self.model.arrange(columns if view.layout else None, view.filter, next(orders, (0, False)))
        self._view_name = view.name
        self._lay_out()

    def _width(self, position: int, field: Field) -> int:
        lines = field.title.split() if field.type in NUMERIC else [field.title]
        heading = max(map(paint.metrics("small").horizontalAdvance, lines)) + 14
        if field.type in NUMERIC or field is SHARED:
            return max(heading, 62)
        sample = (self.model.line(at)[1][position] for at in range(min(len(self.model.ids), 25)))
        widest = max(
            map(paint.metrics("strong" if field is NAME else "text").horizontalAdvance, sample), default=100
        )
        return min(max(heading, widest + 18, 130 if field is NAME else 0), 200)

    def _describe(self) -> None:
        shelf, shown = self.campaign.shelves[self.model.shelf], len(self.model.ids)
        self._count.setText(counted(shown, "match", "matches") if self.model.needle else f"{shown:,}")
        nothing = f"{shelf.hint} There are none yet: press “New {shelf.singular}” to make the first."
        self._empty.set_text_or_hide(
            ""
            if shown
            else self.model.problem or "Nothing matches that filter."
            if self.model.needle
            else nothing
        )

    def refresh(self, changes: ChangeSet) -> None:
        self.model.refresh(changes)

    def find_text(self) -> None:
        self.filter.setFocus()

    def selection(self) -> list[str]:
        rows = {index.row() for index in self.view.selectedIndexes()}
        return [self.model.ids[at] for at in sorted(rows)]

    def listed_ids(self) -> list[str]:
        return list(self.model.ids)

    def scroll_position(self) -> int:
        return self.view.verticalScrollBar().value()

    def scroll_to(self, position: int) -> None:
        self.view.updateGeometries()
        self.view.verticalScrollBar().setValue(position)

    def _sort(self, position: int, order: Qt.SortOrder) -> None:
        selected = self.view.selectionModel().selection()
        if sum(selected.at(at).height() for at in range(selected.size())) > MOST_FOLLOWED:
            self.view.clearSelection()
        self.model.sort(position, order)

    def _add(self) -> None:
        shelf = self.model.shelf
        command_id = {"draft": "guided_character", "former": "new_party"}.get(shelf, f"new_{shelf}")
        if shelf in SHELVES:
            self.bridge.command_wanted.emit(command_id)
        else:
            self.open_new(self.bridge.run(records.add, self.campaign, shelf))

    def _clicked(self, index: QModelIndex) -> None:
        if not index.isValid() or QApplication.keyboardModifiers() != Qt.KeyboardModifier.NoModifier:
            return
        field, (record, _, values) = self.model.columns[index.column()], self.model.line(index.row())
        if field is NAME:
            self.bridge.go(record_location(record.id))
            ignore_second_click(self)
        elif field is SHARED:
            self.bridge.command_wanted.emit("toggle_shared")
        elif field.type == "flag" and not field.locked:
            self.model.setData(index, not values[index.column()])

    def _menu(self, point: QPoint) -> None:
        if chosen := self.selection():
            menu = popup_menu(self)
            add_item(menu, "Open in a new tab", partial(self.bridge.go, record_location(chosen[0]), True))
            for command_id in (
                "toggle_shared",
                "tag",
                "move",
                "move_to_folder",
                "change_kind",
                "toggle_favourite",
                "pin",
                "duplicate",
                "print_sheets",
                "trash",
            ):
                add_item(
                    menu, REGISTRY[command_id].title, partial(self.bridge.command_wanted.emit, command_id)
                )
            menu.popup(self.view.viewport().mapToGlobal(point))
