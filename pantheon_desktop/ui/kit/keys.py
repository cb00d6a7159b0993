"""What differs between a Mac's keyboard and the others, and the keys that lists and maps share.

Keys are written as Qt writes them. On a Mac, its Ctrl is ⌘, its Meta is Control, and its Alt is Option.
"""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

IS_MAC = sys.platform == "darwin"
_MAC_MODIFIERS = {"Meta": "⌃", "Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}  # in the order that Apple writes them
_MAC_KEYS = {"Backspace": "⌫", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Enter": "Return"}


def in_mac_spelling(text: str) -> str:
    """Return a text with each combination of keys as a Mac writes it: Ctrl+Shift+Z is ⇧⌘Z."""

    def spell(combination: re.Match[str]) -> str:
        signs = "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in combination[1])
        key = _MAC_KEYS.get(combination[2], combination[2])
        return f"{signs}-{key}" if key.islower() else signs + key

    return re.sub(r"\b((?:(?:Meta|Alt|Shift|Ctrl)\+)+)(\w+|\S)", spell, text)


def in_local_spelling(text: str) -> str:
    """Return a hint with its keys as this system writes them. Never pass it the GM's own words."""
    return in_mac_spelling(text) if IS_MAC else text


def is_remove_key(event: QKeyEvent) -> bool:
    """Tell whether the key removes what is chosen. A Mac's delete key sends Backspace."""
    if IS_MAC and event.key() == Qt.Key.Key_Backspace:
        return not event.isAutoRepeat()  # Held down to clear a cell, it must not go on to the rows.
    return event.key() == Qt.Key.Key_Delete


def is_change_key(event: QKeyEvent) -> bool:
    """Tell whether the key is F2 or Ctrl+I, which change what is chosen."""
    with_control = event.modifiers() == Qt.KeyboardModifier.ControlModifier
    return event.key() == Qt.Key.Key_F2 or (with_control and event.key() == Qt.Key.Key_I)


def with_change_key(title: str) -> str:
    """Return a menu item's title with the key that `is_change_key` takes."""
    return f"{title}\t{in_local_spelling('Ctrl+I') if IS_MAC else 'F2'}"
