"""Spreadsheets of characters, nations or any other kind: a record for each row."""

import re
from collections import Counter
from functools import partial
from typing import Any

from pantheon_desktop.exchange.azgaar import reader as azgaar
from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord, find_picture
from pantheon_desktop.exchange.pipeline.fields import guesses
from pantheon_desktop.exchange.pipeline.fields.cells import own_value, unescape_cell
from pantheon_desktop.exchange.pipeline.fields.guesses import title_key
from pantheon_desktop.exchange.pipeline.fields.values import (
    clean_tags,
    column_for,
    note_sample,
    own_key,
    read_value,
    whole_number,
)
from pantheon_desktop.exchange.pipeline.files.grids import CellGrid, GridRow, column_letters, read_grids
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.output.export_contents import checksum
from pantheon_desktop.exchange.pipeline.parts import PARTS, Parts
from pantheon_desktop.exchange.pipeline.provenance import part_key
from pantheon_desktop.exchange.pipeline.report import LEAVE_OUT, OWN_FIELD, ImportColumn, ImportGroup
from pantheon_desktop.exchange.pipeline.texts.secrecy import mark_on_record
from pantheon_desktop.exchange.spreadsheet import reimport
from pantheon_desktop.exchange.tables import reader as tables
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.sheets import NUMERIC, Field
from pantheon_desktop.model.text import name_key
from pantheon_desktop.model.values import split_words

_NEAR_THE_TOP = 20  # rows, among which the header is looked for
_OUT_OF = re.compile(r"(-?[0-9]{1,9}) ?(?:/|of) ?([0-9]{1,9})")
_PLAYERS_LAST_COLUMNS = [PARTS["@parent"].title, PARTS["@body"].title]  # of their export


def _filled(row: GridRow) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]


def _header_at(grid: CellGrid, known: set[str]) -> int:
    """Find the row that names the most fields, or else the first that is about as full as any."""
    top = [_filled(row) for row in grid.rows[:_NEAR_THE_TOP]]
    fullest = max(map(len, top))
    wide = [
        at
        for at, cells in enumerate(top)
        if 2 * len(cells) > fullest or (cells[1:] and "name" in map(title_key, cells))
    ]
    named = next((at for at in wide if "name" in map(title_key, top[at])), None)
    if named is not None:
        return named
    return next((at for at in wide[:3] if sum(title_key(cell) in known for cell in top[at]) > 1), wide[0])


class _Spreadsheet:
    def __init__(self, batch: Batch, file: SourceFile, grid: CellGrid, title: str) -> None:
        self._batch, self._file, self._grid, self._title = batch, file, grid, title
        self._guesses = {kind: guesses.targets(batch.sheet_for(kind)) for kind in batch.kinds}
        at = _header_at(grid, {word for known in self._guesses.values() for word in known})
        self._header, self._rows = grid.rows[at], grid.rows[at + 1 :]
        self._where = f"Sheet “{grid.title}”, row" if title != file.title else "Row"
        self._titles = self._column_titles()
        self._location = file.location.part(grid.title if title != file.title else "")
        self._earlier = batch.provenance_index.sample_from(self._location.place)

    def _column_titles(self) -> dict[int, str]:
        """Return a unique title, by position, for each column that holds anything."""
        titles, seen = {}, Counter[str]()
        used = {at for row in self._rows for at, cell in enumerate(row.cells) if cell.strip()}
        for at in sorted(used | set(range(len(self._header.cells)))):
            written = " ".join(unescape_cell("".join(self._header.cells[at : at + 1])).split())
            if written or at in used:
                seen[name_key(title := written or f"Column {column_letters(at)}")] += 1
                titles[at] = title if seen[name_key(title)] == 1 else f"{title} {seen[name_key(title)]}"
        return titles

    def _likely_kind(self) -> str:
        """Guess the kind whose sheet has most of these columns, favouring the one that the file is named after."""
        kinds, words = self._batch.kinds, [*map(title_key, self._titles.values())]
        clues = (
            self._grid.title,
            *re.findall(r"[^\W\d_]+", f"{self._grid.title} {self._file.stem}"),
            words[0],
        )
        named = next(filter(None, (guesses.kind_named(clue, kinds) for clue in clues)), "")
        earlier = self._batch.campaign.read.summary(self._earlier[0]) if self._earlier else None

        def score(kind: str) -> float:
            fields = sum(not self._guesses[kind].get(word, "@").startswith("@") for word in words)
            votes = {"note": 1.25} | ({earlier.kind: 1.5} if earlier else {})
            return fields + votes.get(kind, 0) + (2.5 if kind == named else 0)

        return max(kinds, key=score)

    def add_to_batch(self) -> None:
        """Add an incoming record for each row."""
        batch, group = self._batch, self._batch.group(self._title, self._likely_kind())
        if group.kind == LEAVE_OUT:
            group.size = len(self._rows)
            return
        group.parts = tuple(PARTS)
        self._columns = self._choose_columns(group)
        named = next((at for at, column in self._columns.items() if column.target == "@name"), None)
        if named is None or not self._rows:
            group.size = len(self._rows)
            raise UserError(
                "No column is chosen for the names." if self._rows else "It has a header, but no rows."
            )
        title = self._titles[named]
        if not re.search("name|title", title_key(title)) and not guesses.kind_named(title, batch.kinds):
            batch.report.add_notice(
                self._file.title, "note", f"No column is called Name, so the names are those under {title}."
            )
        aliases = next((at for at, column in self._columns.items() if column.target == "@aliases"), None)
        seen, header = Counter[str](), [*map(title_key, _filled(self._header))]
        for_players = [*self._titles.values()][-2:] == _PLAYERS_LAST_COLUMNS and self._titles[named] == "Name"
        for row in self._rows:
            name = " ".join(unescape_cell(self._cell(row, named)).split())
            if (
                title_key(name) == title_key(self._titles[named])
                and [*map(title_key, _filled(row))] == header
            ):
                continue
            if not name or (row is self._rows[-1] and title_key(name) in guesses.TOTALS):
                why = "is a total" if name else f"has nothing under {self._titles[named]}"
                batch.report.skipped(
                    self._file.title, f"{self._where} {row.number} {why}: {', '.join(_filled(row))[:80]}"
                )
                continue
            seen[key := name_key(name)] += 1
            if seen[key] > 1:
                batch.report.add_notice(
                    self._file.title, "note", f"{self._where} {row.number} is a second record called {name}."
                )
            other_names = split_words(unescape_cell(self._cell(row, aliases))) if aliases is not None else []
            incoming = IncomingRecord(
                self._file.title,
                group,
                f"{self._file.stem}/{self._grid.title}",
                key,
                group.kind,
                name,
                partial(self._fill, row),
                tuple(other_names),
            )
            incoming.partial, incoming.location, incoming.for_players = True, self._location, for_players
            incoming.content = checksum(
                {title: cell for at, title in self._titles.items() if (cell := self._cell(row, at))}
            )
            incoming.read_early, incoming.kind_is_a_guess = (
                partial(self._early_parts, row),
                not batch.chosen_kind(self._title),
            )
            batch.add(incoming)

    def _choose_columns(self, group: ImportGroup) -> dict[int, ImportColumn]:
        sheet, known = self._batch.sheet_for(group.kind), self._guesses[group.kind]
        guessed = {at: known.get(title_key(title)) for at, title in self._titles.items()}
        for part, full in guesses.full_figures(guessed.values(), sheet).items():
            if not (self._earlier and part_key(part) in self._earlier[1].sums):
                guessed = {at: full if guess == part else guess for at, guess in guessed.items()}
        if "@name" not in guessed.values():
            free = [at for at, guess in guessed.items() if guess is None]
            wordy = [
                at
                for at in free
                if any(re.search(r"[^\W\d]", self._cell(row, at)) for row in self._rows[:50])
            ]
            naming = [at for at in wordy if re.search("name|title", title_key(self._titles[at]))]
            guessed[next(iter(naming or wordy or guessed))] = "@name"
        columns = {
            at: column_for(self._batch, group, title, guessed[at], sheet.fields)
            for at, title in self._titles.items()
        }
        self._sheet, taken = sheet, set(sheet.fields)
        self._fields: dict[int, Field] = {}
        for at, column in columns.items():
            note_sample(column, next((cell for row in self._rows[:200] if (cell := self._cell(row, at))), ""))
            if column.target == OWN_FIELD:
                taken.add(key := own_key(column.title, taken))
                self._fields[at] = Field(key, "derived")
            elif column.target not in (LEAVE_OUT, "@name", "@aliases"):
                self._fields[at] = sheet.fields.get(column.target) or PARTS[column.target]
        return columns

    @staticmethod
    def _cell(row: GridRow, at: int) -> str:
        return row.cells[at].strip() if at < len(row.cells) else ""

    def _early_parts(self, row: GridRow) -> Parts:
        parts = Parts()
        for at, field in self._fields.items():
            if field.type != "picture":
                cell = self._cell(row, at)
                try:
                    parts |= self._parts(field, cell)
                except UserError:
                    parts[field.key] = cell
        return parts

    def _fill(self, row: GridRow, incoming: IncomingRecord) -> Parts:
        parts = Parts()
        for at, field in self._fields.items():
            cell = self._cell(row, at)
            if cell and field.type == "picture":
                if digest := find_picture(self._batch, incoming, cell, self._file):
                    parts[field.key] = digest
                continue
            try:
                parts |= self._parts(field, cell)
            except UserError as error:
                place = f"{self._where} {row.number}, column {column_letters(at)} ({self._titles[at]})"
                self._batch.report.add_notice(
                    self._file.title, "value", f"{place}: {error} It is kept as it was written."
                )
                parts[own_key(field.title, ()) if field.key == "@parent" else field.key] = cell
        cells = {title: self._cell(row, at) for at, title in self._titles.items()}
        incoming.secret_mark = mark_on_record(cells, parts.get("@tags") or ())
        return parts

    def _parts(self, field: Field, cell: str) -> Parts:
        """Read a cell. A cell such as 26/30 fills two fields, unless the other has a column of its own."""
        pair, figures = guesses.part_and_full(field.key, self._sheet), _OUT_OF.fullmatch(unescape_cell(cell))
        if not (pair and figures):
            return {field.key: self._value(field, cell) if cell else None}
        others = {other.key for other in self._fields.values()} - {field.key}
        return {
            key: int(figure) for key, figure in zip(pair, figures.groups(), strict=True) if key not in others
        }

    def _value(self, field: Field, cell: str) -> Any:
        if field.type == "derived":  # a field of its own
            return own_value(cell, self._grid.separator)
        text = unescape_cell(cell)
        if field.key == "@body":
            return text
        value = read_value(
            self._batch, field, whole_number(text, self._grid.separator) if field.type in NUMERIC else text
        )
        if field.key == "@parent" and not is_id(value):
            raise UserError(f"Nothing is called “{text}”.")
        return clean_tags(value) if field.key == "@tags" else value


def read(batch: Batch, file: SourceFile) -> None:
    """Add each of the file's sheets to the batch: as our own export, Azgaar's, a random table or rows of records."""
    grids = read_grids(file)
    for grid in grids:
        title = f"{file.title}: {grid.title}" if grids[1:] else file.title
        try:
            if grid.hidden:
                raise UserError("It is hidden, so it is left out. Unhide it to import it.")
            particular = reimport.read, azgaar.read, tables.read_grid
            if not any(read_as(batch, file, grid, title) for read_as in particular):
                _Spreadsheet(batch, file, grid, title).add_to_batch()
        except UserError as error:
            batch.report.skipped(file.title, f"Sheet “{grid.title}”: {error}" if grids[1:] else str(error))
