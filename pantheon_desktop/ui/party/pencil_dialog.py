"""After the game: one grid that takes in what the players pencilled on their sheets."""

from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import pencil
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import shortened
from pantheon_desktop.model.values import show_value
from pantheon_desktop.ui.kit.confirm_dialog import ConfirmDialog
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import holder
from pantheon_desktop.ui.kit.scrolling import unframe
from pantheon_desktop.ui.kit.theme import colours, font
from pantheon_desktop.ui.kit.widgets import Label, LineEdit, caption

NAME_WIDTH, CELL_WIDTH = 140, 150
_UNTOUCHED = "Nothing has changed yet."
_HOW = (
    "Type the new number, or a change such as +2 or −1. What you leave empty stays as it is. Enter goes down. "
    "For a score that has circles on the sheet, count the filled ones: bonuses are added for you. "
    "In a list, −Rope strikes the rope out."
)
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Return: 1, Qt.Key.Key_Enter: 1, Qt.Key.Key_Up: -1}


def _grid(heroes: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(3)
    grid.setColumnMinimumWidth(0, NAME_WIDTH)
    grid.setColumnStretch(heroes + 1, 1)
    return grid


class PencilDialog(Dialog):
    """A grid of heroes against fields, whose changes are saved as one edit."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Take in the pencil marks", "Take them in", 560)
        self._campaign, heroes = campaign, pencil.pencilled_sheets(campaign)
        self.cells: dict[tuple[str, str], LineEdit | QCheckBox] = {}  # by hero and field, a hero at a time
        self._marks = {hero.id: pencil.pencil_fields(campaign, hero) for hero in heroes}
        rows: dict[str, dict[str, int]] = {}
        for marks in self._marks.values():
            for mark in marks.values():
                rows.setdefault(mark.group, {})[mark.field.title] = 0
        heads, grid, line = _grid(len(heroes)), _grid(len(heroes)), 0
        for group, titles in rows.items():
            title = caption(group)
            title.setContentsMargins(0, 8 if line else 0, 0, 0)
            grid.addWidget(title, line, 0, 1, len(heroes) + 1)
            for name in titles:
                titles[name] = line = line + 1
                grid.addWidget(_fixed(Label(name), NAME_WIDTH), line, 0)
            line += 1
        grid.setRowStretch(line, 1)
        heads.addWidget(_fixed(Label(), NAME_WIDTH), 0, 0)
        for at, hero in enumerate(heroes, 1):
            heads.addWidget(
                _fixed(Label(shortened(hero.title, 44), "strong", wrap=True), CELL_WIDTH),
                0,
                at,
                Qt.AlignmentFlag.AlignBottom,
            )
            for mark in self._marks[hero.id].values():
                grid.addWidget(
                    self._cell(hero, mark.field, mark.value), rows[mark.group][mark.field.title], at
                )
        # The names stay in sight while the rows scroll.
        names, self._scroll = _scrolling(heads), _scrolling(grid)
        names.setFixedHeight(38)
        names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        names.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.horizontalScrollBar().valueChanged.connect(names.horizontalScrollBar().setValue)
        self.summary = Label(role="small", ink="muted", wrap=True)
        self.add(Label(_HOW, ink="muted", wrap=True), names, self._scroll, self.summary)
        room = self.screen().availableSize()
        width = NAME_WIDTH + len(heroes) * (CELL_WIDTH + 10) + 76
        self.resize(min(width, room.width() - 40), min(room.height() - 50, 31 * line + 240))
        self._at_first = self._contents()
        self._summarise()

    def _cell(self, hero: Record, field: Field, value: object) -> QWidget:
        cell: LineEdit | QCheckBox
        if field.type == "flag":
            cell = QCheckBox()
            cell.setChecked(value is True)
            cell.toggled.connect(lambda _: self._summarise())
        else:
            number = pencil.number_column(field)
            adding = f"Name and {number.title.lower()}" if number else "Add; add another"
            cell = LineEdit("", adding if field.type == "table" else show_value(value))
            cell.textChanged.connect(partial(self._typed, cell))
        cell.setAccessibleName(f"{hero.title}: {field.title}")
        cell.installEventFilter(self)
        self.cells[hero.id, field.key] = cell
        return _fixed(cell, CELL_WIDTH)

    def _typed(self, cell: QWidget, text: str) -> None:
        """Highlight a cell that is typed in, so that it stands out from the values shown in empty ones."""
        cell.setFont(font("strong" if text else "text"))
        palette = QPalette()
        if text:
            palette.setColor(QPalette.ColorRole.Base, colours["selected"])
        cell.setPalette(palette)
        self._summarise()

    def open(self) -> None:
        next(iter(self.cells.values()), self.ok).setFocus()
        super().open()
        order = [*self.cells.values(), self.cancel, self.ok]
        for first, second in pairwise(order):
            QWidget.setTabOrder(first, second)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() != QEvent.Type.KeyPress
            or not isinstance(event, QKeyEvent)
            or event.key() not in _STEPS
        ):
            return False
        order: list[QWidget] = [*self.cells.values(), self.ok]
        at = next(at for at, cell in enumerate(order) if cell is watched)
        following = order[max(at + _STEPS[Qt.Key(event.key())], 0)]
        following.setFocus()
        if following is not self.ok:
            self._scroll.ensureWidgetVisible(following)
        return True

    def _changes(self) -> list[pencil.PencilChange]:
        changes = (
            pencil.read(self._campaign, self._marks[hero][key], _text_of(cell))
            for (hero, key), cell in self.cells.items()
        )
        return [change for change in changes if change]

    def _contents(self) -> dict[str, str]:
        return {f"{hero} {key}": _text_of(cell) for (hero, key), cell in self.cells.items()}

    def unsaved_input(self) -> dict[str, Any]:
        return {key: text for key, text in self._contents().items() if text != self._at_first[key]}

    def restore_input(self, contents: dict[str, Any]) -> None:
        for (hero, key), cell in self.cells.items():
            if text := contents.get(f"{hero} {key}"):
                if isinstance(cell, QCheckBox):
                    cell.setChecked(text == "yes")
                else:
                    cell.setText(str(text))

    def _summarise(self) -> None:
        try:
            summary = pencil.describe(self._changes())
        except UserError as error:  # Said quietly, since it may be half typed.
            summary = str(error)
        self.summary.setText(shortened(summary, 400) or _UNTOUCHED)
        self.error.set_text_or_hide("")

    def reject(self) -> None:
        """Ask before closing with changes, so that a slip onto Escape does not lose a whole party's marks."""
        if self.summary.text() == _UNTOUCHED:
            super().reject()
            return
        question = ConfirmDialog(self, "Keep these marks?", self.summary.text(), "Take them in", self.submit)
        question.offer("Throw them away", super().reject)
        question.open()

    def perform(self) -> None:
        pencil.apply_changes(self._campaign, self._changes())


def _text_of(cell: LineEdit | QCheckBox) -> str:
    return ("yes" if cell.isChecked() else "no") if isinstance(cell, QCheckBox) else cell.text()


def _fixed(widget: QWidget, width: int) -> QWidget:
    widget.setFixedWidth(width)
    return widget


def _scrolling(grid: QGridLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(holder(grid))
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    unframe(area)
    return area
