"""Everything that has a date, in order."""

from bisect import bisect_right

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from pantheon_desktop.campaign.world import events
from pantheon_desktop.campaign.world.events import DatedEvent
from pantheon_desktop.markup.opening import opening
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.model.text import fold
from pantheon_desktop.rules.calendar import Date
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.layouts import STRETCH, column, row
from pantheon_desktop.ui.kit.list_model import Index, ListModel
from pantheon_desktop.ui.kit.list_view import ListView
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button, Label, combo, refill
from pantheon_desktop.ui.sheet.line import ValueEdit

ROW_HEIGHT, LEAST_SPINE = 52, 176
_ABOUT = Field("about", "reference", "About", "A nation, character or place")


class TimelinePage(Page):
    """The list of dated events, with filters. The row None marks today."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self._everything: list[DatedEvent] = []
        self.spine = LEAST_SPINE  # how far in the line runs, with the dates to its left
        self._openings: dict[str, str] = {}
        self.rows = ListModel[DatedEvent | None](
            lambda one: f"{one.written}: {one.title}" if one else "Today",
            lambda one: one and (one.record.id, one.title),
        )
        self.view = view = ListView("Timeline", self.rows, "flat")
        view.paint_rows(ROW_HEIGHT, self._paint_row)
        view.clicked.connect(self._open)
        view.activated.connect(self._open)
        self.about, self.tag = ValueEdit(self.campaign, _ABOUT), combo("Tag", ())
        self.about.setClearButtonEnabled(True)
        self.about.setFixedWidth(210)
        self.about.textChanged.connect(self._filter)
        self.tag.activated.connect(self._filter)
        self._empty = Label(role="prose", ink="muted", wrap=True)
        top = row(Label("Timeline", "title"), STRETCH, self.about, self.tag)
        if self.campaign.writable:
            top.addWidget(Button("New event", self._add, "primary"))
        self.setLayout(column(top, self._empty, view, spacing=10, margins=(26, 18, 18, 8)))

    def _paint_row(self, painter: QPainter, rect: QRect, one: DatedEvent | None, is_chosen: bool) -> None:
        campaign = self.campaign
        spine = min(self.spine, max(rect.width() // 2, LEAST_SPINE))
        if self.view.hasFocus() and is_chosen:
            paint.box(painter, rect, "selected")
        painter.fillRect(spine - 1, rect.top(), 2, ROW_HEIGHT, colours["line"])
        when = QRect(4, rect.top() + 6, spine - 20, 22)
        words = QRect(spine + 18, rect.top() + 6, rect.width() - spine - 26, 22)
        tone = "amber" if one is None else "accent" if one.record.shared else "gm"
        paint.box(painter, QRect(spine - 7, rect.top() + 10, 14, 14), tone, radius=7)
        if one is None:
            paint.text(painter, when, campaign.calendar.show(campaign.today), "strong", align=paint.RIGHT)
            paint.text(painter, words, "Today", "caption", "mixed")
            return
        paint.text(
            painter, when, one.written or "No date", "text", "text" if one.first else "hurt", paint.RIGHT
        )
        until = f"until {campaign.calendar.show(one.last)}" if one.last else ""
        note = (
            " ".join(filter(None, (one.repeats, until)))
            if one.first or not one.written
            else "Not in this calendar"
        )
        paint.text(painter, when.translated(0, 19), note, "small", "muted", paint.RIGHT)
        if not one.record.shared:
            words.setRight(paint.pill(painter, words.right(), words.center().y(), "GM only", "gm"))
        paint.text(painter, words, one.title, "strong", "accent")
        paint.text(painter, words.translated(0, 19), self.opening(one), "small", "muted")

    def opening(self, one: DatedEvent) -> str:
        """Return the first words of an event's text."""
        if one.record.id not in self._openings:
            body = self.campaign.record(one.record.id).body if one.record.kind == "event" else ""
            self._openings[one.record.id] = opening(body)[:300]
        return self._openings[one.record.id]

    def display(self, name: str) -> None:
        self._read()
        self._filter()

    def _read(self) -> None:
        self._everything = events.dated_events(self.campaign)
        self._openings.clear()
        today = self.campaign.calendar.show(self.campaign.today)
        longest = max((today, *(one.written for one in self._everything if one.first)), key=len)
        self.spine = max(paint.metrics("strong").horizontalAdvance(longest) + 32, LEAST_SPINE)
        tags = {fold(tag): tag for one in self._everything for tag in one.record.tags}
        refill(
            self.tag, [("Any tag", ""), *((tags[key], key) for key in sorted(tags))], self.tag.currentData()
        )
        self.tag.setVisible(bool(tags))

    def refresh(self, changes: ChangeSet) -> None:
        if changes.keys.keys() - {FIGHT_ID}:
            self._read()
            self._show_events()
            self.view.viewport().update()  # Today’s date and the events’ texts are not in the rows.

    def _subject(self) -> str | None:
        """Return the id of the record to filter by: the oldest, if several have the typed name."""
        return self.about.picked_id() or next(
            (e.id for e in self.campaign.read.named(self.about.text())), None
        )

    def _filter(self) -> None:
        """List the matching events afresh, with today as the current row."""
        self.rows.reset([])
        self._show_events()

    def _show_events(self) -> None:
        found = events.filter_events(self.campaign, self._everything, self._subject(), self.tag.currentData())
        dated = [one.first or Date(0) for one in found if one.first]
        today = bisect_right(dated, self.campaign.today)
        self.rows.set_rows([*found[:today], None, *found[today:]])
        if not self.view.currentIndex().isValid():
            self.view.set_current(today)
        nothing = (
            "Nothing with a date matches that."
            if self._everything
            else "Events, births and deaths appear here."
        )
        self._empty.set_text_or_hide("" if found else nothing)

    def find_text(self) -> None:
        self.about.setFocus()

    def focus_first(self) -> None:
        self.view.setFocus()

    def _open(self, index: Index) -> None:
        one = self.rows.rows[index.row()]
        self.bridge.go(record_location(one.record.id) if one else "calendar")

    def _add(self) -> None:
        self.open_new(self.bridge.run(events.add, self.campaign, self.campaign.today, self._subject()))
