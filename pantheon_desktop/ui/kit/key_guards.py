"""Guards against stray keys: a sentence typed in the wrong place must not share, reveal or trash anything."""

from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton, QToolTip, QWidget

from pantheon_desktop.ui.kit.keys import in_local_spelling

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_B = TypeVar("_B", bound=QAbstractButton)


def is_deliberate(event: QKeyEvent) -> bool:
    """Tell whether the key is Ctrl+Enter, which nobody presses while typing a sentence."""
    return event.key() in _ENTER and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def is_stray(event: QKeyEvent) -> bool:
    """Tell whether the key would press a control, though it may be part of a sentence typed in the wrong place."""
    return event.key() in (*_ENTER, Qt.Key.Key_Space) and not is_deliberate(event)


def deliberate_keys() -> str:
    """Return Ctrl+Enter as this platform writes it."""
    return in_local_spelling("Ctrl+Enter")


def ask_for_deliberate_key(widget: QWidget, below: QRect | None = None) -> None:
    """Show a tooltip that says to click or press Ctrl+Enter."""
    place = widget.mapToGlobal((below or widget.rect()).bottomLeft())
    QToolTip.showText(place, f"Click this, or press {deliberate_keys()}", widget)


class _StrayKeyFilter(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_key = event.type() == QEvent.Type.KeyPress
        if not (is_key and isinstance(event, QKeyEvent) and isinstance(watched, QAbstractButton)):
            return False
        if is_deliberate(event):
            if not event.isAutoRepeat():
                watched.click()
            return True
        # In a dialog, Enter on a check box still presses the main button.
        if is_stray(event) and (event.key() == Qt.Key.Key_Space or isinstance(watched, QPushButton)):
            ask_for_deliberate_key(watched)
            return True
        return False


def deliberate(button: _B) -> _B:
    """Let only a click or Ctrl+Enter press the button. Use it for whatever shares, reveals or trashes."""
    button.installEventFilter(_StrayKeyFilter(button))
    button.setAccessibleDescription(f"Press {deliberate_keys()}")
    return button
