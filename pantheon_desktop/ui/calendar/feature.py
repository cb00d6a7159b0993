"""Register the calendar, the timeline and the commands that let time pass."""

from functools import partial
from typing import TYPE_CHECKING

from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.rules.calendar import TIMES
from pantheon_desktop.rules.timing import TIME_FIELD
from pantheon_desktop.ui.core.commands import Command, command, register
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place
from pantheon_desktop.ui.kit.layouts import put
from pantheon_desktop.ui.sheet.record_parts import card_part, register_menu_commands

if TYPE_CHECKING:
    from pantheon_desktop.ui.sheet.form import SectionCard


@place("calendar", "Calendar")
def _calendar_page() -> type[Page]:
    from pantheon_desktop.ui.calendar.page import CalendarPage

    return CalendarPage


@place("timeline", "Timeline")
def _timeline_page() -> type[Page]:
    from pantheon_desktop.ui.calendar.timeline_page import TimelinePage

    return TimelinePage


@command("World", "Calendar", separated=True)
def open_calendar(context: Context) -> None:
    context.bridge.go("calendar")
    context.tabs.page.focus_first()


@command("World", "Timeline")
def open_timeline(context: Context) -> None:
    context.bridge.go("timeline")
    context.tabs.page.focus_first()


def _can_be_timed(record: Record) -> bool:
    return TIME_FIELD in load_sheet(record.sheet).fields


def _timed(context: Context) -> list[Record]:
    return list(filter(_can_be_timed, context.live_selection()))


@command(
    "World", "Depend on the hour or the moon…", applies=lambda context: len(_timed(context)) == 1, hides=True
)
def set_timing(context: Context) -> None:
    from pantheon_desktop.ui.calendar.timing_dialog import TimingDialog

    TimingDialog(context.widget, context.campaign, _timed(context)[0]).open()


register_menu_commands(16, ["set_timing"], lambda binding: _can_be_timed(binding.record))


@command("World", "Edit the calendar…", applies=lambda context: context.campaign.writable)
def edit_calendar(context: Context) -> None:
    from pantheon_desktop.ui.calendar.dialog import CalendarDialog

    CalendarDialog(context.widget, context.bridge).open()


def _wait_until(time: str, context: Context) -> None:
    from pantheon_desktop.campaign.world import clock
    from pantheon_desktop.ui.calendar.dying_dialog import asking_about_the_dying

    with asking_about_the_dying(context.widget, context.campaign):
        clock.wait_until(context.campaign, time)


for _time in TIMES:
    register(
        Command(
            f"until_{_time.lower()}",
            "Play/Let time pass",
            f"Wait until {_time.lower()}",
            partial(_wait_until, _time),
        )
    )


@command("Play/Let time pass", "Wait for the moon’s next phase")
def next_phase(context: Context) -> None:
    from pantheon_desktop.campaign.world import clock
    from pantheon_desktop.ui.calendar.dying_dialog import asking_about_the_dying

    with asking_about_the_dying(context.widget, context.campaign):
        clock.wait_for_the_moon(context.campaign)


@command("Play", "Next day…", separated=True)
def next_day(context: Context) -> None:
    from pantheon_desktop.ui.calendar.next_day_dialog import NextDayDialog

    NextDayDialog(context.widget, context.campaign).open()


@card_part
def _add_age(card: "SectionCard") -> None:
    if card.first_key == "born":
        from pantheon_desktop.ui.calendar.age_label import AgeLabel

        card.extras.append(age := AgeLabel(card.binding))
        put(card.top, age)


@card_part
def _add_timing(card: "SectionCard") -> None:
    if card.first_key == TIME_FIELD:
        from pantheon_desktop.ui.calendar.timing_label import TimingLabel

        card.extras.append(verdict := TimingLabel(card.binding))
        put(card.body, verdict)
