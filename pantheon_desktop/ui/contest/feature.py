"""Register the commands for clocks and the contest."""

from typing import TYPE_CHECKING

from pantheon_desktop.model.clocks import CLOCKS, has_clocks
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.sheet.record_parts import card_part, register_menu_commands

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.form import SectionCard

_MENU = "World/The contest"


def _has_one_owner(context: Context) -> bool:
    chosen = context.live_selection(*context.campaign.kinds)
    return context.campaign.writable and len(chosen) == 1 and has_clocks(chosen[0].sheet)


@command("World", "Add a clock…", applies=_has_one_owner, hides=True)
def add_clock(context: Context) -> None:
    from pantheon_desktop.ui.common.clock_dialog import ClockDialog

    ClockDialog(context.widget, context.campaign, context.live_selection()[0].id).open()


register_menu_commands(47, ["add_clock"], lambda binding: binding.record.kind in binding.campaign.kinds)


@card_part
def _add_clock_link(card: "SectionCard") -> None:
    if card.first_key == CLOCKS and has_clocks(card.binding.record.sheet):
        card.add_command("Add a clock…", "add_clock")


def _can_start(context: Context) -> bool:
    from pantheon_desktop.campaign.contest import storage

    campaign = context.campaign
    has_teams = all(storage.team(campaign, side) for side in storage.TEAM_SETTINGS)
    return campaign.writable and not (storage.is_started(campaign) and has_teams)


def _is_running(context: Context) -> bool:
    from pantheon_desktop.campaign.contest import race

    return context.campaign.writable and race.is_running(context.campaign)


@command(_MENU, "Start the contest…", applies=_can_start)
def start_contest(context: Context) -> None:
    from pantheon_desktop.ui.contest.race_dialogs import StartContestDialog

    StartContestDialog(context.widget, context.bridge).open()


def _has_a_turn(context: Context) -> bool:
    from pantheon_desktop.campaign import clocks

    return _is_running(context) or (
        context.campaign.writable and bool(clocks.due_each_turn(context.campaign))
    )


@command(_MENU, "Play the world’s turn…", applies=_has_a_turn, hides=True)
def play_world_turn(context: Context) -> None:
    from pantheon_desktop.ui.contest.miracle_dialog import MiracleDialog
    from pantheon_desktop.ui.contest.turn_dialog import TurnDialog

    dialog = MiracleDialog if _is_running(context) else TurnDialog
    dialog(context.widget, context.bridge).open()


@command(_MENU, "Award a milestone…", applies=_is_running, hides=True)
def award_milestone(context: Context) -> None:
    from pantheon_desktop.ui.contest.race_dialogs import MilestoneDialog

    MilestoneDialog(context.widget, context.campaign).open()


@command(_MENU, "Begin a war…", applies=_is_running, hides=True)
def begin_war(context: Context) -> None:
    from pantheon_desktop.ui.contest.race_dialogs import WarDialog

    WarDialog(context.widget, context.campaign).open()
