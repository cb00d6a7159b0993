"""Full sheets, and knowing which have changed since they were printed."""

from hashlib import sha256

import msgspec
from msgspec.structs import replace

from pantheon_desktop.audience.views import PlayerView
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.printing.jobs.catalogue import BLANK
from pantheon_desktop.printing.jobs.collector import Collector
from pantheon_desktop.printing.layouts.edition import Subject
from pantheon_desktop.printing.layouts.sheets import lay_out


def printed_digest(record: Record, subject: Subject, collector: Collector) -> tuple[str, str]:
    """Return a key and a digest of the players' sheet as it would print, with wounds left for pencil."""
    document = lay_out(subject, replace(collector.edition, ink_wounds=False))
    return f"printed:{record.id}", sha256(msgspec.msgpack.encode(replace(document, motif=""))).hexdigest()


def _with_overviews(collector: Collector, records: list[Record], subjects: list[Subject]) -> list[Subject]:
    if all(record.kind != "nation" for record in records):
        return subjects
    from pantheon_desktop.printing.jobs.nations import NationReader

    reader = NationReader(collector)
    return [
        replace(subject, overview=reader.overview(record)) if record.kind == "nation" else subject
        for record, subject in zip(records, subjects, strict=True)
    ]


def add_sheets(collector: Collector, records: list[Record]) -> list[Subject]:
    subjects = _with_overviews(collector, records, collector.subjects(records))
    for record, subject in zip(records, subjects, strict=True):
        collector.parts.append(lay_out(subject, collector.edition))
        if record.shelf == "party" and not collector.for_gm:
            collector.marks.update([printed_digest(record, subject, collector)])
    return subjects


def gather(collector: Collector) -> None:
    """Add a sheet for each chosen record, and any blank ones."""
    subjects = add_sheets(collector, collector.chosen())
    for extra in collector.request.extras:
        if extra.startswith(BLANK):
            sheet = load_sheet(extra.removeprefix(BLANK))
            collector.parts.append(
                lay_out(Subject(PlayerView(sheet.kind, sheet.id, "", {}, "")), collector.edition)
            )
    if collector.for_gm and subjects[1:]:
        from pantheon_desktop.printing.layouts.party import standing_page

        collector.parts += standing_page(subjects, collector.edition)
    if not collector.parts:
        raise collector.nothing_to_print("the campaign has no record yet")
