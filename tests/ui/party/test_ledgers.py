def test_glory_is_awarded_and_spent(gm):
    gm.sample("ionian-boar").command("award_party")
    gm.dialog.award.amount.setValue(4)
    gm.type("The tusks\n")
    gm.open("Theron")
    gm.click("Award or spend")
    gm.click("Spend", gm.dialog)
    assert [gm.record("Theron").fields[key] for key in ("insight", "glory")] == [3, 1]
    assert gm.dialog.entries.model().index(1, 2).data() == "The tusks"
