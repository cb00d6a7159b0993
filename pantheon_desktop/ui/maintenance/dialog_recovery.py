"""A dialog saves nothing until it is confirmed. Until then a mark keeps what is in it, in case of a crash."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.core.bridge import AUTOSAVE_MS
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.kit.widgets import timer
from pantheon_desktop.ui.maintenance.saved_typing import SavedTyping

if TYPE_CHECKING:
    from pantheon_desktop.ui.kit.dialog import Dialog
    from pantheon_desktop.ui.maintenance.notices import Notices

MARK = "dialog"
# The file names only the dialog, so a stranger's campaign cannot choose a command.
_REOPENED_BY = {
    "CaptureDialog": "quick_note",
    "PencilDialog": "take_in_pencil",
    "CalendarDialog": "edit_calendar",
    "DesignerDialog": "design_kind",
}


class Unconfirmed(Struct, frozen=True):
    dialog: str
    title: str
    contents: dict[str, Any]


class DialogRecovery(QObject):
    def __init__(self, context: Context, notices: Notices) -> None:
        super().__init__(context.widget)
        self._context, self._campaign = context, context.campaign
        self._kept = SavedTyping(MARK, context.campaign, notices)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _open(self) -> Dialog | None:
        if not (dialog := QApplication.activeModalWidget()):
            return None
        from pantheon_desktop.ui.kit.dialog import Dialog

        parent = dialog.parentWidget()
        return (
            dialog
            if isinstance(dialog, Dialog) and parent and parent.window() is self._context.widget
            else None
        )

    def _watch(self) -> None:
        if (dialog := self._open()) and not dialog.property("watched"):
            dialog.setProperty("watched", True)
            (noting := timer(dialog, AUTOSAVE_MS, self._note, repeats=True)).start()
            dialog.finished.connect(noting.stop)
            dialog.finished.connect(self._clear)

    def _clear(self) -> None:
        self._kept.note(None)

    def _note(self) -> None:
        if (dialog := self._open()) and not self._campaign.store.is_writing:
            left = Unconfirmed(type(dialog).__name__, dialog.windowTitle(), dialog.unconfirmed())
            self._kept.note(left if left.contents else None)

    def offer(self) -> None:
        if not (left := self._kept.left(Unconfirmed)):
            return
        text = f"When Pantheon last stopped, you had not finished “{shortened(left.title, 80)}”."
        if left.dialog in _REOPENED_BY:
            keep = {"Go on with it": lambda: self._reopen(left)}
        else:
            typed = "\n".join(map(str, left.contents.values()))
            text += f" You had typed “{shortened(' '.join(typed.split()), 200)}”."
            keep = {"Copy it": lambda: self._kept.copy(typed)}
        self._kept.offer(text, keep)

    def _reopen(self, left: Unconfirmed) -> None:
        self._context.run_command(_REOPENED_BY[left.dialog])
        if not (dialog := self._open()):
            self._context.bridge.failed.emit(f"“{left.title}” cannot be opened just now.")
            return
        try:
            dialog.take_back(left.contents)
        except msgspec.ValidationError:
            dialog.error.tell("What you had typed here cannot be read.")
        self._kept.forget()
        self._note()
