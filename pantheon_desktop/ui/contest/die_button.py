"""A d6 that shows its pips, and can be set to another face."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu

from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.theme import colours

SIDE, PIP_GAP = 30, 7
_PAIRS = ((-1, 1), (1, 1), (1, 0))  # Each has a twin across the middle.


class DieButton(MenuButton):
    """A die whose menu, or a digit typed on it, gives another face. One that succeeded is solid."""

    def __init__(self, name: str, face: int, succeeded: bool, turn_to: Callable[[int], object]) -> None:
        super().__init__("", self._fill_menu, hint="Click to set the face, as for a real die")
        self.face, self._succeeded, self._turn_to = face, succeeded, turn_to
        self.setAccessibleName(name)
        self.setAccessibleDescription(f"{face}, a success" if succeeded else str(face))
        self.setFixedSize(SIDE, SIDE)

    def _fill_menu(self, menu: QMenu) -> None:
        for face in range(1, 7):
            add_item(menu, str(face), partial(self._turn_to, face), face == self.face)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in tuple("123456"):
            self._turn_to(int(event.text()))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, is_lit = QPainter(self), self.hasFocus() or self.underMouse()
        paint.box(painter, self.rect(), "", "accent" if is_lit else "", 7)
        paint.box(
            painter, self.rect().adjusted(2, 2, -2, -2), "text" if self._succeeded else "page", "muted", 5
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours["page" if self._succeeded else "text"])
        pips = [(x * side, y * side) for x, y in _PAIRS[: self.face // 2] for side in (1, -1)]
        for x, y in [*pips, (0, 0)] if self.face % 2 else pips:
            painter.drawEllipse(QPointF(SIDE / 2 + x * PIP_GAP, SIDE / 2 + y * PIP_GAP), 2.3, 2.3)
