"""The chosen combatant's stat block, beside the combat dock."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.model.text import counted, fold
from pantheon_desktop.rules.contract import System
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.layouts import column, put
from pantheon_desktop.ui.kit.widgets import Label

if TYPE_CHECKING:
    from pantheon_desktop.ui.text.stat_block import StatBlockView

WIDTH = 320


def _conditions_in_words(system: System, combatant: Combatant) -> str:
    effects = {fold(condition.name): condition.effect for condition in system.listed_conditions()}
    lines = []
    for condition in combatant.conditions:
        lasting = f", for {counted(condition.turns, 'more turn')}" if condition.turns else ""
        lines.append(f"{condition.name}{lasting}. {effects.get(fold(condition.name), '')}".strip())
    return "\n".join(lines)


class StatPane(QWidget):
    """A column as tall as the window: the stat block, and under it what each condition does."""

    rolled = Signal(str)  # an action's key

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._shown: object = None
        self._body = column(spacing=4, margins=(8, 6, 2, 6))
        self.conditions = Label(role="small", ink="hurt", wrap=True)
        self.setLayout(self._body)
        self.setMinimumWidth(WIDTH * 3 // 4)
        self.hide()

    def sizeHint(self) -> QSize:
        return QSize(WIDTH, WIDTH)

    @cached_property
    def block(self) -> "StatBlockView":
        from pantheon_desktop.ui.text.stat_block import StatBlockView

        block = StatBlockView(self._bridge)
        block.resize(self.sizeHint())  # It is filled before it is laid out.
        block.rolled.connect(self.rolled)
        put(self._body, block, self.conditions)
        return block

    def show_combatant(self, system: System, combatant: Combatant) -> None:
        if (shown := (combatant.sheet, dict(combatant.fields), combatant.title)) != self._shown:
            self._shown = shown
            actions = {action.key for action in system.actions_of(combatant)}
            self.block.show_stats(load_sheet(combatant.sheet), combatant.fields, combatant.title, actions)
        self.conditions.set_text_or_hide(_conditions_in_words(system, combatant))
