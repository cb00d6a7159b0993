"""What the print dialog runs in another process. Only that process loads the layouts and reportlab."""

from pathlib import Path

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.progress import Progress
from pantheon_desktop.printing.jobs.catalogue import PrintRequest, PrintResult


def print_file(path: Path, request: PrintRequest, progress: Progress) -> PrintResult:
    """Print from the campaign at `path`, which is only read, since the window holds it."""
    from pantheon_desktop.printing.jobs.run import gather, typeset

    progress(3, 100)
    with Campaign.open(path, write=False) as campaign:
        contents = gather(campaign, request)
    return typeset(contents, progress)
