"""Register the commands for the party's health, rewards and pencil marks."""

from typing import TYPE_CHECKING

from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.sheet.record_parts import card_part

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.form import SectionCard


@command(
    "Play",
    "Take in the pencil marks…",
    applies=lambda context: bool(context.campaign.read.summaries(["party"], 1)),
)
def take_in_pencil(context: Context) -> None:
    from pantheon_desktop.ui.party.pencil_dialog import PencilDialog

    PencilDialog(context.widget, context.campaign).open()


@command("Play", "Nurse the party back to health")
def heal_party(context: Context) -> None:
    from pantheon_desktop.campaign.play import resting

    resting.nurse_party(context.campaign)


def _has_rewards(context: Context) -> bool:
    return bool(context.campaign.system.currency)


@command("Play", "Award the party…", applies=_has_rewards, separated=True)
def award_party(context: Context) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import AwardDialog

    AwardDialog(context.widget, context.campaign).open()


@command(
    "Play",
    "This hero’s ledger…",
    applies=lambda context: _has_rewards(context) and bool(context.selected_ids("character")),
)
def open_ledger(context: Context) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import LedgerDialog

    LedgerDialog(context.widget, context.campaign, context.selected_ids("character")[0]).open()


@card_part
def _add_ledger_link(card: "SectionCard") -> None:
    for game in GAMES.values():
        if card.first_key in game.ledger_buttons and card.binding.record.kind == "character":
            card.add_command(game.ledger_buttons[card.first_key], "open_ledger")
