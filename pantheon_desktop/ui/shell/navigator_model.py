"""The navigator's rows: shelves, folders or tags, and a first page of each open one."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from PySide6.QtCore import QMimeData, QModelIndex, Qt

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import RecordSummary
from pantheon_desktop.ui.core.bridge import HOME, record_location
from pantheon_desktop.ui.core.pages import PLACES
from pantheon_desktop.ui.kit.drag_data import RECORD_MIME
from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.widgets import plain_tooltip

if TYPE_CHECKING:
    from pantheon_desktop.campaign.browsing import Branch, Grouping

PAGE = 40
LONG_PAGE = 400  # what "Show more" adds to a folder or a tag
SHORT_SHELF = 15  # A longer one unfolds only when its arrow is pressed.
MAX_DEPTH = 12
_Flags = Qt.ItemFlag
_FLAGS = {
    "group": _Flags.NoItemFlags,
    "record": _Flags.ItemIsEnabled
    | _Flags.ItemIsSelectable
    | _Flags.ItemIsDragEnabled
    | _Flags.ItemIsDropEnabled,
    "shelf": _Flags.ItemIsEnabled | _Flags.ItemIsSelectable | _Flags.ItemIsDropEnabled,
    "branch": _Flags.ItemIsEnabled | _Flags.ItemIsSelectable | _Flags.ItemIsDropEnabled,
}


class NavigatorRow(Struct, frozen=True):
    """One line of the navigator: a group's heading, a page, a shelf, a folder or tag, a record or "Show all…"."""

    type: Literal["group", "place", "shelf", "branch", "record", "more", "rest"]
    title: str
    location: str = ""
    depth: int = 0
    count: int = 0
    expandable: bool = False
    is_open: bool = False
    under: str = ""  # the tag that lists it, since a record may have several

    @property
    def record_id(self) -> str | None:
        return self.location.removeprefix("record:") if self.type == "record" else None


class NavigatorModel(ListModel[NavigatorRow]):
    """The navigator's tree as a flat list, which holds only what is expanded."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(
            attrgetter("title"), lambda row: (row.type, row.location or row.title, row.depth, row.under)
        )
        self._campaign = campaign
        self.expanded: set[str] = set()
        self.open_if_short = {"shelf:party", "shelf:draft", "shelf:adventure"}
        self.grouping: Grouping | None = None  # by kind
        self.branches: dict[str, Branch] = {}  # those that have a row, by its location
        self.page_sizes: dict[str, int] = {}
        self._tree: Branch | None = None
        self.hidden_places: set[str] = set()
        self.reload()

    def forget_tree(self) -> None:
        self._tree, self.branches = None, {}

    def reload(self) -> None:
        self.set_rows(list(self._build()))

    def _build(self) -> Iterator[NavigatorRow]:
        read, group = self._campaign.read, ""
        yield NavigatorRow("place", "Home", HOME)
        if self.grouping:
            yield from self._browsed(self.grouping)
            return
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
            is_open = location in self.expanded or (location in self.open_if_short and count <= SHORT_SHELF)
            yield NavigatorRow("shelf", shelf.title, location, 0, count, count > 0, is_open)
            if is_open:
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

    def _browsed(self, grouping: "Grouping") -> Iterator[NavigatorRow]:
        from pantheon_desktop.campaign import browsing

        self._tree = self._tree or browsing.tree(self._campaign.read, grouping)
        yield NavigatorRow("group", f"{grouping.capitalize()}s")
        yield from self._contents(self._tree, 0)

    def _contents(self, branch: "Branch", depth: int) -> Iterator[NavigatorRow]:
        """Yield what is in a folder or under a tag: the branches first, and then a page of its records."""
        here = f"{self.grouping}:{branch.path}"
        for below in branch.branches:
            self.branches[location := f"{self.grouping}:{below.path}"] = below
            is_open = location in self.expanded
            yield NavigatorRow("branch", below.title, location, depth, len(below.ids), True, is_open)
            if is_open:
                yield from self._contents(below, depth + 1)
        size = self.page_sizes.get(here, PAGE)
        for entry in branch.records[:size]:
            yield NavigatorRow("record", entry.title, record_location(entry.id), depth, under=here)
        if len(branch.records) > size:
            yield NavigatorRow("rest", "Show more…", here, depth, len(branch.records) - size)

    def _records(self, entries: list[RecordSummary], depth: int, rest: str) -> Iterator[NavigatorRow]:
        read = self._campaign.read
        parents = read.parents_among(entry.id for entry in entries) if depth < MAX_DEPTH else set()
        for entry in entries[:PAGE]:
            location = record_location(entry.id)
            is_open = entry.id in parents and location in self.expanded
            yield NavigatorRow("record", entry.title, location, depth, 0, entry.id in parents, is_open)
            if is_open:
                children = read.children(entry.id, PAGE + 1)
                yield from self._records(children, depth + 1, f"shelf:{children[-1].kind}")
        if len(entries) > PAGE:
            yield NavigatorRow("more", "Show all…", rest, depth)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and index.isValid() and self.grouping:
            return plain_tooltip(self.rows[index.row()].title)  # Deep in a tree, little of a name fits.
        return super().data(index, role)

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
