"""What the window runs in another process. Only that process loads the readers and writers."""

from collections.abc import Callable
from pathlib import Path

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance import long_edits
from pantheon_desktop.campaign.maintenance.backups import back_up
from pantheon_desktop.campaign.maintenance.long_edits import Borrow, LongEdit
from pantheon_desktop.exchange.formats import ExportRequest
from pantheon_desktop.exchange.pipeline.planning.overview import ImportOverview, overview_of
from pantheon_desktop.exchange.pipeline.report import ImportChoices
from pantheon_desktop.model.progress import Progress


def import_into(
    path: Path,
    sources: list[Path] | str,
    choices: ImportChoices,
    progress: Progress,
    confirm: Callable[[ImportOverview], object],
    borrow: Borrow,
) -> LongEdit:
    """Plan an import into the campaign at `path`, and make it once `confirm` returns. The plan never leaves here."""
    from pantheon_desktop.exchange.imports import prepare
    from pantheon_desktop.exchange.pipeline.planning.applying import apply

    with Campaign.open(path, write=False) as campaign:
        plan = prepare(campaign, sources, choices, progress)
    confirm(overview_of(plan))
    backup = back_up(path, "import", progress)
    return long_edits.make(backup, path, borrow, lambda campaign: apply(campaign, plan, progress))


def export_campaign(path: Path, request: ExportRequest, progress: Progress) -> int:
    """Export the campaign at `path`, and return how many records went out."""
    from pantheon_desktop.exchange.exports import export

    with Campaign.open(path, write=False) as campaign:
        return export(campaign, request, progress)
