"""A dialog that says what a step will cost, and takes it only when told to."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.widgets import Button, Label


class ConfirmDialog(Dialog):
    """A confirmation dialog, whose main button runs `step`."""

    def __init__(
        self, parent: QWidget, title: str, words: str, verb: str, step: Callable[[], object]
    ) -> None:
        super().__init__(parent, title, verb)
        self._step = step
        self.add(Label(words, wrap=True))
        self.ok.setFocus()  # It is what Enter presses.

    def offer(self, verb: str, step: Callable[[], object]) -> None:
        """Add a second button, which runs another step and closes the dialog."""
        button = Button(verb, lambda: self.finish_with(step))
        self.buttons.insertWidget(2, deliberate(button) if self._is_deliberate else button)

    def perform(self) -> None:
        self._step()
