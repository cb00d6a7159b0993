"""What a campaign holds, in a form that can be compared."""

from pantheon_desktop.campaign.maintenance import checking
from pantheon_desktop.store.maintenance.checking import all_records


def visible(campaign):
    log = [
        (e.topic, e.text, e.record, e.other, e.data, e.shared, e.session) for e in campaign.read.log.latest()
    ]
    return {record.id: record for record in all_records(campaign.read)}, log


def history(campaign):
    return [(step.id, step.label, step.undone) for step in campaign.journal.history(10**6)]


def assert_sound(path):
    """The file is whole, its indexes equal a rebuild, and its history leads to its present."""
    report = checking.examine(path)
    assert report.is_sound and any("leads to the campaign" in line for _, line in report.lines), report.lines
