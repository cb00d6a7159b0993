"""The one way to write any of the formats."""

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.filling import fill_for
from pantheon_desktop.exchange.formats import FORMATS, ExportRequest
from pantheon_desktop.exchange.pipeline.output.destination import save
from pantheon_desktop.exchange.pipeline.output.export_contents import ExportContents
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import DESIGN, FIGHT_ID
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.records import Record


def _contents(campaign: Campaign, request: ExportRequest, progress: Progress) -> ExportContents:
    read = campaign.read
    folders = {shelf.kind: shelf.title for shelf in campaign.shelves.values()} | {"character": "Characters"}
    chosen: list[Record] = read.records(campaign.shelves_of([request.kind]) if request.kind else ())
    if request.ids is not None:
        chosen = [campaign.record(record_id) for record_id in request.ids]
    if request.players or not FORMATS[request.format].for_gm:
        from pantheon_desktop.audience.player_world import PlayerWorld
        from pantheon_desktop.campaign.public_log import session_days

        known = PlayerWorld(
            campaign.title,
            campaign.settings_record,
            chosen,
            read,
            read.resolve,
            fill_for(campaign),
            session_days(campaign),
            read.oldest_first("event"),
        )
        return ExportContents(known.records(), known, folders, True, progress)
    setup = [campaign.settings_record, *sorted(read.records([DESIGN]), key=lambda record: record.id)]
    if request.format != "json" or request.kind:
        return ExportContents(chosen, read, folders, False, progress, setup, choices=campaign.rules.choices)
    unlisted = [*read.records([FIGHT_ID]), *(campaign.record(entry.id) for entry in read.trash())]
    return ExportContents(chosen, read, folders, False, progress, setup, unlisted, read.log.latest()[::-1])


def export(campaign: Campaign, request: ExportRequest, progress: Progress = ignore_progress) -> int:
    """Write the export, and return how many records went out."""
    form = FORMATS[request.format]
    if request.players and not form.for_players:
        raise UserError("JSON holds everything, so it has no players’ form. Choose markdown, csv or html.")
    contents = _contents(campaign, request, progress)
    if not contents.records and request.ending == ".csv":
        what = f"no {request.kind or 'record'}"
        raise UserError(
            f"Nothing to export: {f'{what} is shared' if contents.for_players else f'there is {what}'} yet."
        )
    if request.ending == ".csv" and len({record.kind for record in contents.records}) > 1:
        raise UserError(
            "A CSV file holds one kind. Choose the kind, or give a folder’s name to get a file for each."
        )
    save(request.out, form.write(contents), bool(request.ending))
    return len(contents.records)
