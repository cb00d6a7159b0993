"""Register the manual, the rules reference and the house rules."""

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place


@place("house-rules", "House rules")
def _house_rules_page() -> type[Page]:
    from pantheon_desktop.ui.help.house_rules_page import HouseRulesPage

    return HouseRulesPage


@place("reference", "Rules reference")
def _reference_page() -> type[Page]:
    from pantheon_desktop.ui.help.reference_pages import ReferencePage

    return ReferencePage


@place("manual", "Manual")
def _manual_page() -> type[Page]:
    from pantheon_desktop.ui.help.manual_page import ManualPage

    return ManualPage


@place("shortcuts", "Shortcuts")
def _shortcuts_page() -> type[Page]:
    from pantheon_desktop.ui.help.reference_pages import ShortcutsPage

    return ShortcutsPage


@command("World", "House rules", separated=True)
def house_rules(context: Context) -> None:
    context.bridge.go("house-rules")


@command("Help", "Manual", "Shift+F1; Ctrl+Shift+M")
def manual(context: Context) -> None:
    context.bridge.go("manual", True)


@command("Help", "Your first evening")
def first_evening(context: Context) -> None:
    context.bridge.go("manual:first-evening", True)


@command("Help", "Rules reference", "F1; Ctrl+5")
def reference(context: Context) -> None:
    context.bridge.go("reference", True)


@command("Help", "Shortcuts")
def shortcuts(context: Context) -> None:
    context.bridge.go("shortcuts", True)
