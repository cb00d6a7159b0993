"""A sheet as the rules see it, whatever its system."""

from pantheon_desktop.model.records import Fields, rows, whole
from pantheon_desktop.model.sheets import Sheet
from pantheon_desktop.model.values import range_notes
from pantheon_desktop.rules.contract import Reading, load_system
from pantheon_desktop.rules.divine.bands import band
from pantheon_desktop.rules.rulebook import Rulebook


def read_sheet(sheet: Sheet, fields: Fields, rules: Rulebook) -> Reading:
    reading = (
        load_system(sheet.system, rules).read(fields, sheet.kind) if sheet.system else Reading(dict(fields))
    )
    reading.notes[:0] = range_notes(sheet, fields)
    if sheet.kind == "table":
        from pantheon_desktop.rules.tables import table_notes

        reading.notes += table_notes(fields)
    if standing := rows(fields, "standing"):
        reading.fields["standing"] = [row | {"band": band(whole(row, "value"), rules)} for row in standing]
    return reading
