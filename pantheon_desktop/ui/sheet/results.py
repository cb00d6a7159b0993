"""A calculated value on a sheet."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.values import show_field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.widgets import plain_tooltip
from pantheon_desktop.ui.sheet.ratings import CHIP_WIDTH, ROW_HEIGHT


class ResultField(QAbstractButton):
    """The result of a formula. If the field rolls, it is a button that loads the roll."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__()
        self.binding, self.field = binding, field
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(f"Roll {field.title}" if field.dice else field.title)
        self.setToolTip(plain_tooltip(f"{field.title} = {field.formula}"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if field.dice else Qt.FocusPolicy.NoFocus)
        if field.dice:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
            self.clicked.connect(self._roll)

    def _roll(self) -> None:
        self.binding.roll(self.field.key)

    def display(self) -> None:
        text = show_field(self.field, self.binding.reading.fields.get(self.field.key)) or "–"
        if text != self.text():
            self.setText(text)
            self.setAccessibleDescription(text)

    def sizeHint(self) -> QSize:
        return QSize(max(CHIP_WIDTH, paint.metrics("strong").horizontalAdvance(self.text()) + 12), ROW_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, chip = QPainter(self), QRect(0, 2, self.width(), ROW_HEIGHT - 4)
        if self.field.dice:
            paint.box(painter, chip, "plain_wash", "accent" if self.hasFocus() else "", 4)
        paint.text(painter, chip, self.text(), "strong", "plain" if self.field.dice else "text", paint.CENTRE)
