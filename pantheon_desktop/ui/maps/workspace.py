"""A map with its tools and its list of pins. This is where what the GM does to them is written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from pantheon_desktop.campaign.world import fog, maps, regions
from pantheon_desktop.model.fog import is_covered
from pantheon_desktop.model.maps import LETTERED, PINS, Pin, Spot, scale_of
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.picture_chooser import choose_picture
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.keys import with_change_key
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item, popup_menu
from pantheon_desktop.ui.kit.widgets import Button, Label
from pantheon_desktop.ui.maps.editor import MapEditor
from pantheon_desktop.ui.maps.pin_panel import PinPanel
from pantheon_desktop.ui.sheet.picture_loader import PictureLoader

if TYPE_CHECKING:
    from pantheon_desktop.ui.maps.region_bar import RegionBar, Work

INVITATION = "Any picture can be a map: a scan, a photograph of a sketch, or a file from a map maker."
NARROW = 620  # pixels, below which the map has the whole width unless the GM asks for its list
ALL_TOOLS = 480  # pixels, below which Scale is under Options


class MapWorkspace(QWidget):
    """A map with its tools and its pin panel. It saves the changes that they ask for."""

    def __init__(self, bridge: CampaignBridge, map_record: Record) -> None:
        super().__init__()
        self._bridge, self._campaign, self.map_record = bridge, bridge.campaign, map_record
        self._shown: tuple[str, object] = "", None  # a map, and its picture
        self._views: dict[tuple[str, object], tuple[QPointF, float]] = {}  # where each map was left
        self._starts_secret = True
        self._after_move: list[Pin] = []
        self.view, self.panel = MapEditor(self._campaign.writable), PinPanel(self._campaign)
        self.intake = PictureLoader(self, bridge)
        self.intake.changed.connect(self._show_intake)
        add = Button("Add a pin", self.add_pin, hint="In the middle of the view. Or double-click the map")
        self.ruler = Button("Measure", lambda: self.measure(self.ruler.isChecked()))
        self.ruler.setCheckable(True)
        self._scale = Button("Scale…", self.set_scale, hint="Say how large the map is")
        self.bar: RegionBar | None = None  # made when it is first wanted
        self._regions = Button(
            "Regions", partial(self.toggle, "regions"), hint="Draw rooms, provinces and borders"
        )
        self._fog = Button(
            "Fog", partial(self.toggle, "fog"), hint="Hide the map, and reveal it part by part"
        )
        self.steering = deliberate(
            Button(
                "Steer",
                self._start_steering,
                "link",
                "The player screen follows as you move and zoom this map",
            )
        )
        for button in (self._regions, self._fog, self.steering):
            button.setCheckable(True)
        self.status = Label(role="small", ink="muted")
        self.status.setMinimumWidth(1)
        self._choose = Button("Choose a picture…", self.choose_picture, "primary")
        self._progress = Label("Or drop one here.", ink="muted")
        for button in (add, self._scale, self._choose, self._regions, self._fog):
            button.setEnabled(self._campaign.writable)
        tools = row(
            add,
            self.ruler,
            self._scale,
            self._regions,
            self._fog,
            self.status,
            MenuButton("Options", self._fill_options),
            margins=(16, 0, 8, 0),
        )
        tools.setStretch(5, 1)
        self._beside = row(self.view, self.panel, spacing=0)
        self._rows = column(tools, self._beside, spacing=8)
        self._rows.setStretch(1, 1)
        self._table = holder(self._rows)
        self._wants_list: bool | None = None  # the GM's own choice, if they have made one
        invitation = Label(INVITATION, "prose", "muted", wrap=True)
        self._invitation = holder(
            column(
                invitation,
                row(self._choose, self._progress, STRETCH, spacing=12),
                STRETCH,
                spacing=14,
                margins=(18, 20, 26, 0),
            )
        )
        self.setLayout(column(self._table, self._invitation, spacing=0))
        self.setAcceptDrops(self._campaign.writable)
        self._connect()

    def _connect(self) -> None:
        view, panel, run = self.view, self.panel, self._bridge.run
        for part in (view, panel.list):
            part.picked.connect(self.choose)
            part.opened.connect(self._open)
            part.change_wanted.connect(self._open_pin_dialog)
            part.removal_wanted.connect(self._remove)
        view.moved.connect(self._move)
        view.pin_wanted.connect(self._open_pin_dialog)
        view.menu_wanted.connect(self._menu)
        view.record_dropped.connect(self._drop)
        view.picture_dropped.connect(self.use_picture)
        view.measured.connect(self._show_measure)
        view.view_moved.connect(self._steer)
        view.tool_dropped.connect(partial(self.set_work, ""))
        panel.list.menu_wanted.connect(lambda pin, point: self._menu(pin, None, point))
        panel.open.clicked.connect(
            lambda: self._with_chosen(lambda pin: self._bridge.go(record_location(pin.record)))
        )
        panel.enter.clicked.connect(lambda: self._with_chosen(self._open))
        panel.reveal.clicked.connect(lambda: self._with_chosen(lambda pin: run(self._reveal, pin)))
        panel.more.clicked.connect(
            lambda: self._menu(view.chosen, None, panel.more.mapToGlobal(panel.more.rect().bottomLeft()))
        )

    def _with_chosen(self, action: Callable[[Pin], object]) -> None:
        if self.view.chosen:
            action(self.view.chosen)

    def display(self, map_record: Record) -> None:
        chosen = self.view.chosen if map_record.id == self.map_record.id else None
        if map_record.id != self.map_record.id:
            self.view.measure(False)
            self.panel.filter.clear()
            self.set_work("")
            self.steering.setChecked(False)
        self.map_record, before = map_record, self.view.pins
        has_picture = isinstance(map_record.fields.get("portrait"), str)
        self._table.setVisible(has_picture)
        self._invitation.setVisible(not has_picture)
        self._show_picture()
        pins, self._after_move = self._after_move or maps.pins(self._campaign, map_record), []
        self.view.show_pins(pins, scale_of(map_record.fields))
        self.view.show_regions(regions.regions(self._campaign, map_record))
        self.view.overlay.fog = covering = fog.fog_of(self._campaign, map_record)
        self.panel.show_pins(pins, {pin.row for pin in pins if is_covered(covering, (pin.x, pin.y))})
        if self.bar and self.bar.work:
            self.bar.display(map_record)
        # Rows shift when a pin comes or goes, so then only the same spot marks the same pin.
        same = (
            pin
            for pin in pins
            if chosen
            and (
                pin.row == chosen.row if len(pins) == len(before) else (pin.x, pin.y) == (chosen.x, chosen.y)
            )
        )
        self.choose(next(same, None))
        self._show_measure()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_picture()

    def _show_picture(self) -> None:
        """Load the map's picture if it has changed, but only while the map is on screen."""
        wanted = self.map_record.id, self.map_record.fields.get("portrait")
        if wanted == self._shown or not self.isVisible():
            return
        view = self.view
        if not view.is_fitted:
            self._views[self._shown] = view.from_screen(view.middle), view.scale
        self._shown = wanted
        view.show_picture(*self._campaign.read.picture(str(wanted[1])) or (b"", b""))
        if left := self._views.pop(wanted, None):
            view.look_at(*left)

    def toggle(self, work: "Work") -> None:
        self.set_work("" if self.bar and self.bar.work == work else work)

    def set_work(self, work: "Work") -> None:
        """Turn to the map's regions or its fog, or back to its pins."""
        if work and not self.bar:
            from pantheon_desktop.ui.maps.region_bar import RegionBar

            self.bar = RegionBar(self._bridge, self.view, self.map_record)
            self._rows.insertWidget(1, self.bar)
            self._beside.addWidget(self.bar.panel)
        if work:
            self.view.measure(False)
            self.choose(None)
        if self.bar:
            self.bar.set_work(work)
            self.bar.choose(None)
            self.bar.display(self.map_record)
        self._regions.setChecked(work == "regions")
        self._fog.setChecked(work == "fog")
        self._place_list()

    @property
    def _shows_list(self) -> bool:
        return self.width() >= NARROW if self._wants_list is None else self._wants_list

    def show_list(self, wanted: bool) -> None:
        """Show or hide the list beside the map, which is of pins, or of regions while they are worked on."""
        self._wants_list = wanted
        self._place_list()

    def _place_list(self) -> None:
        self.panel.setVisible(self._shows_list and not self.view.tool)
        if self.bar:
            self.bar.panel.setVisible(self._shows_list and bool(self.view.tool))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scale.setVisible(self.width() >= ALL_TOOLS)
        self._place_list()

    def _start_steering(self) -> None:
        if self.steering.isChecked():
            self._bridge.command_wanted.emit("show_to_players")
            self._steer()

    def _steer(self) -> None:
        if self.steering.isChecked() and self.view.levels:
            self._bridge.map_steered.emit(self.map_record.id, self.view.part_in_view())

    def choose(self, pin: Pin | None) -> None:
        self.view.choose(pin)
        self.panel.describe(self.map_record, pin)

    def _choose_row(self, at: int | None) -> None:
        self.choose(next((pin for pin in self.view.pins if pin.row == at), None))

    def _open(self, pin: Pin) -> None:
        if self.view.path is not None:
            self.view.extend_path((pin.x, pin.y))
        elif pin.inner or pin.record:
            self._bridge.go(record_location(pin.inner or pin.record))
        else:
            self._open_pin_dialog(pin)

    def add_pin(self) -> None:
        self._open_pin_dialog(self.view.spot_at(self.view.middle))

    def _open_pin_dialog(self, where: Pin | Spot) -> None:
        from pantheon_desktop.ui.maps.dialogs import PinDialog

        if self._campaign.writable and self._bridge.flush():
            PinDialog(
                self, self._campaign, self.map_record.id, where, self._starts_secret, self._choose_row
            ).open()

    def _drop(self, record_id: str, spot: Spot) -> None:
        at = self._bridge.run(
            maps.add_pin, self._campaign, self.map_record.id, spot, record_id, secret=self._starts_secret
        )
        if at is not None:
            self._choose_row(at)
            self.view.setFocus()

    def _move(self, pin: Pin, spot: Spot) -> None:
        """Save a pin's new spot, and keep the other pins so that hundreds need not be looked up again."""
        if self._bridge.flush():
            there = replace(pin, x=spot[0], y=spot[1])
            self._after_move = [there if own.row == pin.row else own for own in self.view.pins]
            self._bridge.run(maps.move_pin, self._campaign, self.map_record.id, pin, spot)
            self._after_move = []

    def _remove(self, pin: Pin) -> None:
        self._bridge.run(maps.remove_pin, self._campaign, self.map_record.id, pin)

    def _reveal(self, pin: Pin) -> None:
        from pantheon_desktop.ui.common.reveal import reveal_row

        reveal_row(self, self._bridge, self.map_record.id, PINS, pin.row, pin.hidden)

    def _menu(self, pin: Pin | None, spot: Spot | None, point: QPoint) -> None:
        menu, go = popup_menu(self), self._bridge.go
        if pin:
            self.choose(pin)
            for words, target in (
                ("Open its map", pin.inner),
                ("Open its record", pin.record if pin.record != pin.inner else ""),
            ):
                if target:
                    add_item(menu, words, partial(go, record_location(target)))
        if start := (pin.x, pin.y) if pin else spot:
            add_item(menu, "Measure from here", partial(self.measure, True, start))
        if pin and self._campaign.writable:
            menu.addSeparator()
            add_item(menu, with_change_key("Change…"), partial(self._open_pin_dialog, pin))
            add_item(
                menu,
                "Reveal to the players" if pin.hidden else "Make secret",
                partial(self._bridge.run, self._reveal, pin),
            )
            add_item(menu, "Remove\tDelete", partial(self._remove, pin))
        elif spot and self._campaign.writable:
            add_item(menu, "Add a pin here…", partial(self._open_pin_dialog, spot))
        menu.popup(point)

    def _fill_options(self, menu: QMenu) -> None:
        add_item(
            menu,
            "List of regions" if self.view.tool else "List of pins",
            partial(self.show_list, not self._shows_list),
            self._shows_list,
        )
        add_item(menu, "Names on the map", self._toggle_names, self.view.shows_labels)
        add_item(
            menu,
            "Print at one inch to the square…",
            partial(self._bridge.command_wanted.emit, "print_battle_map"),
        )
        if self._campaign.writable:
            menu.addSeparator()
            if self._scale.isHidden():
                add_item(menu, "Scale…", self.set_scale)
            is_lettered = bool(self.map_record.fields.get(LETTERED))
            letter = partial(maps.set_lettered, self._campaign, self.map_record.id, not is_lettered)
            add_item(menu, "Small signs in place of pins", partial(self._bridge.run, letter), is_lettered)
            add_item(menu, "New pins start secret", self._toggle_secrecy, self._starts_secret)
            add_item(menu, "Change the picture…", self.choose_picture)

    def _toggle_secrecy(self) -> None:
        """Switch whether new pins start secret, until the window closes."""
        self._starts_secret = not self._starts_secret

    def _toggle_names(self) -> None:
        self.view.shows_labels = not self.view.shows_labels
        self.view.update()

    def measure(self, wanted: bool, start: Spot | None = None) -> None:
        self.set_work("")
        self.view.measure(wanted)
        if start:
            self.view.extend_path(start)
        self.view.setFocus()

    def _show_measure(self) -> None:
        path, scale = self.view.path, self.view.map_scale
        self.ruler.setChecked(path is not None)
        if self.intake.is_running or path is None:
            self.status.setText("Reading the picture…" if self.intake.is_running else "")
        elif len(path) < 2:
            self.status.setText("Click each point along the way. Esc starts again.")
        else:
            self.status.setText(
                scale.show(self.view.widths_measured * scale.across)
                if scale
                else "Press Scale to say how long this is."
            )

    def set_scale(self) -> None:
        from pantheon_desktop.ui.maps.dialogs import ScaleDialog

        if self._bridge.flush():
            ScaleDialog(self, self._campaign, self.map_record, self.view.widths_measured).open()

    def choose_picture(self) -> None:
        choose_picture(self, self._bridge, self.use_picture)

    def use_picture(self, path: Path) -> None:
        self.intake.take(self.map_record.id, path)

    def _show_intake(self) -> None:
        self._progress.setText("Reading the picture…" if self.intake.is_running else "Or drop one here.")
        self._show_measure()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            self.view.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.view.dropEvent(event)
