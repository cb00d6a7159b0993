"""The calendar: a month at a time, and what happens on the chosen day."""

from functools import partial

from pantheon_desktop.campaign.world import clock, events
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID, SETTINGS_ID
from pantheon_desktop.rules.calendar import PHASES, Date
from pantheon_desktop.rules.dates import parse_date
from pantheon_desktop.ui.calendar.dying_dialog import asking_about_the_dying
from pantheon_desktop.ui.calendar.month_view import MonthView
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.page import ScrollingPage
from pantheon_desktop.ui.kit.layouts import STRETCH, put, row
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LineEdit, LinkLabel

MOST_LISTED = 40


class CalendarPage(ScrollingPage):
    """The calendar's page: a month, and a card for the chosen day."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self._today = self.day = self.campaign.day
        self._dated_events: list[events.DatedEvent] = []
        self._title = Label(role="title", wrap=True)
        self.month = MonthView()
        self.month.stepped.connect(lambda days: self._choose(self.day + days))
        self.month.activated.connect(self._add_event)
        self.month.opened.connect(lambda record_id: bridge.go(record_location(record_id)))
        self._date_edit = LineEdit("Go to a date", "Go to a date or year")
        self._date_edit.setFixedWidth(160)
        self._date_edit.returnPressed.connect(self._go_to_typed)
        top = row(
            self._title,
            Button("←", lambda: self._choose(self.day - self._chosen.day), hint="The month before"),
            Button("Today", lambda: self._choose(self.campaign.day)),
            Button("→", self._next_month, hint="The month after"),
            self._date_edit,
        )
        top.setStretch(0, 1)
        self._date, self._moons = Label(role="heading", wrap=True), Label(ink="muted", wrap=True)
        self._events = LinkLabel(bridge.go)
        self._make_today = Button("Make this today", lambda: bridge.run(self._make_it_today))
        day = Card()
        adding = [Button("Add an event", self._add_event, "primary")] if self.campaign.writable else []
        heading = row(self._date, self._make_today, *adding)
        heading.setStretch(0, 1)
        put(day.body, heading, self._moons, self._events)
        timeline = Button("Timeline", partial(bridge.go, "timeline"), "link")
        edit = Button("Edit the calendar…", partial(bridge.command_wanted.emit, "edit_calendar"), "link")
        put(self.scroll_area.body, top, self.month, day, row(timeline, edit, STRETCH), STRETCH)
        self.scroll_area.body.setStretch(1, 1000)  # What the month cannot use is left at the foot.

    @property
    def _chosen(self) -> Date:
        return self.campaign.calendar.date(self.day)

    def display(self, name: str) -> None:
        self._dated_events = events.dated_events(self.campaign)
        self._follow_today()

    def refresh(self, changes: ChangeSet) -> None:
        if changes.keys.keys() - {SETTINGS_ID, FIGHT_ID} or changes.touches("field:calendar"):
            self._dated_events = events.dated_events(self.campaign)
        self._follow_today()

    def _follow_today(self) -> None:
        moved, self._today = self._today != self.campaign.day, self.campaign.day
        self._choose(self._today if moved else self.day)

    def focus_first(self) -> None:
        self.month.setFocus()

    def _choose(self, day: int) -> None:
        campaign, calendar = self.campaign, self.campaign.calendar
        self.day = day
        date = self._chosen
        days = events.in_month(campaign, self._dated_events, date.year, date.month)
        self.month.show_month(calendar, days, date, campaign.today)
        self._title.setText(calendar.show(Date(date.year, date.month)))
        self._date.setText(calendar.show_with_weekday(date))
        away = day - campaign.day
        near = {-1: "Yesterday", 0: "Today", 1: "Tomorrow"}
        when = near.get(away) or (f"In {away:,} days" if away > 0 else f"{-away:,} days ago")
        moons = (
            (f"{moon.name}: " if len(calendar.moons) > 1 else "") + PHASES[calendar.phase(moon, day)]
            for moon in calendar.moons
        )
        self._moons.setText(" · ".join([when, *moons]))
        own = days[date][:MOST_LISTED]
        links = (
            (record_location(one.record.id), one.title if one.record.shared else f"{one.title} (GM only)")
            for one in own
        )
        self._events.show_links(links, "" if own else "Nothing happens on this day yet.")
        self._make_today.setEnabled(bool(away) and campaign.writable)

    def _next_month(self) -> None:
        self._choose(self.day - self._chosen.day + len(self.month.days) + 1)

    def _make_it_today(self) -> None:
        with asking_about_the_dying(self.window(), self.campaign):
            clock.go_to(self.campaign, self.day)

    def _go_to_typed(self) -> None:
        calendar = self.campaign.calendar
        try:
            self._choose(calendar.number(parse_date(calendar, self._date_edit.text(), self._chosen.year)))
        except UserError as error:
            self.bridge.failed.emit(str(error))
        else:
            self._date_edit.clear()
            self.month.setFocus()

    def _add_event(self) -> None:
        self.open_new(self.bridge.run(events.add, self.campaign, self._chosen))
