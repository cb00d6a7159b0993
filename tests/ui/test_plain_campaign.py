"""A campaign shows only what it uses, and its pages say each thing once."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from pantheon_desktop.ui.adventures.running.party_strip import HeroTile
from pantheon_desktop.ui.kit.tile import Tile
from pantheon_desktop.ui.party.item_list import ItemList
from tests.d20 import use_d20_sheets
from tests.helpers import add, change


def menu_items(gm, title):
    menu = next(action.menu() for action in gm.window.menuBar().actions() if action.text() == f"&{title}")
    menu.aboutToShow.emit()
    items = [action.text() for action in menu.actions() if action.isVisible() and not action.isSeparator()]
    menu.aboutToHide.emit()
    return items


def words(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


@pytest.mark.parametrize("system", ["pantheon", "agon-d6", "freeform"])
def test_a_new_campaigns_menus_are_short_and_grow_with_what_it_has(gm, system):
    gm.blank(system)
    for title, most in {"File": 18, "Edit": 15, "World": 15, "Play": 18}.items():
        assert len(menu_items(gm, title)) <= most, title
    playing = menu_items(gm, "Play")
    assert playing[:3] == ["Start a game session…", "Run the adventure", "Make an adventure…"]
    assert ("Plan Roll" in playing) == (system == "pantheon") and "Things and money" not in playing
    add(gm.campaign, "character", "Ianthe", player="Sam")
    assert "Things and money" in menu_items(gm, "Play")
    assert "Draw a map of the nations…" not in menu_items(gm, "World")
    add(gm.campaign, "nation", "Orm")
    assert "Draw a map of the nations…" in menu_items(gm, "World")


def test_a_key_works_after_its_command_was_left_out_of_the_menu(gm):
    assert "Roll a hero’s skill" not in menu_items(gm.sample("ionian-boar"), "Play")
    gm.command("run_adventure")
    assert not gm.page.party.picker.isVisible()
    gm.press("F5")
    assert gm.page.party.picker.isVisible()


def test_lettering_is_an_option_of_the_map_and_no_card_on_its_notes(gm):
    gm.sample("ionian-boar").open("Map of Ion")
    gm.choose("Options", "Small signs")
    assert all(pin.lettered for pin in gm.page.workspace.view.pins)
    gm.click("Notes", gm.page)
    assert "lettered" not in words(gm.page).lower()


def test_an_items_worth_is_in_the_heroes_own_money(gm):
    hero = add(use_d20_sheets(gm.blank("freeform").campaign), "character", "Tobin")
    ring = add(gm.campaign, "item", "Ring", worth=40, holder=hero.id)
    assert gm.open("Tobin").findChild(ItemList)._row(ring).note == "40 gold"
    assert "silver" not in words(gm.open("Ring")).lower()


def test_finishing_asks_how_it_ended_only_when_something_hangs_on_that(gm):
    nation = add(gm.blank("pantheon").campaign, "nation", "Orm", trouble="Wolves.")
    add(gm.campaign, "adventure", "Stroll")
    add(gm.campaign, "adventure", "Hunt", mends=nation.id)
    gm.open("Stroll")
    gm.command("finish_adventure")
    assert not gm.dialog.ending.isVisible()
    gm.dialog.reject()
    gm.open("Hunt")
    gm.command("finish_adventure")
    assert "The trouble in Orm is over" in words(gm.dialog)
    gm.dialog.ending.setCurrentIndex(1)
    assert "The trouble in Orm goes on" in words(gm.dialog)
    gm.click("Finish", gm.dialog)
    assert (gm.record("Hunt").fields["progress"], gm.record("Orm").fields["trouble"]) == (
        "Finished",
        "Wolves.",
    )


def test_the_drowned_bell_has_scenes_to_run_and_tells_a_wound_once(gm):
    change(gm.sample("pantheon").campaign, gm.record("Wren Tolliver"), {"health": 2})
    gm.command("run_adventure")
    assert "1 of 3" in gm.page.where.text()
    assert [tile.state.count("2 of 4") for tile in gm.page.findChildren(HeroTile)] == [0, 0, 1]


def test_enter_presses_a_tile(qtbot):
    pressed = []
    qtbot.addWidget(tile := Tile("A sample", "", lambda: pressed.append(True)))
    qtbot.keyClick(tile, Qt.Key.Key_Return)
    assert pressed == [True]


def test_enter_in_the_worlds_turn_says_which_keys_accept_it(gm):
    gm.sample("pantheon").command("play_world_turn")
    gm.press("Return")
    gm.press("Return")
    assert "Enter" in QToolTip.text() and gm.dialog.ok.text() == "Accept the turn"
    QToolTip.hideText()


def test_home_offers_an_adventure_once_there_are_heroes(gm):
    add(gm.blank("agon-d6").campaign, "character", "Ianthe", player="Sam")
    gm.settle()
    gm.click("Make an adventure")
    assert gm.window.tabs.location == "make-adventure"


def test_the_new_menu_stays_short(gm):
    gm.blank("pantheon").click("New")
    menu = QApplication.activePopupWidget()
    assert 15 < sum(not action.isSeparator() for action in menu.actions()) <= 23
    menu.close()


def test_an_agon_campaign_shows_an_epoch_only_once_it_has_one(gm):
    gm.blank("agon-d6").press("Ctrl+2")
    gm.press("Tab")
    assert gm.find("Make a hero").hasFocus()
    with pytest.raises(AssertionError, match="nothing on screen"):
        gm.find("Epoch, for rolled names")
    with gm.campaign.edit("Choose an epoch") as edit:
        edit.set(gm.page.binding.record.id, {"epoch": "Classical"})
    gm.settle()
    assert gm.find("Epoch, for rolled names").text() == "Classical"
