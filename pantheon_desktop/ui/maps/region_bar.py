"""The row of tools for a map's regions and fog. This is where what the GM does with them is written."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.campaign.world import fog, regions
from pantheon_desktop.model.fog import FogShape
from pantheon_desktop.model.polygons import Polygon, inner_point
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.region_corners import without_corner
from pantheon_desktop.model.regions import Region
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.kit.confirm_dialog import ConfirmDialog
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.keys import with_change_key
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, put, row
from pantheon_desktop.ui.kit.menus import add_item, popup_menu
from pantheon_desktop.ui.kit.widgets import Button, Label, combo
from pantheon_desktop.ui.kit.wrapping_row import WrappingRow
from pantheon_desktop.ui.maps.editor import MapEditor
from pantheon_desktop.ui.maps.fog_tool import BRUSHES, FogMode, FogTool
from pantheon_desktop.ui.maps.region_panel import RegionPanel
from pantheon_desktop.ui.maps.region_tool import RegionMode, RegionTool

Work = Literal["", "regions", "fog"]
REGION_MODES: dict[RegionMode, tuple[str, str]] = {
    "adjust": ("Adjust", "Click a region, then drag a corner or an edge. Double-click to name or colour it."),
    "rectangle": ("Rectangle", "Drag from corner to corner."),
    "polygon": ("Polygon", "Click each corner, and then the first again. Backspace takes one back."),
}
FOG_MODES: dict[FogMode, tuple[str, str]] = {
    "rooms": ("By region", "Click a region to reveal it, or to hide it."),
    "reveal": ("Brush away", "Drag to reveal. The arrow keys move the map."),
    "hide": ("Brush on", "Drag to hide. The arrow keys move the map."),
}


class RegionBar(QWidget):
    """The tools for regions or for fog, with the panel that lists the regions."""

    def __init__(self, bridge: CampaignBridge, view: MapEditor, map_record: Record) -> None:
        super().__init__()
        self._bridge, self._campaign, self._view, self._map = bridge, bridge.campaign, view, map_record
        self.work: Work = ""
        self.region_tool, self.fog_tool, self.panel = (
            RegionTool(view),
            FogTool(view, view.overlay),
            RegionPanel(),
        )
        self._buttons: dict[str, Button] = {
            mode: Button(words, partial(self._set_region_mode, mode))
            for mode, (words, _) in REGION_MODES.items()
        }
        self._region_row = holder(row(*self._buttons.values(), STRETCH))
        for mode, (words, _) in FOG_MODES.items():
            self._buttons[mode] = Button(words, partial(self._set_fog_mode, mode))
        self._brush = combo("Brush", BRUSHES.items(), self.fog_tool.radius)
        hide = deliberate(Button("Hide all", partial(self._set_all, False), "link"))
        reveal = deliberate(Button("Reveal all", self._ask_to_reveal_all, "link"))
        fog_tools = WrappingRow(6)
        put(fog_tools, *(self._buttons[mode] for mode in FOG_MODES), self._brush, STRETCH, row(hide, reveal))
        self._fog_row = holder(fog_tools)
        self.hint = Label(role="small", ink="muted")
        self.hint.setMinimumWidth(1)
        self.setLayout(column(self._region_row, self._fog_row, self.hint, spacing=4, margins=(16, 0, 8, 0)))
        self._connect()

    def _connect(self) -> None:
        tool, panel = self.region_tool, self.panel
        for part in (tool, panel.list):
            part.change_wanted.connect(self._open_dialog)
            part.removal_wanted.connect(self._remove)
        tool.picked.connect(self.choose)
        tool.drawn.connect(self._add)
        tool.reshaped.connect(self._save)
        self.fog_tool.region_toggled.connect(self._set_revealed)
        self.fog_tool.stroked.connect(self._add_stroke)
        self._brush.currentIndexChanged.connect(self._set_brush)
        self._view.tool_menu_wanted.connect(self._map_menu)
        panel.list.picked.connect(self._look_at)
        panel.list.opened.connect(self._open)
        panel.list.menu_wanted.connect(lambda region, point: self._menu(region).popup(point))
        panel.change.clicked.connect(lambda: self._with_chosen(self._open_dialog))
        panel.reveal.clicked.connect(lambda: self._with_chosen(partial(self._set_revealed, revealed=True)))
        panel.more.clicked.connect(
            lambda: self._menu(tool.chosen).popup(panel.more.mapToGlobal(panel.more.rect().bottomLeft()))
        )

    def _with_chosen(self, action: Callable[[Region], object]) -> None:
        if self.region_tool.chosen:
            action(self.region_tool.chosen)

    def set_work(self, work: Work) -> None:
        """Take up the tools for regions or fog, or put them down."""
        self.work = work
        self._view.set_tool({"regions": self.region_tool, "fog": self.fog_tool}.get(work))
        self._view.shows_pins = work != "regions"  # They would bury the corners.
        self._region_row.setVisible(work == "regions")
        self._fog_row.setVisible(work == "fog")
        self.setVisible(bool(work))
        if work == "regions":
            self._set_region_mode("adjust" if self._view.regions else "rectangle")
        elif work == "fog":
            self._set_fog_mode("rooms" if self._view.regions else "reveal")

    def _set_region_mode(self, mode: RegionMode) -> None:
        self.region_tool.set_mode(mode)
        self._show_mode()
        self._view.setFocus()

    def _set_fog_mode(self, mode: FogMode) -> None:
        self.fog_tool.mode = mode
        self._show_mode()
        self._view.setFocus()

    def _set_brush(self) -> None:
        self.fog_tool.radius = self._brush.currentData()

    def _show_mode(self) -> None:
        for mode, button in self._buttons.items():
            button.is_current = mode in (self.region_tool.mode, self.fog_tool.mode)
            button.update()
        self._brush.setEnabled(self.fog_tool.mode != "rooms")
        if self.work == "regions":
            self.hint.setText(REGION_MODES[self.region_tool.mode][1])
        elif self._view.overlay.fog or self.fog_tool.mode == "hide":
            self.hint.setText(f"{FOG_MODES[self.fog_tool.mode][1]} Players see nothing of what is purple.")
        else:
            self.hint.setText("There is no fog yet. Press Hide all, and reveal the map as they explore it.")

    def display(self, map_record: Record) -> None:
        """Follow the map, whose regions and fog the view already has."""
        chosen, self._map, shown = self.region_tool.chosen, map_record, self._view.regions
        # Rows shift when a region comes or goes, so then only the same outline marks the same region.
        same_rows = len(shown) == self.panel.list.listing.rowCount()
        same = (
            r for r in shown if chosen and (r.row == chosen.row if same_rows else r.points == chosen.points)
        )
        self.panel.show_regions(shown, self._view.overlay.fog, self.work == "fog")
        self.choose(next(same, None))
        self._show_mode()

    def choose(self, region: Region | None) -> None:
        self.region_tool.chosen = self.fog_tool.chosen = region
        self.panel.describe(self._map, region)
        self._view.update()

    def _look_at(self, region: Region | None) -> None:
        self.choose(region)
        if region:
            self._view.bring_into_view(self._view.point_of(inner_point(region.points)))

    def _open(self, region: Region) -> None:
        if self.work == "fog":
            self._set_revealed(region, self.panel.is_fogged(region))
        else:
            self._open_dialog(region)

    def _open_dialog(self, region: Region) -> None:
        from pantheon_desktop.ui.maps.region_dialog import RegionDialog

        if self._bridge.flush():
            RegionDialog(self, self._campaign, self._map.id, region).open()

    def _add(self, corners: Polygon) -> None:
        at = self._bridge.run(regions.add_region, self._campaign, self._map.id, Region(corners))
        self.choose(next((region for region in self._view.regions if region.row == at), None))

    def _save(self, changed: list[Region]) -> None:
        self._bridge.run(regions.change_regions, self._campaign, self._map.id, changed)

    def _remove(self, region: Region) -> None:
        self._bridge.run(regions.remove_region, self._campaign, self._map.id, region)

    def _set_revealed(self, region: Region, revealed: bool) -> None:
        self._bridge.run(fog.set_region, self._campaign, self._map.id, region, revealed)

    def _add_stroke(self, stroke: FogShape) -> None:
        self._bridge.run(fog.add_stroke, self._campaign, self._map.id, stroke)

    def _set_all(self, revealed: bool) -> None:
        self._bridge.run(fog.set_all, self._campaign, self._map.id, revealed)

    def _ask_to_reveal_all(self) -> None:
        """Ask first, since no undo makes players forget what they have seen."""
        if self._view.overlay.fog:
            words = "All fog goes, and players see the whole picture wherever it is shown to them."
            question = ConfirmDialog(
                self, "Reveal the whole map?", words, "Reveal it", partial(self._set_all, True)
            )
            question.require_deliberate_key()
            question.open()

    def _map_menu(self, point: QPointF, on_screen: QPoint) -> None:
        tool = self.region_tool
        corner = tool.corner_at(point) if self.work == "regions" else None
        if region := tool.chosen if corner else tool.region_at(point):
            menu = self._menu(region)
            if corner and len(region.points) > 3:
                add_item(
                    menu,
                    "Remove this corner",
                    partial(self._save, without_corner(self._view.regions, corner)),
                )
            menu.popup(on_screen)

    def _menu(self, region: Region | None) -> QMenu:
        menu = popup_menu(self)
        if region:
            self.choose(region)
            if region.record:
                add_item(menu, "Open its record", partial(self._bridge.go, record_location(region.record)))
            add_item(menu, with_change_key("Change…"), partial(self._open_dialog, region))
            fogged = self.panel.is_fogged(region)
            add_item(
                menu,
                "Lift its fog" if fogged else "Hide it in fog",
                partial(self._set_revealed, region, fogged),
            )
            add_item(menu, "Remove the region\tDelete", partial(self._remove, region))
        return menu
