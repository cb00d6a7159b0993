"""The bridge between an open campaign and its window."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.kit.widgets import timer

P = ParamSpec("P")
T = TypeVar("T")

AUTOSAVE_MS = 600
TYPING_PAUSE = 2.0  # seconds without a key that end an undo step


def record_location(record_id: str) -> str:
    """Return the location of a record's page."""
    return f"record:{record_id}"


HOME = record_location(SETTINGS_ID)


class CampaignBridge(QObject):
    """The campaign's Qt side: it turns changes into signals, autosaves typing and reports refused edits."""

    changed = Signal(object)  # a ChangeSet
    status_message = Signal(str)  # a message for the status bar
    failed = Signal(str)
    saved = Signal(bool)
    typing_pending = Signal()  # some typing cannot be autosaved until it is finished
    navigated = Signal(str, bool)  # a location, and whether it wants a new tab
    roll_wanted = Signal(object)  # a rolls.Request
    encounter_wanted = Signal(str)
    heading_wanted = Signal(str)
    command_wanted = Signal(str)
    backup_wanted = Signal()
    combatants_named = Signal(object)  # what the player screen calls each, by key
    map_steered = Signal(str, object)  # a map, and the part of it that players should see

    def __init__(self, campaign: Campaign, parent: QObject) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self._unsaved: dict[Callable[[], None], bool] = {}  # each saver, and whether it may run mid-typing
        self._saving = False
        self.is_stuck = False  # some typing could not be saved
        self.refusal: UserError | None = None  # the cause, while `failed` is being emitted
        self.discards = 0
        self.reading = False  # texts show in the reading view
        self.may_show_folders = True  # A file chooser would show players the names of handouts and notes.
        self._last_key = 0.0
        self._typing_step: tuple[str, int] | None = None
        self._timer = timer(self, AUTOSAVE_MS, self._autosave)
        campaign.subscribe(self._emit_changed)
        campaign.notice_listeners.append(self._show_notices)

    def _emit_changed(self, changes: ChangeSet) -> None:
        self.changed.emit(changes)

    def _show_notices(self, notices: list[str]) -> None:
        others = len(notices) - 1
        self.status_message.emit(
            notices[0] + (f" Likewise in {counted(others, 'other record')}." if others else "")
        )

    def go(self, location: str, new_tab: bool = False) -> None:
        """Ask the window to show a location."""
        self.navigated.emit(location, new_tab)

    def typed(self, save: Callable[[], None], autosave: bool = True) -> None:
        """Note a keystroke. `save` runs before the next command, and soon anyway if `autosave`."""
        now = time.monotonic()
        if now - self._last_key > TYPING_PAUSE:
            self._typing_step = None
        self._last_key = now
        if not self._unsaved:
            self.saved.emit(False)
        self._unsaved[save] = autosave
        if not self._timer.isActive():
            self._timer.start()

    @contextmanager
    def typing_edit(self, label: str, scope: str) -> Iterator[Edit]:
        """Open an edit that joins the previous undo step, if that was in the same text with no pause since."""
        extends = self._typing_step[1] if self._typing_step and self._typing_step[0] == scope else None
        before = self.campaign.journal.position()
        with self.campaign.edit(label, scope, extends=extends) as edit:
            yield edit
        after = self.campaign.journal.position()
        if after != before:
            self._typing_step = scope, after

    def _autosave(self) -> None:
        if self._unsaved and self.campaign.store.is_lent:
            self._timer.start()
        elif self._save(everything=False) and self._unsaved:
            self.typing_pending.emit()

    def flush(self) -> bool:
        """Save all pending typing. Return False if some could not be saved; it is then still on screen."""
        done = self._save(everything=True)
        self._typing_step = None
        return done

    def _save(self, everything: bool) -> bool:
        if self._saving or not self._unsaved:
            return True
        self._saving = True
        try:
            while save := next((save for save, auto in self._unsaved.items() if auto or everything), None):
                save()
                self._unsaved.pop(save, None)
        except Exception as error:
            if not isinstance(error, UserError):
                sys.excepthook(type(error), error, error.__traceback__)
            self.is_stuck = True
            self._refuse(error, "Your typing is not saved yet, but it is still on screen.")
            return False
        finally:
            self._saving = False
        self.is_stuck = False
        self.saved.emit(not self._unsaved)
        return True

    def _refuse(self, error: Exception, advice: str = "") -> None:
        self.refusal = error if isinstance(error, UserError) else None
        self.failed.emit(f"{self.refusal or 'Something went wrong.'} {advice}".strip())
        self.refusal = None

    def discard(self) -> None:
        """Drop all pending typing without saving it."""
        self._unsaved.clear()
        self.is_stuck = False
        self.discards += 1
        self.saved.emit(True)

    def is_unsaved(self, save: Callable[[], None]) -> bool:
        return save in self._unsaved

    def run(self, operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Run an operation once typing is saved. If it is refused, tell the GM why and return None."""
        if not self.flush():
            return None
        try:
            return operation(*args, **kwargs)
        except UserError as error:
            self._refuse(error)
            return None
