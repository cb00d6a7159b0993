"""Register an attached file's page, and the commands that attach, open and save one."""

from pathlib import Path

from pantheon_desktop.model.kinds import ATTACHED_FILE
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import record_page
from pantheon_desktop.ui.sheet.record_parts import FooterPart, footer_part, register_menu_commands


@record_page(ATTACHED_FILE)
def _file_page() -> type[Page]:
    from pantheon_desktop.ui.files.page import FilePage

    return FilePage


@footer_part(order=5)
def _files_footer() -> type[FooterPart]:
    from pantheon_desktop.ui.files.footer import FilesFooter

    return FilesFooter


def attach_here(context: Context, paths: list[Path]) -> None:
    """Attach files to the record that is open, or else to the campaign as a whole."""
    from pantheon_desktop.ui.files.actions import attach

    is_record = context.tabs.location.startswith("record:")
    holders = context.selected_ids(*context.campaign.kinds) if is_record else []
    attach(context.widget, context.bridge, holders[0] if holders else None, paths)


@command("Edit", "Attach a file…", applies=lambda context: context.campaign.writable)
def attach_file(context: Context) -> None:
    from PySide6.QtWidgets import QFileDialog

    if names := QFileDialog.getOpenFileNames(context.widget, "Attach a file")[0]:
        attach_here(context, [*map(Path, names)])


register_menu_commands(90, ["attach_file"], lambda binding: binding.record.kind in binding.campaign.kinds)
