"""Register the commands for backups, checking and purging."""

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context


def _is_the_file(context: Context) -> bool:
    return not context.campaign.is_copy


def _may_purge(context: Context) -> bool:
    return _is_the_file(context) and context.campaign.writable


@command("File", "Backups…", applies=_is_the_file, separated=True, saves_first=False)
def show_backups(context: Context) -> None:
    from pantheon_desktop.ui.maintenance.backups_dialog import BackupsDialog

    context.bridge.flush()  # Backups matter most when this fails.
    BackupsDialog(context.launcher, context.campaign.path).open()


@command("File", "Check the campaign…", applies=_is_the_file, saves_first=False)
def check_campaign(context: Context) -> None:
    from pantheon_desktop.ui.maintenance.check_dialogs import CheckDialog

    context.bridge.flush()
    CheckDialog(context).open()


@command("File", "Save elsewhere…", applies=_is_the_file, saves_first=False)
def save_elsewhere(context: Context) -> None:
    from pantheon_desktop.ui.maintenance.save_elsewhere import save_elsewhere as ask_where

    ask_where(context)


def _purge(context: Context, ids: list[str]) -> None:
    from pantheon_desktop.ui.maintenance.purge_dialogs import PurgeTrashDialog

    PurgeTrashDialog(context, ids).open()


@command(
    "File/Purge",
    "Purge this from the trash…",
    applies=lambda context: _may_purge(context) and any(record.trashed for record in context.selection()),
)
def purge_selected(context: Context) -> None:
    _purge(context, [record.id for record in context.selection() if record.trashed])


@command(
    "File/Purge",
    "Empty the trash…",
    applies=lambda context: _may_purge(context) and bool(context.campaign.read.trash()),
)
def empty_trash(context: Context) -> None:
    _purge(context, [entry.id for entry in context.campaign.read.trash()])


@command("File/Purge", "Purge old history…", applies=_may_purge)
def purge_history(context: Context) -> None:
    from pantheon_desktop.ui.maintenance.purge_dialogs import PurgeHistoryDialog

    PurgeHistoryDialog(context).open()
