"""What a card of gear or silver offers beyond its fields."""

from functools import partial

from pantheon_desktop.campaign.play import attendance, things
from pantheon_desktop.model.belongings import GEAR, SILVER
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.kit.layouts import put
from pantheon_desktop.ui.kit.widgets import Button
from pantheon_desktop.ui.party.item_list import add_items
from pantheon_desktop.ui.sheet.form import SectionCard


def _open_ledger(card: SectionCard) -> None:
    from pantheon_desktop.ui.party.ledger_dialogs import LedgerDialog

    if card.binding.bridge.flush():
        LedgerDialog(card.window(), card.binding.campaign, card.binding.record.id, SILVER).open()


def _share_out(binding: Binding) -> None:
    with binding.campaign.edit("Share out the purse") as edit:
        things.share_out(edit, attendance.present(binding.campaign))


def add_belongings(card: SectionCard, keys: set[str]) -> None:
    """Add the held items and the ways to spend and hand over. `keys` are those of the card's fields."""
    binding = card.binding
    if SILVER in keys:
        words = "Spend…" if GEAR in keys else "Add or spend…"
        put(
            card.top, Button(words, partial(_open_ledger, card), "link", "Add or spend silver, with a reason")
        )
    if SILVER in keys and binding.record.kind == "faction":
        hint = "Divide the purse evenly among the heroes at the table"
        put(card.top, Button("Share out", partial(binding.bridge.run, _share_out, binding), "link", hint))
    if GEAR in keys:
        card.add_command("Hand over…", "hand_over")
        add_items(card)
