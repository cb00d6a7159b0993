"""Register the page and the commands for standing with the gods."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.core.combatant_menu import combatant_menu_part
from pantheon_desktop.ui.core.commands import Command, command, register
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place
from pantheon_desktop.ui.core.services import DICE
from pantheon_desktop.ui.kit.layouts import put
from pantheon_desktop.ui.sheet.record_parts import card_part, register_menu_commands

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.form import SectionCard


@place("standing", "Standing with the gods")
def _standing_page() -> type[Page]:
    from pantheon_desktop.ui.gods.standing_page import StandingPage

    return StandingPage


@command("World", "Track standing with the gods", checked=lambda context: context.campaign.divine)
def toggle_divine(context: Context) -> None:
    divine = not context.campaign.divine
    with context.campaign.edit(f"{'Start' if divine else 'Stop'} tracking standing with the gods") as edit:
        edit.set_settings(divine=divine)
    if divine:
        context.bridge.go("standing")


def _is_divine(context: Context) -> bool:
    return context.campaign.divine


@command("Play/The gods", "Standing with the gods", "Ctrl+Shift+D", applies=_is_divine)
def open_standing(context: Context) -> None:
    context.bridge.go("standing")


def _devotion(command_id: str, context: Context) -> None:
    from pantheon_desktop.ui.gods.dialogs import DIALOGS

    character, deity = (next(iter(context.selected_ids(kind)), None) for kind in ("character", "deity"))
    character = DICE.of(context).acting_hero or character  # whatever page is open: it may take their turn
    DIALOGS[command_id](context.widget, context.campaign, character, deity).open()


DEVOTIONS = {
    "hold_ceremony": "Hold a ceremony…",
    "judge_act": "Pleasing or displeasing act…",
    "make_promise": "Promise…",
    "make_plea": "Plea for aid…",
    "roll_wrath": "Wrath…",
}


for _id, _title in DEVOTIONS.items():
    register(Command(_id, "Play/The gods", _title, partial(_devotion, _id), applies=_is_divine))


@combatant_menu_part
def _offer_devotions(menu: QMenu, parent: QWidget, bridge: CampaignBridge, character_id: str) -> None:
    if bridge.campaign.divine:
        from pantheon_desktop.ui.gods.dialogs import fill_menu

        fill_menu(menu.addMenu("The gods"), parent, bridge, character_id, None)


def _is_worshipper_or_god(binding: Binding) -> bool:
    return binding.campaign.divine and binding.record.kind in ("character", "deity")


register_menu_commands(20, DEVOTIONS, _is_worshipper_or_god)

# A character's card whose first field is one of these gets a link to this command.
_CARD_COMMANDS = {
    "promises": ("Promise…", "make_promise"),
    "cleric_of": ("Plea…", "make_plea"),
    "standing": ("Open the grid", "open_standing"),
}


@card_part
def _add_to_divine_card(card: "SectionCard") -> None:
    if card.first_key in _CARD_COMMANDS and card.binding.record.kind == "character":
        card.add_command(*_CARD_COMMANDS[card.first_key])
    elif card.first_key == "condition_deity":
        from pantheon_desktop.ui.gods.condition_result import ConditionResult

        card.extras.append(result := ConditionResult(card.binding))
        put(card.body, result)
