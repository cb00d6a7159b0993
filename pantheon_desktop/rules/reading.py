"""A sheet as the rules see it, whatever its system."""

from pantheon_desktop.model.records import Fields, int_field, rows_field
from pantheon_desktop.model.sheets import Sheet
from pantheon_desktop.model.values import range_notes
from pantheon_desktop.rules.contract import SheetReading
from pantheon_desktop.rules.divine.bands import band
from pantheon_desktop.rules.rulebook import Rulebook
from pantheon_desktop.rules.systems import load_system


def read_sheet(sheet: Sheet, fields: Fields, rules: Rulebook) -> SheetReading:
    """Work out a record's derived values, badges and notes by its sheet's system."""
    values, notes = fields, range_notes(sheet, fields)
    if sheet.calculates:
        from pantheon_desktop.rules.formulas import Calculation

        calculation = Calculation(sheet, fields)
        values, notes = calculation.shown(), calculation.notes + notes
    reading = (
        load_system(sheet.system, rules).read(values, sheet.kind)
        if sheet.system
        else SheetReading(dict(values))
    )
    reading.notes[:0] = notes
    if sheet.kind == "table":
        from pantheon_desktop.rules.tables import table_notes

        reading.notes += table_notes(fields)
    if standing := rows_field(fields, "standing"):
        reading.fields["standing"] = [
            row | {"band": band(int_field(row, "value"), rules)} for row in standing
        ]
    return reading
