"""A box for each person's real dice."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from pantheon_desktop.ui.kit.layouts import clear, tab_in_reading_order
from pantheon_desktop.ui.kit.widgets import Label, LineEdit

ACROSS = 2


class DiceBoxes(QWidget):
    """Named boxes, two abreast. Enter moves to the next, and in the last one presses the dialog's button."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, LineEdit] = {}
        self._throwers: list[tuple[str, str, str]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for pair in range(ACROSS):
            self._grid.setColumnStretch(2 * pair, 1)

    def show_boxes(self, throwers: Iterable[tuple[str, str, str]]) -> None:
        """Show a box for each key, name and dice to throw. What is typed stays with its key."""
        if (wanted := list(throwers)) == self._throwers:
            return
        self._throwers, typed, self.boxes = wanted, self.typed(), {}
        clear(self._grid)
        for at, (key, name, dice) in enumerate(wanted):
            self.boxes[key] = box = LineEdit(f"Real dice for {name}", dice)
            box.setText(typed.get(key, ""))
            box.setFixedWidth(96)
            box.installEventFilter(self)
            line, pair = divmod(at, ACROSS)
            label = Label(name, wrap=True)
            label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            self._grid.addWidget(label, line, 2 * pair)
            self._grid.addWidget(box, line, 2 * pair + 1)
        if layout := self.window().layout():
            tab_in_reading_order(layout)

    def typed(self) -> dict[str, str]:
        """Return the text of the boxes that are not empty, by key."""
        return {key: box.text() for key, box in self.boxes.items() if box.text().strip()}

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        boxes = list(self.boxes.values())
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or watched not in boxes[:-1]:
            return False
        following = next(after for box, after in pairwise(boxes) if box is watched)
        following.setFocus(Qt.FocusReason.TabFocusReason)
        return True
