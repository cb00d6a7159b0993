"""A dialog that asks for one number."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.widgets import spin


class NumberDialog(Dialog):
    """A dialog with one spin box, whose value it passes to `apply`."""

    def __init__(
        self, parent: QWidget, title: str, label: str, value: int, least: int, apply: Callable[[int], object]
    ) -> None:
        super().__init__(parent, title, "Apply", 300)
        self._apply = apply
        self.number = spin(label, least, 9999, value)
        self.add(labelled(label, self.number))
        self.number.setFocus()
        self.number.selectAll()

    def perform(self) -> None:
        self._apply(self.number.value())
