"""Full sheets, and knowing which have changed since they were printed."""

from hashlib import sha256

import msgspec
from msgspec.structs import replace

from pantheon_desktop.audience.views import PlayerView
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.printing.jobs.catalogue import BLANK
from pantheon_desktop.printing.jobs.gathering import Gathering
from pantheon_desktop.printing.layouts.edition import Subject
from pantheon_desktop.printing.layouts.sheets import lay_out


def mark_of(record: Record, subject: Subject, gathering: Gathering) -> tuple[str, str]:
    """Return a key and a digest of the players' sheet as it would print, with wounds left for pencil."""
    document = lay_out(subject, replace(gathering.edition, ink_wounds=False))
    return f"printed:{record.id}", sha256(msgspec.msgpack.encode(replace(document, motif=""))).hexdigest()


def add_sheets(gathering: Gathering, records: list[Record]) -> list[Subject]:
    subjects = gathering.subjects(records)
    for record, subject in zip(records, subjects, strict=True):
        gathering.parts.append(lay_out(subject, gathering.edition))
        if record.shelf == "party" and not gathering.for_gm:
            gathering.marks.update([mark_of(record, subject, gathering)])
    return subjects


def gather(gathering: Gathering) -> None:
    """Add a sheet for each chosen record, and any blank ones."""
    subjects = add_sheets(gathering, gathering.chosen())
    for extra in gathering.order.extras:
        if extra.startswith(BLANK):
            sheet = load_sheet(extra.removeprefix(BLANK))
            gathering.parts.append(
                lay_out(Subject(PlayerView(sheet.kind, sheet.id, "", {}, "")), gathering.edition)
            )
    if gathering.for_gm and subjects[1:]:
        from pantheon_desktop.printing.layouts.party import standing_page

        gathering.parts += standing_page(subjects, gathering.edition)
    if not gathering.parts:
        raise gathering.nothing("the campaign has no record yet")
