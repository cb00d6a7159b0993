"""A row of pills that say what state a record is in."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.rules.contract import Badge
from pantheon_desktop.ui.kit import paint


class Badges(QWidget):
    """A row of badges, which takes only the width that they need."""

    def __init__(self) -> None:
        super().__init__()
        self.badges: list[Badge] = []
        self.setFixedSize(0, 22)

    def show_badges(self, badges: list[Badge]) -> None:
        if badges != self.badges:
            self.badges = badges
            self.setAccessibleName(", ".join(badge.text for badge in badges))
            self.setFixedSize(QSize(sum(paint.pill_width(badge.text) + 4 for badge in badges), 22))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, right = QPainter(self), self.width()
        for badge in reversed(self.badges):
            right = paint.pill(painter, right, 11, badge.text, badge.tone)
