"""Maps and relations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.core.commands import command

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def _one(window: MainWindow) -> Record | None:
    chosen = window.live_selection(*window.campaign.kinds)
    return chosen[0] if len(chosen) == 1 else None


def _stage(window: MainWindow) -> Any:
    """The map that is showing, if it has a picture."""
    stage = getattr(window.tabs.page, "stage", None)
    return stage if stage and stage.view.isVisible() else None


def _may_change_map(window: MainWindow) -> bool:
    return window.campaign.writable and bool(_stage(window))


@command(
    "World/Relations",
    "Add a relation…",
    "Ctrl+Shift+L",
    applies=lambda window: window.campaign.writable and bool(_one(window)),
)
def add_relation(window: MainWindow) -> None:
    from pantheon_desktop.ui.relations.dialog import RelationDialog

    if record := _one(window):
        RelationDialog(window, window.campaign, record.id).open()


@command("World/Relations", "Graph around this record", applies=lambda window: bool(_one(window)))
def graph_around(window: MainWindow) -> None:
    if record := _one(window):
        window.bridge.go(f"relations:of-{record.id}")


@command("World/Relations", "Graph of relations")
def open_relations(window: MainWindow) -> None:
    scheme, _, name = window.tabs.location.partition(":")
    window.bridge.go(f"relations:of-{name}" if scheme == "shelf" else "relations")


@command("World/Relations", "Diplomacy between nations")
def open_diplomacy(window: MainWindow) -> None:
    window.bridge.go("diplomacy")


@command("World/This map", "Add a pin to the map…", applies=_may_change_map)
def add_map_pin(window: MainWindow) -> None:
    _stage(window).add_pin()


@command("World/This map", "Measure a distance", applies=lambda window: bool(_stage(window)))
def measure_map(window: MainWindow) -> None:
    _stage(window).measure(True)


@command("World/This map", "Set the map’s scale…", applies=_may_change_map)
def set_map_scale(window: MainWindow) -> None:
    _stage(window).set_scale()
