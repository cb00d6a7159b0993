"""The World menu: making things."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.kinds import SETTINGS_ID, SHELVES
from pantheon_desktop.ui.core.bridge import at_record
from pantheon_desktop.ui.core.commands import Command, command, register

if TYPE_CHECKING:
    from pantheon_desktop.ui.shell.window import MainWindow


def new_record(shelf: str, window: MainWindow) -> None:
    if shelf == "session":
        with window.campaign.edit("Plan a game session") as edit:
            made = game_sessions.plan(edit)
    else:
        homes = (
            r.id if r.kind == "adventure" else r.parent
            for r in window.selection()
            if r.kind in ("adventure", "scene")
        )
        made = records.add(window.campaign, shelf, parent=next(homes, None) if shelf == "scene" else None)
    window.bridge.go(at_record(made.id))
    window.tabs.page.focus_first()


for _shelf in SHELVES.values():
    if _shelf.id not in ("draft", "former", "template"):
        _keys = "Ctrl+N" if _shelf.id == "note" else ""
        register(
            Command(
                f"new_{_shelf.id}",
                "World/New",
                f"New {_shelf.singular}",
                partial(new_record, _shelf.id),
                _keys,
            )
        )


@command("World", "Make a hero, step by step", "Ctrl+G")
def guided_character(window: MainWindow) -> None:
    from pantheon_desktop.campaign.world import drafts

    if not drafts.is_guided(window.campaign):
        new_record("party", window)
        return
    with window.campaign.edit("Begin a character") as edit:
        draft = drafts.begin(edit)
    window.bridge.go(at_record(draft.id), True)


def _roll_someone(window: MainWindow, villain: bool) -> None:
    from pantheon_desktop.campaign.world import generate

    window.bridge.go(at_record(generate.characters(window.campaign, 1, RandomDice(), villain)[0].id))


@command("World", "Roll a character", "Ctrl+Shift+G", separated=True)
def quick_character(window: MainWindow) -> None:
    _roll_someone(window, villain=False)


@command("World", "Roll a villain")
def quick_villain(window: MainWindow) -> None:
    _roll_someone(window, villain=True)


@command("World", "Roll several characters or nations…")
def generate_many(window: MainWindow) -> None:
    from pantheon_desktop.ui.creation.generate_dialog import GenerateDialog

    GenerateDialog(window, window.bridge).open()


@command("World", "Make a world…")
def make_world(window: MainWindow) -> None:
    window.bridge.go("world")


@command("World", "House rules", separated=True)
def house_rules(window: MainWindow) -> None:
    window.bridge.go("house-rules")


@command("World", "Track standing with the gods", checked=lambda window: window.campaign.divine)
def toggle_divine(window: MainWindow) -> None:
    divine = not window.campaign.divine
    with window.campaign.edit(f"{'Start' if divine else 'Stop'} tracking standing with the gods") as edit:
        edit.set(SETTINGS_ID, {"divine": divine})
    if divine:
        window.bridge.go("standing")


def _kind_in_view(window: MainWindow) -> str | None:
    campaign, shelf = window.campaign, window.tabs.location.removeprefix("shelf:")
    kinds = (
        [campaign.shelves[shelf].kind] if shelf in campaign.shelves else [r.kind for r in window.selection()]
    )
    return next((kind for kind in kinds if kind in campaign.kinds and campaign.writable), None)


def _design(window: MainWindow, kind: str | None) -> None:
    from pantheon_desktop.ui.designer.dialog import DesignerDialog

    DesignerDialog(window, window.bridge, kind).open()


@command(
    "World", "Change this kind’s sheet…", applies=lambda window: bool(_kind_in_view(window)), separated=True
)
def design_sheet(window: MainWindow) -> None:
    _design(window, _kind_in_view(window))


@command("World", "Design a new kind of record…", applies=lambda window: window.campaign.writable)
def design_kind(window: MainWindow) -> None:
    _design(window, None)
