"""`pantheon pdf`."""

import locale
import os
from pathlib import Path

import click

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.cli.common import file_argument, note
from pantheon_desktop.documents.binder import (
    PrintOptions,
    blank_view,
    omissions,
    paper_for,
    print_job,
)
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import sheet_for
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.printing.output import save_pdf
from pantheon_desktop.printing.pdf import PAPERS, render


def _local_paper() -> str:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return paper_for(name.replace("United States", "US").replace("Canada", "CA"))  # as Windows spells them


def _choose(campaign: Campaign, names: tuple[str, ...], kind: str | None, for_gm: bool) -> list[Record]:
    chosen = {record.id: record for record in (records.find(campaign, name) for name in names)}
    if kind or not names:
        others = [
            r for r in campaign.read.records(records.shelves_of([kind]) if kind else ()) if r.id not in chosen
        ]
        chosen |= {record.id: record for record in others if for_gm or record.shared}
        left_out = listed([record.title for record in others if record.id not in chosen], len(others))
        if left_out and not chosen:
            raise UserError(f"Nothing to print: none of {left_out} is shared. Name them, or add --gm.")
        if left_out:
            note(f"Left out because they are not shared: {left_out}. Name them, or add --gm.")
    if not chosen:
        raise UserError(f"Nothing to print: the campaign has no {kind or 'record'} yet.")
    return list(chosen.values())


@click.command("pdf")
@file_argument
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--kind", help="Print every record of this kind.")
@click.option("--layout", type=click.Choice(["sheets"]), default="sheets", expose_value=False)
@click.option("--gm", "for_gm", is_flag=True, help="The GM's copy, with secrets.")
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), help="By locale unless given."
)
@click.option("--blank", is_flag=True, help="An empty sheet of --kind, or for a character.")
@click.option("--wounds", is_flag=True, help="Ink in wounds and Health, instead of leaving them for pencil.")
@click.option(
    "--fresh-leaf", is_flag=True, help="Start each sheet on a new leaf, for printing on both sides."
)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True)
def pdf_command(
    file: Path,
    names: tuple[str, ...],
    kind: str | None,
    for_gm: bool,
    paper: str | None,
    blank: bool,
    wounds: bool,
    fresh_leaf: bool,
    output: Path,
) -> None:
    """Print sheets: the players' copy, unless --gm."""
    kind = kind and records.check_kind(kind)
    options = PrintOptions(for_gm, paper or _local_paper(), wounds, fresh_leaf)
    with Campaign.open(file, write=False) as campaign:
        if blank:
            kind = kind or "character"
            blanks = [blank_view(kind, sheet_for(kind, campaign.system_id).id)]
            chosen = _choose(campaign, names, None, for_gm) if names else []
        else:
            blanks, chosen = [], _choose(campaign, names, kind, for_gm)
        job = print_job(campaign.title, campaign.settings, campaign.read, chosen, options, blanks)
        gaps = [] if for_gm else omissions(chosen, campaign.read)
    printed = render(job)
    save_pdf(output, printed.pdf)
    for warning in (*gaps, *printed.warnings):
        note(warning)
    click.echo(f"Wrote {counted(printed.pages, 'page')} to {output}")
