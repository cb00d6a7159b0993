"""CSV, TSV and XLSX files as rows of text, however they were saved."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from pantheon_desktop.exchange.pipeline.files.source import BOOKS, SourceFile
from pantheon_desktop.model.errors import UserError

MOST_COLUMNS, MOST_CELLS, MOST_BOOK_MEGABYTES = 2_000, 10_000_000, 300
_SEPARATORS = ",;\t|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_LOOKED_AT = 60  # rows, to tell the separator


class GridRow(Struct, frozen=True):
    """A row of cells, as text."""

    number: int  # as a spreadsheet shows it
    cells: list[str]


class CellGrid(Struct, frozen=True):
    """A CSV file, or one sheet of a workbook."""

    title: str
    rows: list[GridRow]  # without the empty ones
    separator: str = ""
    hidden: bool = False  # a workbook's sheet, which is then not read


def column_letters(at: int) -> str:
    """Name a column as spreadsheets do: A for 0, AA for 26."""
    return (column_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _separator(text: str) -> str:
    """Choose the separator that cuts the most rows, most evenly.

    csv.Sniffer is misled by a title, and by decimal commas.
    """

    def evenness(separator: str) -> tuple[float, float, int]:
        rows = [row for row in islice(_reader(text[:200_000], separator), _LOOKED_AT) if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if row[1:])
        width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
        cut = widths.total() / len(rows) if rows else 0
        return (
            (cut, count / len(rows), width)
            if cut >= 0.5 or widths.total() + 4 >= len(rows) > 0
            else (0, 0, 0)
        )

    return max(_SEPARATORS, key=evenness)


def _from_text(file: SourceFile) -> CellGrid:
    text = file.text()
    if "\0" in text:
        raise UserError("It is not a text file.")
    csv.field_size_limit(2**30)
    named = _NAMED_SEPARATOR.match(text)
    text = text[named.end() :] if named else text
    separator = named[1] if named and named[1] in _SEPARATORS else _separator(text)
    rows, cells = [], 0
    # The mark at the end is swallowed by a quotation that is never closed.
    for number, row in enumerate(_reader(f"{text}\n\0", separator), 1):
        if (cells := cells + len(row)) > MOST_CELLS or len(row) > MOST_COLUMNS:
            raise UserError(f"It has more than {MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells.")
        if "".join(row).strip() and not (row[0].startswith("```") and not row[1:]):  # pasted from a chat
            rows.append(
                GridRow(number, [re.sub(r"\r\n?", "\n", cell) for cell in row] if "\r" in text else row)
            )
    if (last := rows.pop()).cells != ["\0"]:
        raise UserError(f"Row {last.number} opens a quotation mark that is never closed.")
    return CellGrid(file.stem, rows, separator)


def _check_book(data: bytes) -> None:
    """Refuse a workbook that is too large.

    The library makes room for every cell up to the farthest, so one stray cell could take all the memory.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        if sum(member.file_size for member in book.infolist()) > MOST_BOOK_MEGABYTES << 20:
            raise UserError(f"It unpacks to more than {MOST_BOOK_MEGABYTES} MB.")
        for name in book.namelist():
            filled = _FILLED_CELL.findall(book.read(name))
            last = max(
                (letters for letters, _ in filled), key=lambda letters: (len(letters), letters), default=b""
            )
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
            if width > MOST_COLUMNS or width * max((int(row) for _, row in filled), default=0) > MOST_CELLS:
                raise UserError(f"A sheet spans more than {MOST_COLUMNS:,} columns or {MOST_CELLS:,} cells.")


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    return ("Yes" if value else "No") if isinstance(value, bool) else str(value).replace("\r\n", "\n")


def _from_book(file: SourceFile) -> list[CellGrid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    data, grids = file.read(), []
    try:
        _check_book(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet:
                continue
            if sheet.visible != SheetVisibleEnum.Visible:
                grids.append(CellGrid(sheet.name, [], hidden=True))
                continue
            name = sheet.name
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            rows = [GridRow(number, [*map(_shown, row)]) for number, row in enumerate(cells, 1)]
            if rows := [row for row in rows if "".join(row.cells).strip()]:
                grids.append(CellGrid(name, rows))
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        OSError,
    ) as error:
        raise UserError("It is not a whole XLSX workbook, or it needs a password.") from error
    return grids


def read_grids(file: SourceFile) -> list[CellGrid]:
    found = _from_book(file) if file.ending in BOOKS else [_from_text(file)]
    grids = [grid for grid in found if grid.rows or grid.hidden]
    if not grids:
        raise UserError("It is empty.")
    return grids
