"""The preview of the world's turn, which is accepted as one undo step."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign.clocks import OwnedClock
from pantheon_desktop.campaign.world import turns
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.markup.links import plain_words
from pantheon_desktop.model.text import listed, shortened
from pantheon_desktop.rules.contest.results import Miracle
from pantheon_desktop.ui.contest.turn_row import TurnRow
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.widgets import Divider, Label, caption, escape_mnemonics


class TurnDialog(Dialog):
    """Lists the turn's results, each to reroll, change or drop."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge, miracle: Miracle | None = None) -> None:
        self.proposal = proposal = turns.Proposal(bridge.campaign, RandomDice(), miracle)
        title = f"The world’s turn {proposal.after.turn}" if proposal.has_contest else "The world’s turn"
        super().__init__(parent, title, "Accept the turn", 820 if proposal.has_contest else 480)
        self._bridge = bridge
        self.rows: list[TurnRow] = []
        self._results = column(spacing=7)
        self.share = QCheckBox("Share the news with the players")
        self.share.clicked.connect(self._remember_sharing)
        self._has_chosen_sharing = False
        self.warning = Label(role="small", ink="gm", wrap=True)
        self.add(self._results, STRETCH, self.warning)
        if proposal.has_contest:
            self.buttons.insertWidget(0, self.share)
        self.require_deliberate_key()
        self._show()

    def _remember_sharing(self) -> None:
        self._has_chosen_sharing = True

    def _replay(self) -> None:
        self.proposal.replay()
        self._show()

    def _show(self) -> None:
        proposal, self.rows = self.proposal, []
        with rebuilding(self._results, self.body):
            for topic, lines in groupby(proposal.lines, lambda line: line.told.topic):
                self._add_heading(topic)
                for line in lines:
                    self.rows.append(result := TurnRow(proposal, line))
                    result.changed.connect(self._replay)
                    put(self._results, result)
            if proposal.clocks:
                self._add_heading("Clocks that tick")
                put(self._results, *map(self._clock_box, proposal.clocks))
        hidden = proposal.hidden_names()
        self.warning.set_text_or_hide(f"The news names what is GM only: {listed(hidden)}." if hidden else "")
        if not self._has_chosen_sharing:
            self.share.setChecked(not hidden)

    def _add_heading(self, topic: str) -> None:
        put(self._results, line := row(caption(topic), Divider(), spacing=8))
        line.setStretch(1, 1)

    def _clock_box(self, owned: OwnedClock) -> QCheckBox:
        clock = owned.clock
        state = "fills" if clock.count + 1 == clock.size else f"goes to {clock.count + 1} of {clock.size}"
        words = f"{owned.owner.title}: “{plain_words(clock.title)}” {state}"
        box = QCheckBox(escape_mnemonics(shortened(words, 110)))
        box.setChecked(owned not in self.proposal.held_clocks)
        box.toggled.connect(partial(self._hold, owned))
        return box

    def _hold(self, owned: OwnedClock, ticks: bool) -> None:
        held = self.proposal.held_clocks
        held[:] = [other for other in held if other != owned] + ([] if ticks else [owned])

    def perform(self) -> None:
        self.ok.setFocus()  # This finishes any rewording.
        with self._bridge.campaign.edit("Play the world’s turn") as edit:
            page = turns.accept(edit, self.proposal, self.share.isChecked())
        if page:
            self._bridge.go(record_location(page.id))
