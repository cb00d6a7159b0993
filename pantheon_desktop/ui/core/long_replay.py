"""Undoing or redoing a very large step, such as an import, while the window stays alive."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.maintenance import long_edits
from pantheon_desktop.model.history import Step
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.long_edit_task import LongEditTask
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.progress_bar import BusyBar
from pantheon_desktop.ui.kit.widgets import Label
from pantheon_desktop.worker import pause


class LongReplayDialog(Dialog):
    """Stays up while another process undoes or redoes a step. It is accepted once that is saved."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge, step: Step) -> None:
        super().__init__(parent, "Redoing…" if step.undone else "Undoing…", "")
        self._campaign, self._step = bridge.campaign, step
        self._bar, self._task = BusyBar(), LongEditTask(self, bridge)
        self._has_begun = False
        self.cancel.setText("Cancel")
        self.add(Label(step.label, wrap=True), self._bar)
        self._task.writing_began.connect(self._forbid_cancel)
        self._task.saved.connect(self.accept)
        self._task.failed.connect(self._fail)

    def begin(self, on_done: Callable[[], object]) -> None:
        self.accepted.connect(on_done)
        self._task.start(long_edits.replay, self._campaign.path, self._step, pause)
        self.open()

    def _forbid_cancel(self) -> None:
        self._has_begun = True
        self.cancel.setEnabled(False)

    def _fail(self, why: str) -> None:
        self._bar.hide()
        self.heading.setText("Not redone" if self._step.undone else "Not undone")
        self.cancel.setText("Close")
        self.cancel.setEnabled(True)
        if self._has_begun:
            self.error.set_text_or_hide(why)
        else:  # No backup could be made, which is no reason to refuse. The window waits instead.
            self.finish_with(lambda: self._campaign.replay(self._step))

    def done(self, result: int) -> None:
        if not self._task.is_writing:
            self._task.cancel()
            super().done(result)
