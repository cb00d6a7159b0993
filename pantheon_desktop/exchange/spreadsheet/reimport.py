"""A spreadsheet that Pantheon exported, coming back as the same records with whatever was changed in it."""

from functools import partial

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.fields.cells import (
    CALCULATED,
    KIND,
    OWN_COLUMNS,
    SHARED,
    STAMP,
    exported_key,
    read_exported,
    unescape_cell,
)
from pantheon_desktop.exchange.pipeline.fields.guesses import TOTALS, title_key
from pantheon_desktop.exchange.pipeline.fields.values import as_link
from pantheon_desktop.exchange.pipeline.files.grids import CellGrid, GridRow, column_letters
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import PARTS, Parts
from pantheon_desktop.exchange.pipeline.stamps import read_stamp
from pantheon_desktop.exchange.pipeline.texts.secrecy import mark_on_record
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.values import fits


class _ExportedSpreadsheet:
    def __init__(self, batch: Batch, file: SourceFile, header: GridRow) -> None:
        self._batch, self._file = batch, file
        usual = {
            title_key(title): title for title in (*OWN_COLUMNS, *(part.title for part in PARTS.values()))
        }
        titles = (unescape_cell(cell).strip() for cell in header.cells)
        self._titles = [title if "[" in title else usual.get(title_key(title), title) for title in titles]

    def _cell(self, row: GridRow, title: str) -> str:
        at = self._titles.index(title) if title in self._titles else len(row.cells)
        return "".join(row.cells[at : at + 1])

    def _find(self, field: Field, name: str) -> str | None:
        found = self._batch.names.candidates(link := as_link(name), field.kinds)
        return self._batch.names.reference(field, link, found[0]) if found else None

    def _read(self, row: GridRow, at: int, field: Field | None) -> object:
        cell = "".join(row.cells[at : at + 1])
        try:
            value = read_exported(field, cell, self._batch.campaign.rules.choices, self._find)
            if field and field.key in PARTS and value is not None and not fits(field, value):
                raise UserError(f"{field.title} cannot hold that.")
        except UserError as error:
            place = f"Row {row.number}, column {column_letters(at)} ({self._titles[at]})"
            self._batch.report.add_notice(
                self._file.title, "value", f"{place}: {error} It is kept as it was written."
            )
            return [cell] if field and field.type == "words" else cell
        return value

    def _own_part(self, row: GridRow, key: str) -> object:
        titles = [at for at, title in enumerate(self._titles) if title in (PARTS[key].title, f"[{key}]")]
        return self._read(row, titles[-1], PARTS[key]) if titles else None

    def add_to_batch(self, row: GridRow, title: str, usual_kind: str) -> str:
        """Add the row to the batch. Return its kind, which the next row takes if it names none."""
        batch, stamp = self._batch, read_stamp(self._cell(row, STAMP))
        here = batch.campaign.read.summary(stamp.id) if stamp else None
        if stamp and KIND not in self._titles:
            usual_kind = here.kind if here else load_sheet(stamp.sheet).kind
        kind = unescape_cell(self._cell(row, KIND)).strip() or usual_kind
        if kind in INTERNAL or not (kind in batch.kinds or stamp):
            kind = usual_kind
        name, aliases = str(self._own_part(row, "@name") or ""), self._own_part(row, "@aliases")
        if here and not {PARTS["@name"].title, "[@name]"} & {*self._titles}:
            name = here.name
        if not stamp and title_key(name) in ("", *TOTALS):
            batch.report.skipped(self._file.title, f"Row {row.number} has no name, or is a total.")
            return kind
        key = stamp.id if stamp else name
        incoming = IncomingRecord(
            self._file.title,
            batch.group(title, kind, False),
            self._file.stem,
            key,
            kind,
            name,
            partial(self._fill, row),
        )
        incoming.aliases, incoming.stamp, incoming.partial = (
            tuple(aliases) if isinstance(aliases, list) else (),
            stamp,
            True,
        )
        incoming.location, incoming.content = self._file.location.part(), checksum(row.cells)
        incoming.as_exported = stamp is not None and stamp.text_sum == checksum(
            row.cells[: self._titles.index(STAMP)]
        )
        if stamp and is_id(stamp.sheet) and not load_sheet(stamp.sheet).sections:
            raise UserError(
                "Its rows are on a sheet of the GM’s own design, which this campaign does not have. "
                "Import that sheet first, or the folder that exporting every kind makes."
            )
        batch.add(incoming)
        return kind

    def _fill(self, row: GridRow, incoming: IncomingRecord) -> Parts:
        sheet, parts = load_sheet(incoming.sheet), Parts()
        for at, title in enumerate(self._titles):
            if title and title not in OWN_COLUMNS and not title.endswith(CALCULATED):
                key = exported_key(title, sheet)
                parts[key] = self._read(row, at, sheet.fields.get(key) or PARTS.get(key))
        self._batch.pictures.take_named(" ".join(row.cells), self._file)
        if parts.get("@parent") and not is_id(parts["@parent"]):
            self._batch.report.add_notice(
                self._file.title, "link", f"Row {row.number}: nothing is called “{parts.pop('@parent')}”."
            )
        if incoming.existing and incoming.existing.shared and not incoming.as_exported:
            # An export's own Shared column is how the record stood then, and not the GM's word.
            cells = {title: self._cell(row, title) for title in self._titles if title not in OWN_COLUMNS}
            known_tags = incoming.existing.tags
            incoming.secret_mark = mark_on_record(
                cells, [tag for tag in parts.get("@tags") or () if tag not in known_tags]
            )
        return parts | {"@shared": self._cell(row, SHARED) == "Yes"}


def read(batch: Batch, file: SourceFile, grid: CellGrid, title: str) -> bool:
    """Add the rows to the batch. Return False if it is no export of ours."""
    headers = (
        at
        for at, row in enumerate(grid.rows[:20])
        if title_key(STAMP) in (title_key(c[:40]) for c in row.cells)
    )
    if (at := next(headers, None)) is None:
        return False
    table, kind = _ExportedSpreadsheet(batch, file, grid.rows[at]), "note"
    for row in grid.rows[at + 1 :]:
        kind = table.add_to_batch(row, title, kind)
    return True
