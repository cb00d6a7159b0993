"""Adding a random table to an import, whichever format held it."""

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.grids import CellGrid
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportGroup
from pantheon_desktop.exchange.tables.from_cells import from_cells
from pantheon_desktop.exchange.tables.from_text import MOST_ROWS, ParsedTable
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.tables import table_notes


def table_fields(batch: Batch, file: SourceFile, name: str, table: ParsedTable) -> Parts:
    """Give a table's fields, and report what needs a look."""
    fields = {"dice": table.dice or None, "rows": table.rows}
    for note in table.notes:
        batch.report.add_notice(file.title, "note", f"{name}: {note}")
    for fault in table_notes(fields):
        batch.report.add_notice(file.title, "value", f"{name}: {fault}")
    return fields


def add_table(batch: Batch, file: SourceFile, group: ImportGroup, table: ParsedTable, key: str = "") -> None:
    if len(table.rows) > MOST_ROWS:
        raise UserError(f"A random table has at most {MOST_ROWS:,} rows.")
    name = " ".join((table.name or file.stem).split())

    def fill(_: IncomingRecord) -> Parts:
        return table_fields(batch, file, name, table) | {"@body": table.about.strip()}

    # Each table that is pasted is a new one, even if it has the same name as the last.
    origin = file.stem if file.origin else repr(table)
    incoming = IncomingRecord(
        file.title, group, origin, key or name, "table", name, fill, location=file.location.part()
    )
    incoming.content, incoming.read_early = checksum([table.dice, table.rows]), lambda: {"rows": table.rows}
    batch.add(incoming)


def read_grid(batch: Batch, file: SourceFile, grid: CellGrid, title: str) -> bool:
    """Add the spreadsheet to the batch as a random table. Return False if it is not one."""
    chosen = batch.chosen_kind(title)
    table = from_cells(grid.rows, chosen == "table") if chosen in ("", "table", LEAVE_OUT) else None
    if table:
        table.name = table.name or (grid.title if title != file.title else "")
        add_table(batch, file, batch.group(title, "table"), table, grid.title)
    return table is not None
