"""Register the page for the evening, and its commands."""

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place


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


@command(
    "Play",
    "Roll a hero’s skill",
    "F5; Ctrl+Shift+K",
    applies=lambda context: context.tabs.location.partition(":")[0] == "run",
    hides=True,
)
def roll_skill(context: Context) -> None:
    from pantheon_desktop.ui.adventures.running.page import EveningPage

    if isinstance(page := context.tabs.page, EveningPage):
        page.party.picker.begin()
