"""Register the commands for the party's health, things, money and pencil marks."""

from typing import TYPE_CHECKING

from pantheon_desktop.model.belongings import GEAR, SILVER, is_the_party
from pantheon_desktop.model.text import listed
from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.sheet.record_parts import card_part, register_menu_commands

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.form import SectionCard


_HOLDERS = ("character", "creature", "place", "faction")


def _has_heroes(context: Context) -> bool:
    return bool(context.campaign.read.summaries(["party"], 1))


@command("Play", "Take in the pencil marks…", applies=_has_heroes)
def take_in_pencil(context: Context) -> None:
    from pantheon_desktop.ui.party.pencil_dialog import PencilDialog

    PencilDialog(context.widget, context.campaign).open()


def _has_uses(context: Context) -> bool:
    return bool(context.campaign.sheet_for("character").running_out)


@command("Play", "Take a short rest", applies=_has_uses, hides=True)
def take_short_rest(context: Context) -> None:
    from pantheon_desktop.campaign.play import resting

    better = resting.take_short_rest(context.campaign)
    said = (
        f"Uses came back for {listed(better)}."
        if better
        else "Nobody had spent what a short rest brings back."
    )
    context.bridge.status_message.emit(said)


@command("Play", "Nurse the party back to health")
def heal_party(context: Context) -> None:
    from pantheon_desktop.campaign.play import resting

    resting.nurse_party(context.campaign)


@command("Play", "Award the party…", applies=_has_heroes, separated=True)
def award_party(context: Context) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import AwardDialog

    AwardDialog(context.widget, context.campaign).open()


def _ledger_owners(context: Context) -> list[str]:
    chosen = context.live_selection("character", "faction")
    return [record.id for record in chosen if record.kind == "character" or is_the_party(record)]


@command("Play", "This hero’s ledger…", applies=lambda context: bool(_ledger_owners(context)))
def open_ledger(context: Context) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import LedgerDialog

    LedgerDialog(context.widget, context.campaign, _ledger_owners(context)[0]).open()


@command(
    "Play/Things and money",
    "Hand over…",
    applies=lambda context: _has_heroes(context) or bool(context.selected_ids("item", *_HOLDERS)),
)
def hand_over(context: Context) -> None:
    """Offer what the record on screen has, or else all that is at hand in the scene and the party."""
    from pantheon_desktop.ui.party.hand_over_dialog import HandOverDialog

    chosen = context.live_selection("item", *_HOLDERS, "scene")
    HandOverDialog(context.widget, context.campaign, chosen[0] if chosen else None).open()


def _party_id(context: Context) -> str:
    from pantheon_desktop.campaign.play import things

    if party := things.party(context.campaign):
        return party.id
    with context.campaign.edit("Give the party a purse and a pack") as edit:
        return things.holder_id(edit, things.PARTY)


@command("Play/Things and money", "Add to the purse, or spend from it…", applies=_has_heroes)
def use_purse(context: Context) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import LedgerDialog

    LedgerDialog(context.widget, context.campaign, _party_id(context), SILVER).open()


@command("Play/Things and money", "The party’s purse and pack", applies=_has_heroes)
def open_party(context: Context) -> None:
    context.bridge.go(record_location(_party_id(context)))


@command(
    "Play", "Retire this hero…", applies=lambda context: bool(context.selected_ids("character")), hides=True
)
def retire_hero(context: Context) -> None:
    from pantheon_desktop.ui.common.ending_dialog import EndingDialog

    EndingDialog(context.widget, context.campaign, context.selected_ids("character")[0]).open()


register_menu_commands(31, ["retire_hero"], lambda binding: binding.record.shelf in ("party", "former"))
register_menu_commands(30, ["hand_over"], lambda binding: binding.record.kind in ("item", *_HOLDERS))


@card_part
def _add_ledger_link(card: "SectionCard") -> None:
    for game in GAMES.values():
        if card.first_key in game.ledger_buttons and card.binding.record.kind == "character":
            card.add_command(game.ledger_buttons[card.first_key], "open_ledger")


@card_part
def _add_belongings(card: "SectionCard") -> None:
    keys = {field.key for field in card.section.fields}
    if keys & {GEAR, SILVER} and card.binding.record.kind in _HOLDERS:
        from pantheon_desktop.ui.party.belongings_card import add_belongings

        add_belongings(card, keys)
