"""Every format that a campaign can leave in."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct


class Format(Struct, frozen=True):
    title: str
    about: str
    writer: str  # a module with `write(contents)`, loaded when it is wanted
    for_gm: bool = True
    for_players: bool = True


FORMATS = {
    "markdown": Format(
        "Markdown vault", "A folder of notes with links and pictures. Obsidian opens it.", "vault.writer"
    ),
    "csv": Format(
        "Spreadsheet (CSV)",
        "A table for each kind. Edit it anywhere, and import it again.",
        "spreadsheet.writer",
    ),
    "json": Format(
        "Everything (JSON)",
        "One file with every record, picture, setting and log entry.",
        "json.writer",
        for_players=False,
    ),
    "html": Format(
        "Website for players",
        "Pages that open in any browser, with no secrets in them.",
        "wiki.writer",
        for_gm=False,
    ),
}


class ExportRequest(Struct, frozen=True):
    format: str
    out: Path
    players: bool = False
    kind: str = ""
    ids: Sequence[str] | None = None  # of one kind, in the order wanted

    @property
    def ending(self) -> str:
        """That of the one file which it makes, or empty if it makes a folder."""
        if self.format == "csv":
            return ".csv" * (bool(self.kind) or self.out.suffix.lower() == ".csv")
        return ".json" * (self.format == "json")
