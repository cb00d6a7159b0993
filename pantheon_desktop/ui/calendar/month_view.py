"""One month as a grid of days."""

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.world.events import DatedEvent
from pantheon_desktop.rules.calendar import Calendar, Date
from pantheon_desktop.ui.calendar.toolbar_clock import paint_moon
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours, font

WITHOUT_WEEKS = 10  # days in a row
HEADING, LINE, LEAST_CELL, LONE_ROW, MOST_LINES = 22, 19, 66, 84, 3
_WRAP = Qt.TextFlag.TextWordWrap


class MonthView(QWidget):
    """A month as a grid of days, with their events and moons."""

    stepped = Signal(int)  # days from the chosen one
    activated = Signal()
    opened = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Month")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.days: dict[Date, list[DatedEvent]] = {}

    def show_month(
        self, calendar: Calendar, days: dict[Date, list[DatedEvent]], chosen: Date, today: Date
    ) -> None:
        self._calendar, self.days, self._chosen, self._today = calendar, days, chosen, today
        weekday = calendar.weekday(next(iter(days)))
        self._headings = () if weekday is None else calendar.weekdays
        self._offset, self._across = weekday or 0, len(calendar.weekdays) or WITHOUT_WEEKS
        self._rows = -(-(self._offset + len(days)) // self._across)
        self.setMinimumHeight(HEADING + self._rows * LEAST_CELL)
        # A feast between the months is a day like any other, and does not fill the page.
        self.setMaximumHeight(HEADING + (self._rows * 3 * LEAST_CELL if self._rows > 1 else LONE_ROW))
        self.setAccessibleDescription(
            ", ".join([calendar.show(chosen), *(one.title for one in days[chosen])])
        )
        self.update()

    def cell(self, date: Date) -> QRect:
        line, place = divmod(self._offset + date.day - 1, self._across)
        top = HEADING if self._headings else 0
        width, height = self.width() / self._across, (self.height() - top) // self._rows
        return QRect(round(place * width), top + line * height, round(width) - 3, height - 3)

    def _chips(self, date: Date) -> list[tuple[QRect, DatedEvent | None]]:
        """Return a rectangle for each of the day's events. None stands for those that do not fit."""
        cell, own = self.cell(date), self.days[date]
        room = max((cell.height() - 24) // LINE, 1)
        shown: list[DatedEvent | None] = [*own] if len(own) <= room else [*own[: room - 1], None]
        chips, top, width = [], cell.top() + 23, cell.width() - 6
        for one in shown:
            wrapped = paint.metrics("small").boundingRect(
                0, 0, width - 4, 0, _WRAP, one.title[:80] if one else "…"
            )
            height = min(
                wrapped.height(), min(room // len(shown), MOST_LINES) * paint.metrics("small").lineSpacing()
            )
            chips.append((QRect(cell.left() + 3, top, width, height + 1), one))
            top += height + 3
        return chips

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, calendar = QPainter(self), self._calendar
        for at, name in enumerate(self._headings):
            rect = QRect(at * self.width() // self._across + 6, 0, self.width() // self._across - 8, HEADING)
            paint.text(painter, rect, name, "small", "muted")
        for date in self.days:
            cell, today = self.cell(date), date == self._today
            edge = ("accent" if self.hasFocus() else "muted") if date == self._chosen else "line"
            paint.box(painter, cell, "selected" if date == self._chosen else "", edge, 5)
            number = QRect(cell.left() + 3, cell.top() + 3, 24, 18)
            if today:
                paint.box(painter, number, "accent", radius=9)
            paint.text(
                painter, number, str(date.day), "strong", "on_accent" if today else "text", paint.CENTRE
            )
            for at, moon in enumerate(calendar.moons[:3]):
                # Each moon has a place and a size of its own, so that they can be told apart.
                if (phase := calendar.phase(moon, calendar.number(date))) % 2 == 0:
                    disc = QRectF(cell.right() - 17 - 13 * at, cell.top() + 6, 12, 12)
                    paint_moon(painter, disc.adjusted(2, 2, -2, -2) if at else disc, phase)
            chips = self._chips(date)
            for chip, one in chips:
                tone = "muted" if one is None else "plain" if one.record.shared else "gm"
                if one:
                    paint.box(painter, chip, f"{tone}_wash", radius=3)
                words = one.title if one else f"{len(self.days[date]) - len(chips) + 1} more"
                if chip.height() < 2 * LINE - 8:
                    paint.text(painter, chip.adjusted(3, 0, -1, 0), words, "small", tone)
                else:
                    painter.setFont(font("small"))
                    painter.setPen(colours[tone])
                    painter.drawText(chip.adjusted(3, 0, -1, 0), _WRAP, words[:80])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        for date in [date for date in self.days if self.cell(date).contains(point)]:
            on_chip = [one for chip, one in self._chips(date) if one and chip.contains(point)]
            self.stepped.emit(date.day - self._chosen.day)
            for one in on_chip:
                self.opened.emit(one.record.id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.cell(self._chosen).contains(event.position().toPoint()):
            self.activated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        steps = {
            keys.Key_Left: -1,
            keys.Key_Right: 1,
            keys.Key_Up: -self._across,
            keys.Key_Down: self._across,
            keys.Key_PageUp: -self._chosen.day,
            keys.Key_PageDown: len(self.days) - self._chosen.day + 1,
        }
        if (key := keys(event.key())) in steps:
            self.stepped.emit(steps[key])
        elif key in (keys.Key_Return, keys.Key_Enter):
            self.activated.emit()
        else:
            super().keyPressEvent(event)
