"""The numbers on a sheet that can be awarded and spent: its number fields, and rows such as "Gold, 15"."""

import re

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.markup.secrets import public_text
from pantheon_desktop.model.records import Fields, rows_field
from pantheon_desktop.model.sheets import NUMERIC, Field, Sheet
from pantheon_desktop.model.values import SECRET_ROW, secret_fields

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,9}")  # "+2" is a modifier, and is left as written


class SheetNumber(Struct, frozen=True):
    """One number, with a field that describes it. A row's key is "table:name"."""

    field: Field
    value: int | None
    place: tuple[str, int, str] | None = None  # the table, row and column

    def changes(self, fields: Fields, value: int) -> Fields:
        """Return the fields that change when this number is set."""
        if self.place is None:
            return {self.field.key: value}
        key, at, column = self.place
        rows = rows_field(fields, key)
        rows[at] = rows[at] | {column: value if type(rows[at].get(column)) is int else str(value)}
        return {key: rows}


def sheet_numbers(sheet: Sheet, fields: Fields, divine: bool) -> dict[str, SheetNumber]:
    """Return the numbers by key, in the sheet's order. One that players may not see has `gm_only` set."""
    hidden, found = secret_fields(fields), dict[str, SheetNumber]()
    for section in (section for section in sheet.sections if section.applies(fields, divine)):
        for field in (field for field in section.fields if not field.locked):
            value, gm_only = fields.get(field.key), field.gm_only or field.key in hidden
            if field.type in NUMERIC and (value is None or type(value) is int):
                found[field.key] = SheetNumber(replace(field, gm_only=gm_only), value)
            elif len(field.columns) == 2 and field.columns[0].type == "text":
                name, cell = field.columns
                for at, row in enumerate(rows_field(fields, field.key)):
                    if row.get(name.key) and _WHOLE.fullmatch(figure := str(row.get(cell.key))):
                        is_secret = gm_only or name.gm_only or cell.gm_only or bool(row.get(SECRET_ROW))
                        title = public_text(str(row[name.key]))
                        own = Field(f"{field.key}:{title}", "number", title, gm_only=is_secret)
                        found.setdefault(own.key, SheetNumber(own, int(figure), (field.key, at, cell.key)))
    return found
