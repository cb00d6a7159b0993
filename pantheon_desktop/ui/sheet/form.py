"""A sheet's sections as cards."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol, Union

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from pantheon_desktop.model.clocks import is_clocks
from pantheon_desktop.model.score_grids import ScoreGrid, score_grid
from pantheon_desktop.model.sheets import Field, Section, bands
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, caption
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.ratings import FlagField, RatingRow, TrackField
from pantheon_desktop.ui.sheet.results import ResultField

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.clocks import ClocksField
    from pantheon_desktop.ui.sheet.record_list import RecordListField
    from pantheon_desktop.ui.sheet.rows import RowsField
    from pantheon_desktop.ui.text.editor import MarkdownEditor


class PagePart(Protocol):
    """A part of a record's page, which `display` brings up to date."""

    def display(self) -> None: ...


Editor = Union[
    LineField,
    FlagField,
    RatingRow,
    "RowsField",
    "ClocksField",
    "RecordListField",
    TrackField,
    "MarkdownEditor",
    ResultField,
]


def editor_for(binding: Binding, field: Field) -> Editor:
    """Return a new editor that suits the field's type."""
    match field.type:
        case "rating" | "tally":
            return RatingRow(binding, field)
        case "flag":
            return FlagField(binding, field)
        case "table" if is_clocks(field):
            from pantheon_desktop.ui.sheet.clocks import ClocksField

            return ClocksField(binding, field)
        case "derived" if field.formula:
            return ResultField(binding, field)
        case "table" if field.is_described:
            from pantheon_desktop.ui.sheet.described_rows import DescribedRowsField

            return DescribedRowsField(binding, field)
        case "table":
            from pantheon_desktop.ui.sheet.rows import RowsField

            return RowsField(binding, field)
        case "references":
            from pantheon_desktop.ui.sheet.record_list import RecordListField

            return RecordListField(binding, field)
        case "prose":
            from pantheon_desktop.ui.text.editor import MarkdownEditor

            return MarkdownEditor(binding, field)
    return LineField(binding, field)


def _roll_buttons(editor: Editor) -> list[Button]:
    """Return a Roll button for a number that rolls, or none. A rating needs none, as its own figure rolls."""
    field = editor.field
    if not field.dice or field.type in ("rating", "derived", "table"):
        return []
    button = Button("Roll", partial(editor.binding.roll, field.key), "link", field.dice)
    button.setAccessibleName(f"Roll {field.title}")
    return [button]


def _marked(title: str, gm_only: bool) -> str:
    return f"{title} · GM only" if gm_only else title


def facts_grid(
    editors: list[Editor], across: int, labelled: bool = True, mark_gm: bool = True
) -> QGridLayout:
    """Lay editors out in a grid, each under its small label."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(6)
    across = max(min(across, len(editors)), 1)
    at = 0
    for editor in editors:
        field = editor.field
        is_wide = field.type in ("table", "references")
        if is_wide:
            at = -(-at // across) * across
        gm_only = field.gm_only and mark_gm
        cell = column(spacing=0)
        if labelled and field.type != "flag":
            put(cell, Label(_marked(field.title, gm_only), "small", "gm" if gm_only else "muted"))
        put(cell, row(editor, *rollers) if (rollers := _roll_buttons(editor)) else editor)
        span = across if is_wide else 1
        grid.addLayout(cell, at // across, at % across, 1, span, Qt.AlignmentFlag.AlignBottom)
        at += span
    for position in range(across):
        grid.setColumnStretch(position, 1)
    return grid


def _label_of(field: Field, section: Section) -> Label:
    marked = field.gm_only and not section.gm_only
    return Label(_marked(field.title, marked), ink="gm" if marked else "text")


def _cell_editor(binding: Binding, field: Field) -> Editor:
    """Return an editor without a label, for a grid of scores."""
    if field.type in ("rating", "tally"):
        return RatingRow(binding, field, pips_only=True)
    editor = editor_for(binding, field)
    if isinstance(editor, FlagField):
        editor.setText("")
        editor.setAccessibleName(field.title)
    elif isinstance(editor, LineField):
        editor.setFixedWidth(42)
        editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return editor


class SectionCard(Card):
    """A card with the editors of one section of a sheet."""

    def __init__(self, binding: Binding, section: Section) -> None:
        super().__init__(outline="line")
        self.binding, self.section = binding, section
        title = _marked(section.heading, section.gm_only)
        self.top: QBoxLayout = row(caption(title, "gm" if section.gm_only else "muted"), STRETCH, spacing=0)
        put(self.body, self.top)
        self.extras: list[PagePart] = []
        self.editors: list[Editor] = []
        if section.layout == "ratings" and (scores := score_grid(section.fields)):
            put(self.body, self._score_grid(scores))
            return
        self.editors = [
            TrackField(binding, field) if section.layout == "track" and not at else editor_for(binding, field)
            for at, field in enumerate(section.fields)
        ]
        if section.layout == "facts":
            labelled = len(self.editors) > 1 or any(
                not section.heading.endswith(field.title) for field in section.fields
            )
            put(
                self.body,
                facts_grid(
                    self.editors, {6: 4, 4: 3, 3: 2, 2: 1}[section.span], labelled, not section.gm_only
                ),
            )
            return
        for editor in self.editors:
            if isinstance(editor, ResultField):
                put(self.body, row(_label_of(editor.field, section), STRETCH, editor, margins=(2, 0, 0, 0)))
            elif isinstance(editor, LineField):
                editor.setFixedWidth(
                    120
                    if editor.suggests
                    else 84
                    if editor.field.type == "roll" or (editor.field.ledger and section.layout == "table")
                    else 42
                )
                editor.setAlignment(Qt.AlignmentFlag.AlignCenter)
                put(
                    self.body,
                    row(
                        _label_of(editor.field, section),
                        STRETCH,
                        *_roll_buttons(editor),
                        editor,
                        margins=(2, 0, 0, 0),
                    ),
                )
            else:
                put(self.body, row(editor, *rollers) if (rollers := _roll_buttons(editor)) else editor)

    def _score_grid(self, scores: ScoreGrid) -> QGridLayout:
        grid, middle = QGridLayout(), Qt.AlignmentFlag.AlignCenter
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(2)
        for place, heading in enumerate(scores.headings, 1):
            grid.setColumnStretch(place, 1)
            grid.addWidget(Label(heading, "small", "muted"), 0, place, middle)
        for at, line in enumerate(scores.lines, 1):
            grid.addWidget(Label(line[0].title), at, 0)
            for place, field in enumerate(line, 1):
                self.editors.append(editor := _cell_editor(self.binding, field))
                grid.addLayout(row(editor, *_roll_buttons(editor), spacing=0), at, place, middle)
        return grid

    @property
    def first_key(self) -> str:
        """The key of the section's first field, by which features know the card."""
        return self.section.fields[0].key

    def add_command(self, text: str, command_id: str) -> None:
        """Put a link that runs a command beside the card's heading."""
        put(self.top, Button(text, partial(self.binding.bridge.command_wanted.emit, command_id), "link"))

    def display(self) -> None:
        for part in (*self.editors, *self.extras):
            part.display()


class SheetForm(QWidget):
    """A grid of section cards. Each is made when first needed, and kept for the next record."""

    arranged = Signal()

    def __init__(
        self, binding: Binding, sections: list[Section], decorate: Callable[[SectionCard], None]
    ) -> None:
        super().__init__()
        self._binding, self._sections, self._decorate = binding, sections, decorate
        self.cards: dict[int, SectionCard] = {}
        self._least_span = 0
        self.limit: int | None = None
        self.is_folded = False  # Something else stands in for it, so it makes no cards.
        self._shown: list[int] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(12)
        for position in range(6):
            self._grid.setColumnStretch(position, 1)

    def display(self) -> None:
        fields, divine = self._binding.record.fields, self._binding.campaign.divine
        wanted = [at for at, section in enumerate(self._sections) if section.applies(fields, divine)][
            : 0 if self.is_folded else self.limit
        ]
        if wanted != self._shown:
            self._arrange(wanted)
        for at in wanted:
            self.cards[at].display()

    def fit(self, page_width: int) -> None:
        """Rearrange the cards for a page's width. On a narrow page, fewer stand side by side."""
        least_span = 6 if page_width < 520 else 3 if page_width < 680 else 0
        if least_span != self._least_span:
            self._least_span = least_span
            if self._shown:
                self._arrange(self._shown)

    def lift_limit(self) -> None:
        """Show every section at the next `display`, and not only the first `limit`."""
        self.limit = None

    def _arrange(self, wanted: list[int]) -> None:
        self._shown = wanted
        for at, card in self.cards.items():
            self._grid.removeWidget(card)
            card.setVisible(at in wanted)
        numbers = iter(wanted)
        for line, band in enumerate(bands([self._sections[at] for at in wanted], self._least_span)):
            left = 0
            for section in band:
                if (at := next(numbers)) not in self.cards:
                    self.cards[at] = card = SectionCard(self._binding, section)
                    put(card.body, STRETCH)
                    self._decorate(card)
                span = 6 - left if section is band[-1] else max(section.span, self._least_span)
                self._grid.addWidget(self.cards[at], line, left, 1, span)
                left += span
        self.setVisible(bool(wanted))
        self.arranged.emit()
