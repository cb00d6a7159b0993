from pantheon_desktop.campaign import records


def test_glory_is_awarded_and_spent(gm):
    gm.sample("ionian-boar").command("award_party")
    gm.dialog.award.amount.setValue(4)
    gm.type("The tusks\n")
    gm.open("Theron")
    gm.click("Award or spend")
    gm.click("Spend", gm.dialog)
    assert [gm.record("Theron").fields[key] for key in ("insight", "glory")] == [3, 1]
    assert gm.dialog.entries.model().index(1, 2).data() == "The tusks"


def test_a_hero_with_no_skills_has_nothing_to_spend_on(gm):
    gm.blank("agon-d6")
    with gm.campaign.edit("Add") as edit:
        hero = records.create(edit, "character", "Nobody", {"player": "A"})
        edit.set(hero.id, dict.fromkeys(hero.fields.keys() - {"player"}))
    gm.open("Nobody")
    gm.command("open_ledger")
    assert not gm.dialog.buy.isEnabled()
