"""Rebuilding part of a page without losing the keyboard focus."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget

from pantheon_desktop.ui.kit.layouts import clear, tab_in_reading_order


def _name(widget: QWidget) -> str:
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return (widget.accessibleName() or text) + widget.toolTip()


@contextmanager
def rebuilding(part: QLayout, page: QLayout) -> Iterator[None]:
    """Empty `part` for the caller to refill, then give the focus to the new control of the same name."""
    holder = page.parentWidget()
    assert holder is not None
    focused = holder.window().focusWidget()
    clear(part)
    lost = _name(focused) if focused and holder.isAncestorOf(focused) and not focused.isVisible() else ""
    old: set[QWidget] = set(holder.findChildren(QWidget)) if lost else set()
    yield
    tab_in_reading_order(page)
    if not lost:
        return
    widget: QWidget
    for widget in holder.findChildren(QWidget):
        if widget not in old and _name(widget) == lost:
            widget.setFocus(Qt.FocusReason.OtherFocusReason)
            break
