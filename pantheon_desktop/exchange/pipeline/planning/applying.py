"""A prepared import, and writing it as one edit."""

from contextlib import closing
from functools import partial

from msgspec import Struct

from pantheon_desktop.campaign.attached_files import add_contents
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.exchange.pipeline.files.incoming_files import FileOpener, IncomingFile
from pantheon_desktop.exchange.pipeline.report import ImportReport
from pantheon_desktop.exchange.pipeline.work_ahead import WorkAhead
from pantheon_desktop.model.attached_files import AttachedFile
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import LogEntry
from pantheon_desktop.model.kinds import DESIGN
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.records import Record

AT_A_TIME = 250  # records written between two reports of progress


class Plan(Struct):
    """What an import will write."""

    label: str
    report: ImportReport
    position: int  # of the journal, when it was made
    setup: list[Record] = []
    added: list[Record] = []
    updated: list[Record] = []
    pictures: dict[str, tuple[bytes, bytes]] = {}
    files: list[tuple[AttachedFile, IncomingFile]] = []
    log: list[LogEntry] = []
    provenance: Record | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.setup or self.added or self.updated)

    @property
    def records(self) -> list[Record]:
        return [*self.added, *self.updated]

    def summary(self, done: bool) -> str:
        if self.report.calendar:
            return self.report.summary(done)
        also = f" Its settings and sheets {'came' if done else 'come'} too." if self.setup else ""
        if [record.kind for record in self.setup] == [DESIGN]:
            also = f" A sheet, {self.setup[0].name}, {'came' if done else 'comes'} too."
        return (
            self.report.summary(done) + also
            if self.report.lines
            else also.strip() or self.report.summary(done)
        )


def apply(campaign: Campaign, plan: Plan, progress: Progress = ignore_progress) -> None:
    """Write the plan as one undo step. If `progress` raises, nothing is changed."""
    if plan.position != campaign.journal.position():
        raise UserError("The campaign has changed since this preview was made. Nothing was imported.")
    if plan.is_empty:
        return
    total = len(plan.records)
    added = [plan.added[start : start + AT_A_TIME] for start in range(0, len(plan.added), AT_A_TIME)]
    with closing(WorkAhead(1)) as ahead, campaign.edit(plan.label) as edit:
        ahead.start(edit.new_rows.__module__, sum(len(record.body) for record in plan.added))
        rows = [ahead.add(partial(edit.new_rows, records)) for records in added]
        for digest, picture in plan.pictures.items():
            edit.add_picture(digest, *picture)
        with FileOpener() as opener:
            for done, (file, source) in enumerate(plan.files):
                for _ in add_contents(edit, source.name, file, opener.parts(source)):
                    progress(done, len(plan.files))
        for done, record in enumerate((*plan.setup, *plan.updated)):
            if done % AT_A_TIME == 0:
                progress(done, total)
            edit.put(record)
        for done, records in enumerate(added):
            progress(total - len(plan.added) + done * AT_A_TIME, total)
            edit.add_new(records, rows[done]())
        for entry in plan.log:
            edit.rewrite_log(entry)
        if plan.provenance:
            edit.put(plan.provenance)
        progress(total, total)
