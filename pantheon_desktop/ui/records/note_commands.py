"""Writing and organising: the rest of the Edit menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pantheon_desktop.model.records import Record, words_field
from pantheon_desktop.ui.core.commands import command
from pantheon_desktop.ui.kit import preferences

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def _chosen(window: MainWindow) -> list[Record]:
    return window.live_selection(*window.campaign.kinds)


def _any(window: MainWindow) -> bool:
    return bool(_chosen(window))


def _one(window: MainWindow) -> bool:
    return len(_chosen(window)) == 1


def _are_favourites(window: MainWindow) -> bool:
    return _any(window) and {r.id for r in _chosen(window)} <= set(
        words_field(window.campaign.settings.fields, "favourites")
    )


@command(
    "Edit",
    "Favourite, or not",
    "Ctrl+Shift+B",
    applies=_any,
    live_title=lambda window: "Remove from favourites" if _are_favourites(window) else "Add to favourites",
    separated=True,
)
def toggle_favourite(window: MainWindow) -> None:
    from pantheon_desktop.campaign.search import set_favourite

    set_favourite(window.campaign, [record.id for record in _chosen(window)], not _are_favourites(window))


@command("Edit", "Tag…", applies=_any)
def tag(window: MainWindow) -> None:
    from pantheon_desktop.ui.records.dialogs import TagDialog

    TagDialog(window, window.campaign, _chosen(window)).open()


@command("Edit", "Move inside…", applies=_any)
def move(window: MainWindow) -> None:
    from pantheon_desktop.ui.records.dialogs import move_dialog

    move_dialog(window, window.campaign, _chosen(window)).open()


@command("Edit", "Merge into…", applies=_one)
def merge(window: MainWindow) -> None:
    from pantheon_desktop.ui.records.dialogs import merge_dialog

    merge_dialog(window, window.bridge, _chosen(window)[0]).open()


@command("Edit", "Save as a template", applies=_one)
def save_template(window: MainWindow) -> None:
    from pantheon_desktop.campaign import templates

    template = templates.save_as(window.campaign, _chosen(window)[0].id)
    window.bridge.said.emit(f"New now offers “{template.title}”. Edit it under Templates.")


@command("Edit", "Find and replace in this text…", "Ctrl+F", separated=True)
def find_in_text(window: MainWindow) -> None:
    if window.bridge.reading:
        toggle_reading(window)
    window.tabs.page.find_text()


@command("Edit", "Suggested links…", applies=_one)
def suggest_links(window: MainWindow) -> None:
    from pantheon_desktop.ui.records.dialogs import SuggestionsDialog

    SuggestionsDialog(window, window.campaign, _chosen(window)[0]).open()


@command("Edit", "Broken links")
def broken_links(window: MainWindow) -> None:
    window.bridge.go("broken-links")


@command("Edit", "Quick note…", "Ctrl+Shift+Space; F4")
def quick_note(window: MainWindow) -> None:
    from pantheon_desktop.ui.records.dialogs import CaptureDialog

    CaptureDialog(window, window.bridge).open()


@command("View", "Reading view", "Ctrl+E", checked=lambda window: window.bridge.reading, separated=True)
def toggle_reading(window: MainWindow) -> None:
    window.bridge.reading = not window.bridge.reading
    preferences.settings().setValue("reading", "yes" if window.bridge.reading else "")
    window.tabs.page.display(window.tabs.location.partition(":")[2])


@command("View", "Pin beside", "Ctrl+Shift+E", applies=_one)
def pin(window: MainWindow) -> None:
    window.pin(_chosen(window)[0].id)
