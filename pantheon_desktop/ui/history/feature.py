"""Register undo, and the pages and commands that look at the past."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place
from pantheon_desktop.ui.core.undo import next_step, replay
from pantheon_desktop.ui.sheet.record_parts import card_part

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.form import SectionCard


@place("changes", "What changed")
def _changes_page() -> type[Page]:
    from pantheon_desktop.ui.history.changes_page import ChangesPage

    return ChangesPage


def _title(undoing: bool, context: Context) -> str:
    step = next_step(context, undoing)
    return ("Undo" if undoing else "Redo") + (f": {step.label[:60]}" if step else "")


@command(
    "Edit", "Undo", "Ctrl+Z", live_title=partial(_title, True), standard_key=QKeySequence.StandardKey.Undo
)
def undo(context: Context) -> None:
    replay(context, undoing=True)


@command(
    "Edit",
    "Redo",
    "Ctrl+Shift+Z; Ctrl+Y",
    live_title=partial(_title, False),
    mac_keys="Ctrl+Shift+Z",
    standard_key=QKeySequence.StandardKey.Redo,
)
def redo(context: Context) -> None:
    replay(context, undoing=False)


@command("Edit", "History…", "Ctrl+Shift+H", mac_keys="Ctrl+Y")
def history(context: Context) -> None:
    from pantheon_desktop.ui.history.dialogs import HistoryDialog

    HistoryDialog(context.widget, context.bridge).open()


@command("Edit", "History of this record…", applies=lambda context: len(context.selection()) == 1)
def record_history(context: Context) -> None:
    from pantheon_desktop.ui.history.versions_dialog import VersionsDialog

    VersionsDialog(context.widget, context.campaign, context.selection()[0].id).open()


def _is_present(context: Context) -> bool:
    return not context.campaign.is_copy


@command("Go", "What changed since a game session", applies=_is_present, separated=True)
def open_changes(context: Context) -> None:
    context.bridge.go("changes")


@command("Go", "As of a game session…", applies=_is_present)
def choose_past(context: Context) -> None:
    from pantheon_desktop.ui.history.dialogs import AsOfDialog

    AsOfDialog(context.widget, context.bridge).open()


@command("Play", "Read the log…")
def open_log(context: Context) -> None:
    from pantheon_desktop.ui.history.dialogs import LogDialog

    LogDialog(context.widget, context.campaign).open()


@card_part
def _add_history_link(card: "SectionCard") -> None:
    if card.first_key == "wealth" and card.binding.record.kind == "nation":
        card.add_command("Over time", "record_history")
