"""Register the commands that open the sheet designer."""

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context


def _kind_in_view(context: Context) -> str | None:
    campaign, shelf = context.campaign, context.tabs.location.removeprefix("shelf:")
    kinds = (
        [campaign.shelves[shelf].kind] if shelf in campaign.shelves else [r.kind for r in context.selection()]
    )
    return next((kind for kind in kinds if kind in campaign.kinds and campaign.writable), None)


def _design(context: Context, kind: str | None) -> None:
    from pantheon_desktop.ui.designer.dialog import DesignerDialog

    DesignerDialog(context.widget, context.bridge, kind).open()


@command(
    "World", "Change this kind’s sheet…", applies=lambda context: bool(_kind_in_view(context)), separated=True
)
def design_sheet(context: Context) -> None:
    _design(context, _kind_in_view(context))


@command("World", "Design a new kind of record…", applies=lambda context: context.campaign.writable)
def design_kind(context: Context) -> None:
    _design(context, None)
