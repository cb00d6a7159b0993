"""Register the page for the evening, and its commands."""

from typing import TYPE_CHECKING, cast

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place

if TYPE_CHECKING:
    from pantheon_desktop.ui.adventures.running.page import EveningPage


@place("run", "The evening")
def _evening_page() -> type[Page]:
    from pantheon_desktop.ui.adventures.running.page import EveningPage

    return EveningPage


@command("Play", "Run the adventure", "Ctrl+Shift+A")
def run_adventure(context: Context) -> None:
    """Open the evening at the scene or adventure on screen, or else at the adventure that is under way."""
    from pantheon_desktop.campaign.play import evening

    chosen = context.live_selection("adventure", "scene")
    if not (start := chosen[0] if chosen else evening.likeliest_adventure(context.campaign)):
        raise UserError("There is no adventure to run yet. Make one from the New menu.")
    context.bridge.go(f"run:{start.id}")
    context.tabs.page.focus_first()


def _is_evening(context: Context) -> bool:
    return context.tabs.location.partition(":")[0] == "run"


def _evening(context: Context) -> "EveningPage":
    return cast("EveningPage", context.tabs.page)


@command(
    "Play/The adventure",
    "Play the scene, or go on",
    "Ctrl+Shift+C",
    applies=lambda context: _is_evening(context) and not _evening(context).onward.isHidden(),
)
def continue_evening(context: Context) -> None:
    _evening(context).onward.click()


@command(
    "Play/The adventure",
    "Start this scene’s fight",
    "Ctrl+Shift+T",
    applies=lambda context: _is_evening(context) and not _evening(context).fight.isHidden(),
)
def start_scene_fight(context: Context) -> None:
    _evening(context).fight.click()


@command("Play", "Roll a hero’s skill", "F5; Ctrl+Shift+K", applies=_is_evening, hides=True)
def roll_skill(context: Context) -> None:
    _evening(context).party.picker.begin()
