"""`pantheon pdf`."""

import locale
import os
import sys
from pathlib import Path

import click
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.cli.common import file_argument, note
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.model.whole_files import is_stream
from pantheon_desktop.printing.jobs.catalogue import (
    BLANK,
    GAME,
    LAYOUTS,
    LEFT_OUT,
    PAPERS,
    PrintRequest,
    paper_for,
)
from pantheon_desktop.printing.jobs.run import gather, typeset
from pantheon_desktop.printing.jobs.saving import save
from pantheon_desktop.rules.systems import GAMES


def _local_paper() -> str:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return paper_for(name.replace("United States", "US").replace("Canada", "CA"))  # as Windows spells them


def _choose(campaign: Campaign, names: tuple[str, ...], kind: str | None, for_gm: bool) -> tuple[str, ...]:
    chosen = dict.fromkeys(records.find(campaign, name).id for name in names)
    if kind:
        others = [
            entry for entry in campaign.read.summaries(campaign.shelves_of([kind])) if entry.id not in chosen
        ]
        chosen |= dict.fromkeys(entry.id for entry in others if for_gm or entry.shared)
        left_out = listed([entry.title for entry in others if entry.id not in chosen], len(others))
        if left_out and not chosen:
            raise UserError(f"Nothing to print: none of {left_out} is shared. Name them, or add --gm.")
        if left_out:
            note(f"Left out because they are not shared: {left_out}. Name them, or add --gm.")
        if not chosen:
            raise UserError(f"Nothing to print: the campaign has no {kind} yet.")
    return tuple(chosen)


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        click.echo(
            f"\rSetting pages: {done * 100 // total}%" if done < total else f"\r{'':24}\r", nl=False, err=True
        )


def _save_print_marks(file: Path, marks: dict[str, str]) -> None:
    try:
        with Campaign.open(file) as campaign:
            campaign.marks.update(marks)
    except FileError as error:
        note(f"The next pack will hold these sheets again, as their printing could not be noted. {error}")


@click.command("pdf")
@file_argument
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--kind", help="Print every record of this kind.")
@click.option("--layout", type=click.Choice(list(LAYOUTS), case_sensitive=False), default="sheets")
@click.option("--gm", "for_gm", is_flag=True, help="The GM's copy, with secrets.")
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), help="By locale unless given.")
@click.option("--blank", is_flag=True, help="An empty sheet of --kind, or for a character.")
@click.option("--wounds", is_flag=True, help="Ink in wounds and Health, instead of leaving them for pencil.")
@click.option(
    "--fresh-leaf", is_flag=True, help="Start each sheet on a new leaf, for printing on both sides."
)
@click.option(
    "--booklet", is_flag=True, help="A book or primer with two pages to a side, in the order for folding."
)
@click.option(
    "--keep",
    type=click.Choice(list(LEFT_OUT), case_sensitive=False),
    multiple=True,
    help="Print what is usually left out. May be given several times.",
)
@click.option("--no-tents", is_flag=True, help="Cards without initiative tents.")
@click.option(
    "--system", type=click.Choice(list(GAMES)), help="A worksheet for another game than the campaign's."
)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True)
def pdf_command(
    file: Path,
    names: tuple[str, ...],
    kind: str | None,
    layout: str,
    for_gm: bool,
    paper: str | None,
    blank: bool,
    wounds: bool,
    fresh_leaf: bool,
    booklet: bool,
    keep: tuple[str, ...],
    no_tents: bool,
    system: str | None,
    output: Path,
) -> None:
    """Print sheets, cards, a book and more: the players' copy, unless --gm.

    With --gm, a pack is two files: the GM's pages, and the players' beside them.
    """
    for option, given, only in (("--blank", blank, "sheets"), ("--system", system, "worksheet")):
        if given and layout != only:
            raise UserError(f"{option} goes with --layout {only}.")
    if booklet and "booklet" not in LAYOUTS[layout].options:
        raise UserError("--booklet goes with --layout book or primer.")
    if (names or kind) and not LAYOUTS[layout].offered:
        raise UserError(f"A {layout} takes no records.")
    for_gm = for_gm and LAYOUTS[layout].for_gm
    request = PrintRequest(layout, None, for_gm, paper or _local_paper(), wounds, fresh_leaf, not no_tents)
    request = replace(request, booklet=booklet, kept=keep)
    with Campaign.open(file, write=False) as campaign:
        kind = kind and campaign.check_kind(kind)
        if blank:
            sheet = campaign.sheet_for(kind or "character")
            request = replace(request, ids=_choose(campaign, names, None, for_gm), extras=(BLANK + sheet.id,))
        elif names or kind:
            request = replace(request, ids=_choose(campaign, names, kind, for_gm))
        elif system:
            request = replace(request, extras=(GAME + system,))
        manuscripts = gather(campaign, request)
    run = typeset(manuscripts, _show_progress)
    paths = save(output, run.files)
    for remark in (*run.notes, *(warning for printed in run.files for warning in printed.warnings)):
        note(remark)
    if layout == "pack" and (marks := run.files[-1].marks):
        _save_print_marks(file, marks)
    for path, printed in zip(paths, run.files, strict=True):
        whose = ""
        if layout == "pack":
            whose = " for the GM" if printed.for_gm else " for the players"
        click.echo(f"Wrote {counted(printed.pages, 'page')}{whose} to {path}", err=is_stream(path))
