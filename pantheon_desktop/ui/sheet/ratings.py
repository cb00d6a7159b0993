"""Pips, tick boxes and tracks."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.paint import PIP_STEP
from pantheon_desktop.ui.kit.theme import font
from pantheon_desktop.ui.kit.widgets import Button, Label, escape_mnemonics, plain_tooltip
from pantheon_desktop.ui.sheet.line import LineField

ROW_HEIGHT = 25
CHIP_WIDTH = 42
COUNT_WIDTH = 78  # for "12 of 40", when not all of a tally's boxes fit
MOST_PIPS = 10
_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Plus: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Minus: -1}


def _clicked_value(current: int, pip: int) -> int:
    """Return the value after a click on a pip. Clicking the last filled pip empties it."""
    return pip - 1 if pip == current else pip


class RatingRow(QWidget):
    """A label, pips to click, and the figure, which loads the roll if there is one."""

    def __init__(self, binding: Binding, field: Field, pips_only: bool = False) -> None:
        super().__init__()
        self.binding, self.field, self._pips_only = binding, field, pips_only
        self._state: tuple[object, ...] = ()
        self.number, self._figure, self._note = 0, "", ""
        self.setFixedHeight(ROW_HEIGHT)
        if pips_only:
            self.setFixedWidth((field.max or 1) * PIP_STEP + 2)
        else:
            self.setMinimumWidth(150)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(field.title)
        self.setToolTip(plain_tooltip(field.hint))

    def display(self) -> None:
        value, mark = self.binding.value(self.field), self.binding.field_note(self.field)
        if (value, mark) == self._state:
            return
        self._state = value, mark
        self.number = value if type(value) is int else 0
        self._note = mark.note or self.field.hint
        odd = value is not None and type(value) is not int
        self._figure = self.binding.text(value) if mark.total is None or odd else f"{mark.total}d6"
        self.setAccessibleDescription(f"{self.binding.text(value) or 0} {self._note}")
        self.update()

    @property
    def _count(self) -> int:
        if self._pips_only:
            return self.field.max or 1
        if self.field.type == "tally":
            label = paint.metrics("text").horizontalAdvance(self.field.title) + 10
            wanted, room = self.field.boxes(self.number), (self.width() - label) // PIP_STEP
            return wanted if wanted <= max(room, MOST_PIPS) else max(room - COUNT_WIDTH // PIP_STEP, 0)
        needed = self.number + 1 if self.field.max is None else self.number
        return min(max(self.field.max or 6, needed), MOST_PIPS)

    @property
    def _pips_left(self) -> int:
        if self._pips_only:
            return 2
        return self.width() - self._count * PIP_STEP - (0 if self.field.type == "tally" else CHIP_WIDTH + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, field, left = QPainter(self), self.field, self._pips_left
        if self.hasFocus():
            paint.box(painter, self.rect(), "selected", radius=4)
        if self._pips_only:
            paint.pips(painter, left, ROW_HEIGHT // 2, field.max or 1, self.number, "accent")
            return
        title = f"{field.title} · GM only" if field.gm_only else field.title
        paint.text(
            painter, QRect(2, 0, left - 4, ROW_HEIGHT), title, colour="gm" if field.gm_only else "text"
        )
        after = paint.metrics("text").horizontalAdvance(title) + 10
        tally, note = field.type == "tally", self._note
        if tally and self._count < field.boxes(self.number):
            note = f"{self.number} of {field.max}" if field.max else str(self.number)
        if note and left - after > 30:
            paint.text(painter, QRect(after, 1, left - after - 4, ROW_HEIGHT), note, "small", "muted")
        paint.pips(
            painter, left, ROW_HEIGHT // 2, self._count, self.number, "hurt" if tally else "accent", tally
        )
        if not tally:
            chip = QRect(self.width() - CHIP_WIDTH, 2, CHIP_WIDTH, ROW_HEIGHT - 4)
            if field.rolls:
                paint.box(painter, chip, "plain_wash", radius=4)
            paint.text(
                painter, chip, self._figure, "strong", "plain" if field.rolls else "text", paint.CENTRE
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pip = int((event.position().x() - self._pips_left) // PIP_STEP) + 1
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if 1 <= pip <= self._count:
            self.binding.set(self.field, _clicked_value(self.number, pip))
        elif self.field.rolls:
            self.binding.roll(self.field.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let a digit set the rating and move on, so that a paper sheet can be typed straight in."""
        key = Qt.Key(event.key())
        if event.text().isdecimal():
            self.binding.set(self.field, int(event.text()))
            self.focusNextChild()
        elif key in _STEPS:
            self.binding.set(self.field, max(self.number + _STEPS[key], 0))
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.focusNextPrevChild(key == Qt.Key.Key_Down)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.field.rolls:
            self.binding.roll(self.field.key)
        else:
            super().keyPressEvent(event)


class FlagField(QCheckBox):
    """A check box bound to a field."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__(escape_mnemonics(field.title))
        self.binding, self.field = binding, field
        self.setToolTip(plain_tooltip(field.hint))
        self.setMinimumHeight(ROW_HEIGHT)
        self.clicked.connect(self._toggle)

    def _toggle(self, checked: bool) -> None:
        self.binding.set(self.field, checked)
        self.display()

    def display(self) -> None:
        self.setChecked(self.binding.value(self.field) is True)


class _TrackPips(QWidget):
    def __init__(self, track: "TrackField") -> None:
        super().__init__()
        self._track = track
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(PIP_STEP, 16)

    def paintEvent(self, event: QPaintEvent) -> None:
        track, painter = self._track, QPainter(self)
        colour = "hurt" if track.field.pencil else "accent"
        if track.limit * PIP_STEP <= self.width():
            paint.pips(painter, 0, 7, track.limit, track.number, colour)
        else:
            paint.box(painter, QRect(0, 3, self.width(), 10), "", "muted", 4)
            paint.box(
                painter,
                QRect(0, 3, self.width() * min(track.number, track.limit) // track.limit, 10),
                colour,
                radius=4,
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        track = self._track
        pip = int(event.position().x() // min(PIP_STEP, self.width() / track.limit)) + 1
        if pip <= track.limit:
            track.binding.set(track.field, _clicked_value(track.number, pip))


class TrackField(QWidget):
    """A large number that goes up and down in play, with pips if it has a limit."""

    def __init__(self, binding: Binding, field: Field) -> None:
        super().__init__()
        self.binding, self.field = binding, field
        self.number = self.limit = 0
        self.entry = LineField(binding, field, ruled=False)
        self.entry.setFont(font("figure"))
        self.entry.textChanged.connect(self._fit)
        self._out_of, self._pips = Label(role="figure", ink="muted"), _TrackPips(self)
        less = Button("−", lambda: self._step(-1), hint=f"Lower {field.title}")
        more = Button("+", lambda: self._step(1), hint=f"Raise {field.title}")
        self.setLayout(
            column(row(self.entry, self._out_of, STRETCH, less, more, spacing=3), self._pips, spacing=2)
        )
        self._fit()

    def _fit(self) -> None:
        self.entry.setFixedWidth(
            min(paint.metrics("figure").horizontalAdvance(self.entry.text() or "0") + 8, 110)
        )

    def _step(self, change: int) -> None:
        if self.binding.bridge.flush():
            self.binding.set(self.field, max(self.number + change, 0))

    def display(self) -> None:
        self.entry.display()
        value = self.binding.value(self.field)
        state = value if type(value) is int else 0, max(self.binding.field_note(self.field).limit or 0, 0)
        self._pips.setVisible(bool(state[1]))
        if state != (self.number, self.limit):
            self.number, self.limit = state
            self._out_of.setText(f"/ {self.limit}" if self.limit else "")
            self._pips.update()
