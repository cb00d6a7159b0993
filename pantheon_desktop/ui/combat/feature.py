"""Register the combat dock, the encounter's page and the commands of a fight."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.play import combat
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.history import FIGHT_SCOPE
from pantheon_desktop.ui.combat.dock import CombatDock
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.docks import dock
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import record_page
from pantheon_desktop.ui.core.services import DICE, Service
from pantheon_desktop.ui.core.undo import replay
from pantheon_desktop.ui.sheet.record_parts import register_menu_commands

COMBAT_DOCK = Service(lambda context: CombatDock(context.bridge, DICE.of(context), context.widget))


@dock("Combat")
def _combat_dock(context: Context) -> tuple[QWidget, QWidget]:
    contents = COMBAT_DOCK.of(context)
    return contents, contents.heading


@record_page("encounter")
def _encounter_page() -> type[Page]:
    from pantheon_desktop.ui.combat.encounter_page import EncounterPage

    return EncounterPage


@command("Go", "The combatants", "Ctrl+3")
def go_combat(context: Context) -> None:
    COMBAT_DOCK.of(context).list.setFocus()


def _is_fighting(context: Context) -> bool:
    return bool(COMBAT_DOCK.of(context).referee.fight.combatants)


@command("Play", "Next turn", "Ctrl+J", applies=_is_fighting, separated=True)
def next_turn(context: Context) -> None:
    if COMBAT_DOCK.of(context).referee.fight.round and COMBAT_DOCK.of(context).referee.is_decided():
        end_fight(context)
    else:
        combat.next_turn(context.campaign)
        DICE.of(context).entry.setFocus()


def _takes_blows(context: Context) -> bool:
    return _is_fighting(context) and context.campaign.system.takes_blows


@command("Play/The fight", "Harm or heal several…", applies=_takes_blows, hides=True)
def harm_several(context: Context) -> None:
    """Begin with the roll that is loaded, if it harms or heals and is not owed to one target."""
    from pantheon_desktop.ui.combat.blow_dialog import BlowDialog

    dice, dock = DICE.of(context), COMBAT_DOCK.of(context)
    dialog = BlowDialog(context.widget, context.campaign, dice.move_for_several)
    dialog.accepted.connect(lambda: dice.follow_fight(dock.referee, True))
    dialog.finished.connect(lambda _: dice.entry.setFocus())
    dialog.open()


@command("Play/The fight", "Undo the last step of the fight")
def undo_in_fight(context: Context) -> None:
    replay(context, undoing=True, scope=FIGHT_SCOPE)


@command("Play/The fight", "Add the party to the fight")
def add_party(context: Context) -> None:
    context.docks["Combat"].show()
    combat.add_party(context.campaign, RandomDice())


@command(
    "Play/The fight",
    "Add to the fight",
    "Ctrl+Shift+F",
    applies=lambda context: bool(context.selected_ids("character", "creature")),
)
def add_to_fight(context: Context) -> None:
    context.docks["Combat"].show()
    for record_id in context.selected_ids("character", "creature"):
        combat.add_record(context.campaign, record_id, RandomDice())


@command("Play/The fight", "Add someone else to the fight…")
def add_combatant(context: Context) -> None:
    from pantheon_desktop.ui.combat.dialogs import AddCombatantDialog

    context.docks["Combat"].show()
    AddCombatantDialog(context.widget, context.campaign).open()


@command(
    "Play/The fight",
    "Start this encounter’s fight",
    applies=lambda context: bool(context.selected_ids("encounter")),
)
def start_encounter(context: Context) -> None:
    context.bridge.encounter_wanted.emit(context.selected_ids("encounter")[0])


@command("Play", "End the fight…", applies=_is_fighting)
def end_fight(context: Context) -> None:
    from pantheon_desktop.ui.combat.end_dialog import EndFightDialog

    EndFightDialog(context.widget, context.campaign).open()


register_menu_commands(10, ["add_to_fight"], lambda binding: binding.record.kind in ("character", "creature"))
