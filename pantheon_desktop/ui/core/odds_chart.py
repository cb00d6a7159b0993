"""Chances as a bar chart."""

from fractions import Fraction

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pantheon_desktop.rules.checks import OddsBar
from pantheon_desktop.ui.kit import paint

LABEL_HEIGHT = 15
_FILLS = {"good": "accent", "plain": "muted", "mixed": "amber"}


def percent(chance: Fraction) -> str:
    """Format a chance. Only the impossible is 0%, and only the certain 100%."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    return ">99%" if Fraction(199, 200) < chance < 1 else f"{float(chance):.0%}"


def summary(bars: list[OddsBar]) -> str:
    """Return the chart as one line of text."""
    if not bars:
        return ""
    if all(bar.tone == "good" for bar in bars) and all(bar.label.lstrip("-").isdigit() for bar in bars):
        mean = sum(int(bar.label) * bar.chance for bar in bars)
        return f"{bars[0].label} to {bars[-1].label}, average {float(mean):.1f}"
    shares = {
        tone: sum((bar.chance for bar in bars if bar.tone == tone), Fraction())
        for tone in ("good", "mixed", "hurt")
    }
    names = {"good": "succeeds", "mixed": "at a cost", "hurt": "fails"}
    return " · ".join(f"{percent(share)} {names[tone]}" for tone, share in shares.items() if share)


class BarChart(QWidget):
    """A chart of chances. The tallest bar fills the height, unless the scale runs `to_certainty`."""

    def __init__(self, name: str, height: int = 76, to_certainty: bool = False) -> None:
        super().__init__()
        self._least_top = 1 if to_certainty else 0
        self.bars: list[OddsBar] = []
        self.setAccessibleName(name)
        self.setFixedHeight(height)

    def show_bars(self, bars: list[OddsBar]) -> None:
        if bars != self.bars:
            self.bars = bars
            self.setAccessibleDescription(
                ", ".join(f"{bar.label}: {percent(bar.chance)}" for bar in bars[:40])
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        painter, step = QPainter(self), min(self.width() / len(self.bars), 110)
        tallest, floor = (
            max(self._least_top, *(float(bar.chance) for bar in self.bars)) or 1,
            self.height() - LABEL_HEIGHT,
        )
        every = 1 + int(26 // step) if step < 18 else 1
        for at, bar in enumerate(self.bars):
            left, gap = int(at * step), min(int(step // 8), 6)
            height = max(round((floor - LABEL_HEIGHT) * float(bar.chance) / tallest), 2 if bar.chance else 0)
            rect = QRect(left + gap, floor - height, max(int(step) - 2 * gap, 2), height)
            paint.box(painter, rect, _FILLS.get(bar.tone, bar.tone), radius=2)
            if step >= 28:
                above = QRect(left - 4, rect.top() - LABEL_HEIGHT, int(step) + 8, LABEL_HEIGHT)
                paint.text(painter, above, percent(bar.chance), "small", "muted", paint.CENTRE)
            if at % every == 0:
                last_left = self.width() - paint.metrics("small").horizontalAdvance(bar.label) - 1
                below = QRect(
                    left if every == 1 else min(left, last_left), floor, int(step * every), LABEL_HEIGHT
                )
                paint.text(
                    painter, below, bar.label, "small", "text", paint.CENTRE if every == 1 else paint.LEFT
                )
