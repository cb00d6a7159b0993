"""Game sessions, adventures and tables."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import counted, listed
from pantheon_desktop.ui.core.bridge import at_record
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.kit import preferences

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow

_FILES = "Adventures (*.pantheon-adventure)"


def session_title(window: MainWindow) -> str:
    return "End the game session" if window.campaign.session_id else "Start a game session…"


@command("Play", "Start or end the game session", live_title=session_title, separated=True)
def toggle_session(window: MainWindow) -> None:
    if running := window.campaign.session_id:
        game_sessions.end(window.campaign, running)
        window.bridge.go(at_record(running))
        window.bridge.said.emit("The game session is over. Both recaps are further down its page.")
    else:
        from pantheon_desktop.ui.game_sessions.dialogs import StartDialog

        StartDialog(window, window.campaign, None).open()


@command("Play", "Roll on a table…", "Ctrl+Shift+R")
def roll_table(window: MainWindow) -> None:
    from pantheon_desktop.ui.adventures.dialogs import RollTableDialog

    RollTableDialog(window, window.campaign).open()


def _adventures(window: MainWindow) -> list[Record]:
    """The one on screen, or the one that the scene on screen belongs to."""
    parents = (
        window.campaign.read.get(r.parent) if r.kind == "scene" and r.parent else r
        for r in window.selection()
    )
    return [record for record in parents if record and record.kind == "adventure" and not record.trashed]


def _in_adventure(window: MainWindow) -> bool:
    return bool(_adventures(window))


@command("Play/The adventure", "Pay a goal…", applies=_in_adventure)
def pay_goal(window: MainWindow) -> None:
    from pantheon_desktop.ui.adventures.dialogs import PayGoalDialog

    PayGoalDialog(window, window.campaign, _adventures(window)[0]).open()


@command("Play/The adventure", "Finish the adventure…", applies=_in_adventure)
def finish_adventure(window: MainWindow) -> None:
    from pantheon_desktop.ui.adventures.dialogs import FinishDialog

    FinishDialog(window, window.campaign, _adventures(window)[0]).open()


@command("File", "Save this adventure as a file…", applies=_in_adventure, separated=True)
def save_adventure(window: MainWindow) -> None:
    from PySide6.QtWidgets import QFileDialog

    from pantheon_desktop.campaign.world import adventure_files

    adventure = _adventures(window)[0]
    suggested = window.campaign.path.with_name(
        preferences.safe_file_name(adventure.title) + adventure_files.SUFFIX
    )
    if name := QFileDialog.getSaveFileName(window, "Save the adventure", str(suggested), _FILES)[0]:
        path = preferences.with_suffix(Path(name), adventure_files.SUFFIX)
        count = adventure_files.save(window.campaign, adventure.id, path)
        window.bridge.said.emit(
            f"Saved {counted(count, 'record')} in {path.name}, with their secrets but no heroes or progress."
        )


@command("File", "Load an adventure…")
def load_adventure(window: MainWindow) -> None:
    from PySide6.QtWidgets import QFileDialog

    if name := QFileDialog.getOpenFileName(
        window, "Load an adventure", str(window.campaign.path.parent), _FILES
    )[0]:
        load_adventure_file(window, Path(name))


def load_adventure_file(window: MainWindow, path: Path) -> None:
    from pantheon_desktop.campaign.maintenance.backups import back_up
    from pantheon_desktop.campaign.world import adventure_files

    back_up(window.campaign.path, "import")
    loaded = adventure_files.load(window.campaign, path)
    window.bridge.go(at_record(loaded.adventure))
    matched = f" It uses your own {listed(loaded.matched, 5)}." if loaded.matched else ""
    window.bridge.said.emit(f"Added {counted(loaded.added, 'record')}.{matched} {loaded.note}")
