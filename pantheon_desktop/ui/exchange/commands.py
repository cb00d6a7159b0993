"""Importing and exporting."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pantheon_desktop.ui.core.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def _rows_in_view(window: MainWindow) -> list[str]:
    is_table = window.tabs.location.startswith("shelf:") and not window.campaign.is_copy
    return list(window.tabs.page.model.ids) if is_table else []  # type: ignore[attr-defined]


@command("File", "Import…", "Ctrl+Shift+I", applies=lambda window: window.campaign.writable, separated=True)
def import_files(window: MainWindow) -> None:
    from pantheon_desktop.ui.exchange.import_dialog import ImportDialog

    ImportDialog(window).open()


@command("File", "Export…", applies=lambda window: not window.campaign.is_copy)
def export_campaign(window: MainWindow) -> None:
    from pantheon_desktop.ui.exchange.export_dialog import ExportDialog

    ExportDialog(window).open()


@command("File", "Export this table as CSV…", applies=lambda window: bool(_rows_in_view(window)))
def export_table(window: MainWindow) -> None:
    from pantheon_desktop.ui.exchange.export_dialog import ExportDialog

    ExportDialog(window, "csv", window.tabs.location.removeprefix("shelf:"), _rows_in_view(window)).open()
