"""The tree in which the GM ticks what to print."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.kinds import SYSTEMS
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.sheets import sheet_for
from pantheon_desktop.model.text import fold
from pantheon_desktop.printing.jobs.catalogue import BLANK, GAME, TABLE, Layout, spelt_out
from pantheon_desktop.rules.tables import games_tables
from pantheon_desktop.ui.kit.theme import colours, font

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
MOST_UNFOLDED = 60  # a ticked group with more records than this starts folded


def _extras(campaign: Campaign, layout: Layout) -> tuple[str, dict[str, str]]:
    """What a layout offers besides records: a title, and names by key."""
    systems = dict.fromkeys((campaign.system_id, *SYSTEMS))
    match layout.id:
        case "sheets":
            sheets = [
                campaign.sheet_for("character"),
                *(sheet_for("character", system) for system in systems),
                *map(campaign.sheet_for, ("nation", *campaign.designs)),
            ]
            return "Blank sheets", {BLANK + sheet.id: sheet.title for sheet in sheets}
        case "worksheet":
            return "Games", {GAME + system: SYSTEMS[system] for system in systems if system in SYSTEMS}
        case "screen":
            return "The games’ own tables", {TABLE + title: title for title in games_tables(campaign.rules)}
    return "", {}


class RecordTree(QTreeWidget):
    """A record that is merely suggested is ticked only if its audience may see it. One ticked by hand stays so."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.items: dict[str, QTreeWidgetItem] = {}
        self.entries: dict[str, RecordSummary] = {}
        self._suggested: list[str] = []
        self._automatic: set[str] = set()
        self.setAccessibleName("What to print")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, 60)

    def offer(
        self, layout: Layout, named: Iterable[str], suggested: Iterable[RecordSummary], for_gm: bool
    ) -> None:
        campaign, suggested = self._campaign, list(suggested)
        self._suggested = [entry.id for entry in suggested]
        self._automatic = {entry.id for entry in suggested if for_gm or entry.shared}
        ticked = self._automatic | set(named)
        self.items, self.entries = {}, {}
        self.clear()
        for shelf in spelt_out(layout.offered, campaign.shelves):
            entries = campaign.read.entries([shelf])
            self.entries |= {entry.id: entry for entry in entries}
            self._add_group(
                campaign.shelves[shelf].title, {entry.id: entry.title for entry in entries}, ticked
            )
        self._add_group(*_extras(campaign, layout), ticked)
        if self.topLevelItemCount() <= 2:
            self.expandAll()

    def _add_group(self, title: str, names: dict[str, str], ticked: set[str]) -> None:
        if not names:
            return
        group, ink, small = QTreeWidgetItem([title]), colours["gm"], font("small")
        group.setFont(0, font("strong"))
        for key, name in names.items():
            self.items[key] = item = QTreeWidgetItem(group, [name])
            item.setCheckState(0, _TICKED if key in ticked else _UNTICKED)
            if key in self.entries and not self.entries[key].shared:
                item.setText(1, "GM only")
                item.setForeground(1, ink)
                item.setFont(1, small)
        group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate | Qt.ItemFlag.ItemIsUserCheckable)
        self.addTopLevelItem(group)
        own = len(ticked & names.keys())
        group.setExpanded(0 < own <= MOST_UNFOLDED)

    def suit(self, for_gm: bool) -> None:
        """Tick or untick the suggested records that only the GM may see."""
        for key in self._suggested:
            if key in self.items and not self.entries[key].shared:
                if for_gm and self.items[key].checkState(0) != _TICKED:
                    self._automatic.add(key)
                if key in self._automatic:
                    self.items[key].setCheckState(0, _TICKED if for_gm else _UNTICKED)
        if not for_gm:
            self._automatic = {
                key for key in self._automatic if key in self.entries and self.entries[key].shared
            }

    def ticked(self) -> list[str]:
        return [key for key, item in self.items.items() if item.checkState(0) == _TICKED]

    def unshared(self, ticked: bool) -> list[str]:
        """The names of the GM's own records that are ticked, or else of those suggested and not ticked."""
        chosen = set(self.ticked())
        keys = (key for key in (self.items if ticked else self._suggested) if (key in chosen) == ticked)
        return [entry.title for key in keys if (entry := self.entries.get(key)) and not entry.shared]

    def filter(self, text: str) -> None:
        wanted = fold(text)
        for item in self.items.values():
            item.setHidden(wanted not in fold(item.text(0)))
        if wanted:
            self.expandAll()
