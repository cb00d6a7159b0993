def test_from_nothing_to_a_world_and_its_champions(gm):
    gm.launcher.welcome()
    gm.click("New campaign")
    gm.type("Winter: part 1\n")
    gm.ready().click("Make a world")
    gm.page.players.setValue(2)
    gm.settle()
    gm.fill("Name of god 0", "Own God")
    gm.fill("Player 1", "First seat")
    before = dict(gm.page.world)
    gm.click("Reroll unlocked")
    assert gm.page.world["god 0"] == before["god 0"] and gm.page.world != before
    gm.click("Accept this world")
    assert (gm.window.tabs.bar.count(), gm.page.name.text()) == (3, "Own God’s champion")
    real = gm.campaign
    gm.press("F12")
    assert gm.ready().campaign is not real and gm.page.name.text() == "Own God’s champion"
    gm.fill("Real dice for Species", "4\n")
    gm.click("Lock Species")
    gm.click("Finish")
    assert gm.dialog.heading.text() == "This hero is not complete" and not real.read.records(["party"])
    gm.click("Roll the rest", gm.dialog)
    gm.click("Finish")
    gm.press("Shift+F12")
    gm.open(real.read.records(["party"])[0].name)
    [hero] = gm.campaign.read.records(["party"])
    assert (hero.fields["species"], hero.fields["player"], hero.fields["god"]) == (
        "Dwarf",
        "First seat",
        gm.record("Own God").id,
    )
    assert gm.page.sheet.id == "pantheon-character" and "champion" not in hero.name


def test_an_agon_hero_step_by_step(gm):
    gm.blank("agon-d6").press("Ctrl+G")
    gm.fill("Take a die from", "grace\n")
    assert "rule broken" in gm.page.summary.text()
    gm.fill("And give it to", "might\n")
    gm.fill("One die to", "Might\n")
    gm.click("Finish")
    gm.click("Finish anyway", gm.dialog)
    assert (gm.find("Grace").number, gm.find("Might").number) == (2, 5)
