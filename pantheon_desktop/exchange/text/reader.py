"""A text file, which is random tables or else a note."""

from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.stat_blocks.from_text import blocks_in
from pantheon_desktop.exchange.tables.from_text import MOST_ROWS, is_sure, parse, runs_like_a_die
from pantheon_desktop.exchange.tables.reader import add_table
from pantheon_desktop.exchange.vault import reader as notes
from pantheon_desktop.model.errors import UserError

_MOST_PROSE = 3  # lines around a table, beyond which the file is a note that holds one


def read(batch: Batch, file: SourceFile) -> None:
    """Read a text file: as tables if it surely is nothing else or the GM says so, and otherwise as a note."""
    text = file.lines()
    likely = parse("\n".join(text.split("\n", 2 * MOST_ROWS)[: 2 * MOST_ROWS]))
    sure = bool(likely) and all(is_sure(table) and table.about.count("\n") <= _MOST_PROSE for table in likely)
    sure = sure and not blocks_in(text)
    group = batch.group(file.title, "table" if sure else "note")
    if group.kind != "table":
        if not batch.chosen_kind(file.title) and any(runs_like_a_die(t) and not t.about for t in likely):
            why = (
                "Its numbered lines name no dice, so it is a note. To roll on it, make its kind Random table."
            )
            batch.report.add_notice(file.title, "note", why)
        notes.read(batch, file, group)
    elif text.count("\n") > 10 * MOST_ROWS:
        raise UserError(f"A random table has at most {MOST_ROWS:,} rows.")
    elif not (tables := parse(text)) or "\0" in text:
        raise UserError("It has no rows. Put each result on a line of its own, such as “1-3 A wolf”.")
    else:
        for at, table in enumerate(tables):
            add_table(batch, file, group, table, f"{at}/{table.name}")
