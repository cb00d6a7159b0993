"""`pantheon import` and `pantheon export`."""

import glob
import os
from pathlib import Path

import click

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance.backups import back_up
from pantheon_desktop.cli.common import file_argument, json_option, print_json
from pantheon_desktop.exchange.exports import export
from pantheon_desktop.exchange.formats import FORMATS, ExportRequest
from pantheon_desktop.exchange.pipeline.report import (
    CALENDAR,
    ON_CLASH,
    OUTCOMES,
    ImportChoices,
    ImportReport,
)
from pantheon_desktop.model.text import counted
from pantheon_desktop.model.whole_files import is_stream


def _as_json(report: ImportReport, dry_run: bool) -> dict[str, object]:
    return {
        "dry_run": dry_run,
        **{outcome: report.count(outcome) for outcome in OUTCOMES},
        "records": report.lines,
        "report": [notice for notices in report.by_file().values() for notice in notices],
    }


def _matching(source: Path) -> list[Path]:
    """Expand a name such as `*.md`, which Windows' shells leave to the program."""
    if os.path.lexists(source):
        return [source]
    return sorted(map(Path, glob.glob(str(source)))) or [source]  # noqa: PTH207  It may be absolute.


@click.command("import")
@file_argument
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--kind", help="Make everything this kind, instead of going by tags, folders and columns.")
@click.option(
    "--on-clash",
    type=click.Choice(list(ON_CLASH)),
    default="keep",
    help="Where the campaign’s record differs from the file’s: keep it (the default), replace it, or add another.",
)
@click.option(
    "--split",
    type=click.IntRange(0, 6),
    metavar="LEVEL",
    help="Make a record of each heading of a Word or HTML document, down to this level. 0 keeps it whole.",
)
@click.option("--dry-run", is_flag=True, help="Say what would be made, and change nothing.")
@json_option
def import_command(
    file: Path,
    sources: tuple[Path, ...],
    kind: str | None,
    on_clash: str,
    split: int | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Bring in notes, a vault, spreadsheets, random tables or an export, as one undo step."""
    from pantheon_desktop.exchange import imports
    from pantheon_desktop.exchange.pipeline.planning import applying

    with Campaign.open(file, write=not dry_run) as campaign:
        choices = ImportChoices(campaign.check_kind(kind) if kind else "", on_clash=on_clash, split=split)
        plan = imports.prepare(campaign, [path for source in sources for path in _matching(source)], choices)
        if not dry_run and not plan.is_empty:
            back_up(campaign.path, "import")
            applying.apply(campaign, plan)
    if as_json:
        print_json(_as_json(plan.report, dry_run))
        return
    of_records = (group for group in plan.report.groups.values() if group.kind != CALENDAR)
    groups = [f"{group.title}: {group.size:,} as {group.kind}" for group in of_records]
    click.echo("\n\n".join(filter(None, (plan.report.text(), "\n".join(groups), plan.summary(not dry_run)))))


@click.command("export")
@file_argument
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--format", "form", type=click.Choice(list(FORMATS), case_sensitive=False), required=True)
@click.option("--kind", help="Only the records of this kind. As CSV, that makes OUT one file.")
@click.option("--players", is_flag=True, help="Only what is shared, without its secrets. html always is.")
def export_command(file: Path, out: Path, form: str, kind: str | None, players: bool) -> None:
    """Write the campaign to a folder, a ZIP or a file: complete, unless --players."""
    with Campaign.open(file, write=False) as campaign:
        count = export(campaign, ExportRequest(form, out, players, campaign.check_kind(kind) if kind else ""))
    click.echo(f"Wrote {counted(count, 'record')} to {out}", err=is_stream(out))
