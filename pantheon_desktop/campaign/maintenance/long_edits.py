"""An edit that takes too long for the window to make. Another process borrows the file, and makes it as usual.

SQLite lets nobody read a file while much is being written to it, so the window reads a backup meanwhile.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.maintenance.backups import Backup, back_up
from pantheon_desktop.model.errors import FileError
from pantheon_desktop.model.history import ChangeSet, Step
from pantheon_desktop.model.kinds import INTERNAL
from pantheon_desktop.model.progress import Progress, ignore_progress

Borrow = Callable[[Backup], object]  # returns once the window has lent the file, and is reading this backup


class LongEdit(Struct, frozen=True):
    """What the window must learn of an edit that another process has saved."""

    state: object  # of the file
    changes: ChangeSet | None  # None if it changed nothing
    notices: list[str]
    replays: int | None


def make(backup: Backup, path: Path, borrow: Borrow, edit: Callable[[Campaign], object]) -> LongEdit:
    """Borrow the file at `path`, and let `edit` make one undo step in it. `backup` must hold it as it is now."""
    borrow(backup)
    changes, notices = list[ChangeSet](), list[str]()
    with Campaign.open(path) as campaign:
        campaign.subscribe(changes.append)
        campaign.notice_listeners.append(notices.extend)
        edit(campaign)
        return _last_edit(campaign, next(iter(changes), None), notices)


def _last_edit(campaign: Campaign, changes: ChangeSet | None, notices: list[str]) -> LongEdit:
    replays = campaign.journal.replayed_by(campaign.journal.position())
    return LongEdit(campaign.store.open_file.state, changes, notices, replays)


def replay(path: Path, step: Step, borrow: Borrow, progress: Progress = ignore_progress) -> LongEdit:
    """Undo or redo a step, in a borrowed file."""
    backup = back_up(path, "working", progress)
    return make(backup, path, borrow, lambda campaign: campaign.replay(step))


def find_unreported(lender: Campaign) -> LongEdit | None:
    """Return the edit that the borrower saved, if it died between saving and saying so."""
    last = lender.journal.step(lender.journal.position())
    with suppress(FileError), Campaign.open(lender.path, write=False) as campaign:
        journal, edit = campaign.journal, last.id + 1
        if journal.position() == edit and journal.step(last.id).at == last.at:
            # The journal does not say which shelves changed, so all are taken to have.
            keys = {record: own | {"shelf"} for record, own in journal.changed_keys(edit).items()}
            shelves = frozenset((*lender.shelves, *campaign.shelves, *INTERNAL))
            return _last_edit(campaign, ChangeSet(edit, keys, shelves, True), [])
    return None


def take_back(campaign: Campaign, made: LongEdit | None) -> None:
    """Return the window to its file, and announce the edit, if one was made."""
    if made is None or made.changes is None:
        campaign.store.take_back()
        return
    campaign.store.take_back_changed(made.state, made.changes, made.replays)
    campaign.announce(made.notices)
