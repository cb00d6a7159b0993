"""Printing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pantheon_desktop.model.kinds import KINDS
from pantheon_desktop.ui.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.window import MainWindow


def _print(window: MainWindow, chosen: list[str], shelf: str) -> None:
    """Prints what the GM chose. Failing that it offers a shelf, of which only the shared records start ticked."""
    from pantheon_desktop.ui.dialogs.printing import PrintDialog

    offered = [] if chosen else window.campaign.read.entries([shelf])
    ticked = chosen or [entry.id for entry in offered if entry.shared]
    PrintDialog(window, window.campaign, ticked, [entry for entry in offered if not entry.shared]).open()


@command("File", "Print…", "Ctrl+P", separated=True)
def print_sheets(window: MainWindow) -> None:
    start, (scheme, _, shelf) = (
        window.campaign.settings.fields.get("start"),
        window.tabs.location.partition(":"),
    )
    chosen = [record.id for record in window.selection() if record.id != start and record.kind in KINDS]
    _print(window, chosen, shelf if scheme == "shelf" else "party")


@command("File", "Print the party’s sheets…", "Ctrl+Shift+P")
def print_party(window: MainWindow) -> None:
    _print(window, [], "party")
