from PySide6.QtCore import QPoint

from tests.helpers import change


def roll_from_sheet(gm, name):
    rating = gm.find(name, gm.page)
    gm.click(rating, at=QPoint(rating.width() - 10, 12))


def test_a_roll_shows_its_sources_and_fate_warns_before_it_retires(gm):
    gm.sample("ionian-boar")
    change(gm.campaign, gm.record("Kallisto"), {"fate": 8, "light_wounds": 1})
    gm.open("Kallisto")
    roll_from_sheet(gm, "Aim")
    dice = gm.window.dice
    assert dice.explanation.text().startswith("5 skill + 1 trait + 1 patron − 1 wounds\n")
    assert len(dice.chart.bars) == 9
    gm.type("2\n")
    gm.choose(gm.find("Fate", dice), "Add a 5")
    assert (dice.result.outcome.words, gm.record("Kallisto").fields["fate"]) == ("Yes, but", 9)
    gm.choose(gm.find("Fate", dice), "Reroll the pool (this point retires Kallisto")
    gm.type("7\n")
    assert gm.record("Kallisto").fields["status"] == "Retired" and gm.find("Ending")
    assert [entry.text for entry in gm.campaign.read.log.latest() if entry.topic == "roll"] == [
        "Kallisto of Tegea rolled Aim and got 7: “Yes, and” (5 skill + 1 trait + 1 patron − 1 wounds)"
    ]


def test_a_graded_test_and_free_notation(gm):
    gm.sample("pantheon").open("Wren")
    roll_from_sheet(gm, "Strength")
    dice = gm.window.dice
    assert "falls to Ketil Plumbline" in dice.explanation.text()
    dice.options.modifier.setValue(-2)
    dice.options.grade.setFocus()
    gm.press("Down")
    dice.entry.setFocus()
    gm.type("8\n")  # Strength 2 and a 6: the modifier is the GM's to add
    assert "Luck test" in dice.effect.text()
    gm.type("6 3\n")
    assert dice.result.outcome.words == "Success"
    gm.type("2d6+\n")
    assert "At the end" in dice.effect.text()
    gm.type("3d1+4\n")
    assert gm.window.docks["Log"].widget().listing.rows[0] == "The GM rolled 3d1+4 and got 7 (dice 1 1 1)"


def test_teamwork_over_two_turns(gm):
    gm.sample("pantheon").command("teamwork")
    dialog = gm.dialog
    gm.tick(dialog.helpers.model().index(1, 0))
    for faces, told in (("6 3", "Total 5: not yet"), ("4 5", "Total 6: not yet")):
        dialog.dice.setText(faces)
        gm.click(dialog.ok)
        assert told in dialog.story.text()
        gm.tick(dialog.helpers.model().index(2, 0))
    dialog.dice.setText("1")
    dialog.step_away("Wren Tolliver")
    assert "The effort failed" in gm.campaign.read.log.latest(1)[0].text


def test_slips_at_the_dice_box_cost_nothing(gm):
    gm.sample("ionian-boar").open("The fight at the Moonpool")
    gm.click("Start fight")
    dice = gm.window.dice
    gm.type("17\n")
    assert "cannot give 17" in dice.effect.text()
    gm.type("4\n9")
    gm.press("Ctrl+Z")
    assert (dice.entry.text(), gm.record("Kallisto").fields["serious_wounds"]) == ("", 1)
    gm.choose(gm.find("Fate", dice), "Reroll")
    gm.type("6")
    assert "Kallisto" in dice.heading.title


def test_typed_dice_are_named_once(gm):
    dice = gm.blank("agon-d6").window.dice
    gm.fill("Result, real dice or dice notation", "8d6+2\n")
    assert (dice.heading.title, dice.heading.detail, dice.explanation.text()) == ("Dice · 8d6+2", "", "")
