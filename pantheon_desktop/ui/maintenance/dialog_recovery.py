"""Recovery, after a crash, of what was typed in a dialog and not yet confirmed."""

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


class UnconfirmedDialog(Struct, frozen=True):
    """A dialog's class name, title and contents, as they are kept in the campaign's file."""

    dialog: str
    title: str
    contents: dict[str, Any]


class DialogRecovery(QObject):
    """Keeps a copy of what is typed in the open dialog, and offers it back after a crash."""

    def __init__(self, context: Context, notices: Notices) -> None:
        super().__init__(context.widget)
        self._context = context
        self._saved_typing = SavedTyping(MARK, context.campaign, notices)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _active_dialog(self) -> Dialog | None:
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
        if (dialog := self._active_dialog()) and not dialog.property("watched"):
            dialog.setProperty("watched", True)
            (noting := timer(dialog, AUTOSAVE_MS, self._save_contents, repeats=True)).start()
            dialog.finished.connect(noting.stop)
            dialog.finished.connect(self._clear)

    def _clear(self) -> None:
        self._saved_typing.save(None)

    def _save_contents(self) -> None:
        if dialog := self._active_dialog():
            left = UnconfirmedDialog(type(dialog).__name__, dialog.windowTitle(), dialog.unsaved_input())
            self._saved_typing.save(left if left.contents else None)

    def offer(self) -> None:
        """Show a notice if an earlier run left a dialog unfinished."""
        if not (left := self._saved_typing.load(UnconfirmedDialog)):
            return
        text = f"When Pantheon last stopped, you had not finished “{shortened(left.title, 80)}”."
        if left.dialog in _REOPENED_BY:
            keep = {"Go on with it": lambda: self._reopen(left)}
        else:
            typed = "\n".join(map(str, left.contents.values()))
            text += f" You had typed “{shortened(' '.join(typed.split()), 200)}”."
            keep = {"Copy it": lambda: self._saved_typing.copy(typed)}
        self._saved_typing.offer(text, keep)

    def _reopen(self, left: UnconfirmedDialog) -> None:
        self._context.run_command(_REOPENED_BY[left.dialog])
        if not (dialog := self._active_dialog()):
            self._context.bridge.failed.emit(f"“{left.title}” cannot be opened just now.")
            return
        try:
            dialog.restore_input(left.contents)
        except msgspec.ValidationError:
            dialog.error.set_text_or_hide("What you had typed here cannot be read.")
        self._saved_typing.forget()
        self._save_contents()
