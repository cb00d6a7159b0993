"""CSV: a row for each record, and a file for each kind."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

import msgspec

from pantheon_desktop.exchange.json.writer import setup_file
from pantheon_desktop.exchange.pipeline.fields.cells import (
    CALCULATED,
    EXACT,
    OWN_COLUMNS,
    escape_cell,
    exported_key,
    read_exported,
)
from pantheon_desktop.exchange.pipeline.fields.guesses import title_key
from pantheon_desktop.exchange.pipeline.fields.values import as_link
from pantheon_desktop.exchange.pipeline.output.export_contents import (
    ExportContents,
    FileNames,
    Files,
    checksum,
    picture_ending,
)
from pantheon_desktop.exchange.pipeline.parts import PARTS, parts_of
from pantheon_desktop.exchange.pipeline.stamps import Stamp
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import link_to, plain_words
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import fits, show_value
from pantheon_desktop.rules.formulas import calculated


class _CsvWriter:
    def __init__(self, contents: ExportContents) -> None:
        self._contents, self._read = contents, contents.read

    def _name(self, record_id: str) -> str:
        if (other := self._read.get(record_id)) is None:
            return record_id
        link = link_to(other.name, other.short_id, len(self._read.named(other.name)) != 1)
        return link.source() if link.short_id and not self._contents.for_players else other.title

    def _find(self, field: Field, name: str) -> str | None:
        entry = self._read.resolve(as_link(name))
        return entry.id if entry and (not field.kinds or entry.kind in field.kinds) else None

    def _plain(self, field: Field | None, value: Any) -> str:
        if field and field.type == "table" and fits(field, value):
            rows = (
                [show_value(row.get(column.key), self._name) for column in field.columns] for row in value
            )
            return "\n".join(" | ".join(cells).rstrip(" |") for cells in rows)
        return show_value(value, self._name)

    def _cell(self, field: Field | None, value: Any) -> str:
        if value is None:
            return ""
        text = self._plain(field, value)
        if self._contents.for_players:
            text = plain_words(PICTURE.sub("", text)).strip()
        cell = text if type(value) in (int, float) else escape_cell(text)
        if self._contents.for_players:
            return cell
        try:
            back = read_exported(field, cell, self._contents.choices, self._find)
            if not re.search("^ |[\0\r]", cell) and checksum(back) == checksum(value):
                return cell
        except UserError:
            pass
        return EXACT + msgspec.json.encode(value, order="deterministic").decode()

    def _columns(self, records: list[Record]) -> dict[str, str]:
        """Return each part's title. One that would be taken for another goes by its key, in brackets."""
        sheets = [load_sheet(sheet_id) for sheet_id in dict.fromkeys(record.sheet for record in records)]
        used = {key for record in records for key in record.fields}
        fields = {"@name": PARTS["@name"]} | {
            key: field
            for sheet in sheets
            for key, field in sheet.fields.items()
            if key in used or (field.listed and field.type != "derived")
        }
        if self._contents.for_players:
            shown = {
                key: f for key, f in fields.items() if f.type != "picture" and (key in used or not f.gm_only)
            }
            return {
                key: f.title for key, f in (shown | {key: PARTS[key] for key in ("@parent", "@body")}).items()
            }
        fields |= {key: Field(key) for key in sorted(used - fields.keys())} | PARTS
        reserved = [*map(title_key, OWN_COLUMNS), ""]
        return {
            key: field.title
            if title_key(field.title) not in reserved
            and not field.title.endswith(CALCULATED)
            and all(exported_key(field.title, s) == key for s in sheets)
            else f"[{key}]"
            for key, field in fields.items()
        }

    def _calculated_columns(self, records: list[Record]) -> dict[str, str]:
        """Return a title for each field that has a formula. An import passes these columns over."""
        sheets = map(load_sheet, dict.fromkeys(record.sheet for record in records))
        fields = (field for sheet in sheets for field in sheet.fields.values() if field.formula)
        return {f.key: f.title + CALCULATED for f in fields if not (self._contents.for_players and f.gm_only)}

    def _calculated_cells(self, record: Record, keys: Iterable[str]) -> list[str]:
        sheet = load_sheet(record.sheet)
        values = calculated(sheet, record.fields)
        if self._contents.for_players:
            values = {key: values.get(key) for key, field in sheet.fields.items() if not field.gm_only}
        return [show_value(value) if type(value := values.get(key)) in (int, float) else "" for key in keys]

    def table(self, records: list[Record]) -> bytes:
        for_gm, columns, text = not self._contents.for_players, self._columns(records), io.StringIO()
        writer = csv.writer(text)
        results = self._calculated_columns(records)
        header = [*map(escape_cell, (*columns.values(), *results.values()))]
        if for_gm:
            header += OWN_COLUMNS
        writer.writerow(header)
        for record in records:
            parts, known = parts_of(record), load_sheet(record.sheet).fields | PARTS
            cells = [self._cell(known.get(key), parts.get(key)) for key in columns]
            cells += self._calculated_cells(record, results) if results else []
            if for_gm:
                cells += [escape_cell(record.kind), show_value(record.shared)]
                cells.append(str(Stamp(record.id, record.sheet, checksum(record), checksum(cells))))
            writer.writerow(cells)
        return text.getvalue().encode("utf-8-sig")  # Excel takes it for UTF-8 only with the mark.


def write(contents: ExportContents) -> Files:
    by_kind: dict[str, list[Record]] = {}
    for record in contents.records_with_progress():
        by_kind.setdefault(record.kind, []).append(record)
    writer, names = _CsvWriter(contents), FileNames()
    for records in by_kind.values():
        yield f"{names.take(contents.folder(records[0]))}.csv", writer.table(records)
    for digest, picture in contents.pictures(() if contents.for_players else contents.records):
        yield f"Pictures/{digest}.{picture_ending(picture)}", picture
    yield from setup_file(contents)
