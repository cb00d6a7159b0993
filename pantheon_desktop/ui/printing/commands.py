"""Printing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pantheon_desktop.ui.core.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def _print(window: MainWindow, layout: str, from_screen: bool = True) -> None:
    from pantheon_desktop.ui.printing.dialog import PrintDialog

    campaign, (scheme, _, shelf) = window.campaign, window.tabs.location.partition(":")
    start = campaign.settings.fields.get("start")
    selected = [
        record.id for record in window.selection() if record.id != start and record.kind in campaign.kinds
    ]
    shown = (selected, shelf * (scheme == "shelf")) if from_screen else ([], "")
    PrintDialog(window, campaign, layout, *shown).open()


@command("File", "Print…", "Ctrl+P", separated=True)
def print_sheets(window: MainWindow) -> None:
    _print(window, "sheets")


@command("File", "Print the party’s sheets…", "Ctrl+Shift+P")
def print_party(window: MainWindow) -> None:
    _print(window, "sheets", from_screen=False)


@command("File", "Print tonight’s pack…")
def print_pack(window: MainWindow) -> None:
    _print(window, "pack")


@command("File/Print more", "Print cards…")
def print_cards(window: MainWindow) -> None:
    _print(window, "cards")


@command("File/Print more", "Print the GM’s screen…")
def print_screen(window: MainWindow) -> None:
    _print(window, "screen")


@command("File/Print more", "Print a book…")
def print_book(window: MainWindow) -> None:
    _print(window, "book")


@command("File/Print more", "Print a worksheet for making characters…")
def print_worksheet(window: MainWindow) -> None:
    _print(window, "worksheet")


@command("File/Print more", "Print a primer for players…")
def print_primer(window: MainWindow) -> None:
    _print(window, "primer")


@command(
    "Play",
    "Take in the pencil marks…",
    applies=lambda window: bool(window.campaign.read.entries(["party"], 1)),
)
def take_in_pencil(window: MainWindow) -> None:
    from pantheon_desktop.ui.party.pencil_dialog import PencilDialog

    PencilDialog(window, window.campaign).open()
