"""The list that drops from a field or a text while one types."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QRect, QStringListModel, Qt
from PySide6.QtGui import QFocusEvent, QPalette
from PySide6.QtWidgets import QFrame, QWidget

from pantheon_desktop.ui.kit.theme import colours

if TYPE_CHECKING:
    from PySide6.QtWidgets import QAbstractItemView, QCompleter

MOST_SHOWN = 12


class Suggestions:
    """A completion popup for an editor. Its QCompleter is made when first needed."""

    def __init__(self, editor: QWidget, pick: Callable[[QModelIndex], object]) -> None:
        self._editor, self._pick = editor, pick
        self._completer: QCompleter | None = None

    @property
    def shown(self) -> "QAbstractItemView | None":
        """The popup, if it is open."""
        popup = self._completer.popup() if self._completer else None
        return popup if popup and popup.isVisible() else None

    def offer(self, lines: list[str], under: QRect) -> None:
        """Show these lines below a rectangle of the editor, or close the popup if there are none."""
        if lines:
            self._completer = completer = self._completer or self._make()
            completer.setModel(QStringListModel(lines, completer))
            completer.complete(under)
            if popup := self.shown:  # Qt frames the first line as if Enter would pick it.
                popup.setCurrentIndex(QModelIndex())
        elif popup := self.shown:
            popup.hide()

    def _make(self) -> "QCompleter":
        from PySide6.QtWidgets import QCompleter

        completer = QCompleter(self._editor)
        completer.setWidget(self._editor)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setMaxVisibleItems(MOST_SHOWN)
        completer.activated[QModelIndex].connect(self._pick)  # type: ignore[index]
        if popup := completer.popup():  # Fusion's own frame is lost in the dark theme.
            popup.setFrameStyle(QFrame.Shape.Box | QFrame.Shadow.Plain)
            palette = popup.palette()
            palette.setColor(QPalette.ColorRole.WindowText, colours["muted"])
            popup.setPalette(palette)
        return completer

    def highlight_first(self) -> None:
        """Highlight the first line, so that Enter picks it."""
        if popup := self.shown:
            popup.setCurrentIndex(popup.model().index(0, 0))

    def focus_lost(self, event: QFocusEvent) -> None:
        """Delete the popup. A hidden one is still a window with its own pixels, so no editor keeps one."""
        if self._completer and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._completer.deleteLater()
            self._completer = None
