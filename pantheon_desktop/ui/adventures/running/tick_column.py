"""The narrow column of the evening's page: clocks, and the goals, clues and rumours to tick."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QSizePolicy, QWidget

from pantheon_desktop.campaign.play import evening
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.records import Fields, Record, rows_field
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.values import HEARD
from pantheon_desktop.ui.adventures.running.parts import Column
from pantheon_desktop.ui.common.clock_list import ClockList
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.widgets import Button, Label, caption
from pantheon_desktop.ui.text.html import coloured

_SHORT_NOTE = 16  # characters; a longer one gets a line of its own
_LISTS = {"goals": "done", "clues": HEARD, "rumours": HEARD}  # each with its tick


class TickColumn(Column):
    """An adventure's lists. A tick changes its own line only, so that nothing moves under the mouse."""

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__(bridge, "Goals, clues and rumours", (8, 4, 0, 10))
        self.clocks, self._lists = ClockList(bridge, across=1), column(spacing=5)
        self._clocks_caption = caption("Clocks")
        put(self.body, self._clocks_caption, self.clocks, self._lists, STRETCH)
        self._adventure: Record | None = None
        self._wording: object = None
        self._boxes: dict[tuple[str, int], QCheckBox] = {}
        self._counts: dict[str, Label] = {}
        self._jumps = {key: Button(key.title(), partial(self._jump, key), "link") for key in _LISTS}
        self.jump_bar = holder(row(*self._jumps.values(), STRETCH, spacing=0, margins=(3, 0, 0, 0)))
        self.jump_bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _jump(self, key: str) -> None:
        self.verticalScrollBar().setValue(self._counts[key].y() - 4)

    def display(self, adventure: Record | None, scene: Record | None) -> None:
        ticking = evening.clocks_at_hand(self.campaign, adventure, scene)
        self.clocks.show_clocks(ticking)
        for part in (self._clocks_caption, self.clocks):
            part.setVisible(bool(ticking))
        self._show_lists(adventure)

    def _show_lists(self, adventure: Record | None) -> None:
        self._adventure = adventure
        lists = {key: rows_field(adventure.fields, key) if adventure else [] for key in _LISTS}
        wording = {key: [*map(self._html, rows)] for key, rows in lists.items()}
        if wording != self._wording:
            self._wording, self._boxes, self._counts = wording, {}, {}
            with rebuilding(self._lists, self.body):
                for key, rows in lists.items():
                    put(self._lists, *self._list(key, rows))
                if adventure and not self._boxes:
                    empty = "Goals, clues and rumours that you give the adventure are ticked off here."
                    put(self._lists, Label(empty, "small", "muted", wrap=True))
        for (key, at), box in self._boxes.items():
            box.setChecked(bool(lists[key][at].get(_LISTS[key])))
        for key, jump in self._jumps.items():
            jump.setVisible(key in self._counts and len(self._counts) > 1)
        for key, count in self._counts.items():
            count.setText(f"{sum(bool(one.get(_LISTS[key])) for one in lists[key])} of {len(lists[key])}")

    def _html(self, one: Fields) -> str:
        currency = Field(self.campaign.system.currency).title
        reward = f"{currency}\N{NO-BREAK SPACE}+{one['reward']}" if one.get("reward") and currency else ""
        sources = " or ".join(self.words(one[key]) for key in ("source", "second_source") if one.get(key))
        truth = f"<b>{self.words(one['truth'])}</b>" if one.get("truth") not in (None, "True") else ""
        notes = " · ".join(filter(None, (truth, sources, self.words(reward), self.words(one.get("prize")))))
        gap = "<br>"
        if len(notes) <= _SHORT_NOTE:
            gap, notes = " ", notes.replace(" ", "\N{NO-BREAK SPACE}")
        return f"{self.words(one.get('name'))}{gap}{coloured(notes, 'gm', 12)}"

    def _list(self, key: str, rows: list[Fields]) -> Iterator[QWidget | QLayout]:
        if rows:
            self._counts[key] = Label(role="small", ink="muted")
            yield row(caption(key.title()), STRETCH, self._counts[key], margins=(0, 4, 0, 0))
        for at, one in enumerate(rows):
            yield self._tick_line(key, at, one)

    def _tick_line(self, key: str, at: int, one: Fields) -> QLayout:
        self._boxes[key, at] = box = deliberate(QCheckBox())
        box.setAccessibleName(plain_words(str(one.get("name") or key.title())))
        box.clicked.connect(lambda ticked: self._tick(key, at, ticked))
        line = row(box, self.line(self._html(one)), spacing=5)
        line.setAlignment(box, Qt.AlignmentFlag.AlignTop)
        line.setStretch(1, 1)
        return line

    def _tick(self, key: str, at: int, ticked: bool) -> None:
        from pantheon_desktop.ui.adventures.dialogs import PayGoalDialog

        if not (adventure := self._adventure):
            return
        if key != "goals":
            self.bridge.run(evening.mark_heard, self.campaign, adventure.id, key, at, ticked)
        elif ticked:
            PayGoalDialog(self.window(), self.campaign, adventure, at).open()
        else:
            self.bridge.status_message.emit(
                "That goal has been paid. Undo takes the reward back with the tick."
            )
        self._show_lists(self.campaign.record(adventure.id))
