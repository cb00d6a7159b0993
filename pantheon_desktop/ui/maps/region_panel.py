"""Beside a map: its regions as a list, and a card for the chosen one."""

from PySide6.QtWidgets import QWidget

from pantheon_desktop.model.fog import Fog, is_in_clear
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.regions import Region
from pantheon_desktop.model.text import shortened, sort_key
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.row_list import ListRow, RowList
from pantheon_desktop.ui.kit.widgets import Button, Card, Label
from pantheon_desktop.ui.maps.pin_panel import WIDTH

NO_REGIONS = "No regions yet. Under Regions, draw one around each room or land."


def title_of(region: Region) -> str:
    return region.title or f"Region {region.row + 1}"


def _state(map_record: Record, region: Region, is_fogged: bool) -> tuple[str, str]:
    """Return what players see of a region, and the ink for saying so."""
    if is_fogged:
        return "Under fog", "gm"
    if region.secret:
        return "Its name and borders are secret", "gm"
    if region.hidden:
        return "Unmarked until its record is shared", "gm"
    if not map_record.shared:
        return "Hidden until the map is shared", "gm"
    return (
        "Players can see it" if region.colour or region.nation else "In the clear, with no outline",
        "muted",
    )


class RegionPanel(QWidget):
    """The list of a map's regions, and the card of the chosen one."""

    def __init__(self) -> None:
        super().__init__()
        self._fogged: set[int] = set()
        self.list = RowList("List of regions")
        self._empty = Label(NO_REGIONS, ink="muted", wrap=True)
        self.title, self.state = Label(role="strong", wrap=True), Label(role="small", wrap=True)
        self.nation = Label(role="small", ink="muted", wrap=True)
        self.change, self.more = Button("Change…", look="link"), Button("More", look="link")
        self.reveal = deliberate(Button("Reveal", look="link"))
        self.more.arrow = "down"
        self.card = Card("page")
        self.card.body.setContentsMargins(10, 8, 6, 6)
        links = row(self.change, self.reveal, STRETCH, self.more, spacing=0)
        put(self.card.body, self.title, self.nation, self.state, links)
        layout = column(self._empty, self.list, self.card, margins=(8, 0, 8, 8))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedWidth(WIDTH)

    def is_fogged(self, region: Region) -> bool:
        return region.row in self._fogged

    def show_regions(self, regions: list[Region], fog: Fog, is_for_fog: bool) -> None:
        """List the regions. While fog is worked on, a lock means only that one is under it."""
        self._fogged = {region.row for region in regions if not is_in_clear(fog, region.points)}
        self.list.show_rows(
            [
                ListRow(
                    region,
                    title_of(region),
                    "flag",
                    hidden=self.is_fogged(region) or (region.hidden and not is_for_fog),
                )
                for region in sorted(regions, key=lambda region: sort_key(title_of(region)))
            ]
        )
        self._empty.setVisible(not regions)

    def describe(self, map_record: Record, region: Region | None) -> None:
        """Show this region's card, or none."""
        self.list.point_at(region)
        self.card.setVisible(region is not None)
        if region:
            self.title.setText(shortened(title_of(region), 60))
            self.nation.set_text_or_hide(
                f"In {region.nation_title}" if region.nation not in ("", region.record) else ""
            )
            words, ink = _state(map_record, region, self.is_fogged(region))
            self.state.setText(words)
            self.state.set_ink(ink)
            self.reveal.setVisible(self.is_fogged(region))
