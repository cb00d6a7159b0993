"""What the dice dock says before it takes a total."""

import pytest

from tests.helpers import add


def fight(gm, system, foe, **hero):
    gm.blank(system)
    add(gm.campaign, "character", "Hild", player="P", **hero)
    add(gm.campaign, "creature", "Ogre", max_hit_points=30, initiative="1")
    add(gm.campaign, "encounter", "Quay", foes=[{"who": foe}])
    gm.open("Quay")
    gm.click("Start fight")


def test_damage_that_the_dice_cannot_make_needs_a_second_enter(gm):
    fight(gm, "freeform", "Ogre", initiative="9", rolls=[{"name": "Axe", "dice": "1d6+1"}])
    gm.type("17\n")
    assert "1d6+1 cannot make 17" in gm.window.dice.effect.text()
    gm.type("14\n")
    assert "hit_points" not in gm.record("Ogre").fields
    gm.press("Return")
    assert gm.record("Ogre").fields["hit_points"] == 16


@pytest.mark.parametrize("system", ["pantheon", "agon-d6"])
@pytest.mark.parametrize("foe", ["Mol", "Ogre"])
def test_the_dock_says_whose_figures_stand_in(gm, system, foe):
    fight(gm, system, foe)
    said = f"{foe} has no page, so these are stand-in figures." in gm.window.dice.explanation.text()
    assert said == any("No page: stand-in" in line for line in gm.combatants()) == (foe == "Mol")


def test_the_question_goes_when_another_roll_is_loaded(gm):
    fight(
        gm,
        "freeform",
        "Ogre",
        initiative="9",
        rolls=[{"name": "Axe", "dice": "1d6+1"}, {"name": "Potion", "dice": "2d4"}],
    )
    gm.type("17\n")
    gm.choose("Act", "Potion")
    assert gm.window.dice.effect.text() == "" and gm.window.dice.options.target.currentText() == "Plain test"
    assert gm.window.dice.options.target.findText("Damage Ogre") > 0
