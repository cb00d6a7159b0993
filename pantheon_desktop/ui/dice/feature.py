"""Register the dice dock and the commands that roll."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.play import combat, rolls
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.docks import dock
from pantheon_desktop.ui.core.services import DICE, Service
from pantheon_desktop.ui.dice.dock import DiceDock

DICE_DOCK = Service(lambda context: DiceDock(context.bridge))
DICE.provide(DICE_DOCK.of)


@dock("Dice")
def _dice_dock(context: Context) -> tuple[QWidget, QWidget]:
    contents = DICE_DOCK.of(context)
    return contents, contents.heading


@command("Play", "Roll dice", "Ctrl+R", separated=True)
def focus_dice(context: Context) -> None:
    context.docks["Dice"].show()
    DICE_DOCK.of(context).entry.setFocus()


def _has_plan_roll(context: Context) -> bool:
    return bool(context.campaign.game.plan_roll)


def _has_teamwork(context: Context) -> bool:
    return context.campaign.game.has_teamwork


@command("Play", "Plan Roll", applies=_has_plan_roll, hides=True)
def plan_roll(context: Context) -> None:
    """Load a Plan Roll for the character on screen, or else for the party's best planner."""
    action = context.campaign.game.plan_roll
    planners = context.selected_ids("character") or [
        hero.id for hero in rolls.best_placed(context.campaign, action)
    ]
    if not planners:
        raise UserError("A Plan Roll needs a planner. Make a hero first.")
    context.bridge.roll_wanted.emit(rolls.SheetRoll(planners[0], action))


@command("Play", "Teamwork…", applies=_has_teamwork, hides=True)
def teamwork(context: Context) -> None:
    from pantheon_desktop.ui.dice.teamwork_dialog import TeamworkDialog

    TeamworkDialog(context.widget, context.campaign).show()


def _has_initiative(context: Context) -> bool:
    return context.campaign.system.has_initiative and bool(combat.load(context.campaign).fight.combatants)


@command("Play/The fight", "Real dice for initiative…", applies=_has_initiative, hides=True)
def roll_initiative(context: Context) -> None:
    from pantheon_desktop.ui.dice.initiative_dialog import InitiativeDialog

    InitiativeDialog(context.widget, context.campaign).open()
