"""The shape that every dialog has: a title, its parts, a line for errors, and its buttons."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.kit.dialog_body import DialogBody
from pantheon_desktop.ui.kit.key_guards import (
    ask_for_deliberate_key,
    deliberate,
    deliberate_keys,
    is_deliberate,
)
from pantheon_desktop.ui.kit.layouts import (
    STRETCH,
    Item,
    column,
    put,
    room_for,
    row,
    tab_in_reading_order,
    tab_stops,
)
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit

SIDE, TOP, BOTTOM = 22, 16, 18  # margins


def labelled(text: str, widget: QWidget) -> QLayout:
    """Return a layout with a small label above the widget."""
    return column(Label(text, "small", "muted"), widget, spacing=2)


@runtime_checkable
class DialogKeyHandler(Protocol):
    """A window with keys that work even while one of its dialogs blocks its shortcuts."""

    def handle_dialog_key(self, event: QKeyEvent) -> bool:
        """Act on a key pressed in a dialog, and tell whether it was taken."""


def offer_key_to_window(dialog: QDialog, event: QKeyEvent) -> bool:
    """Offer a key to the window under a dialog, past any dialogs between, and tell whether it was taken."""
    owner: QWidget | None = dialog.parentWidget()
    while owner and not isinstance(owner, DialogKeyHandler):
        owner = owner.parentWidget()
    return isinstance(owner, DialogKeyHandler) and owner.handle_dialog_key(event)


class _ErrorLine(Label):
    """Says when its text changes, since Qt does not grow a window for text that wraps."""

    changed = Signal()

    def set_text_or_hide(self, text: str) -> None:
        super().set_text_or_hide(text)
        self.changed.emit()


class Dialog(QDialog):
    """The base of every dialog. Subclasses override `perform`; a UserError from it is shown in the open dialog.

    It is never larger than the screen: its body scrolls if it must, and its buttons stay in sight.
    """

    closes_when_done = True
    _is_deliberate = False

    def __init__(self, parent: QWidget | None, title: str, verb: str, width: int = 440) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(min(width, room_for(self).width()))
        self.body = column(spacing=10)
        self.heading = Label(title, "heading", wrap=True)
        self.error = _ErrorLine(ink="hurt", wrap=True)
        self.error.hide()
        self.cancel = Button("Cancel" if verb else "Close", self.reject)
        self.ok = Button(verb, self.submit, "primary")
        self.buttons = row(STRETCH, self.cancel, self.ok, spacing=8)
        self._layout = layout = column(
            self.heading, self.error, self.buttons, spacing=12, margins=(SIDE, TOP, SIDE, BOTTOM)
        )
        self.body_area = DialogBody(self.body, self._room_for_body)
        self.body_area.layout_changed.connect(self._grow_to_fit)
        self.error.changed.connect(self._grow_to_fit)
        layout.insertWidget(1, self.body_area)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.ok.setDefault(bool(verb))
        if not verb:
            self.ok.hide()

    def add(self, *items: Item) -> None:
        put(self.body, *items)

    def require_deliberate_key(self) -> None:
        """Let only a click or Ctrl+Enter press the main button, since it shares, reveals or trashes something."""
        self._is_deliberate = True
        self.ok.setDefault(False)
        self.ok.setToolTip(deliberate_keys())
        deliberate(self.ok)

    def open(self) -> None:
        tab_in_reading_order(self._layout)
        if self.focusWidget() is None:
            stops = (stop for stop in tab_stops(self._layout) if stop.isEnabled() and stop.isVisibleTo(self))
            first = next(stops, self.cancel)
            # Enter presses the button that has the cursor, so the only one to begin on is the main one.
            is_lesser_button = isinstance(first, Button) and not first.isCheckable()
            can_accept = self.ok.isVisibleTo(self) and self.ok.isEnabled()
            (self.ok if is_lesser_button and can_accept else first).setFocus()
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.adjustSize()
            self.shrink_to_fit()
        self.resize(self._fitting_size())
        super().open()

    def _size_around_body(self) -> QSize:
        """Return what the margins, the title, the error and the buttons take. They never scroll."""
        height, width = TOP + BOTTOM, max(self.width(), self.minimumWidth()) - 2 * SIDE
        for at in range(self._layout.count()):
            item = self._layout.itemAt(at)
            if item and not item.isEmpty() and item.widget() is not self.body_area:
                height += (
                    max(item.heightForWidth(width), item.minimumSize().height()) + self._layout.spacing()
                )
        return QSize(2 * SIDE, height)

    def _room_for_body(self) -> QSize:
        return room_for(self) - self._size_around_body()

    def _fitting_size(self) -> QSize:
        """Return the present size, enlarged until nothing scrolls, as far as the screen allows."""
        least = self.body_area.least_size(self.width() - 2 * SIDE) + self._size_around_body()
        return self.size().expandedTo(least).boundedTo(room_for(self))

    def _grow_to_fit(self) -> None:
        """Make room for new contents, and keep the buttons on the screen."""
        if self.isVisible() and not self.isMaximized() and (size := self._fitting_size()) != self.size():
            self.resize(size)
            below = self.geometry().bottom() - self.screen().availableGeometry().bottom()
            if below > 0:
                self.move(self.x(), self.y() - below)

    def shrink_to_fit(self) -> None:
        """Give up the height that the contents no longer need."""
        self.body_area.updateGeometry()
        self._layout.activate()
        if self._layout.hasHeightForWidth():
            self.resize(self.width(), self._layout.totalHeightForWidth(self.width()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if offer_key_to_window(self, event):
            return
        if self._is_deliberate and is_deliberate(event):
            self.ok.click()
        elif self._is_deliberate and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            ask_for_deliberate_key(self.ok)
        else:
            super().keyPressEvent(event)

    def unsaved_input(self) -> dict[str, Any]:
        """Return the input that a crash would lose, in values that JSON can hold."""
        entries: Iterable[LineEdit] = self.findChildren(LineEdit)
        return {
            entry.accessibleName(): entry.text() for entry in entries if entry.isModified() and entry.text()
        }

    def restore_input(self, contents: dict[str, Any]) -> None:
        """Restore the input that was saved before a crash."""
        entries: Iterable[LineEdit] = self.findChildren(LineEdit)
        for entry in entries:
            entry.insert(str(contents.get(entry.accessibleName(), "")))

    def perform(self) -> None:
        """Do what the main button says. Raise a UserError to keep the dialog open."""

    def attempt(self, operation: Callable[[], object]) -> bool:
        """Run an operation and return whether it succeeded. A UserError is shown in the dialog."""
        try:
            operation()
        except UserError as error:
            self.error.set_text_or_hide(str(error))
            return False
        self.error.set_text_or_hide("")
        return True

    def submit(self) -> None:
        self.finish_with(self.perform)

    def finish_with(self, operation: Callable[[], object]) -> None:
        """Run an operation, and close the dialog if it succeeds."""
        if self.attempt(operation) and self.closes_when_done:
            self.accept()
