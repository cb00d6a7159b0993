"""The toolbar's date, time of day and moon."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.text import shortened
from pantheon_desktop.rules.calendar import PHASES, TIMES
from pantheon_desktop.ui.kit.layouts import row
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, plain_tooltip

_HALF_TURN = 180 * 16


def paint_moon(painter: QPainter, disc: QRectF, phase: int) -> None:
    """Paint a lit half, and an ellipse that cuts it to a crescent or widens it to a gibbous moon."""
    light, dark = colours["moon"], colours["night"]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light if phase == 4 else dark)
    painter.drawEllipse(disc)
    if phase % 4:
        painter.setBrush(light)
        painter.drawPie(disc, _HALF_TURN // 2, _HALF_TURN if phase > 4 else -_HALF_TURN)
    if phase % 2:
        painter.setBrush(light if phase in (3, 5) else dark)
        painter.drawEllipse(disc.adjusted(disc.width() / 4, 0, -disc.width() / 4, 0))
    painter.setBrush(QColor(0, 0, 0, 0))
    painter.setPen(colours["muted"])
    painter.drawEllipse(disc)


class _Moon(Button):
    phase = 0

    def sizeHint(self) -> QSize:
        return QSize(28, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_moon(QPainter(self), QRectF(6, 6, 16, 16), self.phase)


class ToolbarClock(QWidget):
    """The toolbar's buttons for the date, the time of day and the moon."""

    def __init__(self, campaign: Campaign, run_command: Callable[[str], None]) -> None:
        super().__init__()
        self._campaign, self._shown = campaign, object()
        self.date = Button("", partial(run_command, "open_calendar"), hint="Open the calendar")
        self.times = {
            time: Button(
                time, partial(run_command, f"until_{time.lower()}"), "link", f"Wait until {time.lower()}"
            )
            for time in TIMES
        }
        self.moon = _Moon("", partial(run_command, "next_phase"), "link", "Wait for the moon’s next phase")
        self.setLayout(row(self.date, *self.times.values(), self.moon, spacing=2))

    def display(self) -> None:
        campaign = self._campaign
        if campaign.settings is self._shown:
            return
        self._shown, calendar = campaign.settings, campaign.calendar
        self.date.setText(shortened(calendar.show(campaign.today), 32).replace("&", "&&"))
        for time, button in self.times.items():
            button.is_current = time == campaign.time_of_day
            button.setAccessibleDescription("Now" if button.is_current else "")
        self.moon.setVisible(bool(calendar.moons))
        if calendar.moons:
            self.moon.phase = calendar.phase(calendar.moons[0], campaign.day)
            self.moon.setToolTip(
                plain_tooltip(f"{PHASES[self.moon.phase]}. Click to wait for its next phase.")
            )
            self.moon.setAccessibleDescription(PHASES[self.moon.phase])
        self.update()
