"""The menus over a table that choose its columns, and save and recall its views."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.saved_views import SavedView, remove_view, save_view, views_of
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.menus import add_item
from pantheon_desktop.ui.kit.widgets import Label, LineEdit


class SaveViewDialog(Dialog):
    def __init__(
        self, parent: QWidget, campaign: Campaign, view: SavedView, show: Callable[[SavedView], None]
    ) -> None:
        super().__init__(parent, "Save this view", "Save")
        self._campaign, self._view, self._show = campaign, view, show
        self.name = LineEdit("Name", "Such as Living allies")
        self.name.setText(view.name)
        about = "It keeps this table’s columns, filter and order. A view of the same name is replaced."
        self.add(labelled("Name", self.name), Label(about, "small", "muted", wrap=True))

    def perform(self) -> None:
        save_view(self._campaign, view := replace(self._view, name=self.name.text().strip()))
        self._show(view)


def fill_views(
    menu: QMenu, page: QWidget, bridge: CampaignBridge, now: SavedView, show: Callable[[SavedView], None]
) -> None:
    """List the shelf's views. `now` is how the table stands, with the name of the view that it came from."""
    campaign, views = bridge.campaign, views_of(bridge.campaign, now.shelf)
    add_item(menu, "Everything, as usual", partial(show, SavedView(now.shelf, "")), not now.name)
    for view in views:
        add_item(menu, view.name, partial(show, view), view.name == now.name)

    def remove() -> None:
        bridge.run(remove_view, campaign, now)
        show(SavedView(now.shelf, ""))

    if campaign.writable:
        menu.addSeparator()
        add_item(menu, "Save this view…", lambda: SaveViewDialog(page, campaign, now, show).open())
        if any(view.name == now.name for view in views):
            add_item(menu, f"Remove the view “{now.name}”", remove)


def fill_columns(
    menu: QMenu, offered: list[Field], shown: list[Field], show: Callable[[list[Field]], None]
) -> None:
    """List the columns that are shown, which come first, and then the others. The name always stays."""
    for field in shown[1:]:
        add_item(menu, field.title, partial(show, [other for other in shown if other != field]), True)
    menu.addSeparator()
    for field in offered:
        if all(other.key != field.key for other in shown):
            add_item(menu, field.title, partial(show, [*shown, field]), False)
