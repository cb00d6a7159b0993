"""Typing in the dice that the table threw for initiative."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import combat, initiative
from pantheon_desktop.ui.kit.dialog import Dialog
from pantheon_desktop.ui.kit.dice_boxes import DiceBoxes
from pantheon_desktop.ui.kit.widgets import Label

_HOW = (
    "Type only the dice: the sheet adds the rest. Enter goes to the next box. "
    "An empty box keeps the roll made on screen."
)


class InitiativeDialog(Dialog):
    """Takes each combatant's die, and orders the fight by it."""

    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent, "Real dice for initiative", "Set the order", 560)
        self._campaign, self.dice = campaign, DiceBoxes()
        throwers = initiative.throwers(combat.load(campaign))
        self.dice.show_boxes((str(who.key), who.title, dice) for who, dice in throwers)
        advice = _HOW if throwers else "Nobody in this fight rolls dice for initiative."
        self.add(self.dice, Label(advice, "small", "muted", wrap=True))

    def perform(self) -> None:
        if typed := self.dice.typed():
            initiative.use_real_dice(self._campaign, {int(key): faces for key, faces in typed.items()})
