"""The chosen field's further settings, for which its row has no room."""

from typing import TYPE_CHECKING, get_args

from PySide6.QtWidgets import QGridLayout

from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import NUMERIC, Field, Refresh, Role
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.designer.rows import type_of
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.widgets import Card, Label
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.ratings import FlagField
from pantheon_desktop.ui.sheet.unsaved_sheet import UnsavedBinding

if TYPE_CHECKING:
    from pantheon_desktop.ui.designer.section import SectionEditor

_FIGURES = ("number", "decimal", "derived")
_DETAILS = Field("details", label="Details of the field")
_PAUSES, _ROLES = (tuple(word.capitalize() for word in get_args(words)) for words in (Refresh, Role))
# Each setting, and the types of field that it suits. With none, it suits all.
_SETTINGS: tuple[tuple[Field, tuple[str, ...]], ...] = (
    (Field("formula", label="Until typed in, it is", hint="10 + Dexterity modifier"), ("number", "decimal")),
    (Field("rolled", label="A rolled character gets", hint="3d6, or any choice"), (*NUMERIC, "choice")),
    (Field("refresh", "choice", "Comes back each", choices=_PAUSES, closed=True), (*NUMERIC, "flag")),
    (Field("role", "choice", "In a fight it is", choices=_ROLES, closed=True), (*_FIGURES, "words", "table")),
    (Field("signed", "flag", "Show its sign, as +2"), _FIGURES),
    (Field("pencil", "flag", "Print it empty, for pencil"), (*NUMERIC, "flag")),
    (Field("quiet", "flag", "Print it only if filled in"), ()),
)
_DETAILS_HELP = {
    "derived": "Its formula, such as floor((Strength - 10) / 2) or sum(Gear, Count * Weight)",
    "table": "Its columns, such as Item, Count (number), Weight (decimal), Load (= Count * Weight, total)",
    "reference": "The kinds that it may be, such as Gods, Nations",
    **dict.fromkeys((*NUMERIC, "decimal"), "Its range, such as 3 to 18"),
}


class FieldOptions(Card):
    """A card that follows the row that was last chosen in any section."""

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._section: SectionEditor | None = None
        self._at = -1
        self.binding = binding = UnsavedBinding(bridge, {}, self._store)
        self._name, self._help = Label(role="strong"), Label(role="small", ink="muted", wrap=True)
        self._details = LineField(binding, _DETAILS)
        self._editors: list[LineField | FlagField] = [self._details]
        self._cells = []
        lines, ticks = QGridLayout(), row(spacing=14)
        lines.setHorizontalSpacing(14)
        for at, (field, _) in enumerate(_SETTINGS):
            editor = FlagField(binding, field) if field.type == "flag" else LineField(binding, field)
            self._editors.append(editor)
            if field.type == "flag":
                self._cells.append(holder(row(editor)))
                put(ticks, self._cells[-1])
            else:
                self._cells.append(holder(column(Label(field.title, "small", "muted"), editor, spacing=0)))
                lines.addWidget(self._cells[-1], 0, at)
        put(ticks, STRETCH)
        heading = row(self._name, self._help, spacing=10)
        heading.setStretch(1, 1)
        put(self.body, heading, self._details, lines, ticks, STRETCH)
        # Else the sections above would jump, or their columns slide under the mouse, as rows are chosen.
        self.setMinimumSize(self.minimumSizeHint().width(), self.sizeHint().height())
        self.display()

    def follow(self, section: "SectionEditor | None", at: int = -1) -> None:
        self._section, self._at = section, at
        self.display()

    @property
    def _place(self) -> int:
        """The chosen row. On the line that adds one, which Enter moves to, it is the row just typed."""
        return min(self._at, len(self._section.typed_rows) - 1) if self._section else -1

    def _row(self) -> Fields:
        return self._section.typed_rows[self._place] if self._section and self._place >= 0 else {}

    def _store(self) -> None:
        if self._section and (typed := self._row()):
            given = {editor.field.key: self.binding.stored(editor.field) for editor in self._editors}
            self._section.set_row(self._place, {key: cell for key, cell in (typed | given).items() if cell})

    def display(self) -> None:
        typed = self._row()
        kind = type_of(typed, self._section.layout_name) if self._section and typed else ""
        cleared = dict.fromkeys(self.binding.record.fields)
        self.binding.bind(self.binding.record.with_fields(cleared | typed))
        self._name.setText(str(typed.get("name", "")) if typed else "More about a field")
        usual = "Its options, such as Lawful, Chaotic"
        self._help.setText(_DETAILS_HELP.get(kind, usual) if typed else "Click its row above.")
        self._details.setEnabled(bool(typed))
        for cell, (field, types) in zip(self._cells, _SETTINGS, strict=True):
            cell.setVisible(bool(typed) and (not types or kind in types or field.key in typed))
        for editor in self._editors:
            editor.display()
