"""What other features add to the menu of a character who is in a fight."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.ui.core.bridge import CampaignBridge

MenuPart = Callable[[QMenu, QWidget, CampaignBridge, str], None]
COMBATANT_MENU_PARTS: list[MenuPart] = []


def combatant_menu_part(fill: MenuPart) -> MenuPart:
    """Register a function of the menu, a parent for dialogs, the bridge and the character's id."""
    COMBATANT_MENU_PARTS.append(fill)
    return fill
