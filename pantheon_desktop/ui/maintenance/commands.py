"""Backups, checking and purging."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pantheon_desktop.ui.core.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def _is_the_file(window: MainWindow) -> bool:
    return not window.campaign.is_copy


def _may_purge(window: MainWindow) -> bool:
    return _is_the_file(window) and window.campaign.writable


@command("File", "Backups…", applies=_is_the_file, separated=True, saves_first=False)
def show_backups(window: MainWindow) -> None:
    from pantheon_desktop.ui.maintenance.backups_dialog import BackupsDialog

    window.bridge.flush()  # Backups matter most when this fails.
    BackupsDialog(window.launcher, window.campaign.path).open()


@command("File", "Check the campaign…", applies=_is_the_file, saves_first=False)
def check_campaign(window: MainWindow) -> None:
    from pantheon_desktop.ui.maintenance.check_dialogs import CheckDialog

    window.bridge.flush()
    CheckDialog(window).open()


@command("File", "Save elsewhere…", applies=_is_the_file, saves_first=False)
def save_elsewhere(window: MainWindow) -> None:
    from pantheon_desktop.ui.maintenance.save_elsewhere import save_elsewhere as ask_where

    ask_where(window)


def _purge(window: MainWindow, ids: list[str]) -> None:
    from pantheon_desktop.ui.maintenance.purge_dialogs import PurgeTrashDialog

    PurgeTrashDialog(window, ids).open()


@command(
    "File/Purge",
    "Purge this from the trash…",
    applies=lambda window: _may_purge(window) and any(record.trashed for record in window.selection()),
)
def purge_selected(window: MainWindow) -> None:
    _purge(window, [record.id for record in window.selection() if record.trashed])


@command("File/Purge", "Empty the trash…", applies=lambda w: _may_purge(w) and bool(w.campaign.read.trash()))
def empty_trash(window: MainWindow) -> None:
    _purge(window, [entry.id for entry in window.campaign.read.trash()])


@command("File/Purge", "Purge old history…", applies=_may_purge)
def purge_history(window: MainWindow) -> None:
    from pantheon_desktop.ui.maintenance.purge_dialogs import PurgeHistoryDialog

    PurgeHistoryDialog(window).open()
