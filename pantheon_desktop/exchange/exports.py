"""Every format that a campaign can leave in, and the one way to write them."""

import pkgutil
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.exchange.contents import Contents, Progress, quietly
from pantheon_desktop.exchange.destination import save
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import DESIGN, FIGHT_ID
from pantheon_desktop.model.records import Record


class Format(Struct, frozen=True):
    title: str
    about: str
    writer: str  # a module with `write(contents)`, loaded when it is wanted
    for_gm: bool = True
    for_players: bool = True


FORMATS = {
    "markdown": Format(
        "Markdown vault", "A folder of notes with links and pictures. Obsidian opens it.", "vault_export"
    ),
    "csv": Format(
        "Spreadsheet (CSV)",
        "A table for each kind. Edit it anywhere, and import it again.",
        "spreadsheet_export",
    ),
    "json": Format(
        "Everything (JSON)",
        "One file with every record, picture, setting and log entry.",
        "json_export",
        for_players=False,
    ),
    "html": Format(
        "Website for players",
        "Pages that open in any browser, with no secrets in them.",
        "site_export",
        for_gm=False,
    ),
}


class Request(Struct, frozen=True):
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


def _contents(campaign: Campaign, request: Request, progress: Progress) -> Contents:
    read = campaign.read
    folders = {shelf.kind: shelf.title for shelf in campaign.shelves.values()} | {"character": "Characters"}
    chosen: list[Record] = read.records(campaign.shelves_of([request.kind]) if request.kind else ())
    if request.ids is not None:
        chosen = [campaign.record(record_id) for record_id in request.ids]
    if request.players or not FORMATS[request.format].for_gm:
        from pantheon_desktop.documents.known import Known

        known = Known(campaign.title, campaign.settings, chosen, read, read.resolve)
        return Contents(known.records(), known, folders, True, progress)
    setup = [campaign.settings, *sorted(read.records([DESIGN]), key=lambda record: record.id)]
    if request.format != "json" or request.kind:
        return Contents(chosen, read, folders, False, progress, setup, choices=campaign.rules.choices)
    unlisted = [*read.records([FIGHT_ID]), *(campaign.record(entry.id) for entry in read.trash())]
    return Contents(chosen, read, folders, False, progress, setup, unlisted, read.log.latest()[::-1])


def export(campaign: Campaign, request: Request, progress: Progress = quietly) -> int:
    """Returns how many records went out."""
    form = FORMATS[request.format]
    if request.players and not form.for_players:
        raise UserError("JSON holds everything, so it has no players’ form. Choose markdown, csv or html.")
    contents = _contents(campaign, request, progress)
    if not contents.records and request.ending == ".csv":
        what = f"no {request.kind or 'record'}"
        raise UserError(
            f"Nothing to export: {f'{what} is shared' if contents.for_players else f'there is {what}'} yet."
        )
    write = pkgutil.resolve_name(f"pantheon_desktop.exchange.{form.writer}:write")
    if request.ending == ".csv" and len({record.kind for record in contents.records}) > 1:
        raise UserError(
            "A CSV file holds one kind. Choose the kind, or give a folder’s name to get a file for each."
        )
    save(request.out, write(contents), bool(request.ending))
    return len(contents.records)


def export_apart(path: Path, request: Request, progress: Progress) -> int:
    """For a job's process."""
    with Campaign.open(path, write=False) as campaign:
        return export(campaign, request, progress)
