"""The navigator's rows: shelves, and a first page of each open one. The table holds the rest."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QMimeData, QModelIndex, Qt

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.ui.core.bridge import HOME, record_location
from pantheon_desktop.ui.core.pages import PLACES
from pantheon_desktop.ui.kit.drag_data import RECORD_MIME
from pantheon_desktop.ui.kit.list_model import Index, ListModel

PAGE = 40
MAX_DEPTH = 12
_Flags = Qt.ItemFlag
_FLAGS = {
    "group": _Flags.NoItemFlags,
    "record": _Flags.ItemIsEnabled
    | _Flags.ItemIsSelectable
    | _Flags.ItemIsDragEnabled
    | _Flags.ItemIsDropEnabled,
    "shelf": _Flags.ItemIsEnabled | _Flags.ItemIsSelectable | _Flags.ItemIsDropEnabled,
}


class NavigatorRow(Struct, frozen=True):
    """One line of the navigator: a group's heading, a page, a shelf, a record or "Show all…"."""

    type: Literal["group", "place", "shelf", "record", "more"]
    title: str
    location: str = ""
    depth: int = 0
    count: int = 0
    expandable: bool = False

    @property
    def record_id(self) -> str | None:
        return self.location.removeprefix("record:") if self.type == "record" else None


class NavigatorModel(ListModel[NavigatorRow]):
    """The navigator's tree as a flat list, which holds only what is expanded."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(attrgetter("title"), lambda row: (row.type, row.location or row.title, row.depth))
        self._campaign = campaign
        self.expanded = {"shelf:party", "shelf:draft", "shelf:adventure"}
        self.hidden_places: set[str] = set()
        self.reload()

    def reload(self) -> None:
        self.set_rows(list(self._build()))

    def _build(self) -> Iterator[NavigatorRow]:
        read, group = self._campaign.read, ""
        yield NavigatorRow("place", "Home", HOME)
        if favourites := self._campaign.favourites():
            yield NavigatorRow("group", "Favourites")
            yield from (
                NavigatorRow("record", entry.title, record_location(entry.id)) for entry in favourites
            )
        for shelf in self._campaign.shelves.values():
            count, location = read.count(shelf.id), f"shelf:{shelf.id}"
            if not count and shelf.hide_when_empty:
                continue
            if shelf.group != group:
                yield NavigatorRow("group", group := shelf.group)
            yield NavigatorRow("shelf", shelf.title, location, 0, count, count > 0)
            if location in self.expanded:
                yield from self._records(read.roots(shelf.id, PAGE + 1), 1, location)
        yield NavigatorRow("group", "Campaign")
        places = ["calendar", "timeline", "relations"]
        if read.count("nation") > 1:
            places.append("diplomacy")
        if self._campaign.divine:
            places.append("standing")
        for place in (*places, "house-rules", "trash"):
            if place not in self.hidden_places:
                yield NavigatorRow("place", PLACES[place].title, place)

    def _records(self, entries: list[RecordSummary], depth: int, rest: str) -> Iterator[NavigatorRow]:
        read = self._campaign.read
        parents = read.parents_among(entry.id for entry in entries) if depth < MAX_DEPTH else set()
        for entry in entries[:PAGE]:
            location = record_location(entry.id)
            yield NavigatorRow("record", entry.title, location, depth, expandable=entry.id in parents)
            if entry.id in parents and location in self.expanded:
                children = read.children(entry.id, PAGE + 1)
                yield from self._records(children, depth + 1, f"shelf:{children[-1].kind}")
        if len(entries) > PAGE:
            yield NavigatorRow("more", "Show all…", rest, depth)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return _Flags.NoItemFlags
        return _FLAGS.get(self.rows[index.row()].type, _Flags.ItemIsEnabled | _Flags.ItemIsSelectable)

    def mimeTypes(self) -> list[str]:
        return [RECORD_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(RECORD_MIME, (self.rows[indexes[0].row()].record_id or "").encode())
        return data
