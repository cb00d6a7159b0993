"""What the window is told of a plan. It is sorted and counted beforehand, so that the window only shows it."""

from collections import Counter

from msgspec import Struct, msgpack
from msgspec.structs import replace

from pantheon_desktop.exchange.pipeline.planning.applying import Plan
from pantheon_desktop.exchange.pipeline.report import ImportGroup, ImportNotice, ImportReport, ReportLine

MOST_SHOWN = 300  # notices of each topic; the saved report has them all


class ImportOverview(Struct):
    """A plan without its records."""

    report: ImportReport  # without its lines, and with only the notices that can be shown
    packed_lines: dict[str, bytes]  # by group, to be unpacked when it is shown
    notice_counts: Counter[str]  # by topic
    report_text: str
    summary_before: str
    summary_after: str
    is_empty: bool
    differs: bool
    shelves: Counter[str]  # how many records each one gets
    first_ids: dict[str, str]  # of those, by shelf

    def lines_of(self, group: ImportGroup) -> list[ReportLine]:
        return msgpack.decode(self.packed_lines[group.title], type=list[ReportLine])


def overview_of(plan: Plan) -> ImportOverview:
    report, counts, shown = plan.report, Counter[str](), dict[ImportNotice, None]()
    for notices in report.by_file().values():
        for notice in notices:
            counts[notice.topic] += 1
            if counts[notice.topic] <= MOST_SHOWN:
                shown[notice] = None
    made = [record for record in plan.records if not record.trashed]
    groups = report.groups.values()
    return ImportOverview(
        replace(report, notices=shown, groups={g.title: replace(g, lines=[]) for g in groups}),
        {group.title: msgpack.encode(group.lines) for group in groups},
        counts,
        report.text(),
        plan.summary(done=False),
        plan.summary(done=True),
        plan.is_empty,
        report.differs,
        Counter(record.shelf for record in made),
        {record.shelf: record.id for record in reversed(made)},
    )
