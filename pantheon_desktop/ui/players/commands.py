"""The Players menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QObject, Qt

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.players.curtain import Curtain
    from pantheon_desktop.ui.players.screen_controller import ScreenController
    from pantheon_desktop.ui.players.window import PlayersWindow
    from pantheon_desktop.ui.shell.window import MainWindow


def running_director(window: MainWindow) -> ScreenController | None:
    found = window.findChild(QObject, "director", Qt.FindChildOption.FindDirectChildrenOnly)
    return cast("ScreenController | None", found)


def director_of(window: MainWindow) -> ScreenController:
    from pantheon_desktop.ui.players.screen_controller import ScreenController

    return running_director(window) or ScreenController(window, window.bridge)


def _is_present(window: MainWindow) -> bool:
    return not window.campaign.is_copy


def _is_open(window: MainWindow) -> bool:
    return bool((director := running_director(window)) and director.stage.isVisible())


def _has_one(window: MainWindow) -> bool:
    return _is_present(window) and len(window.live_selection(*window.campaign.kinds)) == 1


def _is_turned(window: MainWindow) -> bool:
    return not window.offers("turn_to_players")


@command("Players", "Turn the window to the players", "F12", saves_first=False)
def turn_to_players(window: MainWindow) -> None:
    from pantheon_desktop.ui.players.curtain import Curtain

    if not window.findChild(Curtain):
        Curtain(window).fall()


# Another key, so that pressing the first one twice, or holding it, cannot turn the window back.
# The players' window takes this key itself; the command is for when that window could not be built.
@command(
    "Players",
    "Return to the GM’s view",
    "Shift+F12",
    applies=lambda window: bool(window.findChild(QObject, "curtain")),
    saves_first=False,
)
def leave_players_view(window: MainWindow) -> None:
    cast("Curtain", window.findChild(QObject, "curtain")).lift()


@command("Players", "Reveal a secret…", "F6", applies=_has_one, separated=True)
def reveal_secret(window: MainWindow) -> None:
    from pantheon_desktop.ui.players.dialogs import RevealDialog

    RevealDialog(window, window.campaign, window.selection()[0]).open()


@command("Players", "Player screen", "F7", applies=_is_present, checked=_is_open, separated=True)
def toggle_player_screen(window: MainWindow) -> None:
    director = director_of(window)
    if director.stage.isVisible():
        director.stage.close()
    else:
        director.open()


@command("Players", "Show this to the players", "F8", applies=_has_one)
def show_to_players(window: MainWindow) -> None:
    record = window.selection()[0]
    show = partial(director_of(window).show, record.id)
    if record.shared:
        show(False)
    else:
        from pantheon_desktop.ui.players.dialogs import ask_to_show

        ask_to_show(window, window.campaign, record, show)


@command("Players", "Show only its picture", "Shift+F8", applies=_has_one)
def show_picture_to_players(window: MainWindow) -> None:
    from pantheon_desktop.audience.screen_content import main_picture

    record = window.selection()[0]
    if not main_picture(record, window.campaign.read):
        raise UserError(f"{record.title} has no picture outside its secrets.")
    director_of(window).show(record.id, picture_only=True)


@command("Players", "Show the last roll", applies=_is_present)
def show_last_roll(window: MainWindow) -> None:
    director_of(window).show_last_roll()


@command("Players", "Clear the player screen", "Shift+F9", applies=_is_open)
def clear_player_screen(window: MainWindow) -> None:
    director_of(window).clear()


@command(
    "Players",
    "Blank the player screen",
    "F9",
    applies=lambda window: _is_open(window) or _is_turned(window),
    checked=lambda window: _is_open(window) and director_of(window).stage.is_blank,
    saves_first=False,
)
def blank_player_screen(window: MainWindow) -> None:
    if _is_turned(window):
        cast("PlayersWindow", window).blank_wanted.emit()
    else:
        director_of(window).toggle_blank()


@command(
    "Players",
    "Show the heroes’ rolls",
    applies=_is_open,
    checked=lambda window: not _is_open(window) or director_of(window).shows_rolls,
    separated=True,
)
def toggle_public_rolls(window: MainWindow) -> None:
    director_of(window).shows_rolls ^= True


@command(
    "Players",
    "Name every foe in this fight",
    applies=lambda window: _is_open(window) and bool(window.combat.referee.fight.combatants),
    checked=lambda window: _is_open(window) and director_of(window).order.names_foes,
)
def toggle_foe_names(window: MainWindow) -> None:
    director_of(window).toggle_names()


@command("Players", "Make the players’ wiki…", applies=_is_present, separated=True)
def make_wiki(window: MainWindow) -> None:
    from pantheon_desktop.ui.exchange.export_dialog import ExportDialog

    ExportDialog(window, "html").open()
