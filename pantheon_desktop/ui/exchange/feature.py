"""Register the commands that import and export."""

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context


def _rows_in_view(context: Context) -> list[str]:
    return [] if context.campaign.is_copy else context.tabs.page.listed_ids()


@command("File", "Import…", "Ctrl+Shift+I", applies=lambda context: context.campaign.writable, separated=True)
def import_files(context: Context) -> None:
    from pantheon_desktop.ui.exchange.import_dialog import ImportDialog

    ImportDialog(context).open()


@command("File", "Export…", applies=lambda context: not context.campaign.is_copy)
def export_campaign(context: Context) -> None:
    from pantheon_desktop.ui.exchange.export_dialog import ExportDialog

    ExportDialog(context).open()


@command("File", "Export this table as CSV…", applies=lambda context: bool(_rows_in_view(context)))
def export_table(context: Context) -> None:
    from pantheon_desktop.ui.exchange.export_dialog import ExportDialog

    ExportDialog(context, "csv", context.tabs.location.removeprefix("shelf:"), _rows_in_view(context)).open()


@command(
    "Players", "Make the players’ wiki…", applies=lambda context: not context.campaign.is_copy, separated=True
)
def make_wiki(context: Context) -> None:
    from pantheon_desktop.ui.exchange.export_dialog import ExportDialog

    ExportDialog(context, "html").open()
