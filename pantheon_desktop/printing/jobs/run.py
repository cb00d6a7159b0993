"""The one way from a campaign to its PDFs, which the dialog and the command both take."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.progress import Progress, quietly
from pantheon_desktop.printing.jobs.catalogue import LAYOUTS, PdfFile, PrintRequest, PrintResult
from pantheon_desktop.printing.jobs.gathering import Gathering
from pantheon_desktop.printing.layouts.blocks import Binder

GATHERED = 0.15  # of the whole work, roughly


class Manuscripts(Struct, frozen=True):
    """The contents of each PDF, as plain values that are already filtered for its audience."""

    files: list[tuple[Binder, PdfFile]]
    notes: list[str]


def _gatherer(layout: str) -> Callable[[Gathering], None]:
    """Load the code that gathers one layout's parts, and no other's."""
    if layout == "sheets":
        from pantheon_desktop.printing.jobs import sheets

        return sheets.gather
    if layout == "book":
        from pantheon_desktop.printing.jobs import book

        return book.gather
    if layout == "pack":
        from pantheon_desktop.printing.jobs import pack

        return pack.gather
    from pantheon_desktop.printing.jobs import table_aids

    return {
        "party": table_aids.gather_party,
        "cards": table_aids.gather_cards,
        "tents": table_aids.gather_tents,
        "screen": table_aids.gather_screen,
        "worksheet": table_aids.gather_worksheet,
        "primer": table_aids.gather_primer,
    }[layout]


def gather(campaign: Campaign, order: PrintRequest) -> Manuscripts:
    """Collect what is to be printed, changing nothing. The GM's pack is two files: theirs, and then the players'."""
    layout = LAYOUTS[order.layout]
    for_gm = order.for_gm and layout.for_gm
    files, notes = [], []
    for audience in (True, False) if for_gm and layout.id == "pack" else (for_gm,):
        gathering = Gathering(campaign, order, audience)
        _gatherer(layout.id)(gathering)
        edition, parts = gathering.edition, gathering.parts
        notes += gathering.remarks()
        name = f"{edition.title} – {layout.title} ({'GM' if audience else 'players'})"
        binder = Binder(
            edition.title, edition.audience, parts, edition.motif(), order.paper, order.fresh_leaf
        )
        if parts:
            files.append((binder, PdfFile(name, audience, marks=gathering.marks)))
    if not files:
        raise UserError(" ".join(["Nothing to print: there is no recap, handout or changed sheet.", *notes]))
    return Manuscripts(files, notes)


def typeset(manuscripts: Manuscripts, progress: Progress) -> PrintResult:
    """Render the gathered contents as PDFs."""
    from pantheon_desktop.printing.pdf.writer import render

    files, told = list[PdfFile](), -1

    def tell(share: float) -> None:
        nonlocal told
        done = GATHERED + (1 - GATHERED) * (len(files) + share) / len(manuscripts.files)
        if int(100 * done) > told:
            progress(told := int(100 * done), 100)

    for binder, file in manuscripts.files:
        set_up = render(binder, tell)
        files.append(replace(file, pdf=set_up.pdf, pages=set_up.pages, warnings=set_up.warnings))
    return PrintResult(files, manuscripts.notes)


def print_order(campaign: Campaign, order: PrintRequest, progress: Progress = quietly) -> PrintResult:
    """Gather and typeset a request in one step."""
    return typeset(gather(campaign, order), progress)
