"""The calendar and the past."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pantheon_desktop.rules.calendar import TIMES
from pantheon_desktop.ui.core.commands import Command, command, register

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


@command("World", "Calendar", separated=True)
def open_calendar(window: MainWindow) -> None:
    window.bridge.go("calendar")
    window.tabs.page.focus_first()


@command("World", "Timeline")
def open_timeline(window: MainWindow) -> None:
    window.bridge.go("timeline")
    window.tabs.page.focus_first()


@command("World", "Edit the calendar…", applies=lambda window: window.campaign.writable)
def edit_calendar(window: MainWindow) -> None:
    from pantheon_desktop.ui.calendar.dialog import CalendarDialog

    CalendarDialog(window, window.bridge).open()


def _wait_until(time: str, window: MainWindow) -> None:
    from pantheon_desktop.campaign.world import clock

    clock.wait_until(window.campaign, time)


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
def next_phase(window: MainWindow) -> None:
    from pantheon_desktop.campaign.world import clock

    clock.wait_for_the_moon(window.campaign)


@command("Edit", "History of this record…", applies=lambda window: len(window.selection()) == 1)
def record_history(window: MainWindow) -> None:
    from pantheon_desktop.ui.history.versions_dialog import VersionsDialog

    VersionsDialog(window, window.campaign, window.selection()[0].id).open()


def _is_present(window: MainWindow) -> bool:
    return not window.campaign.is_copy


@command("Go", "What changed since a game session", applies=_is_present, separated=True)
def open_changes(window: MainWindow) -> None:
    window.bridge.go("changes")


@command("Go", "As of a game session…", applies=_is_present)
def choose_past(window: MainWindow) -> None:
    from pantheon_desktop.ui.history.dialogs import AsOfDialog

    AsOfDialog(window, window.bridge).open()
