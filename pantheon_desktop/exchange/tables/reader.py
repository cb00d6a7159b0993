"""Importing random tables from text files and spreadsheets."""

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.export_contents import checksum
from pantheon_desktop.exchange.pipeline.grids import CellGrid
from pantheon_desktop.exchange.pipeline.parts import Parts
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, ImportGroup
from pantheon_desktop.exchange.pipeline.source import SourceFile
from pantheon_desktop.exchange.tables.from_cells import from_cells
from pantheon_desktop.exchange.tables.from_text import MOST_ROWS, ParsedTable, is_sure, parse, runs_like_a_die
from pantheon_desktop.exchange.vault import reader
from pantheon_desktop.exchange.vault.note_tables import table_fields
from pantheon_desktop.model.errors import UserError

_MOST_PROSE = 3  # lines around a table, beyond which the file is a note that holds one


def add_table(batch: Batch, file: SourceFile, group: ImportGroup, table: ParsedTable, key: str = "") -> None:
    if len(table.rows) > MOST_ROWS:
        raise UserError(f"A random table has at most {MOST_ROWS:,} rows.")
    name = " ".join((table.name or file.stem).split())

    def fill(_: IncomingRecord) -> Parts:
        return table_fields(batch, file, name, table) | {"@body": table.about.strip()}

    # Each table that is pasted is a new one, even if it has the same name as the last.
    origin = file.stem if file.origin else repr(table)
    draft = IncomingRecord(
        file.title, group, origin, key or name, "table", name, fill, whence=file.whence.part()
    )
    draft.content, draft.glance = checksum([table.dice, table.rows]), lambda: {"rows": table.rows}
    batch.add(draft)


def read(batch: Batch, file: SourceFile) -> None:
    """Read a text file: as tables if it surely is nothing else or the GM says so, and otherwise as a note."""
    text = file.lines()
    likely = parse("\n".join(text.split("\n", 2 * MOST_ROWS)[: 2 * MOST_ROWS]))
    sure = bool(likely) and all(is_sure(table) and table.about.count("\n") <= _MOST_PROSE for table in likely)
    group = batch.group(file.title, "table" if sure else "note")
    if group.kind != "table":
        if not batch.chosen_kind(file.title) and any(runs_like_a_die(t) and not t.about for t in likely):
            why = (
                "Its numbered lines name no dice, so it is a note. To roll on it, make its kind Random table."
            )
            batch.report.say(file.title, "note", why)
        reader.read(batch, file, group)
    elif text.count("\n") > 10 * MOST_ROWS:
        raise UserError(f"A random table has at most {MOST_ROWS:,} rows.")
    elif not (tables := parse(text)) or "\0" in text:
        raise UserError("It has no rows. Put each result on a line of its own, such as “1-3 A wolf”.")
    else:
        for at, table in enumerate(tables):
            add_table(batch, file, group, table, f"{at}/{table.name}")


def read_grid(batch: Batch, file: SourceFile, grid: CellGrid, title: str) -> bool:
    """False if the spreadsheet is not a random table."""
    chosen = batch.chosen_kind(title)
    table = from_cells(grid.rows, chosen == "table") if chosen in ("", "table", LEAVE_OUT) else None
    if table:
        table.name = table.name or (grid.title if title != file.title else "")
        add_table(batch, file, batch.group(title, "table"), table, grid.title)
    return table is not None
