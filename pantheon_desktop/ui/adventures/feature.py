"""Register the pages and commands for adventures, scenes and random tables."""

from pathlib import Path

from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place, record_page

_FILES = "Adventures (*.pantheon-adventure)"


@record_page("adventure")
def _adventure_page() -> type[Page]:
    from pantheon_desktop.ui.adventures.pages import AdventurePage

    return AdventurePage


@record_page("scene")
def _scene_page() -> type[Page]:
    from pantheon_desktop.ui.adventures.pages import ScenePage

    return ScenePage


@record_page("table")
def _random_table_page() -> type[Page]:
    from pantheon_desktop.ui.adventures.random_table_page import RandomTablePage

    return RandomTablePage


@place("make-adventure", "Make an adventure")
def _making_page() -> type[Page]:
    from pantheon_desktop.ui.adventures.making_page import AdventureMakingPage

    return AdventureMakingPage


@command("Play", "Roll on a table…", "Ctrl+Shift+R")
def roll_table(context: Context) -> None:
    from pantheon_desktop.ui.adventures.dialogs import RollTableDialog

    RollTableDialog(context.widget, context.campaign).open()


@command("Play", "Make an adventure…")
def make_adventure(context: Context) -> None:
    context.bridge.go("make-adventure")
    context.tabs.page.focus_first()


@command("Play/Improvise", "Roll a complication")
def roll_complication(context: Context) -> None:
    from pantheon_desktop.rules.adventures.tables import COMPLICATION
    from pantheon_desktop.ui.adventures.dialogs import RollTableDialog

    dialog = RollTableDialog(context.widget, context.campaign)
    dialog.table.setCurrentIndex(dialog.table.findData(COMPLICATION))
    dialog.perform()
    dialog.open()


@command("Play/Improvise", "Roll a stranger")
def roll_stranger(context: Context) -> None:
    from pantheon_desktop.campaign.world.adventure_making import add_stranger

    context.bridge.go(record_location(add_stranger(context.campaign, RandomDice()).id), True)


@command("Play/Improvise", "Roll a treasure")
def roll_treasure(context: Context) -> None:
    from pantheon_desktop.campaign.world.adventure_making import add_treasure

    context.bridge.go(record_location(add_treasure(context.campaign, RandomDice()).id), True)


def _adventures(context: Context) -> list[Record]:
    """Return the adventure on screen, or the one that the scene on screen belongs to."""
    parents = (
        context.campaign.read.get(r.parent) if r.kind == "scene" and r.parent else r
        for r in context.selection()
    )
    return [record for record in parents if record and record.kind == "adventure" and not record.trashed]


def _in_adventure(context: Context) -> bool:
    return bool(_adventures(context))


@command("Play/The adventure", "Pay a goal…", applies=_in_adventure)
def pay_goal(context: Context) -> None:
    from pantheon_desktop.ui.adventures.dialogs import PayGoalDialog

    PayGoalDialog(context.widget, context.campaign, _adventures(context)[0]).open()


@command("Play/The adventure", "Finish the adventure…", applies=_in_adventure)
def finish_adventure(context: Context) -> None:
    from pantheon_desktop.ui.adventures.dialogs import FinishDialog

    FinishDialog(context.widget, context.campaign, _adventures(context)[0]).open()


@command("File", "Save this adventure as a file…", applies=_in_adventure, separated=True)
def save_adventure(context: Context) -> None:
    from PySide6.QtWidgets import QFileDialog

    from pantheon_desktop.campaign.world import adventure_files

    adventure = _adventures(context)[0]
    suggested = context.campaign.path.with_name(
        preferences.safe_file_name(adventure.title) + adventure_files.SUFFIX
    )
    if name := QFileDialog.getSaveFileName(context.widget, "Save the adventure", str(suggested), _FILES)[0]:
        path = preferences.with_suffix(Path(name), adventure_files.SUFFIX)
        count = adventure_files.save(context.campaign, adventure.id, path)
        context.bridge.status_message.emit(
            f"Saved {counted(count, 'record')} in {path.name}, with their secrets but no heroes or progress."
        )


@command("File", "Load an adventure…")
def load_adventure(context: Context) -> None:
    from PySide6.QtWidgets import QFileDialog

    if name := QFileDialog.getOpenFileName(
        context.widget, "Load an adventure", str(context.campaign.path.parent), _FILES
    )[0]:
        load_adventure_file(context, Path(name))


def load_adventure_file(context: Context, path: Path) -> None:
    """Back up the campaign, add the adventure in this file to it, and open that."""
    from pantheon_desktop.campaign.maintenance.backups import back_up
    from pantheon_desktop.campaign.world import adventure_files

    back_up(context.campaign.path, "import")
    loaded = adventure_files.load(context.campaign, path)
    context.bridge.go(record_location(loaded.adventure))
    matched = f" It uses your own {listed(loaded.matched, 5)}." if loaded.matched else ""
    context.bridge.status_message.emit(f"Added {counted(loaded.added, 'record')}.{matched} {loaded.note}")
