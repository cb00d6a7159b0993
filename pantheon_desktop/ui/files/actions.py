"""Attaching, saving and opening files, without holding up the window."""

import stat
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from pantheon_desktop.campaign import attached_files
from pantheon_desktop.campaign.attached_files import Steps
from pantheon_desktop.exchange.pipeline.output.export_contents import safe_name
from pantheon_desktop.model.attached_files import AttachedFile
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.progress_bar import ThinProgressBar
from pantheon_desktop.ui.kit.widgets import timer

FRAME = 0.03  # seconds of work between two paints


def _work(steps: Steps) -> tuple[int, int] | None:
    """Work for one frame. Return how far it got, or None at the end."""
    until = time.monotonic() + FRAME
    return next((step for step in steps if time.monotonic() > until), None)


class CopyingDialog(Dialog):
    """Shows the progress of a copy into or out of the campaign, which needs the window's own connection."""

    def __init__(
        self, parent: QWidget, bridge: CampaignBridge, title: str, steps: Steps, on_done: Callable[[], object]
    ) -> None:
        super().__init__(parent, title, "")
        self._bridge, self._steps, self._on_done = bridge, steps, on_done
        self.cancel.setText("Cancel")
        self._meter = ThinProgressBar()
        self.add(self._meter)
        self._timer = timer(self, 0, self._go_on, repeats=True)
        self._timer.start()

    def _go_on(self) -> None:
        try:
            reached = _work(self._steps)
        except UserError as error:
            self.reject()
            self._bridge.failed.emit(str(error))
            return
        if reached:
            self._meter.show_progress(*(count >> 10 for count in reached))  # Qt counts to two billion.
        else:
            self.accept()
            self._on_done()

    def done(self, result: int) -> None:
        self._timer.stop()
        self._steps.close()
        super().done(result)


def _run(
    parent: QWidget, bridge: CampaignBridge, title: str, steps: Steps, on_done: Callable[[], object]
) -> None:
    def begin() -> None:
        if _work(steps):
            CopyingDialog(parent, bridge, title, steps, on_done).open()
        else:
            on_done()

    bridge.run(begin)


def attach(parent: QWidget, bridge: CampaignBridge, holder_id: str | None, paths: list[Path]) -> None:
    what = counted(len(paths), "file") if paths[1:] else f"“{paths[0].name}”"
    where = f"to {bridge.campaign.name_of(holder_id)}" if holder_id else "under Attached files"
    say = partial(bridge.status_message.emit, f"Attached {what} {where}. It is GM only until you share it.")
    _run(parent, bridge, "Attaching…", attached_files.attach_in_steps(bridge.campaign, holder_id, paths), say)


def _file_name(record: Record, file: AttachedFile) -> str:
    return file.file_name(safe_name(file.stem(record.title)))


def save_copy(parent: QWidget, bridge: CampaignBridge, record: Record, file: AttachedFile) -> None:
    suggested = bridge.campaign.path.with_name(_file_name(record, file))
    if name := QFileDialog.getSaveFileName(parent, "Save a copy", str(suggested))[0]:
        say = partial(bridge.status_message.emit, f"Saved “{Path(name).name}”.")
        _run(
            parent, bridge, "Saving…", attached_files.save_in_steps(bridge.campaign, record, Path(name)), say
        )


@cache
def _opened_files() -> tempfile.TemporaryDirectory[str]:
    """Return a private folder that lasts until the program ends."""
    return tempfile.TemporaryDirectory(prefix="pantheon-", ignore_cleanup_errors=True)


def open_outside(parent: QWidget, bridge: CampaignBridge, record: Record, file: AttachedFile) -> None:
    """Hand a copy to the system's program. It is read-only, since no change to it would come back."""
    assert not file.could_run
    copy = Path(tempfile.mkdtemp(dir=_opened_files().name), _file_name(record, file))

    def launch() -> None:
        copy.chmod(stat.S_IRUSR)
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(copy)):
            bridge.failed.emit(f"No program on this computer opens “{copy.name}”. You can save a copy.")

    _run(parent, bridge, "Opening…", attached_files.save_in_steps(bridge.campaign, record, copy), launch)
