"""What the window runs in another process. Only that process loads the readers and writers."""

from pathlib import Path

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.exchange.formats import ExportRequest
from pantheon_desktop.exchange.pipeline.planning.applying import Plan
from pantheon_desktop.exchange.pipeline.report import ImportChoices
from pantheon_desktop.model.progress import Progress


def prepare_import(path: Path, sources: list[Path] | str, choices: ImportChoices, progress: Progress) -> Plan:
    """Plan an import into the campaign at `path`, which is only read."""
    from pantheon_desktop.exchange.imports import prepare

    with Campaign.open(path, write=False) as campaign:
        return prepare(campaign, sources, choices, progress)


def export_campaign(path: Path, request: ExportRequest, progress: Progress) -> int:
    """Export the campaign at `path`, and return how many records went out."""
    from pantheon_desktop.exchange.exports import export

    with Campaign.open(path, write=False) as campaign:
        return export(campaign, request, progress)
