"""The tree in which the GM ticks what to print."""

from collections.abc import Iterable

from PySide6.QtWidgets import QHeaderView, QTreeView

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.model.sheets import sheet_for
from pantheon_desktop.printing.jobs.catalogue import BLANK, GAME, TABLE, Layout, expand_shelves
from pantheon_desktop.rules.systems import GAMES, games_tables
from pantheon_desktop.ui.printing.record_tree_model import RecordGroup, RecordTreeModel

MOST_UNFOLDED = 60  # a ticked group with more records than this starts folded


def _extras(campaign: Campaign, layout: Layout) -> tuple[str, dict[str, str]]:
    """Return what a layout offers besides records: a title, and names by key."""
    systems = dict.fromkeys((campaign.system_id, *GAMES))
    match layout.id:
        case "sheets":
            sheets = [
                campaign.sheet_for("character"),
                *(sheet_for("character", system) for system in systems),
                *map(campaign.sheet_for, ("nation", *campaign.designs)),
            ]
            return "Blank sheets", {BLANK + sheet.id: sheet.title for sheet in sheets}
        case "worksheet":
            return "Games", {GAME + system: GAMES[system].title for system in systems if system in GAMES}
        case "screen":
            return "The games’ own tables", {TABLE + title: title for title in games_tables(campaign.rules)}
    return "", {}


class RecordTree(QTreeView):
    """The tree of records to print.

    A record that is merely suggested is ticked only if its audience may see it. One ticked by hand stays so.
    """

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.listing = RecordTreeModel(self)
        self.entries: dict[str, RecordSummary] = {}
        self._suggested: list[str] = []
        self._automatic: set[str] = set()
        self.setAccessibleName("What to print")
        self.setModel(self.listing)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, 60)

    def offer(
        self, layout: Layout, named: Iterable[str], suggested: Iterable[RecordSummary], for_gm: bool
    ) -> None:
        """List what the layout can print, and tick the named records and the suitable suggested ones."""
        campaign, suggested = self._campaign, list(suggested)
        self._suggested = [entry.id for entry in suggested]
        self._automatic = {entry.id for entry in suggested if for_gm or entry.shared}
        ticked = self._automatic | set(named)
        self.entries, groups = {}, []
        for shelf in expand_shelves(layout.offered, campaign.shelves):
            entries = campaign.read.summaries([shelf])
            self.entries |= {entry.id: entry for entry in entries}
            groups.append(RecordGroup(campaign.shelves[shelf].title, {e.id: e.title for e in entries}))
        groups = [group for group in (*groups, RecordGroup(*_extras(campaign, layout))) if group.names]
        self.listing.reset(groups, ticked, {key for key, entry in self.entries.items() if not entry.shared})
        for at, group in enumerate(groups):
            if len(groups) <= 2 or 0 < len(ticked & group.names.keys()) <= MOST_UNFOLDED:
                self.expand(self.listing.index(at, 0))

    def set_audience(self, for_gm: bool) -> None:
        """Tick or untick the suggested records that only the GM may see."""
        unshared = {key for key in self._suggested if key in self.entries and not self.entries[key].shared}
        if for_gm:
            self._automatic |= unshared - self.listing.ticked
        self.listing.set_ticked(unshared & self._automatic, for_gm)
        if not for_gm:
            self._automatic = {
                key for key in self._automatic if key in self.entries and self.entries[key].shared
            }

    def ticked(self) -> list[str]:
        keys = dict.fromkeys(key for group in self.listing.groups for key in group.names)
        return [key for key in keys if key in self.listing.ticked]

    def unshared(self, ticked: bool) -> list[str]:
        """Return the names of the unshared records that are ticked, or else of those suggested and not ticked."""
        keys = self.ticked()
        if not ticked:
            chosen = set(keys)
            keys = [key for key in self._suggested if key not in chosen]
        return [entry.title for key in keys if (entry := self.entries.get(key)) and not entry.shared]

    def filter(self, text: str) -> None:
        self.listing.filter(text)
        if text.strip():
            for at in range(len(self.listing.groups)):
                self.expand(self.listing.index(at, 0))
