"""One section of a design, as a card of rows."""

from collections.abc import Callable, Container
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from pantheon_desktop.model.designs import LAYOUTS, MOST_LINES
from pantheon_desktop.model.records import Fields, rows_field
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.designer.rows import as_row, columns_for, from_row, guarded
from pantheon_desktop.ui.kit.layouts import put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Card, Label, combo, spin
from pantheon_desktop.ui.sheet.line import LineField
from pantheon_desktop.ui.sheet.rows import RowsField
from pantheon_desktop.ui.sheet.unsaved_sheet import UnsavedBinding

_TITLE = Field("title", label="Section title", hint="Untitled section")
_WIDTHS = (("Full width", "full"), ("Two thirds", "two thirds"), ("Half", "half"), ("A third", "third"))


class SectionEditor(Card):
    """A card that edits one section's title, width and fields."""

    def __init__(
        self,
        bridge: CampaignBridge,
        section: Section,
        unseen: Container[str],
        changed: Callable[[], object],
        move: Callable[["SectionEditor", int | None], None],
        chosen: Callable[["SectionEditor", int], None],
    ) -> None:
        """Make the card. `move` is called with a step up or down the sheet, or with None to remove it."""
        super().__init__()
        self._section, self._unseen, self._changed, self._move = section, unseen, changed, move
        fields = [guarded(as_row(field), unseen) for field in section.fields]
        self.binding = UnsavedBinding(
            bridge, {"title": section.title or None, "fields": fields}, self._tick_gm_only
        )
        self.title = LineField(self.binding, _TITLE, ruled=False)
        self.title.setFont(font("strong"))
        self.rows = RowsField(self.binding, columns_for(section.layout))
        self.span = combo("Width", _WIDTHS, section.width)
        self.span.activated.connect(lambda: changed())
        self.rows.selectionModel().currentChanged.connect(lambda index: chosen(self, index.row()))
        self.rows.pressed.connect(lambda index: chosen(self, index.row()))
        self.lines = spin("Lines on paper", 0, MOST_LINES, section.lines)
        self.lines.setSuffix(" lines")
        self.lines.setToolTip("On paper, spare lines are ruled up to this many")
        self.lines.valueChanged.connect(lambda: changed())
        layout = Label(LAYOUTS[section.layout][0], "small", "muted")
        put(
            self.body,
            row(self.title, layout, self.lines, self.span, MenuButton("Section", self._fill_menu, "link")),
            self.rows,
        )
        self.span.setVisible(section.layout != "header")
        self.lines.setVisible(section.layout in ("table", "prose"))
        self.display()

    @property
    def layout_name(self) -> str:
        return self._section.layout

    @property
    def typed_rows(self) -> list[Fields]:
        return rows_field(self.binding.record.fields, "fields")

    def set_row(self, at: int, typed: Fields) -> None:
        rows = self.typed_rows
        rows[at] = typed
        self.binding.save(self.rows.field, rows)
        self.rows.display()

    def _tick_gm_only(self) -> None:
        record = self.binding.record
        fields = [guarded(own, self._unseen) for own in rows_field(record.fields, "fields")]
        self.binding.bind(record.with_fields({"fields": fields}))
        self._changed()

    def _fill_menu(self, menu: QMenu) -> None:
        for text, step in (("Move up", -1), ("Move down", 1), ("Remove", None)):
            add_item(menu, text, partial(self._move, self, step))

    def display(self) -> None:
        self.title.display()
        self.rows.display()

    def as_typed(self) -> tuple[Section, Fields]:
        """Return the section and its rows as typed, even if they cannot be parsed yet."""
        section = replace(self._section, fields=(), width=self.span.currentData(), lines=self.lines.value())
        return section, self.binding.record.fields

    def restore_input(self, typed: Fields) -> None:
        self.binding.bind(self.binding.record.with_fields(typed))
        self._tick_gm_only()

    def read(self) -> tuple[Section, dict[str, str]]:
        """Return the section, and the new key of each renamed field by its old one."""
        given, section = self.binding.record.fields, self._section
        read = [from_row(self.binding.campaign, own, section.layout) for own in rows_field(given, "fields")]
        fields, title = tuple(field for field, _ in read), given.get("title", "")
        renamed = {was: field.key for field, was in read if was != field.key}
        return replace(
            section, title=title, width=self.span.currentData(), lines=self.lines.value(), fields=fields
        ), renamed
