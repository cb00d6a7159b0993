"""The Edit menu: undo, and what can be done to any record."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pantheon_desktop.campaign import records
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import CAMPAIGN_SCOPE, Step
from pantheon_desktop.model.text import counted
from pantheon_desktop.ui.core.bridge import at_record
from pantheon_desktop.ui.core.commands import command

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from pantheon_desktop.ui.shell.window import MainWindow


def undo_scope(window: MainWindow) -> str:
    """The focused text or the fight, if anything has been done there since launch; otherwise everything."""
    widget: QWidget | None = window.focusWidget()
    campaign = window.campaign
    while widget and not hasattr(widget, "undo_scope"):
        widget = widget.parentWidget()
    scope = str(getattr(widget, "undo_scope", CAMPAIGN_SCOPE))
    used = campaign.next_undo(scope, campaign.opened_at) or campaign.next_redo(scope, campaign.opened_at)
    return scope if used else CAMPAIGN_SCOPE


def _next(window: MainWindow, undoing: bool, scope: str | None = None) -> Step | None:
    campaign = window.campaign
    find = campaign.next_undo if undoing else campaign.next_redo
    return find(undo_scope(window) if scope is None else scope, campaign.opened_at)


def _title(undoing: bool, window: MainWindow) -> str:
    step = _next(window, undoing)
    return ("Undo" if undoing else "Redo") + (f": {step.label[:60]}" if step else "")


def replay(window: MainWindow, undoing: bool, scope: str | None = None) -> None:
    if step := _next(window, undoing, scope):
        window.campaign.replay(step)
        window.bridge.said.emit(f"{'Undid' if undoing else 'Redid'}: {step.label}")
    elif undoing:
        window.bridge.said.emit(
            "Nothing more to undo here since you opened the campaign. Edit ▸ History goes further."
        )
    else:
        window.bridge.said.emit("Nothing to redo.")


@command("Edit", "Undo", "Ctrl+Z", live_title=partial(_title, True))
def undo(window: MainWindow) -> None:
    replay(window, undoing=True)


@command("Edit", "Redo", "Ctrl+Shift+Z; Ctrl+Y", live_title=partial(_title, False))
def redo(window: MainWindow) -> None:
    replay(window, undoing=False)


@command("Edit", "History…", "Ctrl+Shift+H")
def history(window: MainWindow) -> None:
    from pantheon_desktop.ui.history.dialogs import HistoryDialog

    HistoryDialog(window, window.campaign).open()


def _live(window: MainWindow) -> list[str]:
    return [record.id for record in window.live_selection()]


def _has_live(window: MainWindow) -> bool:
    return bool(_live(window))


def _all_shared(window: MainWindow) -> bool:
    return _has_live(window) and all(record.shared for record in window.selection())


@command(
    "Edit",
    "Share with players, or hide",
    "Ctrl+Shift+S",
    applies=_has_live,
    live_title=lambda window: "Hide from players" if _all_shared(window) else "Share with players",
    separated=True,
)
def toggle_shared(window: MainWindow) -> None:
    shared = not _all_shared(window)
    records.change_all(window.campaign, "Share" if shared else "Hide", _live(window), shared=shared)


@command("Edit", "Duplicate", "Ctrl+D", applies=_has_live)
def duplicate(window: MainWindow) -> None:
    if len(chosen := _live(window)) > 1:
        raise UserError("Choose one record to duplicate.")
    window.bridge.go(at_record(records.duplicate(window.campaign, chosen[0]).id))


@command("Edit", "Move to the trash", "Ctrl+Shift+Delete", applies=_has_live)
def trash(window: MainWindow) -> None:
    chosen = _live(window)
    records.change_all(window.campaign, "Trash", chosen, trashed=True)
    window.tabs.setFocus()  # out of any text, whose own undo would come first
    window.bridge.said.emit(f"Moved {counted(len(chosen), 'record')} to the trash. Ctrl+Z brings it back.")


@command("Edit", "Restore from the trash", applies=lambda window: any(r.trashed for r in window.selection()))
def restore(window: MainWindow) -> None:
    records.change_all(
        window.campaign, "Restore", [record.id for record in window.selection()], trashed=False
    )
