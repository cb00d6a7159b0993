"""The one way from a campaign to its PDFs, which the dialog and the command both take."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.printing.jobs.catalogue import LAYOUTS, PdfFile, PrintRequest, PrintResult
from pantheon_desktop.printing.jobs.collector import Collector
from pantheon_desktop.printing.layouts.blocks import Binder

GATHERED = 0.15  # of the whole work, roughly


class PrintContents(Struct, frozen=True):
    """The contents of each PDF, as plain values that are already filtered for its audience."""

    files: list[tuple[Binder, PdfFile]]
    notes: list[str]


def _gatherer(layout: str) -> Callable[[Collector], None]:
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
    if layout == "battle-map":
        from pantheon_desktop.printing.jobs import battle_maps

        return battle_maps.gather
    from pantheon_desktop.printing.jobs import table_aids

    return {
        "party": table_aids.gather_party,
        "cards": table_aids.gather_cards,
        "tents": table_aids.gather_tents,
        "screen": table_aids.gather_screen,
        "worksheet": table_aids.gather_worksheet,
        "letter": table_aids.gather_letters,
        "primer": table_aids.gather_primer,
    }[layout]


def gather(campaign: Campaign, request: PrintRequest) -> PrintContents:
    """Collect what is to be printed, changing nothing. The GM's pack is two files: theirs, and then the players'."""
    layout = LAYOUTS[request.layout]
    for_gm = request.for_gm and layout.for_gm
    files, notes = [], []
    for audience in (True, False) if for_gm and layout.id == "pack" else (for_gm,):
        collector = Collector(campaign, request, audience)
        _gatherer(layout.id)(collector)
        edition, parts = collector.edition, collector.parts
        notes += collector.remarks()
        name = f"{edition.title} – {layout.title} ({'GM' if audience else 'players'})"
        binder = Binder(
            edition.title,
            edition.audience,
            parts,
            edition.motif(),
            request.paper,
            request.fresh_leaf,
            request.booklet,
            layout.id == "pack",
        )
        if parts:
            files.append((binder, PdfFile(name, audience, marks=collector.marks)))
    if not files:
        raise UserError(" ".join(["Nothing to print: there is no recap, handout or changed sheet.", *notes]))
    return PrintContents(files, notes)


def typeset(contents: PrintContents, progress: Progress) -> PrintResult:
    """Render the gathered contents as PDFs."""
    from pantheon_desktop.printing.pdf.writer import render

    files, notes, reported = list[PdfFile](), list[str](), -1

    def report_share(share: float) -> None:
        nonlocal reported
        done = GATHERED + (1 - GATHERED) * (len(files) + share) / len(contents.files)
        if int(100 * done) > reported:
            progress(reported := int(100 * done), 100)

    for binder, file in contents.files:
        rendered = render(binder, report_share)
        files.append(replace(file, pdf=rendered.pdf, pages=rendered.pages, warnings=rendered.warnings))
        notes += rendered.notes
    return PrintResult(files, notes + contents.notes)


def make_pdfs(campaign: Campaign, request: PrintRequest, progress: Progress = ignore_progress) -> PrintResult:
    """Gather and typeset a request in one step."""
    return typeset(gather(campaign, request), progress)
