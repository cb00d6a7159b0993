"""Register the commands that print."""

from PySide6.QtGui import QKeySequence

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context


def _print(context: Context, layout: str, from_screen: bool = True) -> None:
    from pantheon_desktop.ui.printing.dialog import PrintDialog

    campaign, (scheme, _, shelf) = context.campaign, context.tabs.location.partition(":")
    start = campaign.settings.start_id
    selected = [
        record.id for record in context.selection() if record.id != start and record.kind in campaign.kinds
    ]
    shown = (selected, shelf if scheme == "shelf" else "") if from_screen else ([], "")
    PrintDialog(context.widget, campaign, layout, *shown).open()


@command("File", "Print…", "Ctrl+P", separated=True, standard_key=QKeySequence.StandardKey.Print)
def print_sheets(context: Context) -> None:
    _print(context, "sheets")


@command("File", "Print the party’s sheets…", "Ctrl+Shift+P")
def print_party(context: Context) -> None:
    _print(context, "sheets", from_screen=False)


@command("File", "Print tonight’s pack…")
def print_pack(context: Context) -> None:
    _print(context, "pack")


@command("File/Print more", "Print cards…")
def print_cards(context: Context) -> None:
    _print(context, "cards")


@command("File/Print more", "Print the GM’s screen…")
def print_screen(context: Context) -> None:
    _print(context, "screen")


@command("File/Print more", "Print a book…")
def print_book(context: Context) -> None:
    _print(context, "book")


@command("File/Print more", "Print as a letter…")
def print_letter(context: Context) -> None:
    _print(context, "letter")


@command("File/Print more", "Print a map at one inch to the square…")
def print_battle_map(context: Context) -> None:
    _print(context, "battle-map")


@command("File/Print more", "Print a worksheet for making characters…")
def print_worksheet(context: Context) -> None:
    _print(context, "worksheet")


@command("File/Print more", "Print a primer for players…")
def print_primer(context: Context) -> None:
    _print(context, "primer")
