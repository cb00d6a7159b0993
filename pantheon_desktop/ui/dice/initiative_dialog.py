"""Typing in the dice that the table threw for initiative."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat, initiative
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.dice_boxes import DiceBoxes
from pantheon_desktop.ui.kit.widgets import Label

_DICE = "Where a box names dice, type only those: the sheet adds the rest."
_KEYS = "Enter goes to the next box. An empty box changes nothing."


class InitiativeDialog(Dialog):
    """Takes each combatant's die, and orders the fight by it."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Real dice for initiative", "Set the order", 560)
        self._campaign, self.dice = campaign, DiceBoxes()
        throwers = initiative.throwers(combat.load(campaign))
        self.dice.show_boxes((str(who.key), who.title, dice or "Total") for who, dice in throwers)
        advice = f"{_DICE} {_KEYS}" if any(dice for _, dice in throwers) else _KEYS
        self.add(self.dice, Label(advice, "small", "muted", wrap=True))
        if waiting := [who for who, _ in throwers if who.initiative is None]:
            self.dice.boxes[str(waiting[0].key)].setFocus()

    def perform(self) -> None:
        if typed := self.dice.typed():
            initiative.use_real_dice(self._campaign, {int(key): faces for key, faces in typed.items()})
