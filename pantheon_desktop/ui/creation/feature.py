"""Register the pages and commands that make records, heroes and worlds."""

from functools import partial

from pantheon_desktop.campaign import records
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.kinds import ATTACHED_FILE, SHELVES
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import Command, command, register
from pantheon_desktop.ui.core.context import Context
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.core.pages import place, record_page


@place("world", "Make a world")
def _world_page() -> type[Page]:
    from pantheon_desktop.ui.creation.world_page import WorldPage

    return WorldPage


@record_page("draft")
def _draft_page() -> type[Page]:
    from pantheon_desktop.ui.creation.draft_page import DraftPage

    return DraftPage


def new_record(shelf: str, context: Context) -> None:
    """Add a record to this shelf and open it. A scene goes into the adventure on screen."""
    if shelf == "session":
        from pantheon_desktop.campaign.play import game_sessions

        with context.campaign.edit("Add new game session") as edit:
            made = game_sessions.plan(edit)
    else:
        homes = (
            r.id if r.kind == "adventure" else r.parent
            for r in context.selection()
            if r.kind in ("adventure", "scene")
        )
        made = records.add(context.campaign, shelf, parent=next(homes, None) if shelf == "scene" else None)
    context.bridge.go(record_location(made.id))
    context.tabs.page.focus_first()


for _shelf in SHELVES.values():
    if _shelf.id not in ("draft", "former", "template", ATTACHED_FILE):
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
def guided_character(context: Context) -> None:
    from pantheon_desktop.campaign.world import drafts

    if not drafts.is_guided(context.campaign):
        new_record("party", context)
        return
    with context.campaign.edit("Begin a character") as edit:
        draft = drafts.begin(edit)
    context.bridge.go(record_location(draft.id), True)
    context.tabs.page.focus_first()


def _roll_someone(context: Context, villain: bool) -> None:
    from pantheon_desktop.campaign.world import generate

    context.bridge.go(record_location(generate.characters(context.campaign, 1, RandomDice(), villain)[0].id))


@command("World", "Roll a character", "Ctrl+Shift+G", separated=True)
def quick_character(context: Context) -> None:
    _roll_someone(context, villain=False)


@command("World", "Roll a villain")
def quick_villain(context: Context) -> None:
    _roll_someone(context, villain=True)


@command("World", "Roll several characters or nations…")
def generate_many(context: Context) -> None:
    from pantheon_desktop.ui.creation.generate_dialog import GenerateDialog

    GenerateDialog(context.widget, context.bridge).open()


@command("World", "Make a world…")
def make_world(context: Context) -> None:
    context.bridge.go("world")
