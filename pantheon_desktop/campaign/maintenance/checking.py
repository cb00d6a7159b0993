"""Check Campaign and salvage, with their results in sentences."""

from pathlib import Path

from msgspec import Struct

from pantheon_desktop.campaign.campaign import SUFFIX, Campaign
from pantheon_desktop.campaign.maintenance import backups
from pantheon_desktop.model.errors import DamagedError, UserError
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.store.maintenance import checking
from pantheon_desktop.store.maintenance.salvage import salvage as salvage_file

MOST_NAMED = 5


class CheckReport(Struct):
    """The result of a check or a salvage, in sentences for the GM."""

    lines: list[tuple[str, str]] = []  # a tone (good, mixed or hurt) and a sentence
    damaged: bool = False
    stale: bool = False  # The indexes need rebuilding.
    broken_links: bool = False

    @property
    def is_sound(self) -> bool:
        return not self.damaged and not self.stale


def _named(titles: list[str]) -> str:
    return listed([f"“{title}”" for title in titles], MOST_NAMED)


def examine(path: Path, progress: Progress = ignore_progress) -> CheckReport:
    """Check the file. It changes nothing, and works while a window has the file open."""
    try:
        found = checking.examine(path, progress)
    except DamagedError as error:
        return CheckReport([("hurt", str(error))], damaged=True)
    if found.faults:
        return CheckReport([("hurt", f"“{path.name}” is damaged. {' '.join(found.faults)}")], damaged=True)
    report = CheckReport([], bool(found.lost_pictures), found.stale, bool(found.broken_links))
    add_line = report.lines.append
    add_line(("good", f"The file is whole, and its {counted(found.records, 'record')} can be read."))
    if found.lost_files:
        add_line(
            ("hurt", f"The contents of {_named(found.lost_files)} are missing. Attach the same file again.")
        )
    elif found.files:
        add_line(("good", "Every attached file is intact."))
    if found.lost_pictures:
        add_line(("hurt", f"A picture is missing from {_named(found.lost_pictures)}."))
    elif found.pictures:
        add_line(
            (
                "good",
                "Its one picture is intact."
                if found.pictures == 1
                else f"All {found.pictures:,} pictures are intact.",
            )
        )
    if found.lost_in_text:
        add_line(
            (
                "mixed",
                f"The text of {_named(found.lost_in_text)} shows a picture that this campaign does not have.",
            )
        )
    if found.broken_history:
        add_line(
            ("mixed", f"Another program has changed {_named(found.broken_history)}, so undo may stop there.")
        )
    else:
        add_line(("good", f"The history of {counted(found.edits, 'edit')} leads to the campaign as it is."))
    if found.stale:
        add_line(
            ("mixed", "The indexes behind search and links do not match the records, and need rebuilding.")
        )
        return report
    add_line(("good", "The indexes behind search and links match the records."))
    if found.broken_links:
        add_line(("mixed", f"Links lead nowhere in {_named(found.broken_links)}. That is not damage."))
    else:
        add_line(("good", "Every link leads somewhere."))
    return report


def repair_indexes(path: Path, progress: Progress = ignore_progress) -> CheckReport:
    """Rebuild the indexes, and check the file again."""
    with Campaign.open(path) as campaign:
        checking.rebuild_indexes(campaign.store)
    report = examine(path, progress)
    report.lines.insert(
        0, ("good", "The indexes behind search and links were out of step, and have been rebuilt.")
    )
    return report


def salvage(path: Path, target: Path, progress: Progress = ignore_progress) -> CheckReport:
    """Copy what is readable into `target`, and report what was saved and lost."""
    if target.suffix != SUFFIX:
        raise UserError(f"A campaign’s file name ends in {SUFFIX}.")
    salvaged = salvage_file(path, target, [backup.path for backup in backups.of_file(path)], progress)
    lines = [
        ("good", f"“{target.name}” now holds the {counted(salvaged.records, 'record')} that could be saved.")
    ]
    for titles, tone, sentence in (
        (salvaged.rebuilt, "mixed", "Pieced together from history, and worth a look: {}."),
        (salvaged.borrowed, "mixed", "Unreadable, and so taken from the newest good backup: {}."),
        (salvaged.lost, "hurt", "Lost, wholly or in part: {}."),
        (salvaged.without_files, "hurt", "The contents of {} were lost. Attach the same file again."),
        (salvaged.without_pictures, "hurt", "A picture was lost from {}."),
    ):
        if titles:
            lines.append((tone, sentence.format(_named(titles))))
    if salvaged.new_settings:
        lines.append(("hurt", "The campaign’s settings, calendar and house rules were lost."))
    if salvaged.history_cut:
        lines.append(("mixed", "Some history was lost, so undo stops earlier than it did."))
    lines.append(("mixed", "What left no trace cannot be listed, so keep the damaged file and your backups."))
    return CheckReport(lines)
