"""Teamwork. The dialog stays open beside the game, since an effort can last several turns."""

from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import rolls
from pantheon_desktop.dice.sources import Dice, typed_or_random
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.rules.checks import MissingNumber
from pantheon_desktop.rules.teamwork import JointEffort
from pantheon_desktop.ui.core.odds_chart import percent
from pantheon_desktop.ui.kit.checklist import Checklist
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import holder, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.widgets import Label, LineEdit, combo, spin


class TeamworkDialog(Dialog):
    """Rolls a joint effort of a lead and helpers, turn by turn."""

    closes_when_done = False

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Teamwork", "Roll", 560)
        self._campaign = campaign
        self._teamwork = campaign.game.teamwork()
        self.effort: JointEffort | None = None
        people = [*campaign.read.summaries(["party"]), *campaign.read.summaries(["character"], 200)]
        # An effort knows people by name, so namesakes are told apart.
        titles = Counter(person.title for person in people)
        names = [p.title if titles[p.title] == 1 else f"{p.title} ({at})" for at, p in enumerate(people, 1)]
        self._ids = {name: person.id for name, person in zip(names, people, strict=True)}
        self.lead = combo("Lead", ((name, name) for name in names))
        self.test = combo("Test", self._teamwork.tests(campaign.rules))
        self.penalty, self.cap = spin("Penalty", 0, 20, 4), spin("Most helpers", 0, 50, 0)
        self.cap.setSpecialValueText("No limit")
        self.helpers = Checklist("Helpers", ((name, name) for name in names))
        self.dice = LineEdit("Real dice", "Real dice, the lead’s first; or leave empty to roll")
        self.odds, self.story = Label(ink="muted", wrap=True), Label(role="prose", wrap=True)
        self.leave = MenuButton("A helper steps away", self._fill_leavers)
        choices = (
            ("Lead", self.lead),
            ("Test", self.test),
            ("Penalty", self.penalty),
            ("Most helpers", self.cap),
        )
        self._setup = holder(row(*(labelled(*choice) for choice in choices), spacing=10))
        self.add(self._setup, labelled("Helpers", self.helpers), self.odds, self.dice, self.story)
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.setStretchFactor(self.story, 1)
        self.buttons.insertWidget(0, self.leave)
        self.cancel.setText("Close")
        for signal in (
            self.lead.currentIndexChanged,
            self.test.currentIndexChanged,
            self.penalty.valueChanged,
            self.helpers.changed,
        ):
            signal.connect(lambda *_: self._show())
        self._gone: set[str] = set()
        self._show()

    def _score(self, name: str) -> int:
        return rolls.score(self._campaign, self._ids[name], self.test.currentData())

    def _newcomers(self) -> dict[str, int]:
        present = {self.lead.currentData(), *self._gone, *(self.effort.helpers if self.effort else ())}
        return {name: self._score(name) for name in self.helpers.ticked() if name not in present}

    def _show(self) -> None:
        effort = self.effort
        going = effort is not None and not effort.over
        self._setup.setEnabled(not going)
        self.leave.setVisible(going and bool(effort and effort.helpers))
        self.ok.setText("Next turn" if going else "Roll")
        self.ok.setEnabled(bool(self._ids))
        if effort and going:
            self.odds.setText(
                f"Turn {effort.turn}: the total stands at {effort.total} of {self._teamwork.target}. "
                "Tick anyone who joins in."
            )
        elif self._ids:
            self.odds.setText(self._first_odds())
        else:
            self.odds.setText("Teamwork needs some characters. Make a hero first.")

    def _first_odds(self) -> str:
        try:
            score, helpers = self._score(self.lead.currentData()), list(self._newcomers().values())
        except MissingNumber as missing:
            return str(missing)
        chance = percent(self._teamwork.first_turn_chance(score, self.penalty.value(), helpers))
        return (
            f"{score} − {self.penalty.value()} + {self._teamwork.die} + helpers: {chance} on the first turn."
        )

    def _advance(self, effort: JointEffort, step: Callable[[JointEffort, Dice], str]) -> None:
        """Take one step of the effort, on a copy, so that mistyped dice leave it as it was."""
        effort, dice = deepcopy(effort), typed_or_random(self.dice.text())
        story = step(effort, dice)
        dice.finish()
        rolls.log_roll(self._campaign, "Teamwork", f"Teamwork, {self.test.currentText()}: {story}")
        self.effort = None if effort.over else effort
        if effort.over:
            self._gone.clear()
        self.story.setText(story)
        self.dice.clear()
        self._show()

    def perform(self) -> None:
        newcomers, lead, cap = self._newcomers(), self.lead.currentData(), self.cap.value()
        if cap and len(newcomers) + len(self.effort.helpers if self.effort else ()) > cap:
            raise UserError(f"There is room for only {cap} to help.")
        if self.effort:
            self._advance(self.effort, lambda effort, dice: effort.carry_on(newcomers, dice))
        else:
            self._advance(
                self._teamwork.effort(lead, self._score(lead), self.penalty.value()),
                lambda e, dice: e.begin(newcomers, dice),
            )

    def step_away(self, name: str) -> None:
        if (
            (effort := self.effort)
            and self.attempt(lambda: self._advance(effort, lambda e, dice: e.leave(name, dice)))
            and self.effort
        ):
            self._gone.add(name)

    def _fill_leavers(self, menu: QMenu) -> None:
        if self.effort:
            for name in self.effort.helpers:
                add_item(menu, name, partial(self.step_away, name))
