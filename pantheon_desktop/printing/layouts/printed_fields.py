"""Which of a view's fields go on paper, and with what values."""

from msgspec.structs import replace

from pantheon_desktop.audience.views import GmView, View
from pantheon_desktop.model.clocks import CONTEST_CLOCKS, read_clock
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.model.values import SECRET_ROW, extras, fits, show_field, show_value
from pantheon_desktop.printing.layouts.blocks import ClockBlock, PrintedClock
from pantheon_desktop.printing.layouts.edition import Edition
from pantheon_desktop.printing.layouts.imported_fields import titled_fields
from pantheon_desktop.rules.contract import FieldNote, SheetReading
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.stat_words import GM_ONLY
from pantheon_desktop.rules.systems import game_for

__all__ = ["GM_ONLY", "PrintedFields"]


class PrintedFields:
    """A view's values as they print, with pencil fields left empty unless wounds are inked."""

    def __init__(self, view: View, edition: Edition) -> None:
        self.view, self.edition = view, edition
        self.for_gm = isinstance(view, GmView)
        self.sheet = sheet = load_sheet(view.sheet)
        self.blank = not view.title and not view.fields
        pencilled = (
            set() if edition.ink_wounds else {key for key, field in sheet.fields.items() if field.pencil}
        )
        fields = {key: value for key, value in view.fields.items() if key not in pencilled}
        for key, field in sheet.fields.items():
            if field.dummy_value and fields.get(key) == field.dummy_value:
                del fields[key]
        reading = SheetReading(fields) if self.blank else read_sheet(sheet, fields, edition.rules)
        self.marks = reading.marks
        self.values = {key: value for key, value in reading.fields.items() if key not in pencilled}

    def fields(self, section: Section) -> list[Field]:
        if not section.printed or not section.applies(self.view.fields, self.edition.divine):
            return []
        allowed = (f for f in section.fields if (self.for_gm or not f.gm_only) and f.type != "picture")
        return [
            self._with_currency_named(f) if f.columns else f
            for f in allowed
            if (not f.quiet or self.values.get(f.key)) and not self._is_usual_status(f)
        ]

    def _with_currency_named(self, field: Field) -> Field:
        if not any(column.currency for column in field.columns):
            return field
        currency = Field(game_for(self.edition.system).system().currency).title
        columns = (replace(c, label=currency) if c.currency else c for c in field.columns)
        return replace(field, columns=tuple(columns))

    def _is_usual_status(self, field: Field) -> bool:
        return (self.view.kind, field.key) == ("character", "status") and self.values.get(field.key) in (
            None,
            field.default,
        )

    def mark(self, field: Field) -> FieldNote:
        return self.marks.get(field.key) or FieldNote()

    def text(self, field: Field) -> str:
        return show_field(field, self.values.get(field.key))

    def figure(self, field: Field) -> str:
        """Return what is rolled, where that is more than the rating."""
        total = self.mark(field).total
        return self.text(field) if total is None else str(total)

    def with_beside(self, first: Field, others: list[Field], figure: str) -> str:
        """Return a line of a grid of scores in few words, as in "8 (−1, save +2)". Marks are left out."""
        held = [f for f in others if f.type in ("number", "decimal", "derived") and self.text(f)]
        named = [f"{f.title[len(first.title) :].strip().lower()}\u00a0{self.text(f)}" for f in held[1:]]
        return f"{figure} ({', '.join((self.text(held[0]), *named))})" if held else figure

    def rows(self, field: Field) -> list[Fields]:
        """Return a table's rows. A value that is no table becomes one of a single cell."""
        value = self.values.get(field.key, [])
        if not fits(field, value):
            return [{field.columns[0].key: show_value(value)}]
        unprinted = {
            column.key
            for column in field.columns
            if (column.gm_only and not self.for_gm) or (column.pencil and not self.edition.ink_wounds)
        }
        return [{k: v for k, v in row.items() if k not in unprinted} for row in value] if unprinted else value

    def cells(self, field: Field) -> list[list[str]]:
        lines = []
        for row in self.rows(field):
            first, *others = (show_field(column, row.get(column.key)) for column in field.columns)
            lines.append([first + GM_ONLY if row.get(SECRET_ROW) else first, *others])
        return lines

    def clocks(self, field: Field) -> ClockBlock:
        printed = []
        for clock in map(read_clock, self.rows(field)):
            name = f"{clock.title} in {clock.against}" if clock.against else clock.title
            note = " · ".join(clock.notes) + (GM_ONLY if clock.secret else "")
            printed.append(PrintedClock(name, note, clock.size, clock.count))
        return ClockBlock(printed)

    def clocks_in_words(self, field: Field) -> str:
        """List clocks where there is no room to draw them. The contest's are left out: no fight needs them."""
        return "; ".join(
            f"{clock.title}, {clock.progress}{GM_ONLY if clock.secret else ''}"
            for clock in map(read_clock, self.rows(field))
            if clock.ticks not in CONTEST_CLOCKS
        )

    def imported(self) -> list[tuple[str, list[str]]]:
        """Return the fields that the sheet has no place for, which only the GM's view has."""
        found = extras(self.sheet, self.view.fields).items()
        return titled_fields({key: value for key, value in found if key not in self.sheet.fields})

    def unknown(self) -> list[tuple[str, str]]:
        """Return each of the `imported` fields as one text."""
        return [(title, ", ".join(items)) for title, items in self.imported()]
