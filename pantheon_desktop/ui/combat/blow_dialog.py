"""One roll at several targets, each with a save."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import blows, combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.blows import HEALING, TEMPORARY, Save, does_good
from pantheon_desktop.rules.fight import Move
from pantheon_desktop.rules.fight_state import Combatant, Side
from pantheon_desktop.rules.formulas import PLUS, Calculation
from pantheon_desktop.rules.purposes import name_words
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.widgets import Button, Label, LineEdit, caption, combo, escape_mnemonics, spin

_HOW = "Beside each target, type the total of their save, or y or n. An empty box is rolled for you."
_SIDES: dict[Side, str] = {"party": "The party", "foes": "Opponents"}
_USUAL_DIFFICULTY = 13
# A sentence such as "If this fells them, they are poisoned", which is not about the save.
_ONLY_SOMETIMES = re.compile(r"\b(?:If|While)\b(?![^.]*\b(?:fail|sav))[^.]*")


class BlowDialog(Dialog):
    """Harms or heals those who are ticked. Given a move, it begins with that action's dice and pays for it.

    Given an attack that has hit, it asks for the save that follows.
    """

    def __init__(self, parent: QWidget, campaign: Campaign, move: Move | None = None) -> None:
        referee = combat.load(campaign)
        actor = referee.fight.find(move.actor) if move else None
        action = referee.action(actor, move.action, move.purpose) if actor and move else None
        title = f"{actor.name}, {action.label}" if actor and action else "Harm or heal several"
        super().__init__(parent, title, "Apply", 640)
        self._campaign, self._referee, self._move = campaign, referee, move if action else None
        self.amount = LineEdit("Amount", "8d6, or 27")
        self.does = combo("Does", (("Damage", ""), ("Healing", HEALING), ("Temporary hit points", TEMPORARY)))
        self.kinds = LineEdit("Type of damage", "fire")
        save = action.save or action.save_after_hit if action else None
        self.save = combo("Save", (("No save", ""), *((name, name) for name in self._save_names(save))))
        self.difficulty = spin("Difficulty", 0, 999, save.difficulty if save else _USUAL_DIFFICULTY)
        self.halves = combo("A save", (("Halves it", True), ("Escapes it", False)), not save or save.halves)
        conditions = referee.system.listed_conditions()
        self.condition = combo("Condition", (("None", None), *((c.name, c) for c in conditions)))
        self.turns = spin("Turns", 0, 99, 0)
        self.turns.setSpecialValueText("Until removed")
        self.ticks: dict[int, QCheckBox] = {}
        self.saves: dict[int, LineEdit] = {}
        self._tick_alls: dict[Side, Button] = {}
        self._how = Label(_HOW, "small", "muted", wrap=True)
        what = (labelled("Dice or total", self.amount), labelled("Does", self.does))
        saving = (labelled("Save", self.save), labelled("Against", self.difficulty))
        failing = (labelled("Those who fail are", self.condition), labelled("For turns", self.turns))
        self.add(
            row(*what, labelled("Type of damage", self.kinds), spacing=12),
            row(*saving, labelled("A save", self.halves), *failing, spacing=12),
            row(*map(self._side, _SIDES), spacing=24),
            self._how,
        )
        if actor and action and action.save_after_hit:
            self._begin_with(actor, action.save_after_hit.damage or (("0", ""),))
        elif actor and action:
            self._begin_with(actor, (action.row and action.row.damage) or ((action.dice or "", ""),))
            if action.purpose == "care" and not self.does.currentData():
                self.does.setCurrentIndex(1)
        self.save.setCurrentIndex(1 if save else 0)
        self.save.currentIndexChanged.connect(self._enable)
        self.does.currentIndexChanged.connect(self._enable)
        self.condition.currentIndexChanged.connect(self._condition_chosen)
        if save and action and action.row:  # Offer the first condition that its words name.
            words = name_words(_ONLY_SOMETIMES.sub("", action.row.text))
            named = [
                (words.index(fold(c.name)), at) for at, c in enumerate(conditions, 1) if fold(c.name) in words
            ]
            self.condition.setCurrentIndex(min(named, default=(0, 0))[1])
        self._enable()
        self.amount.setFocus()
        self.amount.selectAll()
        if action and action.save_after_hit and move and move.target in self.ticks:
            self.ticks[move.target].setChecked(True)
            self.saves[move.target].setFocus()

    def _save_names(self, first: Save | None) -> list[str]:
        sheets = dict.fromkeys(combatant.sheet for combatant in self._referee.fight.combatants)
        titles = (field.title for sheet in sheets for field in load_sheet(sheet).with_role("save"))
        names = [title.removesuffix(" save") for title in titles] or ["Any"]
        return list(dict.fromkeys([first.name, *names] if first else names))

    def _begin_with(self, actor: Combatant, parts: tuple[tuple[str, str], ...]) -> None:
        calculation, kinds = Calculation(load_sheet(actor.sheet), actor.fields), [kind for _, kind in parts]
        try:
            amount = PLUS.join(calculation.roll(dice) for dice, _ in parts)
        except UserError:
            amount = PLUS.join(dice for dice, _ in parts)  # Applying it says what is wrong.
        self.amount.setText("" if amount == "0" else amount)
        if does_good(kinds[0]):
            self.does.setCurrentIndex(2 if kinds[0].lower().startswith("temp") else 1)
        else:
            self.kinds.setText(", ".join(kinds) if any(kinds) else "")

    def _side(self, side: Side) -> QGridLayout:
        members = [c for c in self._referee.fight.combatants if c.side == side and not c.gone]
        members.sort(key=lambda combatant: combatant.key)
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        self._tick_alls[side] = everyone = Button("Tick all", partial(self._tick_all, members), "link")
        everyone.setAccessibleName(f"Tick all: {_SIDES[side]}")
        grid.addLayout(row(caption(_SIDES[side]), STRETCH, everyone), 0, 0, 1, 2)
        for line, who in enumerate(members, 1):
            state = " (down)" if self._referee.is_out(who) else ""
            self.ticks[who.key] = tick = QCheckBox(escape_mnemonics(who.title[:28]) + state)
            self.saves[who.key] = box = LineEdit(f"Save of {who.title}")
            box.setFixedWidth(84)
            box.textEdited.connect(partial(self._save_typed, tick))
            grid.addWidget(tick, line, 0)
            grid.addWidget(box, line, 1)
        grid.addLayout(column(STRETCH), len(members) + 1, 0)
        grid.setColumnStretch(0, 1)
        return grid

    @staticmethod
    def _save_typed(tick: QCheckBox, text: str) -> None:
        if text:
            tick.setChecked(True)

    def _tick_all(self, members: list[Combatant]) -> None:
        """Tick a side, without the fallen unless it heals; or clear it if they are all ticked."""
        wanted = [c.key for c in members if self.does.currentData() or not self._referee.is_out(c)]
        is_cleared = all(self.ticks[key].isChecked() for key in wanted)
        for member in members:
            self.ticks[member.key].setChecked(member.key in wanted and not is_cleared)

    def _condition_chosen(self) -> None:
        condition = self.condition.currentData()
        self.turns.setValue(condition.turns or 0 if condition else 0)
        self._enable()

    def _enable(self) -> None:
        name = self.save.currentData()
        for widget in (self.difficulty, self.halves, self._how):
            widget.setEnabled(bool(name))
        self.kinds.setEnabled(not self.does.currentData())
        self.turns.setEnabled(bool(self.condition.currentData()))
        for key, box in self.saves.items():
            box.setEnabled(bool(name))
            own = self._referee.system.save_dice(combat.member(self._referee, key), name) if name else ""
            box.setPlaceholderText(own or ("1d20" if name else ""))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Enter go on to the targets while there are none, and then from each one's save to the next."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.amount.hasFocus() and not any(t.isChecked() for t in self.ticks.values()):
            actor = self._referee.fight.find(self._move.actor) if self._move else None
            is_foe = bool(actor and actor.side == "foes")
            side: Side = "party" if is_foe != bool(self.does.currentData()) else "foes"
            self._tick_alls[side].setFocus(Qt.FocusReason.TabFocusReason)
            return
        boxes = [box for key, box in self.saves.items() if self.ticks[key].isChecked()]
        at = next((at for at, box in enumerate(boxes[:-1]) if box is self.focusWidget()), None)
        if at is not None and is_enter:
            boxes[at + 1].setFocus()
        else:
            super().keyPressEvent(event)

    def perform(self) -> None:
        name, condition = self.save.currentData(), self.condition.currentData()
        order = blows.Order(
            {key: self.saves[key].text() for key, tick in self.ticks.items() if tick.isChecked()},
            self.amount.text(),
            self.does.currentData() or self.kinds.text(),
            Save(name, self.difficulty.value(), self.halves.currentData()) if name else None,
            condition.name if condition else "",
            self.turns.value() or None,
            self._move,
        )
        blows.strike(self._campaign, order, RandomDice())
