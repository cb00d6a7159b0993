"""Keeping the window's shortcuts working while an editor has the focus."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from pantheon_desktop.ui.core.undo import HasUndoScope


class ShortcutGuard(QObject):
    """An event filter that keeps editors from taking the window's shortcuts, above all the journal's Undo."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._keys = {keys for action in window.actions() for keys in action.shortcuts()}
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self.parent():
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        own_typing = isinstance(watched, QLineEdit) and watched.isModified() and watched.text()
        if (
            own_typing
            and event.matches(QKeySequence.StandardKey.Undo)
            and not isinstance(watched, HasUndoScope)
        ):
            return False  # Typing that is not the campaign's, such as a roll, is the box's own to undo.
        return QKeySequence(event.keyCombination()) in self._keys
