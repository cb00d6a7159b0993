"""The Play menu: fights, dice, time and rewards."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pantheon_desktop.campaign.play import combat, rolls
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import FIGHT_SCOPE
from pantheon_desktop.ui.core.commands import Command, command, register
from pantheon_desktop.ui.records.commands import replay

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def _chosen(window: MainWindow, *kinds: str) -> list[str]:
    return [record.id for record in window.live_selection(*kinds)]


def _is_fighting(window: MainWindow) -> bool:
    return bool(window.combat.referee.fight.combatants)


@command("Play", "Roll dice", "Ctrl+R")
def focus_dice(window: MainWindow) -> None:
    window.docks["Dice"].show()
    window.dice.entry.setFocus()


def _is_pantheon(window: MainWindow) -> bool:
    return window.campaign.system_id == "pantheon"


@command("Play", "Plan Roll", applies=_is_pantheon)
def plan_roll(window: MainWindow) -> None:
    """For the character on screen, or else the party's best planner."""
    from pantheon_desktop.rules.systems.pantheon.scores import PLAN_ROLL

    planners = _chosen(window, "character") or [
        hero.id for hero in rolls.best_placed(window.campaign, PLAN_ROLL)
    ]
    if not planners:
        raise UserError("A Plan Roll needs a planner. Make a hero first.")
    window.bridge.roll_wanted.emit(rolls.SheetRoll(planners[0], PLAN_ROLL))


@command("Play", "Teamwork…", applies=_is_pantheon)
def teamwork(window: MainWindow) -> None:
    from pantheon_desktop.ui.dice.teamwork_dialog import TeamworkDialog

    TeamworkDialog(window, window.campaign).show()


@command("Play", "Read the log…")
def open_log(window: MainWindow) -> None:
    from pantheon_desktop.ui.history.dialogs import LogDialog

    LogDialog(window, window.campaign).open()


@command("Play", "Next turn", "Ctrl+J", applies=_is_fighting, separated=True)
def next_turn(window: MainWindow) -> None:
    if window.combat.referee.fight.round and window.combat.referee.is_decided():
        end_fight(window)
    else:
        combat.next_turn(window.campaign)
        window.dice.entry.setFocus()


@command("Play", "Undo the last step of the fight")
def undo_in_fight(window: MainWindow) -> None:
    replay(window, undoing=True, scope=FIGHT_SCOPE)


@command("Play", "Add the party to the fight")
def add_party(window: MainWindow) -> None:
    window.docks["Combat"].show()
    combat.add_party(window.campaign, RandomDice())


@command(
    "Play", "Add to the fight", "Ctrl+Shift+F", applies=lambda w: bool(_chosen(w, "character", "creature"))
)
def add_to_fight(window: MainWindow) -> None:
    window.docks["Combat"].show()
    for record_id in _chosen(window, "character", "creature"):
        combat.add_record(window.campaign, record_id, RandomDice())


@command("Play", "Add someone else to the fight…")
def add_combatant(window: MainWindow) -> None:
    from pantheon_desktop.ui.combat.dialogs import AddCombatantDialog

    window.docks["Combat"].show()
    AddCombatantDialog(window, window.campaign).open()


@command("Play", "Start this encounter’s fight", applies=lambda window: bool(_chosen(window, "encounter")))
def start_encounter(window: MainWindow) -> None:
    window.bridge.encounter_wanted.emit(_chosen(window, "encounter")[0])


@command("Play", "End the fight…", applies=_is_fighting)
def end_fight(window: MainWindow) -> None:
    from pantheon_desktop.ui.combat.dialogs import EndFightDialog

    EndFightDialog(window, window.campaign).open()


@command("Play", "Next day…", separated=True)
def next_day(window: MainWindow) -> None:
    from pantheon_desktop.ui.calendar.next_day_dialog import NextDayDialog

    NextDayDialog(window, window.campaign).open()


@command("Play", "Nurse the party back to health")
def heal_party(window: MainWindow) -> None:
    from pantheon_desktop.campaign.play import resting

    resting.nurse_party(window.campaign)


def _has_rewards(window: MainWindow) -> bool:
    return bool(window.campaign.system.currency)


@command("Play", "Award the party…", applies=_has_rewards, separated=True)
def award_party(window: MainWindow) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import AwardDialog

    AwardDialog(window, window.campaign).open()


@command("Play", "This hero’s ledger…", applies=lambda w: _has_rewards(w) and bool(_chosen(w, "character")))
def open_ledger(window: MainWindow) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import LedgerDialog

    LedgerDialog(window, window.campaign, _chosen(window, "character")[0]).open()


def _is_divine(window: MainWindow) -> bool:
    return window.campaign.divine


@command("Play/The gods", "Standing with the gods", "Ctrl+Shift+D", applies=_is_divine)
def open_standing(window: MainWindow) -> None:
    window.bridge.go("standing")


def _devotion(command_id: str, window: MainWindow) -> None:
    from pantheon_desktop.ui.gods.dialogs import DIALOGS

    character, deity = (next(iter(_chosen(window, kind)), None) for kind in ("character", "deity"))
    DIALOGS[command_id](window, window.campaign, character, deity).open()


DEVOTIONS = {
    "hold_ceremony": "Hold a ceremony…",
    "judge_act": "Pleasing or displeasing act…",
    "make_promise": "Promise…",
    "make_plea": "Plea for aid…",
    "roll_wrath": "Wrath…",
}
for _id, _title in DEVOTIONS.items():
    register(Command(_id, "Play/The gods", _title, partial(_devotion, _id), applies=_is_divine))
