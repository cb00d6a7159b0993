"""Finding commands and records with Ctrl+K."""

import pytest

from pantheon_desktop.ui.shell.palette import Palette
from tests.helpers import add


def search(gm, words):
    gm.window.run_command("open_palette")
    palette = gm.window.findChild(Palette)
    palette.query.setText(words)
    found = [(result.title, palette.snippet(result)) for result in palette.results.rows]
    palette.reject()
    return found


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("plea", ("Plea for aid…", "Command, in Play ▸ The gods")),
        ("improvise", ("Roll a complication", "Command, in Play ▸ Improvise")),
    ],
)
def test_a_command_is_found_by_its_submenu_and_first_by_a_whole_word(gm, words, first):
    gm.sample("ionian-boar")
    assert search(gm, f">{words}")[0] == first


def test_a_map_is_not_summed_up_by_the_signs_of_its_pins(gm):
    gm.blank("freeform")
    add(gm.campaign, "map", "Tolmarand", pins=[{"label": "Inn", "icon": "castle", "x": 1, "y": 1}])
    assert search(gm, "Tolmarand")[0] == ("Tolmarand", "")


@pytest.mark.parametrize("is_rolling", [False, True])
def test_the_cursor_follows_to_the_record_unless_dice_were_being_typed(gm, is_rolling):
    add(gm.blank("agon-d6").campaign, "note", "Harpies")
    (gm.window.dice.entry if is_rolling else gm.window.navigator).setFocus()
    gm.command("open_palette")
    gm.type("Harpies\n")
    assert gm.page.binding.record.name == "Harpies"
    assert gm.window.focusWidget() is (gm.window.dice.entry if is_rolling else gm.page.scroll_area)


@pytest.mark.parametrize("words", ["Make a hero", "New game session", "New note", "Make an adventure"])
def test_a_button_on_home_is_found_by_its_own_words(gm, words):
    gm.sample("ionian-boar").navigate("Home")
    assert gm.find(words)
    assert search(gm, words)[0][0].startswith(words)
