"""The window's side of an edit that another process makes. See campaign/maintenance/long_edits.py."""

from collections.abc import Callable
from typing import ParamSpec

from PySide6.QtCore import QObject, QTimer, Signal

from pantheon_desktop.campaign.maintenance import long_edits
from pantheon_desktop.campaign.maintenance.backups import Backup
from pantheon_desktop.campaign.maintenance.long_edits import LongEdit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.tasks.process_task import ProcessTask

P = ParamSpec("P")

PAINT_MS = 20  # for the window to paint the edit, before `saved` gives it more to do


class LongEditTask(QObject):
    """Runs a function that ends in a long edit, and lends it the campaign's file. Keep a modal dialog up meanwhile."""

    progressed = Signal(int, int)
    paused = Signal(object)  # for any reason but to borrow the file
    writing_began = Signal()
    saved = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, bridge: CampaignBridge) -> None:
        super().__init__(parent)
        self._bridge, self._campaign = bridge, bridge.campaign
        self.is_writing = False
        self._task = ProcessTask(self)
        self._task.progressed.connect(self.progressed)
        self._task.paused.connect(self._answer)
        self._task.failed.connect(self._fail)

    @property
    def is_running(self) -> bool:
        return self._task.is_running

    def start(self, function: Callable[P, LongEdit], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Do as `ProcessTask.start` does. Pass `worker.pause` as the function's `borrow`."""
        assert not self.is_writing
        self._task.start(self._finish, function, *args, **kwargs)

    def resume(self) -> None:
        self._task.resume()

    def cancel(self) -> None:
        """End the work. If it `is_writing` it is only asked to, and either `failed` or `saved` still follows."""
        if self.is_writing:
            self._task.ask_to_stop()
        else:
            self._task.cancel()

    def _answer(self, value: object) -> None:
        if not isinstance(value, Backup):
            self.paused.emit(value)
            return
        try:
            self._campaign.store.lend(value.path)
        except UserError as error:
            self._task.cancel()
            self.failed.emit(str(error))
            return
        self.is_writing = True
        self._campaign.store.before_closing(self._abandon)
        self._task.resume()
        self.writing_began.emit()

    def _finish(self, made: LongEdit) -> None:
        long_edits.take_back(self._campaign, made)
        self._bridge.backup_wanted.emit()  # The window has no copy of this edit from which to rescue it.
        QTimer.singleShot(PAINT_MS, self, self._report_saved)

    def _report_saved(self) -> None:
        self.is_writing = False
        self.saved.emit()

    def _fail(self, why: str) -> None:
        if self.is_writing:
            if made := long_edits.find_unreported(self._campaign):
                self._finish(made)
                return
            self.is_writing = False
            long_edits.take_back(self._campaign, None)
        self.failed.emit(why)

    def _abandon(self) -> None:
        """End the writing as the campaign closes, so that no half-written file is left for the GM to copy."""
        if self.is_writing and self._campaign.store.is_lent:
            self._task.cancel()
            self._campaign.store.listeners.clear()  # Their window has gone.
            long_edits.take_back(self._campaign, long_edits.find_unreported(self._campaign))
