"""The combat dock."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QSplitter, QWidget

from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.history import FIGHT_SCOPE, ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID, SETTINGS_ID
from pantheon_desktop.model.text import shortened
from pantheon_desktop.rules.fight_state import GROUPINGS, Combatant, Fight
from pantheon_desktop.ui.combat.combatant_list import CombatantRow, CombatList, combatant_row
from pantheon_desktop.ui.combat.menus import CombatantMenus
from pantheon_desktop.ui.combat.stat_pane import StatPane
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.services import DiceRoller
from pantheon_desktop.ui.core.undo import HasUndoScope
from pantheon_desktop.ui.kit.dock_heading import DockHeading
from pantheon_desktop.ui.kit.drag_data import RECORD_MIME, dragged_record
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item, popup_menu
from pantheon_desktop.ui.kit.steady_label import SteadyLabel
from pantheon_desktop.ui.kit.widgets import Button, Label, escape_mnemonics, plain_tooltip, timer

TACTICS_LINE = 52  # characters; the tooltip has whatever does not fit


def _progress(fight: Fight) -> object:
    """Return a value that changes whenever the turn moves on, or another roll falls due in it."""
    attacks = [(c.key, c.attacks_made, c.landed) for c in fight.combatants if c.attacks_made or c.landed]
    return fight.round, fight.turn, sum(combatant.acted for combatant in fight.combatants), attacks


class CombatDock(QWidget, HasUndoScope):
    """The combat tracker: the combatants, the chosen one's tactics, and the fight's buttons."""

    undo_scope = FIGHT_SCOPE
    list: CombatList

    def __init__(self, bridge: CampaignBridge, dice: DiceRoller, frame: QWidget) -> None:
        super().__init__()
        self._bridge, self._dice = bridge, dice
        self.heading = DockHeading("Combat", ruled=False)
        self.list = CombatList(frame)
        self.pane = StatPane(bridge)  # The window finds it a place.
        self.pane.rolled.connect(self._roll_for_chosen)
        self._wants_pane: bool | None = None  # the GM's own choice, if they have made one
        self._players_names: dict[int, str] = {}
        self._refit = timer(self, 0, self.list.shrink_to_window)
        self._refit.timeout.connect(self._show_tactics)  # Its room follows the window, not the next turn.
        self.tactics = Label(role="small", ink="gm", wrap=True)
        self._empty = SteadyLabel(2, ink="muted")
        self._empty.show_text("No fight yet. Add who fights, or start an encounter.")
        self.next = Button("Next", self._command("next_turn"), "primary", "Pass the turn on")
        self.next.setFixedWidth(Button("Start", look="primary").sizeHint().width())
        self._during = holder(
            row(
                MenuButton(
                    "Act",
                    self._for_chosen(CombatantMenus.fill_actions),
                    hint="Weapons, skills and other actions",
                ),
                MenuButton("Harm", self._for_chosen(CombatantMenus.fill_harms), hint="Hurt or heal by hand"),
                MenuButton("More", self._fill_more),
                spacing=4,
            )
        )
        self._add = MenuButton("Add", self._fill_add)
        buttons = row(self._add, self._during, STRETCH, self.next, spacing=4)
        self._initiative = Button("Type the missing initiative…", self._command("roll_initiative"), "link")
        parts = self._empty, self.list, self.tactics, self._initiative, buttons
        self.setLayout(column(*parts, spacing=4, margins=(6, 0, 8, 2)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAcceptDrops(True)
        self.list.clicked.connect(self._picked)
        self.list.activated.connect(self._activated)
        self.list.selectionModel().currentChanged.connect(self._show_chosen)
        self.list.customContextMenuRequested.connect(self._context_menu)
        self.list.reordered.connect(self._reorder)
        self.list.record_dropped.connect(self._add_record)
        bridge.encounter_wanted.connect(self.start_encounter)
        bridge.combatants_named.connect(self._show_players_names)
        dice.aimed.connect(self._mark_target)
        dice.resized.connect(self.refit)
        bridge.changed.connect(self._refresh)
        self.referee = combat.load(bridge.campaign)
        self._show(turn_moved=True)

    def refit(self) -> None:
        if self.list.lines:
            self._refit.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(RECORD_MIME))

    def dropEvent(self, event: QDropEvent) -> None:
        self._add_record(dragged_record(event.mimeData()))

    def _command(self, command_id: str) -> Callable[[], None]:
        return partial(self._bridge.command_wanted.emit, command_id)

    def _refresh(self, changes: ChangeSet) -> None:
        before = self.referee.fight
        if not changes.keys.keys().isdisjoint(
            (FIGHT_ID, SETTINGS_ID, *(c.record or "" for c in before.combatants))
        ):
            self.referee = combat.load(self._bridge.campaign)
            self._show(turn_moved=_progress(before) != _progress(self.referee.fight))

    def _show(self, turn_moved: bool) -> None:
        referee, fight = self.referee, self.referee.fight
        under_way = bool(fight.combatants)
        self.heading.show_text(
            " · ".join(filter(None, ("Combat", fight.name))), f"Round {fight.round}" if fight.round else ""
        )
        chosen = fight.turn if turn_moved or not fight.find(self.list.chosen) else self.list.chosen
        self.list.show_lines(self._rows(), chosen or (fight.combatants[0].key if under_way else None))
        self._empty.setVisible(not under_way)
        self._during.setVisible(under_way)
        is_missing = referee.system.has_initiative and any(c.initiative is None for c in fight.combatants)
        self._initiative.setVisible(is_missing and not fight.round)
        self.next.setVisible(under_way)
        self.next.setText("Start" if not fight.round else "End" if referee.is_decided() else "Next")
        self._show_chosen()
        self._dice.follow_fight(referee, turn_moved)

    def _rows(self) -> Sequence[CombatantRow]:
        referee, names = self.referee, self._players_names
        return [combatant_row(referee, c, names.get(c.key, "")) for c in referee.fight.combatants]

    def _show_players_names(self, names: dict[int, str]) -> None:
        if names != self._players_names:
            self._players_names = names
            self.list.show_lines(self._rows(), self.list.chosen)

    def _chosen(self) -> Combatant | None:
        return self.referee.fight.find(self.list.chosen)

    def _shows_pane(self) -> bool:
        if self._wants_pane is None:
            return any(combatant.has_defence for combatant in self.referee.fight.combatants)
        return self._wants_pane

    def _toggle_pane(self) -> None:
        self._wants_pane = not self._shows_pane()
        self._show_chosen()

    def _show_chosen(self) -> None:
        self._show_tactics()
        is_shown = bool(self.referee.fight.combatants) and self._shows_pane()
        if is_shown and (chosen := self._chosen()):
            self.pane.show_combatant(self.referee.system, chosen)
        if self.pane.parentWidget() and is_shown == self.pane.isHidden():
            self.pane.setVisible(is_shown)

    def place_pane(self, splitter: QSplitter) -> None:
        """Put the stat block at the right of the window's pages, next to this dock."""
        splitter.addWidget(self.pane)
        splitter.setStretchFactor(0, 1)
        self._show_chosen()

    def _roll_for_chosen(self, key: str) -> None:
        if (chosen := self._chosen()) and (menus := self._menus()):
            menus.act(self.referee.action(chosen, key))

    def _show_tactics(self) -> None:
        chosen = self._chosen()
        text = " ".join(str(chosen.fields.get("tactics", "")).split()) if chosen else ""
        lines = min(max(self.list.spare_height() // 17, 1), 2)
        room = TACTICS_LINE * lines
        self.tactics.setText(shortened(text, room))
        # It keeps its room from turn to turn, so that the dice below stay where they are.
        self.tactics.setFixedHeight(16 * lines)
        self.tactics.setVisible(any(c.fields.get("tactics") for c in self.referee.fight.combatants))
        self.tactics.setToolTip(plain_tooltip(text))

    def _mark_target(self, key: int | None) -> None:
        if key != self.list.target:
            self.list.target = key
            self.list.viewport().update()

    def _picked(self) -> None:
        if chosen := self._chosen():
            self._dice.point_at(chosen)

    def _activated(self) -> None:
        if menus := self._menus():
            if self.referee.system.has_initiative and not self.referee.fight.round:
                menus.ask_initiative()
            else:
                self._picked()

    def _menus(self) -> CombatantMenus | None:
        chosen = self._chosen()
        return CombatantMenus(self, self._bridge, self.referee, chosen) if chosen else None

    def _for_chosen(self, fill: Callable[[CombatantMenus, QMenu], None]) -> Callable[[QMenu], None]:
        """Return a function that fills a menu for whichever combatant is then chosen."""

        def fill_menu(menu: QMenu) -> None:
            if (chosen := self._chosen()) and (menus := self._menus()):
                menu.addAction(escape_mnemonics(chosen.title)).setEnabled(False)
                fill(menus, menu)

        return fill_menu

    def _fill_more(self, menu: QMenu) -> None:
        self._for_chosen(CombatantMenus.fill_more)(menu)
        menu.addSeparator()
        if self.referee.system.has_initiative:
            add_item(menu, "Real dice for initiative…", self._command("roll_initiative"))
        if grouping := self.referee.fight.grouping or self.referee.system.initiative_grouping():
            again = menu.addMenu("Roll initiative again")
            for choice in GROUPINGS:
                add_item(again, choice, partial(self._roll_initiative, choice), choice == grouping)
        add_item(menu, "Show the stat block", self._toggle_pane, self._shows_pane())
        add_item(menu, "Undo the last step", self._command("undo_in_fight"))
        add_item(menu, "End the fight…", self._command("end_fight"))

    def _roll_initiative(self, grouping: str) -> None:
        from pantheon_desktop.campaign.play import initiative

        self._bridge.run(initiative.roll_again, self._bridge.campaign, grouping, RandomDice())

    def _context_menu(self, point: QPoint) -> None:
        if menus := self._menus():
            menu = popup_menu(self)
            menus.fill_harms(menu)
            menus.fill_actions(menu.addMenu("Act"))
            menu.addSeparator()
            menus.fill_more(menu)
            menu.popup(self.list.viewport().mapToGlobal(point))

    def _fill_add(self, menu: QMenu) -> None:
        add_item(menu, "The party", self._command("add_party"))
        add_item(menu, "Someone from the campaign, or a stranger…", self._command("add_combatant"))
        encounters = self._bridge.campaign.read.summaries(["encounter"], 30)
        if encounters:
            menu.addSeparator()
        for entry in encounters:
            add_item(menu, entry.title, partial(self.start_encounter, entry.id))

    def start_encounter(self, encounter_id: str) -> None:
        self._bridge.run(combat.start_encounter, self._bridge.campaign, encounter_id, RandomDice())
        self._dice.entry.setFocus()

    def _add_record(self, record_id: str) -> None:
        campaign = self._bridge.campaign
        if campaign.record(record_id).kind == "encounter":
            self.start_encounter(record_id)
        else:
            self._bridge.run(combat.add_record, campaign, record_id, RandomDice())

    def _reorder(self, key: int, before: int | None) -> None:
        self._bridge.run(
            combat.change,
            self._bridge.campaign,
            key,
            "Reorder",
            lambda r, who: r.move(who, r.fight.find(before)),
        )
