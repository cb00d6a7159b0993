"""The dialog that adds a clock to a record, or changes one."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign import clocks
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.clocks import (
    CONTEST_CLOCKS,
    LARGEST_SIZE,
    MILESTONES,
    SCHEME,
    SELF_TICKING,
    Clock,
)
from pantheon_desktop.ui.kit.clock_face import ClockFace
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import column, row
from pantheon_desktop.ui.kit.widgets import Label, LineEdit, combo, spin


def clock_colour(clock: Clock) -> str:
    if clock.is_full and clock.ticks != MILESTONES:
        return "hurt"
    return "gm" if clock.secret else "accent"


class ClockDialog(Dialog):
    """Asks for a clock's name, size and count, what ticks it, and who may see it. A scheme has a kind and a nation."""

    def __init__(self, parent: QWidget, campaign: Campaign, record_id: str, at: int | None = None) -> None:
        owner = campaign.record(record_id)
        self._clock = clock = Clock("") if at is None else clocks.clock_at(campaign, record_id, at)
        title, verb = (f"A clock for {owner.title}", "Add") if at is None else ("Change the clock", "Change")
        super().__init__(parent, title, verb, 480)
        self._campaign, self._record_id, self._at = campaign, record_id, at
        self.name = LineEdit("Name", "The ritual is complete")
        self.name.setText(clock.name)
        self.segments = spin("Segments", 1, LARGEST_SIZE, clock.size)
        self.filled = spin("Filled", 0, LARGEST_SIZE, clock.count)
        ways = [("Only when you click it", ""), *((way, way) for way in SELF_TICKING)]
        self.ticks = combo("It ticks", ways, clock.ticks)
        self.shared = QCheckBox("Players may see it")
        self.shared.setChecked(not clock.secret)
        self.face = ClockFace(side=104)
        numbers = row(labelled("Segments", self.segments), labelled("Filled", self.filled), spacing=12)
        if clock.ticks == SCHEME:
            kinds = dict.fromkeys(
                [*(kind["name"] for kind in campaign.rules.rows("contest.schemes")), clock.name]
            )
            nations = [(nation.title, nation.id) for nation in campaign.read.summaries(["nation"])]
            self.kind = combo("Scheme", ((kind, kind) for kind in kinds), clock.name)
            self.nation = combo("Against", nations, clock.against)
            what = row(labelled("Scheme", self.kind), labelled("Against", self.nation), spacing=12)
            parts = column(what, numbers, spacing=10)
        else:
            parts = column(labelled("What happens when it fills", self.name), numbers, spacing=10)
        if clock.ticks not in CONTEST_CLOCKS:
            parts.addLayout(labelled("It ticks", self.ticks))
        self.add(row(parts, self.face, spacing=20), self.shared)
        if not owner.shared:
            self.add(
                Label(f"They see no clock of {owner.title} until you share its page.", "small", "muted", True)
            )
        for box in (self.segments, self.filled):
            box.valueChanged.connect(self._show_face)
        self.shared.toggled.connect(self._show_face)
        self._show_face()

    def _chosen(self) -> Clock:
        size, was = self.segments.value(), self._clock
        clock = replace(
            was, size=size, count=min(self.filled.value(), size), secret=not self.shared.isChecked()
        )
        if was.ticks == SCHEME:
            return replace(clock, name=self.kind.currentData(), against=self.nation.currentData() or "")
        ticks = was.ticks if was.ticks in CONTEST_CLOCKS else self.ticks.currentData()
        return replace(clock, name=self.name.text(), ticks=ticks)

    def _show_face(self) -> None:
        clock = self._chosen()
        self.face.show_clock("How it will look", clock.size, clock.count, clock_colour(clock))

    def perform(self) -> None:
        clocks.save(self._campaign, self._record_id, self._at, self._chosen())
