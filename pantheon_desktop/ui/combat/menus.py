"""What can be done to, or by, one combatant."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.campaign.play import combat
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.actions import Action
from pantheon_desktop.rules.contract import Harm
from pantheon_desktop.rules.fight import Referee
from pantheon_desktop.rules.fight_state import Combatant
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.combatant_menu import COMBATANT_MENU_PARTS
from pantheon_desktop.ui.kit.menus import add_item
from pantheon_desktop.ui.kit.widgets import escape_mnemonics


class CombatantMenus:
    """Fills the menus of actions, harms and other changes for one combatant."""

    def __init__(
        self, parent: QWidget, bridge: CampaignBridge, referee: Referee, combatant: Combatant
    ) -> None:
        self._parent, self._bridge, self._referee, self._who = parent, bridge, referee, combatant

    def _change(self, label: str, change: Callable[[Referee, Combatant], object]) -> None:
        self._bridge.run(combat.change, self._bridge.campaign, self._who.key, label, change)

    def fill_actions(self, menu: QMenu) -> None:
        actions = self._referee.system.actions_of(self._who)
        if any(action.row for action in actions):
            self._fill_by_table(menu, actions)
            return
        group = None
        for action in actions:
            if group is not None and group != (action.purpose, action.rolls, action.full):
                menu.addSeparator()
            group = action.purpose, action.rolls, action.full
            free = "" if action.rolls or action.full else " (free)"
            add_item(menu, action.label + free, partial(self.act, action))

    def _fill_by_table(self, menu: QMenu, actions: list[Action]) -> None:
        """List the main actions, and fold the rest by the table that they come from."""
        fields, folded = load_sheet(self._who.sheet).fields, dict[str, QMenu]()
        for action in actions:
            row, place = action.row, menu
            if row is None or row.role not in ("actions", "legendary actions") or row.key != action.key:
                title = fields[row.table].title if row else "Saves, skills and other rolls"
                title = "Damage alone" if row and row.key != action.key else title
                if title not in folded:
                    folded[title] = QMenu(escape_mnemonics(title), menu)
                place = folded[title]
            elif row.at == 0 and menu.actions():
                menu.addSeparator()
            note = self._referee.system.uses_note(self._who, action)
            add_item(place, action.label + (note and f" ({note})"), partial(self.act, action))
        menu.addSeparator()
        for submenu in folded.values():
            menu.addMenu(submenu)

    def act(self, action: Action) -> None:
        if not action.rolls:
            self._bridge.run(combat.perform, self._bridge.campaign, self._who.key, action.key)
            return
        self._bridge.roll_wanted.emit(self._referee.aimed(self._who, action))

    def fill_harms(self, menu: QMenu) -> None:
        for harm in self._referee.system.harms(self._who):
            add_item(menu, f"{harm.label}…" if harm.takes_amount else harm.label, partial(self.harm, harm))
        if self._referee.system.takes_blows:
            add_item(menu, "Several at once…", partial(self._bridge.command_wanted.emit, "harm_several"))

    def harm(self, harm: Harm) -> None:
        apply = partial(combat.harm, self._bridge.campaign, self._who.key, harm.key)
        if harm.takes_amount:
            self._ask_number(f"{harm.label}: {self._who.name}", "Amount", 1, 1, apply)
        else:
            self._bridge.run(apply)

    def _ask_number(
        self, title: str, label: str, value: int, least: int, apply: Callable[[int], object]
    ) -> None:
        from pantheon_desktop.ui.kit.number_dialog import NumberDialog

        NumberDialog(self._parent, title, label, value, least, apply).open()

    def ask_initiative(self) -> None:
        def apply(value: int) -> None:
            self._change("Set initiative", lambda referee, who: referee.set_initiative(who, value))

        self._ask_number(self._who.name, "Initiative", self._who.initiative or 0, -99, apply)

    def _ask_condition(self) -> None:
        from pantheon_desktop.ui.combat.dialogs import ConditionDialog

        ConditionDialog(self._parent, self._bridge.campaign, self._who).open()

    def fill_more(self, menu: QMenu) -> None:
        who, referee, bridge = self._who, self._referee, self._bridge

        def offer(
            text: str, change: Callable[[Referee, Combatant], object], checked: bool | None = None
        ) -> None:
            add_item(menu, text, partial(self._change, text, change), checked)

        add_item(menu, "Add a condition…", self._ask_condition)
        for condition in who.conditions:
            offer(f"End “{condition.name}”", partial(_end_condition, condition.name))
        if counted := [a for a in referee.system.actions_of(who) if referee.system.uses_note(who, a)]:
            uses = menu.addMenu("Give back a use")
            for action in counted:
                regain = partial(self._change, f"Give back {action.label}", partial(_regain, action))
                add_item(uses, f"{action.label} ({referee.system.uses_note(who, action)})", regain)
        if referee.system.has_initiative:
            add_item(menu, "Set initiative…", self.ask_initiative)
        if referee.can_act(who):
            offer("Take the turn now", Referee.give_turn)
        offer("Move up", Referee.move_up)
        offer("Hidden from players", lambda _, c: setattr(c, "hidden", not c.hidden), who.hidden)
        offer("Fled or surrendered", Referee.toggle_gone, who.gone)
        offer("Change sides", lambda _, c: setattr(c, "side", "party" if c.side == "foes" else "foes"))
        if who.linked and who.record and bridge.campaign.record(who.record).kind == "character":
            for fill in COMBATANT_MENU_PARTS:
                fill(menu, self._parent, bridge, who.record)
        menu.addSeparator()
        if who.record:
            add_item(menu, "Open the sheet", partial(bridge.go, record_location(who.record)))
        offer("Remove from the fight", Referee.remove)


def _regain(action: Action, referee: Referee, combatant: Combatant) -> None:
    referee.system.regain(combatant, action)


def _end_condition(name: str, referee: Referee, combatant: Combatant) -> None:
    combatant.remove_condition(name)
