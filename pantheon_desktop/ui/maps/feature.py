"""Register the map's page and its commands."""

from typing import TYPE_CHECKING

from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import record_page
from pantheon_desktop.ui.sheet.record_parts import FooterPart, footer_part

if TYPE_CHECKING:
    from pantheon_desktop.ui.maps.workspace import MapWorkspace


@record_page("map")
def _map_page() -> type[Page]:
    from pantheon_desktop.ui.maps.page import MapPage

    return MapPage


def _workspace(context: Context) -> "MapWorkspace | None":
    """Return the map that is showing, if it has a picture."""
    record = context.campaign.read.get(context.tabs.location.removeprefix("record:"))
    if record is None or record.kind != "map":
        return None  # Opening a menu must not load the map's code.
    from pantheon_desktop.ui.maps.page import MapPage

    page = context.tabs.page
    return page.workspace if isinstance(page, MapPage) and page.workspace.view.isVisible() else None


def _may_change_map(context: Context) -> bool:
    return context.campaign.writable and bool(_workspace(context))


@command("World/This map", "Add a pin to the map…", applies=_may_change_map)
def add_map_pin(context: Context) -> None:
    if workspace := _workspace(context):
        workspace.add_pin()


@command("World/This map", "Measure a distance", applies=lambda context: bool(_workspace(context)))
def measure_map(context: Context) -> None:
    if workspace := _workspace(context):
        workspace.measure(True)


@command("World/This map", "Set the map’s scale…", applies=_may_change_map)
def set_map_scale(context: Context) -> None:
    if workspace := _workspace(context):
        workspace.set_scale()


def _has_nations(context: Context) -> bool:
    return bool(context.campaign.read.summaries(["nation"]))


@command("World", "Draw a map of the nations…", applies=_has_nations, hides=True)
def draw_world_map(context: Context) -> None:
    from pantheon_desktop.ui.maps.draw_dialog import DrawMapDialog

    DrawMapDialog(context.widget, context.bridge).open()


@command("World/This map", "Draw regions", applies=_may_change_map, separated=True)
def draw_map_regions(context: Context) -> None:
    if workspace := _workspace(context):
        workspace.set_work("regions")


@command("World/This map", "Lay or lift fog", applies=_may_change_map)
def lay_map_fog(context: Context) -> None:
    if workspace := _workspace(context):
        workspace.set_work("fog")


@footer_part(order=20)
def _maps_footer() -> type[FooterPart]:
    from pantheon_desktop.ui.maps.footer import MapsFooter

    return MapsFooter
