import pytest

from pantheon_desktop.campaign.play import standing
from tests.helpers import add


@pytest.mark.parametrize("command", ["hold_ceremony", "judge_act", "make_promise", "make_plea", "roll_wrath"])
def test_every_divine_dialog_offers_a_built_in_patron(gm, command):
    gm.sample("ionian-boar")
    add(gm.campaign, "character", "Nestor", player="P", patron="Hephaestus")
    gm.open("Nestor")
    gm.command(command)
    assert gm.dialog.god.currentText() == "Hephaestus"
    if command == "make_promise":
        gm.type("An anvil")
    gm.click("Roll", gm.dialog)
    assert standing.history(gm.campaign, gm.record("Nestor").id, gm.record("Hephaestus").id)


def test_an_offence_from_the_grid_leads_to_wrath_and_to_a_pleased_rival(gm):
    gm.sample("ionian-boar").navigate("Standing with the gods")
    page = gm.page
    selene = [god.name for god in page.model.gods].index("Selene")
    gm.click_row(page.grid, 0, selene)
    gm.click("Act", page)
    act = gm.dialog
    act.kind.setCurrentText("Displeasing")
    assert [bar.label for bar in act.chart.bars] == ["2", "3", "4", "5", "6", "7", "9"]
    gm.fill("Real dice", "1 1\n", act)
    gm.click("Roll the wrath…", act)
    gm.fill("Real dice", "2 3\n", gm.dialog)
    gm.click("Done", gm.dialog)
    gm.click("This may please Poseidon…", act)
    gm.fill("Real dice", "6 5\n", gm.dialog)
    kallisto = gm.record("Kallisto")
    assert standing.values(kallisto)[gm.record("Poseidon").id] == 10 and kallisto.fields["afflictions"] == [
        "Branded"
    ]
    assert page.model.index(0, selene).data() == "2 scorned"
    assert "2 Boedromion 412 · dice 1 1" in page.story.toPlainText()


def test_a_ceremony_a_promise_and_a_plea_whose_aid_reaches_the_dock(gm):
    gm.sample("ionian-boar").open("Selene")
    gm.choose("More", "Hold a ceremony")
    assert (
        gm.dialog.house.currentText() == "Temple of Selene (temple)"
        and "+2 would take" in gm.dialog.advice.text()
    )
    assert [box.placeholderText() for box in gm.dialog.throws.boxes.values()] == ["2d6", "2d6", "3d6", "2d6"]
    gm.fill("Real dice for Kallisto of Tegea", "66\n1 1\n1111\n1 1\n", gm.dialog)
    assert gm.dialog.error.text().endswith(": This roll takes 3 dice, not 4.")
    [*gm.dialog.throws.boxes.values()][2].setText("111")
    gm.press("Return")
    gm.press("Return")
    assert standing.values(gm.record("Kallisto"))[gm.record("Selene").id] == 13
    gm.open("Kallisto")
    gm.click("Promise…")
    gm.click("Keep it", gm.dialog)
    gm.press("Return")
    assert gm.find("Promises").model().index(0, 2).data() == "Kept"
    gm.open("Wolves on the scree")
    gm.click("Start fight")
    gm.command("make_plea")
    gm.dialog.god.setCurrentText("Selene")
    gm.fill("Real dice", "3\n", gm.dialog)
    gm.press("Return")
    assert "+ 1 divine aid" in gm.window.dice.explanation.text()
    gm.click("Next day")
    gm.press("Return")
    assert gm.campaign.stamp == {"date": "3 Boedromion 412"}
