"""Turning the window to the players, and back."""

from typing import TYPE_CHECKING

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.services import Service
from pantheon_desktop.ui.shell.window import main_window

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.players.curtain import Curtain


def _make_curtain(context: Context) -> "Curtain":
    from pantheon_desktop.ui.shell.players.curtain import Curtain

    return Curtain(main_window(context), CURTAIN.forget)


CURTAIN: "Service[Curtain]" = Service(_make_curtain)


@command("Players", "Turn the window to the players", "F12; Ctrl+L", saves_first=False)
def turn_to_players(context: Context) -> None:
    if not CURTAIN.existing(context):
        CURTAIN.of(context).fall()


# Another key, so that pressing the first one twice, or holding it, cannot turn the window back.
# The players' window takes this key itself; the command is for when that window could not be built.
@command(
    "Players",
    "Return to the GM’s view",
    "Shift+F12; Ctrl+Shift+J",
    applies=lambda context: bool(CURTAIN.existing(context)),
    saves_first=False,
)
def leave_players_view(context: Context) -> None:
    CURTAIN.of(context).lift()
