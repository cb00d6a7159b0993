"""Tabs with back and forward. A tab is only a history of locations: the pages that show them are shared."""

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QTabBar, QWidget

from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import DESIGN
from pantheon_desktop.model.records import is_id
from pantheon_desktop.ui.core.bridge import HOME, CampaignBridge, record_location
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import PLACES, RECORD_PAGES, PageLoader
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import escape_mnemonics, unescape_mnemonics

TAB_HEIGHT, CLOSE_WIDTH = 34, 26
MOST_RECENT = 10
MOST_RECORD_PAGES = 20  # enough for every built-in sort; each version of a GM's own sheet is another


def _record_page() -> type[Page]:
    from pantheon_desktop.ui.sheet.record_page import RecordPage

    return RecordPage


def _table_page() -> type[Page]:
    from pantheon_desktop.ui.records.table_page import TablePage

    return TablePage


class TabHistory(Struct):
    """One tab's locations, its place among them, and how far each was scrolled."""

    locations: list[str]
    at: int = 0
    scrolls: dict[str, int] = {}

    @property
    def here(self) -> str:
        return self.locations[self.at]


class _TabBar(QTabBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Open pages")
        self.setExpanding(False)
        self.setDrawBase(False)
        self.setFixedHeight(TAB_HEIGHT)  # The layout measures the bar before it has any tabs.

    def tabSizeHint(self, index: int) -> QSize:
        words = paint.metrics("text").horizontalAdvance(self.tabText(index))
        return QSize(min(words + 24 + CLOSE_WIDTH, 230), TAB_HEIGHT)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return QSize(90, TAB_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(0, self.height() - 1, self.width(), 1, colours["line"])
        for index in range(self.count()):
            rect, current = self.tabRect(index), index == self.currentIndex()
            if current:
                painter.fillRect(rect, colours["page"])
                painter.fillRect(
                    QRect(rect.left(), 0, rect.width(), 3 if self.hasFocus() else 2), colours["accent"]
                )
            title = unescape_mnemonics(self.tabText(index))
            paint.text(
                painter, rect.adjusted(16, 0, -CLOSE_WIDTH, 0), title, colour="text" if current else "muted"
            )
            if self.count() > 1:
                paint.text(painter, rect.adjusted(0, 0, -10, 0), "×", colour="muted", align=paint.RIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.tabAt(point)
        on_cross = self.count() > 1 and point.x() > self.tabRect(index).right() - CLOSE_WIDTH
        if index >= 0 and (on_cross or event.button() == Qt.MouseButton.MiddleButton):
            self.tabCloseRequested.emit(index)
        else:
            super().mousePressEvent(event)


class Tabs(QWidget):
    """The tab bar, and the current page under it."""

    moved = Signal(str)

    def __init__(self, bridge: CampaignBridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._histories: list[TabHistory] = []
        self._history = TabHistory([HOME])
        self.recent: list[str] = []  # record ids, the latest first
        self._pages: dict[tuple[PageLoader, str], Page] = {}  # by `page_type`, the last used last
        self._page: Page | None = None
        self.bar = _TabBar()
        self.bar.setParent(self)
        self.setMinimumSize(420, 300)
        self.bar.currentChanged.connect(self._switch)
        self.bar.tabCloseRequested.connect(self.close_tab)
        bridge.navigated.connect(self.open)
        bridge.heading_wanted.connect(lambda words: self.page.show_heading(words))
        bridge.changed.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Place the two parts. A layout would have the whole window laid out and painted again for each page."""
        self.bar.setGeometry(0, 0, self.width(), TAB_HEIGHT)
        if self._page:
            self._place(self._page)

    def _place(self, page: Page) -> None:
        page.setGeometry(0, TAB_HEIGHT, self.width(), self.height() - TAB_HEIGHT)

    @property
    def location(self) -> str:
        return self._history.here

    @property
    def page(self) -> Page:
        assert self._page
        return self._page

    def state(self) -> list[str]:
        """Return the current tab's index and then each tab's location, for `restore`."""
        return [str(self.bar.currentIndex()), *(history.here for history in self._histories)]

    def restore(self, state: list[str]) -> None:
        """Reopen the tabs from `state`, leaving out locations that no longer exist."""
        first = record_location(self._bridge.campaign.settings.start_id)
        locations = [location for location in state[1:] if self._title(location)]
        self._histories = [
            TabHistory([location]) for location in locations or [first if self._title(first) else HOME]
        ]
        at = int(state[0]) if state and state[0].isdigit() else 0
        self._show(self._histories[min(at, len(self._histories) - 1)])

    def _title(self, location: str) -> str:
        """Return a location's title, or "" if it no longer exists."""
        scheme, _, name = location.partition(":")
        if scheme == "record":
            record = self._bridge.campaign.read.get(name)
            return "" if record is None else "Home" if location == HOME else record.title
        shelves = self._bridge.campaign.shelves
        if scheme == "shelf" and name in shelves:
            return shelves[name].title
        return PLACES[scheme].title if scheme in PLACES else ""

    def page_type(self, location: str) -> tuple[PageLoader, str]:
        """Return the loader of its class, and what tells it from other pages of that class."""
        scheme, _, name = location.partition(":")
        if scheme == "record":
            record = self._bridge.campaign.record(name)
            return RECORD_PAGES.get(record.kind, _record_page), record.kind + record.sheet
        return _table_page if scheme == "shelf" else PLACES[scheme].load, ""

    def _page_for(self, location: str) -> Page:
        sort = self.page_type(location)
        if sort in self._pages:
            page = self._pages.pop(sort)
        else:
            page = sort[0]()(self._bridge, location.partition(":")[2])
            page.setParent(self)
            page.hide()
        self._pages[sort] = page
        for unused in [sort for sort in self._pages if sort[1]][:-MOST_RECORD_PAGES]:
            self._pages.pop(unused).deleteLater()
        return page

    def prepare(self, record_id: str) -> None:
        """Build the page for this sort of record ahead of need."""
        if self.page_type(record_location(record_id)) not in self._pages:
            page = self._page_for(record_location(record_id))
            self._place(page)
            page.display(record_id)

    def _leave(self) -> bool:
        if not self._bridge.flush():
            return False
        self._history.scrolls[self.location] = self.page.scroll_position()
        return True

    def _show(self, history: TabHistory) -> None:
        self._history = history
        while not self._title(history.here):
            del history.locations[history.at]
            history.locations = history.locations or [HOME]
            history.at = max(history.at - 1, 0)
        page = self._page_for(history.here)
        page.display(history.here.partition(":")[2])
        if page is not self._page:
            self._turn_to(page)
        page.scroll_to(history.scrolls.get(history.here, 0))
        if is_id(shown := history.here.removeprefix("record:")):
            self.recent = [shown, *(other for other in self.recent if other != shown)][:MOST_RECENT]
        self._relabel()
        self.moved.emit(history.here)

    def _turn_to(self, page: Page) -> None:
        """Show a page in place of the current one. A QStackedWidget would visit every widget of every page."""
        if self._page:
            if self._page.isAncestorOf(self.window().focusWidget() or self):
                self.setFocus()  # Otherwise Qt would pass the focus on to whatever comes next.
            self._page.hide()
        self._page = page
        self._place(page)
        page.show()

    def _relabel(self) -> None:
        bar = self.bar
        bar.blockSignals(True)
        while bar.count() > len(self._histories):
            bar.removeTab(0)
        for index, history in enumerate(self._histories):
            title = escape_mnemonics(self._title(history.here) or "Gone")
            if index == bar.count():
                bar.addTab(title)
            elif bar.tabText(index) != title:
                bar.setTabText(index, title)
            if history is self._history:
                bar.setCurrentIndex(index)
        bar.blockSignals(False)

    def open(self, location: str, new_tab: bool = False) -> None:
        if not self._title(location) or not self._leave():
            return
        history = self._history
        if new_tab:
            history = next(
                (other for other in self._histories if other.here == location), None
            ) or TabHistory([location])
            if not any(other is history for other in self._histories):
                self._histories.append(history)
        elif location != history.here:
            history.locations[history.at + 1 :] = [location]
            history.at += 1
            history.scrolls.pop(location, None)
        self._show(history)

    def add_tab(self) -> None:
        self._histories.append(TabHistory([HOME]))
        self._switch(len(self._histories) - 1)

    def can_step(self, direction: int) -> bool:
        return 0 <= self._history.at + direction < len(self._history.locations)

    def step(self, direction: int) -> None:
        """Go back (-1) or forward (1) in the current tab."""
        if self.can_step(direction) and self._leave():
            self._history.at += direction
            self._show(self._history)

    def _switch(self, index: int) -> None:
        if self._leave():
            self._show(self._histories[index])
        else:
            self._relabel()

    def cycle(self, direction: int) -> None:
        """Switch to the previous (-1) or the next (1) tab."""
        self._switch((self.bar.currentIndex() + direction) % len(self._histories))

    def close_tab(self, index: int) -> None:
        if self._leave():
            closed = self._histories.pop(index)
            self._histories = self._histories or [TabHistory([HOME])]
            self._show(
                self._histories[min(index, len(self._histories) - 1)]
                if closed is self._history
                else self._history
            )

    def reload(self) -> None:
        self._show(self._history)

    def _refresh(self, changes: ChangeSet) -> None:
        own = changes.keys.get(self.location.removeprefix("record:"), frozenset())
        if DESIGN in changes.shelves or not own.isdisjoint(("kind", "sheet")):
            self.reload()
            return
        self.page.refresh(changes)
        if changes.touches("name", "kind"):
            self._relabel()
