from PySide6.QtCore import Qt

from tests.d20 import add_ranger, use_d20_sheets


def open_ranger(gm):
    gm.blank("freeform")
    gm.open(add_ranger(use_d20_sheets(gm.campaign)).name)
    gm.page.scroll_to(1)  # It builds the rest of the page.


def test_a_new_score_shows_at_once_in_all_that_needs_it_and_is_undone(gm):
    open_ranger(gm)
    gm.fill("Dexterity", "8\n")
    assert (gm.find("Roll Acrobatics").text(), gm.find("Armour class").text()) == ("−1", "9")
    assert gm.find("Attacks").model().index(0, 2).data() == "1d8 − 1"
    gm.click("Roll Acrobatics")
    assert gm.window.dice.loaded.check.dice_label == "1d20 − 1"
    gm.window.tabs.setFocus()
    gm.press("Ctrl+Z")
    assert gm.find("Roll Acrobatics").text() == "+3"


def test_editing_a_row_stores_its_formulas_and_never_their_results(gm):
    open_ranger(gm)
    attacks, before = gm.find("Attacks"), gm.record("Maren Ashdown").fields
    assert attacks.model().index(0, 1).data(Qt.ItemDataRole.EditRole) == before["actions"][0]["to_hit"]
    gm.click_row(attacks, 1, 7)
    gm.press("Ctrl+A")
    gm.type("Knotty.\n")
    gm.click_row(gm.find("Gear"), 0, 2)
    gm.press("Ctrl+A")
    gm.type("2,5\n")
    fields = gm.record("Maren Ashdown").fields
    assert fields["actions"] == [before["actions"][0], before["actions"][1] | {"text": "Knotty."}]
    assert fields["gear"] == [{"name": "Longbow", "weight": 2.5}, *before["gear"][1:]]
    assert gm.find("Weight carried").text() == "11"
    gm.click_row(attacks, 0, 8)
    assert gm.window.dice.loaded.check.dice_label == "1d20 + 6"


def test_a_short_rest_brings_back_only_what_it_should(gm):
    open_ranger(gm)
    gm.command("take_short_rest")
    assert [row.get("used") for row in gm.record("Maren Ashdown").fields["traits"]] == [None, 1]
