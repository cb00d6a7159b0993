"""Foundry VTT's documents, as single JSON files or as the lines of a .db file."""

from collections.abc import Iterable
from typing import Any

from pantheon_desktop.exchange.foundry import journals, tables
from pantheon_desktop.exchange.pipeline.batch import Batch
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject, parse_json
from pantheon_desktop.model.errors import UnknownFormatError


def read(batch: Batch, file: SourceFile, parsed: Any) -> bool:
    """Add the journals and roll tables in parsed JSON to the batch. Return False if there are none."""
    found_journals, found_tables = journals.journals_in(parsed), tables.tables_in(parsed)
    for journal in found_journals:
        journals.read(batch, file, journal)
    for table in found_tables:
        tables.read(batch, file, table)
    return bool(found_journals or found_tables)


def _latest(documents: Iterable[JsonObject]) -> list[dict[str, Any]]:
    """Foundry appends a line for each change, so the last with an id counts."""
    by_id = {document.text("_id") or at: document for at, document in enumerate(documents)}
    return [document.values for document in by_id.values() if not document.flag("$$deleted")]


def read_database(batch: Batch, file: SourceFile) -> None:
    """Add a world's or a compendium's .db file. One bad line refuses it, as that may have hidden an earlier one."""
    text = "" if file.read().startswith(b"SQLite") else file.lines()
    lines = enumerate(text.split("\n") if text.lstrip().startswith("{") else (), 1)
    documents = (JsonObject(parse_json(line, number)) for number, line in lines if line.strip())
    if not read(batch, file, _latest(documents)):
        raise UnknownFormatError(
            "It holds no Foundry journals or roll tables, and Pantheon reads no other .db file."
        )
