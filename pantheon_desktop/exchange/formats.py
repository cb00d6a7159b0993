"""Every format that a campaign can arrive or leave in. A format's folder is loaded only when it is used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from pantheon_desktop.exchange.pipeline.files.source import (
    BOOKS,
    GRIDS,
    NOTES,
    NOTION_NAME,
    PAGES,
    WORD,
    SourceFile,
)

if TYPE_CHECKING:
    from pantheon_desktop.exchange.pipeline.batch import Batch
    from pantheon_desktop.exchange.pipeline.output.export_contents import ExportContents, Files


class Importer(Struct, frozen=True):
    """How the files with certain endings are read."""

    endings: tuple[str, ...]
    read: Callable[[Batch, SourceFile], None]


class Exporter(Struct, frozen=True):
    """How a format is offered and written, and for whom."""

    title: str
    about: str
    write: Callable[[ExportContents], Files]
    for_gm: bool = True
    for_players: bool = True


def _read_vault(batch: Batch, file: SourceFile) -> None:
    from pantheon_desktop.exchange.vault.reader import read

    read(batch, file)


def _write_vault(contents: ExportContents) -> Files:
    from pantheon_desktop.exchange.vault.writer import write

    return write(contents)


def _read_spreadsheet(batch: Batch, file: SourceFile) -> None:
    from pantheon_desktop.exchange.spreadsheet.reader import read

    read(batch, file)


def _write_spreadsheet(contents: ExportContents) -> Files:
    from pantheon_desktop.exchange.spreadsheet.writer import write

    return write(contents)


def _read_json(batch: Batch, file: SourceFile) -> None:
    from pantheon_desktop.exchange.json.reader import read

    read(batch, file)


def _write_json(contents: ExportContents) -> Files:
    from pantheon_desktop.exchange.json.writer import write

    return write(contents)


def _write_wiki(contents: ExportContents) -> Files:
    from pantheon_desktop.exchange.wiki.writer import write

    return write(contents)


def _read_text(batch: Batch, file: SourceFile) -> None:
    from pantheon_desktop.exchange.text.reader import read

    read(batch, file)


def _read_foundry_database(batch: Batch, file: SourceFile) -> None:
    from pantheon_desktop.exchange.foundry.reader import read_database

    read_database(batch, file)


def _read_word(batch: Batch, file: SourceFile) -> None:
    from pantheon_desktop.exchange.word.reader import read

    read(batch, file)


def _read_html(batch: Batch, file: SourceFile) -> None:
    from pantheon_desktop.exchange.html.reader import read

    read(batch, file)


def read_notion(batch: Batch) -> None:
    """Read and claim the files of a Notion export. They have other formats' endings, and are known by their names."""
    if files := [file for file in batch.source_files if NOTION_NAME.fullmatch(file.name)]:
        from pantheon_desktop.exchange.notion.reader import NotionExport

        NotionExport(batch).read(files)


# One row for each format. Azgaar's, Foundry's and Kanka's are dialects that the CSV and JSON readers recognise.
_ROWS: dict[str, tuple[Importer | None, Exporter | None]] = {
    "markdown": (
        Importer(NOTES, _read_vault),
        Exporter(
            "Markdown vault", "A folder of notes with links and pictures. Obsidian opens it.", _write_vault
        ),
    ),
    "csv": (
        Importer((*GRIDS, *BOOKS), _read_spreadsheet),
        Exporter(
            "Spreadsheet (CSV)",
            "A table for each kind. Edit it anywhere, and import it again.",
            _write_spreadsheet,
        ),
    ),
    "json": (
        Importer(("json",), _read_json),
        Exporter(
            "Everything (JSON)",
            "One file with every record, picture, setting and log entry.",
            _write_json,
            for_players=False,
        ),
    ),
    "word": (Importer(WORD, _read_word), None),
    "html": (
        Importer(PAGES, _read_html),
        Exporter(
            "Website for players",
            "Pages that open in any browser, with no secrets in them.",
            _write_wiki,
            for_gm=False,
        ),
    ),
    "foundry": (Importer(("db",), _read_foundry_database), None),
    "text": (Importer(("txt",), _read_text), None),
}
READERS = {ending: importer.read for importer, _ in _ROWS.values() if importer for ending in importer.endings}
FORMATS = {name: exporter for name, (_, exporter) in _ROWS.items() if exporter}  # that can be exported


class ExportRequest(Struct, frozen=True):
    """What to export, for whom, and where to."""

    format: str
    out: Path
    players: bool = False
    kind: str = ""
    ids: Sequence[str] | None = None  # of one kind, in the order wanted

    @property
    def ending(self) -> str:
        """The extension of the one file that it makes, or "" if it makes a folder."""
        if self.format == "json":
            return ".json"
        if self.format == "csv" and (self.kind or self.out.suffix.lower() == ".csv"):
            return ".csv"
        return ""
