"""Register the commands that reveal secrets and run the player screen."""

from functools import partial
from typing import TYPE_CHECKING

from pantheon_desktop.campaign.play import combat
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.services import Service

if TYPE_CHECKING:
    from pantheon_desktop.ui.players.screen_controller import ScreenController


def _make_controller(context: Context) -> "ScreenController":
    from pantheon_desktop.ui.players.screen_controller import ScreenController

    return ScreenController(context.widget, context.bridge)


SCREEN_CONTROLLER = Service(_make_controller)


def _is_present(context: Context) -> bool:
    return not context.campaign.is_copy


def _is_open(context: Context) -> bool:
    return bool((controller := SCREEN_CONTROLLER.existing(context)) and controller.screen.isVisible())


def _has_one(context: Context) -> bool:
    return _is_present(context) and len(context.live_selection(*context.campaign.kinds)) == 1


def _has_one_to_show(context: Context) -> bool:
    is_file = context.tabs.location.startswith("record:") and bool(context.live_selection(ATTACHED_FILE))
    return _has_one(context) or (is_file and _is_present(context))


@command("Players", "Reveal a secret…", "F6; Ctrl+6", applies=_has_one, separated=True)
def reveal_secret(context: Context) -> None:
    from pantheon_desktop.ui.players.dialogs import RevealDialog

    RevealDialog(context.widget, context.campaign, context.selection()[0]).open()


@command("Players", "Player screen", "F7; Ctrl+7", applies=_is_present, checked=_is_open, separated=True)
def toggle_player_screen(context: Context) -> None:
    controller = SCREEN_CONTROLLER.of(context)
    if controller.screen.isVisible():
        controller.screen.close()
    else:
        controller.open()


@command("Players", "Show this to the players", "F8; Ctrl+8", applies=_has_one_to_show)
def show_to_players(context: Context) -> None:
    record = context.selection()[0]
    show = partial(SCREEN_CONTROLLER.of(context).show, record.id)
    if picture := context.tabs.page.picture_for_players():
        show(True, picture)
    elif record.shared:
        show(False)
    else:
        from pantheon_desktop.ui.players.dialogs import ask_to_show

        ask_to_show(context.widget, context.campaign, record, show)


@command("Players", "Show only its picture", "Shift+F8; Ctrl+Shift+O", applies=_has_one)
def show_picture_to_players(context: Context) -> None:
    from pantheon_desktop.audience.screen_content import main_picture

    record = context.selection()[0]
    if not main_picture(record, context.campaign.read):
        raise UserError(f"{record.title} has no picture outside its secrets.")
    SCREEN_CONTROLLER.of(context).show(record.id, picture_only=True)


@command("Players", "Show the last roll", applies=_is_present)
def show_last_roll(context: Context) -> None:
    SCREEN_CONTROLLER.of(context).show_last_roll()


@command("Players", "Clear the player screen", "Shift+F9; Ctrl+Shift+X", applies=_is_open)
def clear_player_screen(context: Context) -> None:
    SCREEN_CONTROLLER.of(context).clear()


@command(
    "Players",
    "Blank the player screen",
    "F9; Ctrl+9",
    applies=lambda context: _is_open(context) or not context.offers("turn_to_players"),
    checked=lambda context: _is_open(context) and SCREEN_CONTROLLER.of(context).screen.is_blank,
    saves_first=False,
)
def blank_player_screen(context: Context) -> None:
    SCREEN_CONTROLLER.of(context).toggle_blank()


@command(
    "Players",
    "Show the heroes’ rolls",
    applies=_is_open,
    checked=lambda context: not _is_open(context) or SCREEN_CONTROLLER.of(context).shows_rolls,
    separated=True,
)
def toggle_public_rolls(context: Context) -> None:
    SCREEN_CONTROLLER.of(context).shows_rolls ^= True


@command(
    "Players",
    "Show conditions",
    applies=_is_open,
    checked=lambda context: _is_open(context) and SCREEN_CONTROLLER.of(context).shows_conditions,
)
def toggle_public_conditions(context: Context) -> None:
    SCREEN_CONTROLLER.of(context).toggle_conditions()


@command(
    "Players",
    "Name every foe in this fight",
    applies=lambda context: _is_open(context) and bool(combat.load(context.campaign).fight.combatants),
    checked=lambda context: _is_open(context) and SCREEN_CONTROLLER.of(context).order.names_foes,
)
def toggle_foe_names(context: Context) -> None:
    SCREEN_CONTROLLER.of(context).toggle_names()
