def test_house_rules_change_the_game_and_the_reference(gm):
    gm.sample("pantheon").navigate("House rules")
    gm.fill("Health for each point of Endurance", "3\n")
    weapons = gm.page.settings["pantheon.weapons"]
    gm.click(weapons.unfold)
    gm.click_row(weapons.editor, weapons.editor.model().rowCount() - 1)
    gm.type("Oar\n")
    gm.restart().open("Wren")
    assert gm.find("Health").text() == "6" and gm.campaign.rules.row("pantheon.weapons", "oar")
    gm.press("F1")
    assert "Health for each point of Endurance (house rule): 3" in gm.page.text.toPlainText()
    gm.navigate("House rules")
    gm.click(gm.page.settings["pantheon.health_factor"].reset)
    assert gm.campaign.rules.number("pantheon.health_factor") == 2
